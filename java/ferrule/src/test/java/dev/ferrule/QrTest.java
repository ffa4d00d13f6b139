package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIAG_NON_UNIT;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_UPPER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.CudaSupportFunctions.SIDE_RIGHT;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QrTest extends PrecisionFixture {
    @ParameterizedTest
    @CsvSource({"1, 1", "6, 1", "1, 6", "7, 4", "4, 7", "9, 9", "150, 70", "70, 100", "0, 3", "3, 0"})
    void factorsAreInLapackFormat(int m, int n) {
        PADS.forEach(pad -> assertFactors(randomMatrix(m, n), pad));
    }

    @Test
    void factorsMatricesThatLackFullRank() {
        Matrix a = randomMatrix(8, 5);
        assertFactors(Matrix.of(8, 5, (i, j) -> j == 1 ? 0 : a.at(i, j % 3)), 1);
        assertFactors(Matrix.filled(4, 3, 0), 1);
        assertFactors(Matrix.identity(4), 1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0x1p40, 0x1p-40})
    void aKnownColumnGivesLapacksSigns(double scale) {
        DevicePointer a = upload(3 * scale, 4 * scale);
        DevicePointer tau = upload(0);
        math.cusolverDngeqrf(device, 2, 1, a, 2, tau, null, 0);
        double[] factors = download(a, 2);
        assertClose(new double[] {-5, 0.5, 1.6}, new double[] {factors[0] / scale, factors[1], download(tau, 1)[0]});
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "7, 4, 3", "7, 7, 1", "5, 2, 40", "90, 70, 5", "5, 0, 3", "5, 3, 0", "0, 0, 3"})
    void ormqrAppliesReflectorsMadeInJava(int order, int k, int others) {
        // What lies on and above the diagonal is R, which must not be taken for part of a reflector.
        Matrix reflectors = randomMatrix(order, k);
        Matrix hostTau = Matrix.of(k, 1, (j, unused) -> {
            Matrix v = reflector(reflectors, j);
            return rounded(2 / v.transposed().times(v).at(0, 0));
        });
        Matrix q = rebuildQ(reflectors, hostTau);
        forAll(List.of(List.of(SIDE_LEFT, SIDE_RIGHT), OPS, PADS), choice -> {
            int side = choice.intAt(0);
            int trans = choice.intAt(1);
            Matrix hostC = side == SIDE_LEFT ? randomMatrix(order, others) : randomMatrix(others, order);
            Placed a = place(reflectors, choice.intAt(2));
            Placed tau = place(hostTau, choice.intAt(2));
            Placed c = place(hostC, 2 * choice.intAt(2));
            math.cusolverDnormqr(device, side, trans, hostC.rows(), hostC.columns(), k, a.pointer, a.ld, tau.pointer,
                c.pointer, c.ld);
            c.assertHolds(side == SIDE_LEFT ? q.op(trans).times(hostC) : hostC.times(q.op(trans)));
            a.assertUntouched();
            tau.assertUntouched();
        });
    }

    /** Many right-hand sides make ormqr need more workspace than geqrf was given. */
    @ParameterizedTest
    @CsvSource({"40, 3, 1", "300, 20, 2", "64, 2, 3000", "1000, 33, 50"})
    void solvesTallSystemsWithinTheWorkspace(int m, int n, int sides) {
        assertSolves(randomMatrix(m, n), sides);
    }

    @Test
    void solvesAsh219() throws IOException {
        assertSolves(RealMatricesTest.read("ash219").dense(), 1);
    }

    /** The right-hand side is A X plus a part orthogonal to A's columns, so X is the least-squares solution. */
    private void assertSolves(Matrix hostA, int sides) {
        int m = hostA.rows();
        int n = hostA.columns();
        Matrix x = randomMatrix(n, sides);
        Matrix misfit = orthogonalTo(hostA, randomMatrix(m, sides));
        Placed a = place(hostA, 1);
        Placed b = place(Matrix.sum(1, hostA.times(x), 1, misfit), 2);
        Placed tau = place(Matrix.filled(n, 1, Double.NaN), 4);
        int lwork = math.cusolverDngeqrf_bufferSize(device, m, n, a.pointer, a.ld);
        Placed work = place(Matrix.filled(lwork, 1, Double.NaN), 256);
        math.cusolverDngeqrf(device, m, n, a.pointer, a.ld, tau.pointer, work.pointer, lwork);
        math.cusolverDnormqr(device, SIDE_LEFT, OP_T, m, sides, n, a.pointer, a.ld, tau.pointer, b.pointer, b.ld);
        math.cublastrsm(device, SIDE_LEFT, FILL_MODE_UPPER, OP_N, DIAG_NON_UNIT, n, sides, 1, a.pointer, a.ld,
            b.pointer, b.ld);
        assertClose(x.values(), Matrix.of(n, sides, b.read()::at).values());
        List.of(a, tau, work).forEach(Placed::read);
    }

    /** Removes from each column of B its part in the span of A, by Gram-Schmidt. */
    private static Matrix orthogonalTo(Matrix a, Matrix b) {
        Matrix rest = a;
        Matrix result = b;
        for (int j = 0; j < a.columns(); j++) {
            Matrix from = rest;
            int column = j;
            Matrix v = Matrix.of(a.rows(), 1, (i, unused) -> from.at(i, column));
            double factor = -1 / v.transposed().times(v).at(0, 0);
            rest = update(rest, factor, v);
            result = update(result, factor, v);
        }
        return result;
    }

    private void assertFactors(Matrix hostA, int pad) {
        int m = hostA.rows();
        int n = hostA.columns();
        Placed a = place(hostA, pad);
        Placed tau = place(Matrix.filled(Math.min(m, n), 1, Double.NaN), pad);
        assertTrue(math.cusolverDngeqrf_bufferSize(device, m, n, a.pointer, a.ld) >= 0);
        a.assertUntouched();
        math.cusolverDngeqrf(device, m, n, a.pointer, a.ld, tau.pointer, null, 0);
        Matrix factors = a.read();
        Matrix q = rebuildQ(factors, tau.read());
        Matrix r = Matrix.of(m, n, (i, j) -> i <= j ? factors.at(i, j) : 0);
        assertClose(Matrix.identity(m).values(), q.transposed().times(q).values());
        assertClose(hostA.values(), q.times(r).values());
    }

    /** Q = H(1) H(2) ... H(k), where H(j) = I - tau(j) v(j) v(j)'. */
    private static Matrix rebuildQ(Matrix factors, Matrix tau) {
        Matrix q = Matrix.identity(factors.rows());
        for (int j = tau.rows() - 1; j >= 0; j--) {
            q = update(q, -tau.at(j, 0), reflector(factors, j));
        }
        return q;
    }

    private static Matrix reflector(Matrix factors, int j) {
        return Matrix.of(factors.rows(), 1, (i, unused) -> i < j ? 0 : i == j ? 1 : factors.at(i, j));
    }

    /** (I + factor v v') M. */
    private static Matrix update(Matrix matrix, double factor, Matrix v) {
        return Matrix.sum(1, matrix, factor, v.times(v.transposed().times(matrix)));
    }
}
