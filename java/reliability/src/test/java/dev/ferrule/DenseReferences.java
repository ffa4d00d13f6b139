package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Trial.Cells;
import java.util.stream.IntStream;

/** BLAS and LAPACK in plain Java. Solves and factors are checked by multiplying back. */
final class DenseReferences {
    static final String X = " n *x incx";
    static final String XY = X + " *y incy";
    static final String GEMM = " transa transb m n k alpha *A ldA *B ldB beta *C ldC";

    private DenseReferences() {
    }

    static void addTo(Routine.Table table) {
        addVectorRoutines(table);
        addMatrixRoutines(table);
        addSolvers(table);
    }

    private static void addVectorRoutines(Routine.Table table) {
        table.add(t -> t.expectResult(x(t).transposedIf(true).times(t.size("n"), y(t)).at(0, 0)),
            "cublas#?dot" + XY, "cublas#dot" + XY + " *result");
        table.add(t -> t.expectResult(IntStream.range(0, measured(t)).mapToDouble(i -> magnitude(t, i)).sum()),
            "cublas#asum" + X, "cublas#asum" + X + " *result");
        table.add(t -> t.expectResult(Math.sqrt(x(t).transposedIf(true).times(measured(t), x(t)).at(0, 0))),
            "cublas#nrm2" + X, "cublas#nrm2" + X + " *result");
        for (int sign : new int[] {1, -1}) {
            String name = "cublasI#a" + (sign > 0 ? "max" : "min") + X;
            table.add(t -> t.expectCount(1 + IntStream.range(0, measured(t))
                .reduce((i, j) -> sign * magnitude(t, j) > sign * magnitude(t, i) ? j : i).orElse(-1)),
                name, name + " *result");
        }
        table.add(t -> t.expectVector("x", measured(t), (i, j) -> t.scalar("alpha") * x(t).at(i, 0)),
            "cublas#scal n alpha *x incx");
        table.add(t -> t.arguments.put("beta", 1.0), t -> t.expectVector("y", t.size("n"), t.scaledSum(x(t), y(t))),
            "cublas#?axpy n alpha *x incx *y incy");
        table.add(t -> t.expectVector("y", t.size("n"), x(t)), "cublas#copy" + XY);
        table.add(t -> mix(t, 0, 1, 1, 0), "cublas#swap" + XY);
        table.add(t -> mix(t, t.scalar("c"), t.scalar("s"), -t.scalar("s"), t.scalar("c")), "cublas#rot" + XY + " c s");
    }

    private static void addMatrixRoutines(Routine.Table table) {
        table.add(t -> {
            int rows = t.size(t.flag("transA") ? "n" : "m");
            int inner = t.size(t.flag("transA") ? "m" : "n");
            if (inner > 0) {
                t.expectVector("y", rows,
                    t.scaledSum(op(t, "A", "transA").times(inner, t.vector("x", inner)), t.vector("y", rows)));
            }
        }, "cublas#?gemv transA m n alpha *A ldA *x incx beta *y incy");
        table.add(t -> t.arguments.put("beta", 1.0), t -> t.expectMatrix("A", t.size("m"), t.size("n"),
            t.scaledSum(t.vector("x", t.size("m")).times(1, y(t).transposedIf(true)), t.matrix("A"))),
            "cublas#ger m n alpha *x incx *y incy *A ldA");
        table.add(t -> t.expectVector("x", t.size("n"), triangular(t).times(t.size("n"), x(t))),
            "cublas#trmv uplo trans diag n *A ldA *x incx");
        table.add(t -> t.expectMatrix("C", t.size("m"), t.size("n"),
            t.scaledSum(op(t, "A", "transa"), op(t, "B", "transb"))),
            "cublas#?geam transa transb m n alpha *A ldA beta *B ldB *C ldC");
        table.add(DenseReferences::gemm, "cublas#?gemm" + GEMM, "gemmEx type value" + GEMM);
        table.add(t -> {
            Cells a = op(t, "A", "trans");
            Cells c = t.scaledSum(a.times(t.size("k"), a.transposedIf(true)), t.matrix("C"));
            Trial.forEach(t.size("n"), t.size("n"), (i, j) -> {
                if (i == j || i < j == t.flag("uplo")) {
                    t.expect(t.place("C"), i + j * t.wide("ldC"), c.at(i, j));
                }
            });
        }, "cublas#?syrk uplo trans n k alpha *A ldA beta *C ldC");
    }

    private static void addSolvers(Routine.Table table) {
        table.add(DenseReferences::makeDominant, t -> {
            int m = t.size("m");
            int n = t.size("n");
            Cells x = t.output("B", m, n);
            Cells product = t.flag("side") ? x.times(n, triangular(t)) : triangular(t).times(m, x);
            t.assertSame(m, n, (i, j) -> t.scalar("alpha") * t.matrix("B").at(i, j), t.scalar("alpha") == 0
                ? x : product);
        }, "cublas#?trsm side uplo trans diag m n alpha *A ldA *B ldB");
        table.add(t -> assertTrue((Integer) t.returned > 0), "cusolverDngeqrf_bufferSize m n *A ldA");
        table.add(t -> {
            int m = t.size("m");
            int n = t.size("n");
            Cells factors = t.output("A", m, n);
            double[] tau = IntStream.range(0, Math.min(m, n)).mapToDouble(i -> t.output("tau", i)).toArray();
            expectInfo(t);
            t.assertSame(m, n, t.matrix("A"), reflected(factors, tau, m, false, factors.triangle(false, false)));
        }, "cusolverDngeqrf m n *A ldA *tau _ _", "cusolverDn#geqrf m n *A ldA *tau _ _ *info");
        table.add(DenseReferences::makeReflectors, DenseReferences::ormqr,
            "cusolverDnormqr side transQ m n k *A ldA *tau *C ldC",
            "cusolverDn#ormqr side transQ m n k *A ldA *tau *C ldC _ _ *info");
        table.add(DenseReferences::makeDominant, t -> {
            noteBreakdown(t);
            assertLu(t, t.size("m"), t.size("n"), 0);
        }, "cusolverDn#getrf m n *A ldA _ *ind *info");
        table.add(t -> {
            makeDominant(t);
            IntStream.range(0, t.size("n")).forEach(i -> t.setInt("ind", i, 1 + t.random.nextInt(i, t.size("n"))));
        }, t -> {
            int n = t.size("n");
            int[] pivots = IntStream.range(0, t.isNull("ind") || t.size("k") == 0 ? 0 : n).map(i -> t.integer("ind", i))
                .toArray();
            Cells x = t.output("B", n, t.size("k"));
            Cells a = multiplied(t.matrix("A"), n).transposedIf(t.flag("trans"));
            expectInfo(t);
            t.assertSame(n, t.size("k"), t.flag("trans") ? t.matrix("B") : swapped(t.matrix("B"), pivots),
                a.times(n, t.flag("trans") ? swapped(x, pivots) : x));
        }, "cusolverDn#getrs trans n k *A ldA *ind *B ldB *info");
        table.add(DenseReferences::makeDominant, t -> {
            int n = t.size("n");
            Cells a = t.matrix("A").transposedIf(t.flag("uplo")).triangle(true, false);
            // cuSOLVER may use the other triangle as scratch memory.
            Cells l = t.output("A", n, n).transposedIf(t.flag("uplo")).triangle(true, false);
            noteBreakdown(t);
            t.assertSame(n, n, a, l.times(n, l.transposedIf(true)).triangle(true, false));
        }, "cusolverDn#potrf uplo n *A ldA _ _ *info");
        table.add(DenseReferences::makeDominant, t -> {
            int n = t.size("n");
            Cells l = t.matrix("A").transposedIf(t.flag("uplo")).triangle(true, false);
            Cells x = t.output("B", n, t.size("k"));
            expectInfo(t);
            t.assertSame(n, t.size("k"), t.matrix("B"), l.times(n, l.transposedIf(true)).times(n, x));
        }, "cusolverDn#potrs uplo n k *A ldA *B ldB *info");
    }

    private static Cells x(Trial t) {
        return t.vector("x", t.size("n"));
    }

    private static Cells y(Trial t) {
        return t.vector("y", t.size("n"));
    }

    private static Cells op(Trial t, String name, String trans) {
        return t.matrix(name).transposedIf(t.flag(trans));
    }

    private static Cells triangular(Trial t) {
        return t.matrix("A").triangle(!t.flag("uplo"), t.flag("diag")).transposedIf(t.flag("trans"));
    }

    /** A routine on one vector does nothing unless its stride is positive. */
    private static int measured(Trial t) {
        return t.number("incx") > 0 ? t.size("n") : 0;
    }

    private static double magnitude(Trial t, int index) {
        return Math.abs(x(t).at(index, 0));
    }

    static void mix(Trial t, double xx, double xy, double yx, double yy) {
        // A cell that is in both vectors has two answers.
        t.isVague = Math.abs(t.place("x").offset() - t.place("y").offset()) < Trial.SLOT_BYTES / 2
            || t.size("n") > Trial.MOST || Math.max(Math.abs(t.wide("incx")), Math.abs(t.wide("incy"))) > 3;
        t.expectVector("x", t.size("n"), (i, j) -> xx * x(t).at(i, 0) + xy * y(t).at(i, 0));
        t.expectVector("y", t.size("n"), (i, j) -> yx * x(t).at(i, 0) + yy * y(t).at(i, 0));
    }

    static void gemm(Trial t) {
        t.expectMatrix("C", t.size("m"), t.size("n"),
            t.scaledSum(op(t, "A", "transa").times(t.size("k"), op(t, "B", "transb")), t.matrix("C")));
    }

    /** The factors of A. Its pivots, if they are wanted, start at the given index. */
    static void assertLu(Trial t, int m, int n, int firstPivot) {
        Cells lu = t.output("A", m, n);
        int[] pivots = IntStream.range(0, t.isNull("ind") ? 0 : Math.min(m, n))
            .map(i -> t.outputInt("ind", firstPivot + i)).toArray();
        t.assertSame(m, n, swapped(t.matrix("A"), pivots), multiplied(lu, Math.min(m, n)));
    }

    static void makeDominant(Trial t) {
        IntStream.range(0, Trial.MOST).forEach(i -> t.set("A", i * (t.number("ldA") + 1), 16));
    }

    /** Only bad arguments can make a factorisation break down. */
    private static void noteBreakdown(Trial t) {
        t.isVague |= t.isNull("info") ? !t.isGood : t.outputInt("info", 0) != 0;
        assertEquals(false, t.isGood && t.isVague, "a breakdown");
    }

    private static void expectInfo(Trial t) {
        if (t.arguments.containsKey("*info") && !t.isNull("info")) {
            assertEquals(0, t.outputInt("info", 0), "info");
        }
    }

    private static Cells multiplied(Cells lu, int inner) {
        return lu.triangle(true, true).times(inner, lu.triangle(false, false));
    }

    private static Cells swapped(Cells cells, int[] pivots) {
        return (i, j) -> {
            int row = i;
            for (int step = pivots.length - 1; step >= 0; step--) {
                row = row == step ? pivots[step] - 1 : row == pivots[step] - 1 ? step : row;
            }
            return cells.at(row, j);
        };
    }

    private static int order(Trial t) {
        return t.size(t.flag("side") ? "n" : "m");
    }

    private static double trueTau(Trial t, int index) {
        Cells v = t.matrix("A").triangle(true, true);
        return 2 / v.transposedIf(true).times(order(t), v).at(index, index);
    }

    private static void makeReflectors(Trial t) {
        t.arguments.put("k", Math.min(t.size("k"), order(t)));
        IntStream.range(0, t.size("k")).forEach(i -> t.set("tau", i, trueTau(t, i)));
    }

    private static void ormqr(Trial t) {
        boolean isRight = t.flag("side");
        int count = t.size("m") == 0 || t.size("n") == 0 ? 0 : t.size("k");
        double[] tau = IntStream.range(0, count).mapToDouble(i -> t.real(t.place("tau"), i)).toArray();
        // With other factors, they are not reflectors.
        t.isVague = IntStream.range(0, count).anyMatch(i -> !(Math.abs(tau[i] / trueTau(t, i) - 1) < 1e-6));
        t.expectMatrix("C", t.size("m"), t.size("n"), reflected(t.matrix("A"), tau, order(t),
            t.flag("transQ") != isRight, t.matrix("C").transposedIf(isRight)).transposedIf(isRight));
        expectInfo(t);
    }

    /** Q or its transpose, times a matrix. */
    private static Cells reflected(Cells factors, double[] tau, int order, boolean isTransposed, Cells right) {
        Cells v = factors.triangle(true, true);
        return (i, j) -> {
            double[] column = IntStream.range(0, order).mapToDouble(row -> right.at(row, j)).toArray();
            for (int step = 0; step < tau.length; step++) {
                int k = isTransposed ? step : tau.length - 1 - step;
                double weight = tau[k] * v.transposedIf(true).times(order, (row, any) -> column[row]).at(k, 0);
                for (int row = k; row < order; row++) {
                    column[row] -= weight * v.at(row, k);
                }
            }
            return column[i];
        };
    }
}
