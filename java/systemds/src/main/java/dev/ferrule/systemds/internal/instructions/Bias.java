package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;

/** A column with a value for each channel of some images. */
public final class Bias {
    private Bias() {
    }

    /** A row as wide as the images, with each value repeated over its channel. It lasts as long as the open scope. */
    public static DenseMatrix asRow(DenseMatrix bias, int columns) {
        DenseMatrix spread = DenseMatrix.zeros(bias.device(), bias.precision(), bias.rows(), columns / bias.rows());
        spread.lazy().plus(bias).into(spread);
        return DenseMatrix.over(bias.device(), bias.precision(), 1, columns, spread.pointer());
    }
}
