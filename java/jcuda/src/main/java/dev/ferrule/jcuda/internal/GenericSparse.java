package dev.ferrule.jcuda.internal;

import static dev.ferrule.jcuda.internal.Pointers.at;
import static dev.ferrule.jcuda.internal.Refusal.size;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.BlasNatives;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.CsrAddress;
import dev.ferrule.internal.DenseNatives;
import dev.ferrule.internal.SparseNatives;
import java.util.function.ObjIntConsumer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.cudaDataType;
import jcuda.jcusparse.cusparseIndexType;
import jcuda.jcusparse.cusparseOrder;

/** cuSPARSE's generic API, for CSR with 32-bit indices. The core takes its own workspace, so no buffer is needed. */
public final class GenericSparse {
    private static final int PLAIN = 0;
    private static final int TRANSPOSE = 1;

    private record Sparse(CsrAddress csr, int type) {
        Sparse with(int nnz, Address values, Address rowPointers, Address columnIndices) {
            return new Sparse(
                new CsrAddress(csr.rows(), csr.columns(), nnz, csr.base(), values, rowPointers, columnIndices), type);
        }

        Sparse with(int nnz) {
            return with(nnz, csr.values(), csr.rowPointers(), csr.columnIndices());
        }
    }

    /** A vector is one column. */
    private record Dense(int rows, int columns, int ld, Address values, int type, boolean isRowMajor) {
    }

    private GenericSparse() {
    }

    /** The size of a value of a {@code cudaDataType}. */
    public static int width(int type) {
        return switch (type) {
            case cudaDataType.CUDA_R_32F -> Float.BYTES;
            case cudaDataType.CUDA_R_64F -> Double.BYTES;
            default -> throw Refusal.notSupported(cudaDataType.stringFor(type) + " is neither float nor double");
        };
    }

    public static void createCsr(NativePointerObject result, long rows, long columns, long nnz, Pointer rowPointers,
            Pointer columnIndices, Pointer values, int rowType, int columnType, int base, int type) {
        if (rowType != cusparseIndexType.CUSPARSE_INDEX_32I || columnType != rowType) {
            throw Refusal.notSupported("indices must be CUSPARSE_INDEX_32I");
        }
        width(type);
        Handles.create(result, new Sparse(new CsrAddress(size(rows, "rows"), size(columns, "cols"), size(nnz, "nnz"),
            Refusal.inRange(base, 0, 1, "idxBase"), at(values), at(rowPointers), at(columnIndices)), type), "descr");
    }

    public static void setPointers(NativePointerObject handle, Pointer rowPointers, Pointer columns, Pointer values) {
        Sparse old = sparse(handle, "descr");
        Handles.set(handle, old.with(old.csr.nnz(), at(values), at(rowPointers), at(columns)), "descr");
    }

    public static void getSize(NativePointerObject handle, long[] rows, long[] columns, long[] nnz) {
        CsrAddress csr = sparse(handle, "descr").csr;
        Results.set(rows, csr.rows());
        Results.set(columns, csr.columns());
        Results.set(nnz, csr.nnz());
    }

    public static void createVector(NativePointerObject result, long size, Pointer values, int type) {
        createMatrix(result, size, 1, Math.max(size, 1), values, type, cusparseOrder.CUSPARSE_ORDER_COL);
    }

    public static void createMatrix(NativePointerObject result, long rows, long columns, long ld, Pointer values,
            int type, int order) {
        width(type);
        Refusal.inRange(order, cusparseOrder.CUSPARSE_ORDER_COL, cusparseOrder.CUSPARSE_ORDER_ROW, "order");
        boolean isRowMajor = order == cusparseOrder.CUSPARSE_ORDER_ROW;
        Dense dense =
            new Dense(size(rows, "rows"), size(columns, "cols"), size(ld, "ld"), at(values), type, isRowMajor);
        Refusal.inRange(dense.ld, isRowMajor ? dense.columns : dense.rows, Integer.MAX_VALUE, "ld");
        Handles.create(result, dense, "descr");
    }

    public static void setValues(NativePointerObject handle, Pointer values) {
        Dense old = dense(handle, "descr");
        Handles.set(handle, new Dense(old.rows, old.columns, old.ld, at(values), old.type, old.isRowMajor), "descr");
    }

    public static void spmv(Handle queue, int op, Pointer alpha, NativePointerObject matA, NativePointerObject vecX,
            Pointer beta, NativePointerObject vecY, int type) {
        CsrAddress a = csr(matA, type, "matA");
        Dense x = dense(vecX, type, op == PLAIN ? a.columns() : a.rows(), 1, "vecX");
        Dense y = dense(vecY, type, op == PLAIN ? a.rows() : a.columns(), 1, "vecY");
        int width = width(type);
        SparseNatives.cusparsecsrmv(queue, width, op, Scalars.read(queue, width, alpha, "alpha"), a, x.values,
            Scalars.read(queue, width, beta, "beta"), y.values);
    }

    public static void spmm(Handle queue, int opA, int opB, Pointer alpha, NativePointerObject matA,
            NativePointerObject matB, Pointer beta, NativePointerObject matC, int type) {
        CsrAddress a = csr(matA, type, "matA");
        int inner = opA == PLAIN ? a.columns() : a.rows();
        int n = dense(matC, "matC").columns;
        boolean isPlain = Refusal.inRange(opB, 0, 2, "opB") == PLAIN;
        Dense b = dense(matB, type, isPlain ? inner : n, isPlain ? n : inner, "matB");
        Dense c = dense(matC, type, opA == PLAIN ? a.rows() : a.columns(), n, "matC");
        int width = width(type);
        double first = Scalars.read(queue, width, alpha, "alpha");
        double second = Scalars.read(queue, width, beta, "beta");
        int storedB = isPlain != b.isRowMajor ? PLAIN : TRANSPOSE;
        byColumns(queue, c, second != 0, true, (values, ld) ->
            SparseNatives.cusparsecsrmm2(queue, width, opA, storedB, n, first, a, b.values, b.ld, second, values, ld));
    }

    /** Tells C's descriptor how many entries the product has. The core keeps the product for {@link #product}. */
    public static void countProduct(Handle queue, int opA, int opB, NativePointerObject matA, NativePointerObject matB,
            NativePointerObject matC, int type, NativePointerObject descr) {
        Handles.get(descr, Object.class, "spgemmDescr");
        csr(matC, type, "matC");
        int nnz = SparseNatives.cusparsecsrgemmNnz(queue, width(type), opA, opB, csr(matA, type, "matA"),
            csr(matB, type, "matB"), null, 0);
        Handles.set(matC, sparse(matC, "matC").with(nnz), "matC");
    }

    /** As in cuSPARSE, a C that is scaled by beta has the product's pattern. */
    public static void product(Handle queue, int opA, int opB, Pointer alpha, NativePointerObject matA,
            NativePointerObject matB, Pointer beta, NativePointerObject matC, int type, NativePointerObject descr) {
        Handles.get(descr, Object.class, "spgemmDescr");
        int width = width(type);
        double first = Scalars.read(queue, width, alpha, "alpha");
        double second = Scalars.read(queue, width, beta, "beta");
        CsrAddress c = csr(matC, type, "matC");
        long oldBytes = second == 0 ? 0 : (long) c.nnz() * width;
        try (Scratch old = new Scratch(queue, oldBytes)) {
            CoreNatives.copy(queue, c.values(), old.start, oldBytes);
            int nnz = SparseNatives.cusparsecsrgemm(queue, width, opA, opB, csr(matA, type, "matA"),
                csr(matB, type, "matB"), c);
            if (first != 1) {
                BlasNatives.scal(queue, width, nnz, first, c.values(), 1);
            }
            DenseNatives.cublasaxpy(queue, width, second == 0 ? 0 : nnz, second, old.start, 1, c.values(), 1);
        }
    }

    public static void toDense(Handle queue, NativePointerObject matA, NativePointerObject matB) {
        Sparse a = sparse(matA, "matA");
        byColumns(queue, dense(matB, a.type, a.csr.rows(), a.csr.columns(), "matB"), false, true,
            (values, ld) -> SparseNatives.cusparsecsr2dense(queue, width(a.type), a.csr, values, ld));
    }

    /** Tells B's descriptor how many cells of A are not zero. */
    public static void countCells(Handle queue, NativePointerObject matA, NativePointerObject matB) {
        Sparse b = sparse(matB, "matB");
        Dense a = dense(matA, b.type, b.csr.rows(), b.csr.columns(), "matA");
        long nnz = SparseNatives.cusparsennz(queue, width(a.type), 0, a.isRowMajor ? a.columns : a.rows,
            a.isRowMajor ? a.rows : a.columns, a.values, a.ld, null);
        Handles.set(matB, b.with(size(nnz, "the number of entries")), "matB");
    }

    public static void fromDense(Handle queue, NativePointerObject matA, NativePointerObject matB) {
        Sparse b = sparse(matB, "matB");
        byColumns(queue, dense(matA, b.type, b.csr.rows(), b.csr.columns(), "matA"), true, false,
            (values, ld) -> SparseNatives.cusparsedense2csr(queue, width(b.type), values, ld, b.csr));
    }

    /** Hands {@code body} a matrix's values and leading dimension by columns, through a copy if it is by rows. */
    private static void byColumns(Handle queue, Dense dense, boolean isRead, boolean isWritten,
            ObjIntConsumer<Address> body) {
        int ld = Math.max(1, dense.rows);
        if (!dense.isRowMajor || dense.rows == 0 || dense.columns == 0) {
            body.accept(dense.values, dense.isRowMajor ? ld : Math.max(ld, dense.ld));
            return;
        }
        int width = width(dense.type);
        try (Scratch copy = new Scratch(queue, (long) dense.rows * dense.columns * width)) {
            if (isRead) {
                DenseNatives.cublasgeam(queue, width, TRANSPOSE, PLAIN, dense.rows, dense.columns, 1, dense.values,
                    dense.ld, 0, null, ld, copy.start, ld);
            }
            body.accept(copy.start, ld);
            if (isWritten) {
                DenseNatives.cublasgeam(queue, width, TRANSPOSE, PLAIN, dense.columns, dense.rows, 1, copy.start, ld,
                    0, null, dense.ld, dense.values, dense.ld);
            }
        }
    }

    private static Sparse sparse(NativePointerObject handle, String name) {
        return Handles.get(handle, Sparse.class, name);
    }

    private static CsrAddress csr(NativePointerObject handle, int type, String name) {
        Sparse sparse = sparse(handle, name);
        checkType(sparse.type, type, name);
        return sparse.csr;
    }

    private static Dense dense(NativePointerObject handle, String name) {
        return Handles.get(handle, Dense.class, name);
    }

    private static Dense dense(NativePointerObject handle, int type, int rows, int columns, String name) {
        Dense dense = dense(handle, name);
        checkType(dense.type, type, name);
        if (dense.rows != rows || dense.columns != columns) {
            throw Refusal.invalid(
                name + " is " + dense.rows + " x " + dense.columns + ", but must be " + rows + " x " + columns);
        }
        return dense;
    }

    private static void checkType(int actual, int expected, String name) {
        if (actual != expected) {
            throw Refusal.notSupported(
                name + " holds " + cudaDataType.stringFor(actual) + ", not " + cudaDataType.stringFor(expected));
        }
    }
}
