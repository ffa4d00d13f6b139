package dev.ferrule;

import java.io.IOException;
import java.nio.file.Path;

/** Between Matrix Market files and matrices in device memory. */
final class MatrixFiles {
    private MatrixFiles() {
    }

    static DenseMatrix readDense(Device device, Precision precision, Path file) throws IOException {
        try (SparseMatrix sparse = readSparse(device, precision, file)) {
            return sparse.toDense();
        }
    }

    static SparseMatrix readSparse(Device device, Precision precision, Path file) throws IOException {
        return SparseMatrix.of(device, precision, MatrixMarket.read(file));
    }

    static BoolMatrix readBool(Device device, Path file) throws IOException {
        CsrData data = MatrixMarket.read(file);
        return BoolMatrix.ofCsr(device, data.rows(), data.columns(), data.rowPointers(), data.columnIndices());
    }

    static void write(DenseMatrix matrix, Path file) throws IOException {
        try (SparseMatrix sparse = matrix.toSparse()) {
            MatrixMarket.write(file, sparse.toCsr(), MatrixMarket.Layout.ARRAY, MatrixMarket.Field.REAL,
                MatrixMarket.Symmetry.GENERAL);
        }
    }

    static void write(SparseMatrix matrix, Path file) throws IOException {
        MatrixMarket.write(file, matrix.toCsr());
    }

    static void write(BoolMatrix matrix, Path file) throws IOException {
        MatrixMarket.write(file, matrix.toCsr(), MatrixMarket.Layout.COORDINATE, MatrixMarket.Field.PATTERN,
            MatrixMarket.Symmetry.GENERAL);
    }
}
