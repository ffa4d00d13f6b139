package dev.ferrule.examples;

import dev.ferrule.Device;
import dev.ferrule.FerruleException;
import dev.ferrule.MatrixMarket;
import dev.ferrule.Precision;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Regularised least squares in both precisions: by conjugate gradients on the sparse matrix, and by QR where its dense
 * form fits. Times include the transfers, and the first of each method includes loading its libraries.
 */
public final class LeastSquares {
    private static final long MAX_DENSE_CELLS = 1 << 24;

    private LeastSquares() {
    }

    /**
     * Solves one problem, and prints residuals and times.
     *
     * @param args a Matrix Market file, or nothing for a generated matrix
     */
    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        if (args.length > 1) {
            err.println("usage: LeastSquares [FILE.mtx]");
            return 2;
        }
        try {
            solve(args.length == 0 ? Problem.generate() : new Problem(MatrixMarket.read(Path.of(args[0]))), out);
            return 0;
        } catch (NoSuchFileException e) {
            err.println("error: " + e.getFile() + ": no such file");
        } catch (AccessDeniedException e) {
            err.println("error: " + e.getFile() + ": permission denied");
        } catch (IOException | FerruleException e) {
            err.println("error: " + e.getMessage());
        }
        return 1;
    }

    private static void solve(Problem problem, PrintStream out) {
        try (Device device = Device.open()) {
            out.println("backend: " + lowerCase(device.backend()));
            out.println("device: " + device.name());
            out.println("shape: " + problem.rows + " x " + problem.columns);
            out.println("nonzeros: " + problem.values.length);
            out.println("problem: minimise |Ax - b|^2 + " + Problem.LAMBDA + " |x|^2, with A's columns scaled to 1");
            long cells = ((long) problem.rows + problem.columns) * problem.columns;
            boolean denseFits = cells > 0 && cells <= MAX_DENSE_CELLS;
            for (Precision precision : List.of(Precision.DOUBLE, Precision.SINGLE)) {
                double tolerance = precision == Precision.DOUBLE ? 1e-10 : 1e-5;
                try (Solver solver = new Solver(device, precision, problem)) {
                    // The residual that the iteration tracks drifts from the true one, so it aims lower.
                    report(out, problem, precision, tolerance, () -> solver.conjugateGradients(tolerance / 10));
                    if (denseFits) {
                        report(out, problem, precision, tolerance, solver::qr);
                    }
                }
            }
            if (!denseFits) {
                out.println("QR is skipped: it takes 1 to " + MAX_DENSE_CELLS + " dense cells, and this has " + cells);
            }
        }
    }

    private static void report(PrintStream out, Problem problem, Precision precision, double tolerance,
            Supplier<Solver.Solution> method) {
        long start = System.nanoTime();
        Solver.Solution solution = method.get();
        double milliseconds = (System.nanoTime() - start) / 1e6;
        double residual = problem.residual(solution.x());
        out.printf(Locale.ROOT, "%s %-21s residual %.1e (%s %.0e)  time %.1f ms%n", lowerCase(precision),
            solution.method(), residual, residual <= tolerance ? "converged to" : "did NOT reach", tolerance,
            milliseconds);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
