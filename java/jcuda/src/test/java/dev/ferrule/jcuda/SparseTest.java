package dev.ferrule.jcuda;

import static jcuda.jcusparse.JCusparse.cusparseCreateConstCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateConstDnMat;
import static jcuda.jcusparse.JCusparse.cusparseCreateConstDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnMat;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateIdentityPermutation;
import static jcuda.jcusparse.JCusparse.cusparseCsrSetPointers;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_analysis;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_bufferSize;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_convert;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseDnMatSetValues;
import static jcuda.jcusparse.JCusparse.cusparseDnVecSetValues;
import static jcuda.jcusparse.JCusparse.cusparseGetMatDiagType;
import static jcuda.jcusparse.JCusparse.cusparseGetMatFillMode;
import static jcuda.jcusparse.JCusparse.cusparseGetMatIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseGetMatType;
import static jcuda.jcusparse.JCusparse.cusparseGetPointerMode;
import static jcuda.jcusparse.JCusparse.cusparseGetStream;
import static jcuda.jcusparse.JCusparse.cusparseSetMatDiagType;
import static jcuda.jcusparse.JCusparse.cusparseSetMatFillMode;
import static jcuda.jcusparse.JCusparse.cusparseSetMatType;
import static jcuda.jcusparse.JCusparse.cusparseSetPointerMode;
import static jcuda.jcusparse.JCusparse.cusparseSetStream;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_copy;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_createDescr;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_destroyDescr;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetSize;
import static jcuda.jcusparse.JCusparse.cusparseSparseToDense;
import static jcuda.jcusparse.JCusparse.cusparseSparseToDense_bufferSize;
import static jcuda.jcusparse.JCusparse.cusparseXcoo2csr;
import static jcuda.jcusparse.JCusparse.cusparseXcsr2coo;
import static jcuda.jcusparse.JCusparse.cusparseXcsrgeam2Nnz;
import static jcuda.jcusparse.JCusparse.cusparseXcsrsort;
import static jcuda.jcusparse.JCusparse.cusparseXcsrsort_bufferSizeExt;
import static jcuda.jcusparse.cusparseCsr2CscAlg.CUSPARSE_CSR2CSC_ALG1;
import static jcuda.jcusparse.cusparseDiagType.CUSPARSE_DIAG_TYPE_UNIT;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_ROW;
import static jcuda.jcusparse.cusparseFillMode.CUSPARSE_FILL_MODE_UPPER;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_TRIANGULAR;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_TRANSPOSE;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_DEVICE;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_DEFAULT;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseConstDnMatDescr;
import jcuda.jcusparse.cusparseConstDnVecDescr;
import jcuda.jcusparse.cusparseConstSpMatDescr;
import jcuda.jcusparse.cusparseDnMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseSpGEMMDescr;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls that cuSPARSE still has. */
class SparseTest extends SparseFixture {
    private static final int INDEX = CUSPARSE_INDEX_32I;

    private final long[] bytes = {-1};

    private Pointer buffer() {
        return allocate(bytes[0]);
    }

    private cusparseSpMatDescr describe(Csr a) {
        cusparseSpMatDescr result = new cusparseSpMatDescr();
        cusparseCreateCsr(result, a.rows(), a.columns(), a.nnz(), a.starts(), a.indices(), a.values(), INDEX, INDEX,
            base,
            real.type);
        return result;
    }

    private cusparseDnMatDescr describe(Pointer values, int rows, int columns, int order) {
        cusparseDnMatDescr result = new cusparseDnMatDescr();
        cusparseCreateDnMat(result, rows, columns, order == CUSPARSE_ORDER_COL ? rows : columns, values, real.type,
            order);
        return result;
    }

    private static double[] inOrder(double[] cells, int rows, int order) {
        return order == CUSPARSE_ORDER_COL ? cells : Reference.transpose(cells, rows);
    }

    /** Gives a result's descriptor arrays of the size that it has been told. */
    private Csr attach(cusparseSpMatDescr matrix, Pointer starts) {
        long[][] size = new long[3][1];
        cusparseSpMatGetSize(matrix.asConst(), size[0], size[1], size[2]);
        Csr c = room((int) size[0][0], (int) size[1][0], (int) size[2][0], starts);
        cusparseCsrSetPointers(matrix, starts, c.indices(), c.values());
        return c;
    }

    @Test
    void handlesAndDescriptorsKeepTheirSettings() {
        JCusparse.initialize();
        cusparseSetMatType(descr, CUSPARSE_MATRIX_TYPE_TRIANGULAR);
        cusparseSetMatFillMode(descr, CUSPARSE_FILL_MODE_UPPER);
        cusparseSetMatDiagType(descr, CUSPARSE_DIAG_TYPE_UNIT);
        // With exceptions on, JCuda takes these results for statuses.
        JCusparse.setExceptionsEnabled(false);
        assertEquals(List.of(3, 1, 1, base), List.of(cusparseGetMatType(descr), cusparseGetMatFillMode(descr),
            cusparseGetMatDiagType(descr), cusparseGetMatIndexBase(descr)));
        int[] mode = {0};
        cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE);
        cusparseGetPointerMode(handle, mode);
        assertEquals(CUSPARSE_POINTER_MODE_DEVICE, mode[0]);
        cudaStream_t stream = new cudaStream_t();
        cudaStream_t found = new cudaStream_t();
        cudaStreamCreate(stream);
        cusparseSetStream(handle, stream);
        cusparseGetStream(handle, found);
        assertEquals(stream, found);
        cusparseSetStream(handle, new cudaStream_t());
        cudaStreamDestroy(stream);
    }

    @Test
    void countsCells() {
        Pointer dense = upload(real, 1, 0, 0, 0, 2, 3);
        Pointer counts = ints(0, 0, 0);
        int[] total = {0};
        sparse("cusparse?nnz", CUSPARSE_DIRECTION_COLUMN, 2, 3, descr, dense, 2, counts, Pointer.to(total));
        assertInts(counts, 1, 0, 2);
        assertEquals(3, total[0]);
        cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE);
        sparse("cusparse?nnz", CUSPARSE_DIRECTION_ROW, 2, 3, descr, dense, 2, counts, counts.withByteOffset(8));
        assertInts(counts, 2, 1, 3);
    }

    @Test
    void convertsRowIndicesBothWays() {
        Pointer starts = starts(6);
        Pointer rows = allocate(16);
        cusparseXcoo2csr(handle, ints(based(1, 1, 2, 4)), 4, 6, starts, base);
        assertInts(starts, based(0, 0, 2, 3, 3, 4, 4));
        cusparseXcsr2coo(handle, starts, 4, 6, rows, base);
        assertInts(rows, based(1, 1, 2, 4));
    }

    @Test
    void sortsColumnsAndTellsHow() {
        Pointer starts = ints(based(0, 3, 3, 5));
        Pointer indices = ints(based(3, 0, 2, 1, 0));
        Pointer permutation = allocate(20);
        cusparseCreateIdentityPermutation(handle, 5, permutation);
        assertInts(permutation, 0, 1, 2, 3, 4);
        cusparseXcsrsort_bufferSizeExt(handle, 3, 4, 5, starts, indices, bytes);
        cusparseXcsrsort(handle, 3, 4, 5, descr, starts, indices, permutation, buffer());
        assertInts(indices, based(0, 2, 3, 0, 1));
        assertInts(permutation, 1, 2, 0, 4, 3);
    }

    @Test
    void addsAndTransposes() {
        double[] a = cells(30);
        double[] b = cells(30);
        Csr first = csr(a, 6);
        Csr second = csr(b, 6);
        Csr c = room(6, 5, 0, starts(6));
        sparse("cusparse?csrgeam2_bufferSizeExt", 6, 5, 2.0, descr, first.nnz(), first, 3.0, descr, second.nnz(),
            second,
            descr, c, bytes);
        Pointer work = buffer();
        int[] nnz = {-1};
        cusparseXcsrgeam2Nnz(handle, 6, 5, descr, first.nnz(), first.starts(), first.indices(), descr, second.nnz(),
            second.starts(), second.indices(), descr, c.starts(), Pointer.to(nnz), work);
        c = room(6, 5, nnz[0], c.starts());
        sparse("cusparse?csrgeam2", 6, 5, 2.0, descr, first.nnz(), first, 3.0, descr, second.nnz(), second, descr, c,
            work);
        double[] sum = Reference.sum(2, a, 3, b);
        assertCsr(sum, c);

        Csr t = room(5, 6, c.nnz(), starts(5));
        int algorithm = CUSPARSE_CSR2CSC_ALG1;
        sparse("cusparseCsr2cscEx2_bufferSize", 6, 5, c.nnz(), c, t, real.type, 1, base, algorithm, bytes);
        sparse("cusparseCsr2cscEx2", 6, 5, c.nnz(), c, t, real.type, 1, base, algorithm, buffer());
        assertCsr(Reference.transpose(sum, 6), t);
    }

    @ParameterizedTest
    @ValueSource(ints = {CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE})
    void multipliesAVector(int op) {
        double[] a = cells(6 * 5);
        double[] x = wholeNumbers(5);
        double[] y = wholeNumbers(6);
        Csr stored = op == 0 ? csr(a, 6) : csr(Reference.transpose(a, 6), 5);
        cusparseConstSpMatDescr matrix = new cusparseConstSpMatDescr();
        cusparseConstDnVecDescr input = new cusparseConstDnVecDescr();
        cusparseDnVecDescr output = new cusparseDnVecDescr();
        cusparseCreateConstCsr(matrix, stored.rows(), stored.columns(), stored.nnz(), stored.starts(), stored.indices(),
            stored.values(), INDEX, INDEX, base, real.type);
        cusparseCreateConstDnVec(input, 5, upload(real, x), real.type);
        cusparseCreateDnVec(output, 6, allocate(48), real.type);
        Pointer result = upload(real, y);
        cusparseDnVecSetValues(output, result);
        sparse("cusparseSpMV_bufferSize", op, 2.0, matrix, input, 3.0, output, real.type, 0, bytes);
        sparse("cusparseSpMV", op, 2.0, matrix, input, 3.0, output, real.type, 0, buffer());
        real.assertValues(result, Reference.sum(2, Reference.times(a, 6, x), 3, y));
        cusparseDestroySpMat(matrix);
        cusparseDestroyDnVec(input);
        cusparseDestroyDnVec(output.asConst());
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "0, 2", "1, 2"})
    void multipliesAMatrixInEitherOrder(int opB, int order) {
        double[] a = cells(6 * 5);
        double[] b = wholeNumbers(5 * 4);
        double[] c = wholeNumbers(6 * 4);
        cusparseConstSpMatDescr matrix = describe(csr(a, 6)).asConst();
        cusparseConstDnMatDescr input = new cusparseConstDnMatDescr();
        int rows = 5 - opB;
        cusparseCreateConstDnMat(input, rows, 4 + opB, order == CUSPARSE_ORDER_COL ? rows : 4 + opB,
            upload(real, inOrder(opB == 0 ? b : Reference.transpose(b, 5), rows, order)), real.type, order);
        cusparseDnMatDescr output = describe(allocate(8 * 24), 6, 4, order);
        Pointer result = upload(real, inOrder(c, 6, order));
        cusparseDnMatSetValues(output, result);
        sparse("cusparseSpMM_bufferSize", 0, opB, 2.0, matrix, input, 3.0, output, real.type, 0, bytes);
        sparse("cusparseSpMM", 0, opB, 2.0, matrix, input, 3.0, output, real.type, 0, buffer());
        real.assertValues(result, inOrder(Reference.sum(2, Reference.times(a, 6, b), 3, c), 6, order));
        cusparseDestroyDnMat(input);
    }

    private Csr product(Csr left, Csr right, Pointer alpha, Pointer beta) {
        cusparseConstSpMatDescr a = describe(left).asConst();
        cusparseConstSpMatDescr b = describe(right).asConst();
        Pointer starts = starts(left.rows());
        cusparseSpMatDescr c = describe(new Csr(left.rows(), right.columns(), 0, null, starts, null));
        cusparseSpGEMMDescr plan = new cusparseSpGEMMDescr();
        cusparseSpGEMM_createDescr(plan);
        for (String step : List.of("cusparseSpGEMM_workEstimation", "cusparseSpGEMM_compute")) {
            sparse(step, 0, 0, alpha, a, b, beta, c, real.type, CUSPARSE_SPGEMM_DEFAULT, plan, bytes, null);
            sparse(step, 0, 0, alpha, a, b, beta, c, real.type, CUSPARSE_SPGEMM_DEFAULT, plan, bytes, buffer());
        }
        Csr result = attach(c, starts);
        cusparseSpGEMM_copy(handle, 0, 0, alpha, a, b, beta, c, real.type, CUSPARSE_SPGEMM_DEFAULT, plan);
        cusparseSpGEMM_destroyDescr(plan);
        return result;
    }

    @Test
    void multipliesTwoSparseMatricesAfterSizeQueriesWithNull() {
        double[] a = cells(6 * 5);
        double[] b = cells(5 * 4);
        double[] product = Reference.times(a, 6, b);
        assertCsr(Reference.sum(2, product, 0, product), product(csr(a, 6), csr(b, 5), real.host(2), real.host(0)));
    }

    @Test
    @Tag(FERRULE)
    void aProductNeedsNoBufferAndTakesEmptyOperandsAndDoubleScalars() {
        Pointer one = Real.DOUBLE.host(1);
        Pointer zero = Real.DOUBLE.host(0);
        Csr a = csr(new double[] {1, 2, 3, 4}, 2);
        assertCsr(new double[] {7, 10, 15, 22}, product(a, a, one, zero));
        assertEquals(0, bytes[0]);
        assertCsr(new double[4], product(a, new Csr(2, 2, 0, new Pointer(), new Pointer(), new Pointer()), one, zero));
    }

    @ParameterizedTest
    @ValueSource(ints = {CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW})
    void convertsFromDenseAndBack(int order) {
        double[] a = inOrder(cells(30), 6, order);
        cusparseConstDnMatDescr dense = describe(upload(real, a), 6, 5, order).asConst();
        Pointer starts = starts(6);
        cusparseSpMatDescr matrix = describe(new Csr(6, 5, 0, null, starts, null));
        cusparseDenseToSparse_bufferSize(handle, dense, matrix, 0, bytes);
        Pointer work = buffer();
        cusparseDenseToSparse_analysis(handle, dense, matrix, 0, work);
        assertEquals(Arrays.stream(a).filter(value -> value != 0).count(), attach(matrix, starts).nnz());
        cusparseDenseToSparse_convert(handle, dense, matrix, 0, work);
        Pointer back = upload(real, wholeNumbers(30));
        cusparseDnMatDescr output = describe(back, 6, 5, order);
        cusparseSparseToDense_bufferSize(handle, matrix.asConst(), output, 0, bytes);
        cusparseSparseToDense(handle, matrix.asConst(), output, 0, buffer());
        real.assertValues(back, a);
    }

    @Test
    @Tag(FERRULE)
    void wrongShapesAndDestroyedDescriptorsAreRefused() {
        cusparseSpMatDescr matrix = describe(csr(cells(30), 6));
        cusparseDnMatDescr dense = describe(allocate(8 * 30), 5, 6, CUSPARSE_ORDER_COL);
        assertRefused(() -> cusparseSparseToDense(handle, matrix.asConst(), dense, 0, null), "5 x 6", "6 x 5");
        cusparseDestroySpMat(matrix.asConst());
        assertRefused(() -> cusparseSparseToDense(handle, matrix.asConst(), dense, 0, null), "destroyed");
    }
}
