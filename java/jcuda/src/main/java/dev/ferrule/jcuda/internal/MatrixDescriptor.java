package dev.ferrule.jcuda.internal;

import static dev.ferrule.jcuda.internal.Pointers.at;

import dev.ferrule.internal.CsrAddress;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.SparseNatives;
import jcuda.Pointer;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.jcusparse.cusparseMatrixType;
import jcuda.jcusparse.cusparseStatus;

/** What a {@code cusparseMatDescr} stands for, and the CSR operands of the routines that take one. */
public final class MatrixDescriptor {
    /** Each starts as 0. */
    public enum Field { TYPE, FILL_MODE, DIAG_TYPE, INDEX_BASE }

    private final int[] fields = new int[Field.values().length];

    private MatrixDescriptor() {
    }

    public static void create(cusparseMatDescr result) {
        Handles.create(result, new MatrixDescriptor(), "descrA");
    }

    public static int get(cusparseMatDescr handle, Field field) {
        return of(handle).fields[field.ordinal()];
    }

    public static void set(cusparseMatDescr handle, Field field, int value) {
        int most = field == Field.TYPE ? cusparseMatrixType.CUSPARSE_MATRIX_TYPE_TRIANGULAR : 1;
        of(handle).fields[field.ordinal()] = Refusal.inRange(value, 0, most, field.name());
    }

    /** The index base of a general matrix, which is the one type that the routines take. */
    public static int base(cusparseMatDescr handle) {
        int type = get(handle, Field.TYPE);
        if (type != cusparseMatrixType.CUSPARSE_MATRIX_TYPE_GENERAL) {
            throw Refusal.of(cusparseStatus.CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
                "the matrix is " + cusparseMatrixType.stringFor(type) + ": store all of it, as a general one");
        }
        return get(handle, Field.INDEX_BASE);
    }

    public static CsrAddress input(int rows, int columns, int nnz, cusparseMatDescr handle, Pointer values,
            Pointer rowPointers, Pointer columnIndices) {
        return new CsrAddress(rows, columns, nnz, base(handle), at(values), at(rowPointers), at(columnIndices));
    }

    /** The operand X of which op(X) is {@code rows} x {@code columns}. */
    public static CsrAddress operand(int op, int rows, int columns, int nnz, cusparseMatDescr handle, Pointer values,
            Pointer rowPointers, Pointer columnIndices) {
        return input(op == 0 ? rows : columns, op == 0 ? columns : rows, nnz, handle, values, rowPointers,
            columnIndices);
    }

    /** An output whose number of entries the caller does not pass: it has room for what its arrays can hold. */
    public static CsrAddress output(int width, int rows, int columns, cusparseMatDescr handle, Pointer values,
            Pointer rowPointers, Pointer columnIndices) {
        long room = Math.min(room(values, rowPointers, columnIndices) / width,
            room(columnIndices, rowPointers, values) / Integer.BYTES);
        int nnz = (int) Math.max(0, Math.min(room, Integer.MAX_VALUE));
        return input(rows, columns, nnz, handle, values, rowPointers, columnIndices);
    }

    /** The number of entries, from the last row pointer. */
    public static int entries(Handle queue, int rows, cusparseMatDescr handle, Pointer rowPointers) {
        if (at(rowPointers) == null) {
            return 0;
        }
        int[] end = {0};
        Pointer last = rowPointers.withByteOffset((long) Refusal.size(rows, "m") * Integer.BYTES);
        Copies.small(queue, Pointer.to(end), last, Integer.BYTES);
        return end[0] - base(handle);
    }

    /** {@code csr2csc}, which has no descriptor. */
    public static void transpose(Handle queue, int width, int m, int n, int nnz, Pointer values, Pointer rowPointers,
            Pointer columnIndices, Pointer newValues, Pointer rowIndices, Pointer columnPointers, int action,
            int base) {
        boolean hasValues = Refusal.inRange(action, 0, 1, "copyValues") == 1;
        if (hasValues && nnz > 0 && at(newValues) == null) {
            throw Refusal.invalid("cscVal is null");
        }
        SparseNatives.cusparsecsr2csc(queue, width,
            new CsrAddress(m, n, nnz, base, hasValues ? at(values) : null, at(rowPointers), at(columnIndices)),
            new CsrAddress(n, m, nnz, base, hasValues ? at(newValues) : null, at(columnPointers), at(rowIndices)));
    }

    /** The bytes from an array's start to the end of its allocation, or to the next array within that. */
    private static long room(Pointer array, Pointer... others) {
        long room = Pointers.room(array);
        Allocation allocation = Pointers.allocation(array);
        for (Pointer other : others) {
            if (allocation != null && Pointers.allocation(other) == allocation) {
                long distance = Pointers.value(other) - Pointers.value(array);
                room = distance > 0 ? Math.min(room, distance) : room;
            }
        }
        return room;
    }

    private static MatrixDescriptor of(cusparseMatDescr handle) {
        return Handles.get(handle, MatrixDescriptor.class, "the matrix descriptor");
    }
}
