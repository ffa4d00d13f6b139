package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.MatrixNatives;
import dev.ferrule.internal.PartNatives;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A matrix in compressed sparse row form in device memory, with at most 2^31 - 1 stored entries. The columns of each
 * row are sorted and distinct. An entry stays stored when its value becomes zero.
 */
public final class SparseMatrix extends RealMatrix<SparseMatrix> implements SparseView {
    SparseMatrix(Device device, Precision precision, long id) {
        this(device, precision, id, null);
    }

    private SparseMatrix(Device device, Precision precision, long id, CsrPointers lender) {
        super(device, precision, id, lender);
    }

    /** {@return a matrix with no entries} */
    public static SparseMatrix zeros(Device device, Precision precision, int rows, int columns) {
        return ofTriples(device, precision, rows, columns, new int[0], new int[0], new double[0]);
    }

    /** {@return the identity matrix of the given order} */
    public static SparseMatrix identity(Device device, Precision precision, int order) {
        return new SparseMatrix(device, precision,
            MatrixNatives.sparseIdentity(Device.stream(device), width(precision), order));
    }

    /** {@return a row for each id, with a 1 in that column} Its product with a table looks up those rows of it. */
    public static SparseMatrix oneHot(Device device, Precision precision, int[] ids, int columns) {
        return new SparseMatrix(device, precision, MatrixNatives.oneHot(Device.stream(device), width(precision),
            Address.of(required(ids, "ids")), ids.length, columns));
    }

    /** {@return the matrix with the given entries, which may come in any order} Those that share a place add up. */
    public static SparseMatrix ofTriples(Device device, Precision precision, int rows, int columns, int[] rowIndices,
            int[] columnIndices, double[] values) {
        return new SparseMatrix(device, precision, MatrixNatives.ofTriples(Device.stream(device), width(precision),
            rows, columns, Address.of(required(rowIndices, "rowIndices")), rowIndices.length,
            Address.of(required(columnIndices, "columnIndices")), columnIndices.length,
            Address.of(required(values, "values")), values.length));
    }

    /** {@return a copy of CSR arrays} Their rows may be unsorted and may repeat a column, whose values add up. */
    public static SparseMatrix of(Device device, Precision precision, CsrData data) {
        return new SparseMatrix(device, precision, MatrixNatives.ofCsr(Device.stream(device), width(precision),
            required(data, "data").rows(), data.columns(), Address.of(data.rowPointers()), data.rows() + 1L,
            Address.of(data.columnIndices()), data.nnz(), Address.of(data.values())));
    }

    /** {@return the matrix with the entries that three vectors give, in any order} Those that share a place add up. */
    public static SparseMatrix ofTriples(int rows, int columns, IndexMatrix rowIndices, IndexMatrix columnIndices,
            DenseOperand values) {
        return NativeCall.value(required(values, "values"), null, call -> new SparseMatrix(values.device(),
            values.precision(), PartNatives.ofTriples(call.stream(), rows, columns, handle(rowIndices, "rowIndices"),
            handle(columnIndices, "columnIndices"), call.operand(values, "values"))));
    }

    /** {@return the rows of all the parts, one below the other} */
    public static SparseMatrix concatenateRows(SparseView... parts) {
        return Concatenation.sparse(Per.ROW, parts);
    }

    /** {@return the columns of all the parts, side by side} */
    public static SparseMatrix concatenateColumns(SparseView... parts) {
        return Concatenation.sparse(Per.COLUMN, parts);
    }

    /**
     * Makes a matrix over arrays that stay their owner's, and copies nothing. Closing the matrix leaves them alone.
     * Once they have been freed, or no longer hold a sorted pattern, every use of the matrix is refused.
     *
     * @param arrays count from 0, start at multiples of 16 bytes, and have each row's columns sorted and distinct
     * @return the matrix
     */
    public static SparseMatrix over(Device device, Precision precision, CsrPointers arrays) {
        return new SparseMatrix(device, precision, PartNatives.over(Device.stream(device), width(precision),
            CsrPointers.address(required(arrays, "arrays"))), arrays);
    }

    /** {@return the matrix in a Matrix Market file} */
    public static SparseMatrix read(Device device, Precision precision, Path file) throws IOException {
        return MatrixFiles.readSparse(device, precision, file);
    }

    @Override
    public SparseView t() {
        return new Transposed.Sparse(this);
    }

    /**
     * Lends this matrix's arrays, and keeps it from the collector meanwhile. Once it has been closed, or has grown by
     * being written into, their use is refused.
     *
     * @return pointers that need no closing
     */
    public CsrPointers pointers() {
        long[] places = PartNatives.pointers(handle());
        int nnz = (int) places[6];
        return CsrPointers.of(rows(), columns(), nnz, loan(places[0], places[1], (long) nnz * precision().bytes()),
            loan(places[2], places[3], (rows() + 1L) * Integer.BYTES),
            loan(places[4], places[5], (long) nnz * Integer.BYTES));
    }

    /** {@return alpha a + beta b, with an entry wherever either has one} */
    public static SparseMatrix scaledSum(double alpha, SparseView a, double beta, SparseView b) {
        return NativeCall.like(required(a, "a"), null,
            call -> MatrixNatives.sparseSum(call.stream(), alpha, call.operand(a, "a"), beta, call.operand(b, "b")));
    }

    @Override
    SparseMatrix wrap(Device owner, long id, Precision ofValues) {
        return new SparseMatrix(owner, ofValues, id);
    }

    @Override
    String details(long stored) {
        return precision() + ", " + stored + " entries";
    }

    /** The values of a boolean matrix come back as zeros. */
    static CsrData download(DeviceMatrix matrix) {
        Object[] arrays = MatrixNatives.toCsr(matrix.stream(), matrix.handle());
        return CsrData.of(matrix.rows(), matrix.columns(), (int[]) arrays[0], (int[]) arrays[1], (double[]) arrays[2]);
    }

    private DevicePointer loan(long allocation, long offset, long bytes) {
        return new DevicePointer(Address.ofLoan(allocation, this).plus(offset), offset + bytes);
    }
}
