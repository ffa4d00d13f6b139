package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferrule.CsrData;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LeastSquaresTest {
    private static final String HEADER = "%%MatrixMarket matrix coordinate real general\n";

    @TempDir
    Path folder;

    private record Run(int status, List<String> out, List<String> err) {
        static Run of(String... args) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            int status = LeastSquares.run(args, new PrintStream(out), new PrintStream(err));
            return new Run(status, out.toString().lines().toList(), err.toString().lines().toList());
        }

        void assertPrints(int lines, String text) {
            assertEquals(0, status, toString());
            assertEquals(lines, out.stream().filter(line -> line.contains(text)).count(), toString());
        }

        void assertFailsWith(String text) {
            assertEquals(1, status);
            assertEquals(List.of(), out);
            assertEquals(1, err.size(), toString());
            assertTrue(err.get(0).contains(text), toString());
        }
    }

    @Test
    void solvesAGeneratedProblem() {
        Run run = Run.of();
        run.assertPrints(1, "backend: ");
        run.assertPrints(1, "shape: 3000 x 400");
        run.assertPrints(1, "nonzeros: 30000");
        run.assertPrints(4, "converged");
    }

    @ParameterizedTest
    @CsvSource({"bcsstk13, 2003 x 2003, 83883", "lp_e226, 223 x 472, 2768", "ash219, 219 x 85, 438"})
    void solvesRealMatrices(String name, String shape, int nonzeros) {
        Path file = Path.of(System.getenv().getOrDefault("FERRULE_SHARED", "../shared"), "matrices", name + ".mtx");
        assumeTrue(Files.exists(file), file + " is absent");
        Run run = Run.of(file.toString());
        run.assertPrints(1, "shape: " + shape);
        run.assertPrints(1, "nonzeros: " + nonzeros);
        run.assertPrints(4, "converged");
    }

    @ParameterizedTest
    @EnumSource
    void bothMethodsFindTheKnownMinimumOfADiagonalProblem(Precision precision) {
        Problem problem = new Problem(CsrData.of(2, 3, new int[] {0, 1, 2}, new int[] {0, 2}, new double[] {1e12, -3}));
        double[] expected = {problem.b[0] / (1 + Problem.LAMBDA), 0, -problem.b[1] / (1 + Problem.LAMBDA)};
        try (Device device = Device.open(); Solver solver = new Solver(device, precision, problem)) {
            assertArrayEquals(expected, solver.conjugateGradients(1e-6).x(), 1e-6);
            assertArrayEquals(expected, solver.qr().x(), 1e-6);
        }
        assertEquals(0, problem.residual(expected), 1e-15);
        assertEquals(1, problem.residual(new double[3]));
    }

    @Test
    void solvesAMatrixWithoutEntries() throws IOException {
        runOn(HEADER + "3 2 0\n").assertPrints(4, "converged");
    }

    @Test
    void skipsQrWhereTheDenseFormIsTooLarge() throws IOException {
        Run run = runOn(HEADER + "100000 100000 2\n1 1 4\n7 9 -2\n");
        run.assertPrints(2, "converged");
        run.assertPrints(1, "QR is skipped");
    }

    @Test
    void reportsAMissingFileInOneLine() {
        Run.of(folder.resolve("absent.mtx").toString()).assertFailsWith("absent.mtx");
    }

    @Test
    void reportsABadFileInOneLine() throws IOException {
        runOn(HEADER + "2 2 2\n1 1 4\n2 2 four\n").assertFailsWith("four");
    }

    private Run runOn(String text) throws IOException {
        return Run.of(Files.writeString(folder.resolve("input.mtx"), text).toString());
    }
}
