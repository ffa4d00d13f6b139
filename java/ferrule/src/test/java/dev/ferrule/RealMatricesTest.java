package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Matrices of the SuiteSparse collection, whose structural counts are known. */
class RealMatricesTest extends SparseFixture {
    static Sparse read(String name) throws IOException {
        return Sparse.of(MatrixMarket.read(file(name)));
    }

    private static Path file(String name) {
        Path file = Path.of(System.getenv().getOrDefault("FERRULE_SHARED", "../shared"), "matrices", name + ".mtx");
        assumeTrue(Files.exists(file), file + " is absent");
        return file;
    }

    @ParameterizedTest
    @CsvSource({"west0479, 6678, 8334", "west0067_jumbled, 1061, 1259", "bcsstk13, 396773, 396773",
        "zenios, 51631, 51631", "ca-GrQc, 158504, 161690", "luxembourg, 393261, 632185"})
    void squaresHaveTheirKnownCounts(String name, int squareNnz, int sumNnz) throws IOException {
        Sparse matrix = read(name);
        int n = matrix.rows();
        CsrPointers a = input(matrix, 0).csr;
        assertEquals(squareNnz, math.cusparsecsrgemmNnz(device, OP_N, OP_N, a, a));
        Sparse expected = matrix.times(matrix);
        Output square = output(n, n, squareNnz, 0);
        square.assertHolds(expected, math.cusparsecsrgemm(device, OP_N, OP_N, a, a, square.csr));
        assertEquals(sumNnz, math.cusparsecsrgeamNnz(device, a, square.csr));
        Output sum = output(n, n, sumNnz, 0);
        sum.assertHolds(matrix.sum(1, 1, expected), math.cusparsecsrgeam(device, 1, a, 1, square.csr, sum.csr));
    }

    @Test
    void multipliesAWideMatrixByItsTranspose() throws IOException {
        Sparse matrix = read("lp_e226");
        CsrPointers a = input(matrix, 1).csr;
        forAll(List.of(OPS), choice -> {
            int first = choice.intAt(0);
            int second = first == OP_N ? OP_T : OP_N;
            Sparse expected = matrix.op(first).times(matrix.op(second));
            Output c = outputFor(expected, 0);
            c.assertHolds(expected, math.cusparsecsrgemm(device, first, second, a, a, c.csr));
        });
    }

    @Test
    void addsAMatrixInFileOrderToItsTranspose() throws IOException {
        Sparse jumbled = Sparse.empty(67, 67);
        Files.readAllLines(file("west0067_jumbled")).stream().filter(line -> !line.startsWith("%") && !line.isBlank())
            .skip(1).map(line -> line.trim().split("\\s+")).forEach(words -> jumbled.add(
                Integer.parseInt(words[0]) - 1, Integer.parseInt(words[1]) - 1, Double.parseDouble(words[2])));
        CsrPointers a = input(jumbled, 0).csr;
        Output transposed = output(67, 67, 294, 0);
        assertEquals(294, math.cusparsecsr2csc(device, a, transposed.csr));
        Sparse expected = jumbled.sum(1, 1, jumbled.op(OP_T));
        Output sum = outputFor(expected, 0);
        sum.assertHolds(expected, math.cusparsecsrgeam(device, 1, a, 1, transposed.csr, sum.csr));
    }
}
