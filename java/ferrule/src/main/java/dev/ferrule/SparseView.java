package dev.ferrule;

import static dev.ferrule.RealMatrix.target;
import static dev.ferrule.Transposed.opOf;
import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.MatrixNatives;
import dev.ferrule.internal.PartNatives;
import java.io.IOException;
import java.nio.file.Path;

/** A sparse matrix or its transpose. A cell that is not stored counts as 0 even against NaN. */
public sealed interface SparseView extends SparseFunctions, TriangularSystems permits SparseMatrix, Transposed.Sparse {
    @Override
    SparseView t();

    /** {@return the number of stored entries} */
    default int nnz() {
        return MatrixNatives.nnz(Transposed.storedOf(this).handle());
    }

    /** {@return the matrix in Java arrays} */
    default CsrData toCsr() {
        return NativeCall.value(this, null,
            call -> SparseMatrix.download(this instanceof SparseMatrix matrix ? matrix : call.temporary(copy())));
    }

    /** Writes a Matrix Market file, as {@code coordinate real general}. */
    default void write(Path file) throws IOException {
        MatrixMarket.write(file, toCsr());
    }

    /** {@return the same values as a dense matrix} */
    default DenseMatrix toDense() {
        return densified(null);
    }

    /** {@return {@code into}, which receives {@link #toDense()}} */
    default DenseMatrix toDense(DenseMatrix into) {
        return densified(target(into));
    }

    /** {@return the places of the stored entries, stored zeros included} */
    default BoolMatrix toBool() {
        return NativeCall.value(this, null,
            call -> new BoolMatrix(device(), MatrixNatives.toBool(call.stream(), call.self())));
    }

    /** Copies each stored entry to its cell of {@code into}, leaves the other cells alone, and returns it. */
    default DenseMatrix scatter(DenseMatrix into) {
        return NativeCall.value(this, target(into), call -> {
            MatrixNatives.scatter(call.stream(), call.self(), call.into());
            return into;
        });
    }

    /** {@return a matrix with this one's pattern, and the values that {@code source} has in those cells} */
    default SparseMatrix gather(DenseOperand source) {
        return gathered(source, null);
    }

    /** {@return {@code into}, which receives {@link #gather(DenseOperand)}} */
    default SparseMatrix gather(DenseOperand source, SparseMatrix into) {
        return gathered(source, target(into));
    }

    /** {@return the matrix product} */
    default SparseMatrix times(SparseView right) {
        return NativeCall.like(this, null,
            call -> MatrixNatives.sparseProduct(call.stream(), call.self(), call.operand(right, "right")));
    }

    /** {@return X'X, where X is this matrix} */
    default SparseMatrix gram() {
        return NativeCall.like(this, null, call -> MatrixNatives.sparseGram(call.stream(), call.self()));
    }

    /**
     * {@return a matrix with this one's pattern, and the values that the product a b has in those cells} Only those are
     * worked out. Both operands are dense, or both are sparse. It needs no copy of them if b is given as a transpose
     * and a is not.
     */
    default SparseMatrix sampledProduct(Operand a, Operand b) {
        return sampled(a, b, null);
    }

    /** {@return {@code into}, which receives {@link #sampledProduct(Operand, Operand)}} */
    default SparseMatrix sampledProduct(Operand a, Operand b, SparseMatrix into) {
        return sampled(a, b, target(into));
    }

    /** {@return the sum of this and another sparse matrix} */
    default SparseMatrix plus(SparseView other) {
        return SparseMatrix.scaledSum(1, this, 1, other);
    }

    /** {@return the sum of this and a dense matrix of its shape} */
    default DenseMatrix plus(DenseOperand other) {
        return DenseMatrix.scaledSum(1, this, 1, other);
    }

    /** {@return this less another sparse matrix} */
    default SparseMatrix minus(SparseView other) {
        return SparseMatrix.scaledSum(1, this, -1, other);
    }

    /** {@return this less a dense matrix of its shape} */
    default DenseMatrix minus(DenseOperand other) {
        return DenseMatrix.scaledSum(1, this, -1, other);
    }

    /** {@return the product of matching cells, with an entry wherever both have one} */
    default SparseMatrix multiplyElements(SparseView other) {
        return elementProduct(other, null);
    }

    /** {@return the product of matching cells, with this one's pattern} */
    default SparseMatrix multiplyElements(DenseOperand other) {
        return elementProduct(other, null);
    }

    /** {@return {@code into}, which receives {@link #multiplyElements(DenseOperand)}} */
    default SparseMatrix multiplyElements(DenseOperand other, SparseMatrix into) {
        return elementProduct(other, target(into));
    }

    /** {@return the least of all values} The implicit zeros count, and NaN beats any other value. */
    default double min() {
        try (DenseMatrix result = min(Per.MATRIX)) {
            return result.get(0, 0);
        }
    }

    /** {@return the least of the values of each line, as {@link #min()} finds it} */
    default DenseMatrix min(Per per) {
        return extreme(per, false, null);
    }

    /** {@return {@code into}, which receives {@link #min(Per)}} */
    default DenseMatrix min(Per per, DenseMatrix into) {
        return extreme(per, false, target(into));
    }

    /** {@return the greatest of all values} The implicit zeros count, and NaN beats any other value. */
    default double max() {
        try (DenseMatrix result = max(Per.MATRIX)) {
            return result.get(0, 0);
        }
    }

    /** {@return the greatest of the values of each line, as {@link #max()} finds it} */
    default DenseMatrix max(Per per) {
        return extreme(per, true, null);
    }

    /** {@return {@code into}, which receives {@link #max(Per)}} */
    default DenseMatrix max(Per per, DenseMatrix into) {
        return extreme(per, true, target(into));
    }

    private DenseMatrix extreme(Per per, boolean isGreatest, DenseMatrix into) {
        return NativeCall.dense(this, into, call -> PartNatives.extreme(call.stream(), call.self(),
            required(per, "per").ordinal(), isGreatest, call.into()));
    }

    private DenseMatrix densified(DenseMatrix into) {
        return NativeCall.dense(this, into, call -> MatrixNatives.toDense(call.stream(), call.self(), call.into()));
    }

    private SparseMatrix gathered(DenseOperand source, SparseMatrix into) {
        return NativeCall.like(this, into,
            call -> MatrixNatives.gather(call.stream(), call.self(), call.operand(source, "source"), call.into()));
    }

    private SparseMatrix sampled(Operand a, Operand b, SparseMatrix into) {
        return NativeCall.like(this, into, call -> PartNatives.sampledProduct(call.stream(), call.self(),
            call.stored(a, "a"), opOf(a), call.stored(b, "b"), opOf(b), call.into()));
    }

    private SparseMatrix elementProduct(Operand other, SparseMatrix into) {
        return NativeCall.like(this, into, call -> PartNatives.multiplyElements(call.stream(), call.self(),
            call.operand(other, "other"), call.into()));
    }
}
