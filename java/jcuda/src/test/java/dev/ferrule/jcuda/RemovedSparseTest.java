package dev.ferrule.jcuda;

import static jcuda.jcusparse.JCusparse.cusparseSetMatType;
import static jcuda.jcusparse.JCusparse.cusparseXcoo2csr;
import static jcuda.jcusparse.JCusparse.cusparseXcsr2coo;
import static jcuda.jcusparse.JCusparse.cusparseXcsrgeamNnz;
import static jcuda.jcusparse.JCusparse.cusparseXcsrgemmNnz;
import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_ROW;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_SYMMETRIC;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import jcuda.Pointer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls that NVIDIA has removed. */
@Tag(Fixture.FERRULE)
class RemovedSparseTest extends SparseFixture {
    private final int[] count = {-1};

    @Test
    void givesTheKnownAnswer() {
        Pointer starts = starts(4);
        cusparseXcoo2csr(handle, ints(based(0, 0, 0, 1, 2, 2, 2, 3, 3)), 9, 4, starts, base);
        assertInts(starts, based(0, 3, 4, 7, 9));
        Csr a =
            new Csr(4, 4, 9, upload(real, 1, 2, 3, 4, 5, 6, 7, 8, 9), starts, ints(based(0, 2, 3, 1, 0, 2, 3, 1, 3)));
        Pointer y = upload(real, 10, 20, 30, 40, 50, 60, 70, 80);
        Pointer second = real.skip(y, 4);
        sparse("cusparse?sctr", 3, upload(real, 100, 200, 400), ints(based(0, 1, 3)), second, base);
        sparse("cusparse?csrmv", 0, 4, 4, 9, 2.0, descr, a, y, 3.0, second);
        real.assertValues(second, 680, 760, 1230, 2240);
        Pointer z = upload(real, new double[10]);
        sparse("cusparse?csrmm", 0, 4, 2, 4, 9, 5.0, descr, a, y, 4, 0.0, z, 5);
        real.assertValues(z, 950, 400, 2550, 2600, 0, 49300, 15200, 132300, 131200, 0);
        sparse("cusparse?gthr", 2, z, y, ints(based(8, 1)), base);
        real.assertValues(y, 131200, 400, 30);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 1", "1, 0", "1, 1"})
    void multipliesUnderEveryTransposition(int transA, int transB) {
        double[] a = cells(6 * 5);
        double[] b = cells(5 * 4);
        double[] product = Reference.times(a, 6, b);
        double[] storedB = transB == 0 ? b : Reference.transpose(b, 5);
        Csr left = transA == 0 ? csr(a, 6) : csr(Reference.transpose(a, 6), 5);
        Csr right = csr(storedB, 5 - transB);

        Pointer dense = upload(real, product);
        sparse("cusparse?csrmm2", transA, transB, left.rows(), 4, left.columns(), left.nnz(), 2.0, descr, left,
            upload(real, storedB), 5 - transB, -1.0, dense, 6);
        real.assertValues(dense, product);
        sparse("cusparse?csrmv", transA, left.rows(), left.columns(), left.nnz(), 3.0, descr, left, upload(real, b),
            -2.0,
            dense);
        real.assertValues(dense, product);

        Pointer starts = starts(6);
        cusparseXcsrgemmNnz(handle, transA, transB, 6, 4, 5, descr, left.nnz(), left.starts(), left.indices(), descr,
            right.nnz(), right.starts(), right.indices(), descr, starts, Pointer.to(count));
        assertEquals(count[0] + base, ints(starts, 7)[6]);
        Csr c = room(6, 4, count[0], starts);
        sparse("cusparse?csrgemm", transA, transB, 6, 4, 5, descr, left.nnz(), left, descr, right.nnz(), right, descr,
            c);
        assertCsr(product, c);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void adds(boolean isEmpty) {
        double[] a = isEmpty ? new double[30] : cells(30);
        double[] b = cells(30);
        Csr first = csr(a, 6);
        Csr second = csr(b, 6);
        Pointer starts = starts(6);
        Pointer total = ints(-1);
        cusparseXcsrgeamNnz(handle, 6, 5, descr, first.nnz(), first.starts(), first.indices(), descr, second.nnz(),
            second.starts(), second.indices(), descr, starts, total);
        Csr c = room(6, 5, ints(total, 1)[0], starts);
        sparse("cusparse?csrgeam", 6, 5, 2.0, descr, first.nnz(), first, 3.0, descr, second.nnz(), second, descr, c);
        assertCsr(Reference.sum(2, a, 3, b), c);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void converts(boolean isEmpty) {
        double[] a = isEmpty ? new double[30] : cells(30);
        Pointer dense = upload(real, a);
        Pointer perRow = starts(6);
        sparse("cusparse?nnz", CUSPARSE_DIRECTION_ROW, 6, 5, descr, dense, 6, perRow, Pointer.to(count));
        // The three arrays share one allocation, as some programs have them.
        Pointer all = allocate((long) count[0] * (real.bytes + 4) + 4 * 7);
        Pointer indices = real.skip(all, count[0]);
        Csr c = new Csr(6, 5, count[0], isEmpty ? null : all, indices.withByteOffset(4L * count[0]), indices);
        sparse("cusparse?dense2csr", 6, 5, descr, dense, 6, perRow, c);
        Pointer back = upload(real, wholeNumbers(30));
        sparse("cusparse?csr2dense", 6, 5, descr, c, back, 6);
        real.assertValues(back, a);
        Csr t = room(5, 6, c.nnz(), starts(5));
        sparse("cusparse?csr2csc", 6, 5, c.nnz(), c, t.values(), t.indices(), t.starts(), CUSPARSE_ACTION_NUMERIC,
            base);
        assertCsr(Reference.transpose(a, 6), t);
    }

    @Test
    void badIndicesAndTypesAreRefused() {
        Pointer y = upload(real, 1, 2, 3);
        Pointer x = upload(real, 7, 8);
        assertRefused(() -> sparse("cusparse?sctr", 2, x, ints(based(0, 3)), y, base), "xInd[1]");
        assertRefused(() -> sparse("cusparse?gthr", 2, y, x, ints(based(-1, 0)), base), "xInd[0]");
        assertRefused(() -> cusparseXcoo2csr(handle, ints(based(1, 0)), 2, 2, starts(2), base), "in order");
        assertRefused(() -> cusparseXcsr2coo(handle, ints(based(0, 3)), 2, 1, starts(2), base), "csrRowPtr[1]");
        real.assertValues(y, 1, 2, 3);
        Csr a = csr(new double[] {1, 2}, 1);
        cusparseSetMatType(descr, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
        assertRefused(() -> sparse("cusparse?csrmv", 0, 1, 2, 2, 1.0, descr, a, x, 0.0, y), "TYPE_NOT_SUPPORTED");
    }

    @Test
    void indicesInPinnedMemoryAreCheckedAtEveryCall() {
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, 4);
        pinned.getByteBuffer().putInt(base + 1);
        Csr a = new Csr(1, 2, 1, upload(real, 2), ints(based(0, 1)), pinned);
        Pointer y = upload(real, 0);
        Executable multiply = () -> sparse("cusparse?csrmv", 0, 1, 2, 1, 1.0, descr, a, upload(real, 3, 4), 0.0, y);
        assertDoesNotThrow(multiply);
        real.assertValues(y, 8);
        pinned.getByteBuffer().putInt(1 << 30);
        assertRefused(multiply, "CUSPARSE_STATUS_INVALID_VALUE");
        cudaFreeHost(pinned);
    }
}
