package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Between files and the matrices of a device. */
class MatrixFilesTest extends MatrixFixture {
    @TempDir
    Path folder;

    private Path file(String form, String lines) throws IOException {
        return Files.writeString(folder.resolve("a.mtx"), "%%MatrixMarket matrix " + form + "\n"
            + lines.replace(';', '\n'));
    }

    @Test
    void aDenseMatrixKeepsEveryCell() throws IOException {
        double[] cells = {-0.0, 0, rounded(0.1), Double.NaN, Double.NEGATIVE_INFINITY, Float.MIN_VALUE};
        Path file = folder.resolve("a.mtx");
        DenseMatrix.of(device, precision, 2, 3, cells).write(file);
        assertEquals(List.of("%%MatrixMarket matrix array real general", "2 3", "-0.0", "nan", "0.0", "-inf"),
            Files.readAllLines(file).subList(0, 6));
        assertArrayEquals(cells, DenseMatrix.read(device, precision, file).toArray());
    }

    @Test
    void eachKindOfMatrixReadsEachLayout() throws IOException {
        double[] cells = {0, -1, -2, 1, 0, -3, 2, 3, 0};
        for (String[] content : new String[][] {
            {"array float skew-symmetric", "3 3;1;2;3"},
            {"coordinate double skew-symmetric", "3 3 4;3 2 1;2 1 1;3 1 2;3 2 2"},
        }) {
            Path file = file(content[0], content[1]);
            assertArrayEquals(cells, DenseMatrix.read(device, precision, file).toArray());
            assertArrayEquals(cells, SparseMatrix.read(device, precision, file).toDense().toArray());
            assertArrayEquals(new int[] {1, 2, 0, 2, 0, 1}, BoolMatrix.read(device, file).toCsr().columnIndices());
        }
    }

    @ParameterizedTest
    @CsvSource({"general, 70000, 2", "general, 300, 500", "symmetric, 600, 600", "skew-symmetric, 600, 600"})
    void anArrayOfSeveralTilesIsWhatTheHeapReads(String symmetry, int rows, int columns) throws IOException {
        int listed = symmetry.equals("general") ? rows * columns
            : rows * (symmetry.equals("symmetric") ? rows + 1 : rows - 1) / 2;
        Path file = file("array integer " + symmetry, rows + " " + columns
            + IntStream.rangeClosed(1, listed).mapToObj(value -> ";" + value).collect(Collectors.joining()));
        assertArrayEquals(SparseMatrix.of(device, precision, MatrixMarket.read(file)).toDense().toArray(),
            DenseMatrix.read(device, precision, file).toArray());
    }

    @Test
    void aDenseMatrixOfSeveralBlocksHasEachCellInItsPlace() throws IOException {
        int rows = 1100;
        int columns = 1000;
        double[] cells = IntStream.range(0, rows * columns).mapToDouble(at -> at % 13 == 0 ? at : 0).toArray();
        DenseMatrix matrix = DenseMatrix.of(device, precision, rows, columns, cells);
        Path file = folder.resolve("a.mtx");
        matrix.write(file);
        assertArrayEquals(cells, DenseMatrix.read(device, precision, file).toArray());
        matrix.toSparse().write(file);
        assertArrayEquals(cells, DenseMatrix.read(device, precision, file).toArray());
    }

    @Test
    void emptyRowsAndEmptyShapesAreKept() throws IOException {
        Path file = file("coordinate unsigned-integer general", "40000 2 2;39000 2 7;3 1 5");
        int[] starts = IntStream.rangeClosed(0, 40_000).map(row -> row < 3 ? 0 : row < 39_000 ? 1 : 2).toArray();
        assertArrayEquals(starts, MatrixMarket.read(file).rowPointers());
        assertArrayEquals(starts, SparseMatrix.read(device, precision, file).toCsr().rowPointers());
        assertArrayEquals(starts, DenseMatrix.read(device, precision, file).toSparse().toCsr().rowPointers());
        for (int[] shape : new int[][] {{0, 0}, {0, 3}, {3, 0}}) {
            DenseMatrix.zeros(device, precision, shape[0], shape[1]).write(file);
            for (DeviceMatrix matrix : List.of(DenseMatrix.read(device, precision, file),
                    SparseMatrix.read(device, precision, file), BoolMatrix.read(device, file))) {
                assertArrayEquals(shape, new int[] {matrix.rows(), matrix.columns()});
            }
        }
    }

    @Test
    void aRefusalNamesTheFile() throws IOException {
        Path file = file("coordinate real general", "268435456 268435456 1;1 1 x");
        assertMentions(assertThrows(OutOfDeviceMemoryException.class, () -> DenseMatrix.read(device, precision, file))
            .getMessage(), file, (1L << 56) * width + " bytes");
        file("array real general", "1 1;x");
        for (Executable read : List.<Executable>of(() -> DenseMatrix.read(device, precision, file),
                () -> SparseMatrix.read(device, precision, file), () -> BoolMatrix.read(device, file))) {
            assertMentions(assertThrows(MatrixFormatException.class, read).getMessage(), file, "line 3");
        }
    }
}
