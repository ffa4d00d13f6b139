package dev.ferrule.jcuda;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.cudaDataType;
import jcuda.jcusolver.JCusolver;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.JCusolverMg;
import jcuda.jcusolver.JCusolverRf;
import jcuda.jcusolver.JCusolverSp;
import jcuda.jcusolver.csrqrInfo;
import jcuda.jcusolver.cudaLibMgGrid;
import jcuda.jcusolver.cudaLibMgMatrixDesc;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.jcusolver.cusolverDnIRSInfos;
import jcuda.jcusolver.cusolverDnIRSParams;
import jcuda.jcusolver.cusolverIRSRefinement;
import jcuda.jcusolver.cusolverMgHandle;
import jcuda.jcusolver.cusolverPrecType;
import jcuda.jcusolver.cusolverRfHandle;
import jcuda.jcusolver.cusolverSpHandle;
import jcuda.jcusolver.gesvdjInfo;
import jcuda.jcusolver.syevjInfo;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What cuSOLVER keeps between calls. The matrix is [[4, 1], [1, 3]], which takes [1, 2] to [6, 7]. */
@Tag(Fixture.FERRULE)
class SolverStateTest extends Fixture {
    private static final Real REAL = Real.DOUBLE;
    private static final int TYPE = cudaDataType.CUDA_R_64F;
    private static final double[] CELLS = {4, 1, 1, 3};
    private static final double[] EIGENVALUES = {3.5 - Math.sqrt(1.25), 3.5 + Math.sqrt(1.25)};

    private final int[] count = {-1};

    @BeforeEach
    void enable() {
        needGpu();
        JCusolver.setExceptionsEnabled(true);
    }

    @Test
    void jacobisMethodReportsItsSweepsAndRefinementItsResiduals() {
        cusolverDnHandle handle = new cusolverDnHandle();
        syevjInfo eigen = new syevjInfo();
        gesvdjInfo singular = new gesvdjInfo();
        JCusolverDn.cusolverDnCreate(handle);
        JCusolverDn.cusolverDnCreateSyevjInfo(eigen);
        JCusolverDn.cusolverDnCreateGesvdjInfo(singular);
        Pointer values = allocate(16);
        JCusolverDn.cusolverDnDsyevj(handle, 0, 0, 2, upload(REAL, CELLS), 2, values, null, 0, ints(0), eigen);
        REAL.assertClose(REAL.download(values, 2), EIGENVALUES);
        JCusolverDn.cusolverDnDgesvdj(handle, 0, 0, 2, 2, upload(REAL, CELLS), 2, values, null, 2, null, 2, null, 0,
            ints(0), singular);
        REAL.assertClose(REAL.download(values, 2), EIGENVALUES[1], EIGENVALUES[0]);
        int[] sweeps = {-1, -1};
        double[] residuals = {1, 1};
        JCusolverDn.cusolverDnXsyevjGetSweeps(handle, eigen, Pointer.to(sweeps));
        JCusolverDn.cusolverDnXgesvdjGetSweeps(handle, singular, Pointer.to(sweeps).withByteOffset(4));
        JCusolverDn.cusolverDnXsyevjGetResidual(handle, eigen, Pointer.to(residuals));
        JCusolverDn.cusolverDnXgesvdjGetResidual(handle, singular, Pointer.to(residuals).withByteOffset(8));
        assertTrue(sweeps[0] > 0 && sweeps[1] > 0, Arrays.toString(sweeps));
        assertArrayEquals(new double[2], residuals, 1e-12);

        cusolverDnIRSParams parameters = new cusolverDnIRSParams();
        cusolverDnIRSInfos infos = new cusolverDnIRSInfos();
        JCusolverDn.cusolverDnIRSParamsCreate(parameters);
        JCusolverDn.cusolverDnIRSInfosCreate(infos);
        JCusolverDn.cusolverDnIRSParamsSetSolverPrecisions(parameters, cusolverPrecType.CUSOLVER_R_64F,
            cusolverPrecType.CUSOLVER_R_32F);
        JCusolverDn.cusolverDnIRSParamsSetRefinementSolver(parameters,
            cusolverIRSRefinement.CUSOLVER_IRS_REFINE_CLASSICAL);
        JCusolverDn.cusolverDnIRSInfosRequestResidual(infos);
        JCusolverDn.cusolverDnIRSXgesv(handle, parameters, infos, 2, 1, upload(REAL, CELLS), 2, upload(REAL, 1, 0), 2,
            values, 2, null, 0, count, ints(0));
        REAL.assertClose(REAL.download(values, 2), 3 / 11.0, -1 / 11.0);
        Pointer history = new Pointer();
        JCusolverDn.cusolverDnIRSInfosGetResidualHistory(infos, history);
        JCusolverDn.cusolverDnIRSInfosGetMaxIters(infos, count);
        double first = REAL.download(history, count[0] + 2)[count[0] + 1];
        assertTrue(first > 0 && first < 1e-5, "the first residual is " + first);
        JCusolverDn.cusolverDnDestroy(handle);
    }

    @Test
    void aBatchWithOnePatternIsSolvedOnAStream() {
        cusolverSpHandle handle = new cusolverSpHandle();
        cusparseMatDescr general = new cusparseMatDescr();
        cudaStream_t[] streams = {new cudaStream_t(), new cudaStream_t()};
        JCusolverSp.cusolverSpCreate(handle);
        JCusparse.cusparseCreateMatDescr(general);
        JCuda.cudaStreamCreate(streams[0]);
        JCusolverSp.cusolverSpSetStream(handle, streams[0]);
        JCusolverSp.cusolverSpGetStream(handle, streams[1]);
        assertEquals(streams[0], streams[1]);
        Pointer starts = ints(0, 2, 4);
        Pointer columns = ints(0, 1, 0, 1);
        for (String solve : List.of("cusolverSpScsrqrsvBatched", "cusolverSpDcsrqrsvBatched",
                "cusolverSpCcsrqrsvBatched", "cusolverSpZcsrqrsvBatched")) {
            String letter = solve.substring(10, 11);
            Real real = "SC".contains(letter) ? Real.SINGLE : Real.DOUBLE;
            boolean isComplex = "CZ".contains(letter);
            csrqrInfo info = new csrqrInfo();
            JCusolverSp.cusolverSpCreateCsrqrInfo(info);
            JCusolverSp.cusolverSpXcsrqrAnalysisBatched(handle, 2, 2, 4, general, starts, columns, info);
            Pointer cells = upload(real, typed(isComplex, 4, 1, 1, 3, 8, 2, 2, 6));
            Pointer x = upload(real, typed(isComplex, 0, 0, 0, 0));
            long[] bytes = {0};
            real.call(JCusolverSp.class, "cusolverSp" + letter + "csrqrBufferInfoBatched", handle, 2, 2, 4, general,
                cells, starts, columns, 2, info, new long[1], bytes);
            real.call(JCusolverSp.class, solve, handle, 2, 2, 4, general, cells,
                starts, columns, upload(real, typed(isComplex, 6, 7, 6, 7)), x, 2, info, allocate(bytes[0]));
            real.assertClose(real.download(x, isComplex ? 8 : 4), typed(isComplex, 1, 2, 0.5, 1));
            JCusolverSp.cusolverSpDestroyCsrqrInfo(info);
        }
        JCusolverSp.cusolverSpDestroy(handle);
        JCuda.cudaStreamDestroy(streams[0]);
    }

    private static double[] typed(boolean isComplex, double... reals) {
        return !isComplex ? reals
            : IntStream.range(0, 2 * reals.length).mapToDouble(at -> at % 2 == 0 ? reals[at / 2] : 0).toArray();
    }

    @Test
    void aRefactorisationGivesItsFactors() {
        cusolverRfHandle handle = new cusolverRfHandle();
        JCusolverRf.cusolverRfCreate(handle);
        assertRefused(() -> JCusolverRf.cusolverRfAnalyze(handle), "earlier step");
        Pointer order = Pointer.to(new int[] {0, 1});
        JCusolverRf.cusolverRfSetupHost(2, 4, Pointer.to(new int[] {0, 2, 4}), Pointer.to(new int[] {0, 1, 0, 1}),
            REAL.host(CELLS), 3, Pointer.to(new int[] {0, 1, 3}), Pointer.to(new int[] {0, 0, 1}),
            REAL.host(1, 0.25, 1), 3, Pointer.to(new int[] {0, 2, 3}), Pointer.to(new int[] {0, 1, 1}),
            REAL.host(4, 1, 2.75), order, order, handle);
        JCusolverRf.cusolverRfAnalyze(handle);
        assertRefused(() -> JCusolverRf.cusolverRfBatchRefactor(handle), "for a batch");
        JCusolverRf.cusolverRfRefactor(handle);
        Pointer[] parts = Stream.generate(Pointer::new).limit(6).toArray(Pointer[]::new);
        JCusolverRf.cusolverRfAccessBundledFactorsDevice(handle, Pointer.to(count), parts[0], parts[1], parts[2]);
        REAL.assertValues(parts[2], 4, 1, 0.25, 2.75);
        JCusolverRf.cusolverRfExtractBundledFactorsHost(handle, Pointer.to(count), parts[0], parts[1],
            Pointer.to(parts[2]));
        assertEquals(4, count[0]);
        assertInts(parts[0], 0, 2, 4);
        REAL.assertValues(parts[2], 4, 1, 0.25, 2.75);
        JCusolverRf.cusolverRfExtractSplitFactorsHost(handle, Pointer.to(count), parts[0], parts[1], parts[2],
            Pointer.to(count), parts[3], parts[4], parts[5]);
        REAL.assertValues(parts[5], 4, 1, 2.75);
        JCusolverRf.cusolverRfDestroy(handle);
        assertRefused(() -> REAL.download(parts[5], 1), "freed");
    }

    @Test
    void aBatchIsRefactoredAndSolved() {
        cusolverRfHandle handle = new cusolverRfHandle();
        JCusolverRf.cusolverRfCreate(handle);
        Pointer unchanged = Pointer.to(new int[] {0, 1});
        JCusolverRf.cusolverRfBatchSetupHost(2, 2, 4, Pointer.to(new int[] {0, 2, 4}),
            Pointer.to(new int[] {0, 1, 0, 1}), Pointer.to(REAL.host(CELLS), REAL.host(2, 0, 0, 8)), 3,
            Pointer.to(new int[] {0, 1, 3}), Pointer.to(new int[] {0, 0, 1}), REAL.host(1, 0.25, 1), 3,
            Pointer.to(new int[] {0, 2, 3}), Pointer.to(new int[] {0, 1, 1}), REAL.host(4, 1, 2.75), unchanged,
            unchanged, handle);
        JCusolverRf.cusolverRfBatchAnalyze(handle);
        Pointer order = ints(0, 1);
        Consumer<Pointer> refactorWith = second -> {
            JCusolverRf.cusolverRfBatchResetValues(2, 2, 4, ints(0, 2, 4), ints(0, 1, 0, 1),
                upload(Pointer.to(upload(REAL, CELLS), second), 16), order, order, handle);
            JCusolverRf.cusolverRfBatchRefactor(handle);
        };
        refactorWith.accept(upload(REAL, 2, 2, 1, 5));
        int[] zeros = new int[2];
        JCusolverRf.cusolverRfBatchZeroPivot(handle, Pointer.to(zeros));
        assertArrayEquals(new int[] {-1, -1}, zeros);
        Pointer[] sides = {upload(REAL, 6, 7), upload(REAL, 14, 23)};
        JCusolverRf.cusolverRfBatchSolve(handle, order, order, 1, allocate(64), 2, upload(Pointer.to(sides), 16), 2);
        REAL.assertValues(sides[0], 1, 2);
        REAL.assertValues(sides[1], 3, 4);

        assertRefused(() -> refactorWith.accept(upload(REAL, 1, 1, 1)), "needs 32 bytes");
        refactorWith.accept(upload(REAL, 2, 2, 1, 1));
        assertRefused(() -> JCusolverRf.cusolverRfBatchZeroPivot(handle, Pointer.to(zeros)), "ZERO_PIVOT");
        assertArrayEquals(new int[] {-1, 1}, zeros);
        JCusolverRf.cusolverRfDestroy(handle);
    }

    @Test
    void matricesInBlocksAreFactoredAndSolved() {
        cusolverMgHandle handle = new cusolverMgHandle();
        cudaLibMgGrid grid = new cudaLibMgGrid();
        cudaLibMgMatrixDesc square = new cudaLibMgMatrixDesc();
        cudaLibMgMatrixDesc column = new cudaLibMgMatrixDesc();
        JCusolverMg.cusolverMgCreate(handle);
        JCusolverMg.cusolverMgDeviceSelect(handle, 1, new int[1]);
        JCusolverMg.cusolverMgCreateDeviceGrid(grid, 1, 1, new int[1], 0);
        JCusolverMg.cusolverMgCreateMatrixDesc(square, 2, 2, 2, 32, TYPE, grid);
        JCusolverMg.cusolverMgCreateMatrixDesc(column, 2, 1, 2, 32, TYPE, grid);
        int[][] pivots = new int[1][32];
        Pointer info = Pointer.to(new int[1]);

        Pointer[] a = spread(CELLS);
        Pointer[] b = spread(6, 7);
        JCusolverMg.cusolverMgGetrf_bufferSize(handle, 2, 2, a, 1, 1, square, pivots, TYPE, count);
        JCusolverMg.cusolverMgGetrf(handle, 2, 2, a, 1, 1, square, pivots, TYPE, work(), count[0], info);
        JCusolverMg.cusolverMgGetrs_bufferSize(handle, 0, 2, 1, a, 1, 1, square, pivots, b, 1, 1, column, TYPE, count);
        JCusolverMg.cusolverMgGetrs(handle, 0, 2, 1, a, 1, 1, square, pivots, b, 1, 1, column, TYPE, work(), count[0],
            info);
        REAL.assertClose(REAL.download(b[0], 2), 1, 2);

        a = spread(CELLS);
        b = spread(6, 7);
        JCusolverMg.cusolverMgPotrf_bufferSize(handle, 0, 2, a, 1, 1, square, TYPE, count);
        JCusolverMg.cusolverMgPotrf(handle, 0, 2, a, 1, 1, square, TYPE, work(), count[0], info);
        JCusolverMg.cusolverMgPotrs_bufferSize(handle, 0, 2, 1, a, 1, 1, square, b, 1, 1, column, TYPE, count);
        JCusolverMg.cusolverMgPotrs(handle, 0, 2, 1, a, 1, 1, square, b, 1, 1, column, TYPE, work(), count[0], info);
        REAL.assertClose(REAL.download(b[0], 2), 1, 2);
        JCusolverMg.cusolverMgPotri_bufferSize(handle, 0, 2, a, 1, 1, square, TYPE, count);
        JCusolverMg.cusolverMgPotri(handle, 0, 2, a, 1, 1, square, TYPE, work(), count[0], info);
        REAL.assertClose(REAL.download(a[0], 2), 3 / 11.0, -1 / 11.0);

        double[] values = new double[2];
        a = spread(CELLS);
        JCusolverMg.cusolverMgSyevd_bufferSize(handle, 1, 0, 2, a, 1, 1, square, Pointer.to(values), TYPE, TYPE, count);
        JCusolverMg.cusolverMgSyevd(handle, 1, 0, 2, a, 1, 1, square, Pointer.to(values), TYPE, TYPE, work(), count[0],
            info);
        REAL.assertClose(values, EIGENVALUES);
        assertRefused(() -> JCusolverMg.cusolverMgPotrf(handle, 0, 2, new Pointer[] {allocate(32)}, 1, 1, square, TYPE,
            work(), count[0], info), "array_d_A needs 512 bytes");
        JCusolverMg.cusolverMgDestroyMatrixDesc(square);
        JCusolverMg.cusolverMgDestroyMatrixDesc(column);
        JCusolverMg.cusolverMgDestroyGrid(grid);
        JCusolverMg.cusolverMgDestroy(handle);
    }

    private Pointer[] spread(double... cells) {
        return new Pointer[] {upload(REAL, Arrays.copyOf(cells, 2 * 32))};
    }

    private Pointer[] work() {
        return new Pointer[] {allocate(8L * count[0])};
    }
}
