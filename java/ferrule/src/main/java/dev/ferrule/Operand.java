package dev.ferrule;

/** A dense or sparse matrix, or its transpose, as a term of a product or sum whose result is dense. */
public sealed interface Operand permits RealMatrix, Transposed {
    /** {@return the transpose as an operand: nothing is copied, and there is nothing to close} */
    Operand t();

    /** {@return the matrix product} At most one of the two may be sparse. */
    default DenseMatrix times(Operand right) {
        return DenseMatrix.product(1, this, right, 0, null);
    }

    /** Writes the matrix product into an existing matrix, and returns that. */
    default DenseMatrix times(Operand right, DenseMatrix into) {
        return DenseMatrix.target(into).setProduct(1, this, right, 0);
    }
}
