package dev.ferrule;

import static dev.ferrule.CsrPointers.address;
import static dev.ferrule.Device.stream;
import static dev.ferrule.DevicePointer.address;
import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.DenseNatives;
import dev.ferrule.internal.SparseNatives;

/**
 * Dense, sparse and QR routines in one precision, under the names that Apache SystemDS gives them.
 *
 * <p>Dense matrices are column-major with a leading dimension, as in BLAS, and op(X) is X or its transpose. A negative
 * stride walks a vector from its end. Where {@code beta} is 0 the output is not read, and where {@code alpha} is 0 the
 * operands that it scales are not read. An input may overlap an output: it is then read as it was before the call.
 * Sparse results have sorted columns and no duplicates, and keep entries that happen to be zero.
 *
 * <p>Instances are immutable, and making one loads nothing.
 */
public final class CudaSupportFunctions {
    /** op(X) is X. */
    public static final int OP_N = 0;
    /** op(X) is the transpose of X. */
    public static final int OP_T = 1;
    /** The lower triangle. */
    public static final int FILL_MODE_LOWER = 0;
    /** The upper triangle. */
    public static final int FILL_MODE_UPPER = 1;
    /** The triangular or orthogonal matrix stands on the left. */
    public static final int SIDE_LEFT = 0;
    /** The triangular or orthogonal matrix stands on the right. */
    public static final int SIDE_RIGHT = 1;
    /** The diagonal is read from the matrix. */
    public static final int DIAG_NON_UNIT = 0;
    /** The diagonal is taken to be all ones. */
    public static final int DIAG_UNIT = 1;
    /** Count by row. */
    public static final int DIRECTION_ROW = 0;
    /** Count by column. */
    public static final int DIRECTION_COLUMN = 1;

    private final Precision precision;
    private final Conversion conversion;
    private final int width;

    private CudaSupportFunctions(Precision precision, Conversion conversion) {
        this.precision = required(precision, "precision");
        this.conversion = required(conversion, "conversion");
        width = precision.bytes();
    }

    /** {@return the routines for device memory that holds values of the given precision} */
    public static CudaSupportFunctions of(Precision precision) {
        return new CudaSupportFunctions(precision, Conversion.AUTO);
    }

    /** {@return the same routines, with single-precision transfers converted in the given place} */
    public CudaSupportFunctions withConversion(Conversion place) {
        return new CudaSupportFunctions(precision, place);
    }

    /** {@return the precision of the values in device memory} */
    public Precision precision() {
        return precision;
    }

    /** Copies the whole array to the device. In single precision each value becomes {@code (float) value}. */
    public void hostToDevice(Device device, double[] source, DevicePointer destination) {
        CoreNatives.hostToDevice(stream(device), width, Address.of(source), address(destination),
            required(source, "source").length, conversion.code());
    }

    /**
     * Fills the whole array from the device. With {@code isEviction}, the download needs no free device memory, and
     * any conversion is done on the host.
     */
    public void deviceToHost(Device device, DevicePointer source, double[] destination, boolean isEviction) {
        CoreNatives.deviceToHost(stream(device), width, address(source), Address.of(destination),
            required(destination, "destination").length, (isEviction ? Conversion.HOST : conversion).code());
    }

    /** C = alpha op(A) + beta op(B), where C is m x n. A or B may be null where its factor is 0. */
    public void cublasgeam(Device device, int transa, int transb, int m, int n, double alpha, DevicePointer a,
            int lda, double beta, DevicePointer b, int ldb, DevicePointer c, int ldc) {
        DenseNatives.cublasgeam(stream(device), width, transa, transb, m, n, alpha, address(a), lda, beta,
            address(b), ldb, address(c), ldc);
    }

    /** {@return the inner product of two vectors of n values} */
    public double cublasdot(Device device, int n, DevicePointer x, int incx, DevicePointer y, int incy) {
        return DenseNatives.cublasdot(stream(device), width, n, address(x), incx, address(y), incy);
    }

    /** y = alpha op(A) x + beta y, where A is m x n as stored. As in BLAS, an empty A leaves y alone. */
    public void cublasgemv(Device device, int trans, int m, int n, double alpha, DevicePointer a, int lda,
            DevicePointer x, int incx, double beta, DevicePointer y, int incy) {
        DenseNatives.cublasgemv(stream(device), width, trans, m, n, alpha, address(a), lda, address(x), incx, beta,
            address(y), incy);
    }

    /** C = alpha op(A) op(B) + beta C, where op(A) is m x k and op(B) is k x n. */
    public void cublasgemm(Device device, int transa, int transb, int m, int n, int k, double alpha,
            DevicePointer a, int lda, DevicePointer b, int ldb, double beta, DevicePointer c, int ldc) {
        DenseNatives.cublasgemm(stream(device), width, transa, transb, m, n, k, alpha, address(a), lda, address(b),
            ldb, beta, address(c), ldc);
    }

    /** C = alpha op(A) op(A)' + beta C, where op(A) is n x k. Only the triangle {@code uplo} of C is touched. */
    public void cublassyrk(Device device, int uplo, int trans, int n, int k, double alpha, DevicePointer a, int lda,
            double beta, DevicePointer c, int ldc) {
        DenseNatives.cublassyrk(stream(device), width, uplo, trans, n, k, alpha, address(a), lda, beta, address(c),
            ldc);
    }

    /** y = alpha x + y, over n values. */
    public void cublasaxpy(Device device, int n, double alpha, DevicePointer x, int incx, DevicePointer y, int incy) {
        DenseNatives.cublasaxpy(stream(device), width, n, alpha, address(x), incx, address(y), incy);
    }

    /**
     * Solves op(A) X = alpha B (left) or X op(A) = alpha B (right) for triangular A, and overwrites the m x n matrix B
     * with X. As in BLAS, a zero on the diagonal is not detected.
     */
    public void cublastrsm(Device device, int side, int uplo, int trans, int diag, int m, int n, double alpha,
            DevicePointer a, int lda, DevicePointer b, int ldb) {
        DenseNatives.cublastrsm(stream(device), width, side, uplo, trans, diag, m, n, alpha, address(a), lda,
            address(b), ldb);
    }

    /** {@return the number of values of workspace that {@link #cusolverDngeqrf} needs for this matrix} */
    public int cusolverDngeqrf_bufferSize(Device device, int m, int n, DevicePointer a, int lda) {
        return DenseNatives.cusolverDngeqrf_bufferSize(stream(device), width, m, n, address(a), lda);
    }

    /**
     * Factors the m x n matrix A as QR, in LAPACK's format: R overwrites the upper triangle, the Householder vectors
     * lie below it, and {@code tau} receives their min(m, n) factors. {@code work} holds {@code lwork} values; if it is
     * null, the workspace comes from the pool.
     */
    public void cusolverDngeqrf(Device device, int m, int n, DevicePointer a, int lda, DevicePointer tau,
            DevicePointer work, int lwork) {
        DenseNatives.cusolverDngeqrf(stream(device), width, m, n, address(a), lda, address(tau), address(work), lwork);
    }

    /**
     * Overwrites the m x n matrix C with op(Q) C (left) or C op(Q) (right), where Q is the product of the first k
     * reflectors that {@link #cusolverDngeqrf} left in A and {@code tau}. It sizes and takes its own workspace.
     */
    public void cusolverDnormqr(Device device, int side, int trans, int m, int n, int k, DevicePointer a, int lda,
            DevicePointer tau, DevicePointer c, int ldc) {
        DenseNatives.cusolverDnormqr(stream(device), width, side, trans, m, n, k, address(a), lda, address(tau),
            address(c), ldc);
    }

    /** y = alpha op(A) x + beta y, where x has as many values as op(A) has columns. */
    public void cusparsecsrmv(Device device, int trans, double alpha, CsrPointers a, DevicePointer x, double beta,
            DevicePointer y) {
        SparseNatives.cusparsecsrmv(stream(device), width, trans, alpha, address(a), address(x), beta, address(y));
    }

    /** C = alpha op(A) op(B) + beta C, where B and C are dense, and op(B) and C have n columns. */
    public void cusparsecsrmm2(Device device, int transa, int transb, int n, double alpha, CsrPointers a,
            DevicePointer b, int ldb, double beta, DevicePointer c, int ldc) {
        SparseNatives.cusparsecsrmm2(stream(device), width, transa, transb, n, alpha, address(a), address(b), ldb,
            beta, address(c), ldc);
    }

    /**
     * {@return the number of entries in op(A) op(B)} If both have values, the product is kept as cached memory, and a
     * {@link #cusparsecsrgemm} that follows with the same operands only has to copy it.
     */
    public int cusparsecsrgemmNnz(Device device, int transa, int transb, CsrPointers a, CsrPointers b) {
        return SparseNatives.cusparsecsrgemmNnz(stream(device), width, transa, transb, address(a), address(b), null, 0);
    }

    /** C = op(A) op(B), all sparse. Fills C's three arrays, and returns the number of entries. */
    public int cusparsecsrgemm(Device device, int transa, int transb, CsrPointers a, CsrPointers b, CsrPointers c) {
        return SparseNatives.cusparsecsrgemm(stream(device), width, transa, transb, address(a), address(b), address(c));
    }

    /** {@return the number of entries in a sum of A and B, whose values may be null} */
    public int cusparsecsrgeamNnz(Device device, CsrPointers a, CsrPointers b) {
        return SparseNatives.cusparsecsrgeamNnz(stream(device), address(a), address(b), null, 0);
    }

    /** C = alpha A + beta B, all sparse. Fills C's three arrays, and returns the number of entries. */
    public int cusparsecsrgeam(Device device, double alpha, CsrPointers a, double beta, CsrPointers b, CsrPointers c) {
        return SparseNatives.cusparsecsrgeam(stream(device), width, alpha, address(a), beta, address(b), address(c));
    }

    /**
     * Writes A by columns, which is its transpose by rows, and returns the number of entries. If {@code transposed}
     * has null values, only the pattern is written.
     */
    public int cusparsecsr2csc(Device device, CsrPointers a, CsrPointers transposed) {
        return SparseNatives.cusparsecsr2csc(stream(device), width, address(a), address(transposed));
    }

    /** Writes every cell of the dense matrix of A's shape, zeros included. */
    public void cusparsecsr2dense(Device device, CsrPointers a, DevicePointer dense, int ld) {
        SparseNatives.cusparsecsr2dense(stream(device), width, address(a), address(dense), ld);
    }

    /**
     * Fills C's three arrays with the cells that are not zero in the dense matrix of C's shape, and returns their
     * number. {@link #cusparsennz} gives that number beforehand.
     */
    public int cusparsedense2csr(Device device, DevicePointer dense, int ld, CsrPointers c) {
        return SparseNatives.cusparsedense2csr(stream(device), width, address(dense), ld, address(c));
    }

    /**
     * {@return the number of cells that are not zero in the dense m x n matrix A} NaN counts. Unless {@code counts} is
     * null, it receives one int for each row or for each column.
     */
    public long cusparsennz(Device device, int direction, int m, int n, DevicePointer a, int lda,
            DevicePointer counts) {
        return SparseNatives.cusparsennz(stream(device), width, direction, m, n, address(a), lda, address(counts));
    }
}
