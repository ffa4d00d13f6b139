package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Loader;
import dev.ferrule.internal.MatrixMarketNatives;
import java.io.IOException;
import java.nio.file.Path;

/** Reads and writes Matrix Market files, plain or gzipped. Needs no GPU. */
public final class MatrixMarket {
    /** How a file lists the entries. */
    public enum Layout {
        /** Each stored entry, with its row and column. */
        COORDINATE,
        /** Every value, column by column. */
        ARRAY
    }

    /** What a file's values are. */
    public enum Field {
        /** Any {@code double}. */
        REAL,
        /** Whole numbers. */
        INTEGER,
        /** None are given: each stored entry is 1. */
        PATTERN
    }

    /** Which entries a file leaves out, because they follow from others. */
    public enum Symmetry {
        /** None. */
        GENERAL,
        /** Those above the diagonal, which equal their mirror images. */
        SYMMETRIC,
        /** The diagonal, which is zero, and those above it, which are their mirror images negated. */
        SKEW_SYMMETRIC
    }

    private MatrixMarket() {
    }

    /**
     * Reads a matrix. Symmetric entries are mirrored, duplicates are summed, and stored zeros are kept.
     *
     * @param file the file, which may be gzipped whatever its name
     * @return the matrix, with the columns of each row in order
     * @throws IOException if the file cannot be read
     * @throws MatrixFormatException if it is malformed, beyond the limits, or too large for the Java heap
     */
    public static CsrData read(Path file) throws IOException {
        Object[] parts = MatrixFiles.withName(file, name -> {
            Loader.load();
            HeapRoom room = new HeapRoom();
            try {
                return MatrixMarketNatives.read(name, room);
            } catch (OutOfMemoryError e) {
                throw room.shortage();
            }
        });
        int[] shape = (int[]) parts[0];
        return CsrData.of(shape[0], shape[1], (int[]) parts[1], (int[]) parts[2], (double[]) parts[3]);
    }

    /**
     * Writes a matrix as {@code coordinate real general}, which reads back with the same bits. The file is
     * replaced whole or not at all.
     *
     * @param file the file to create or replace; gzipped if its name ends in {@code .gz}
     * @param matrix the matrix
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, CsrData matrix) throws IOException {
        write(file, matrix, Layout.COORDINATE, Field.REAL, Symmetry.GENERAL);
    }

    /**
     * Writes a matrix in the chosen form. The file is replaced whole or not at all.
     *
     * @param file the file to create or replace; gzipped if its name ends in {@code .gz}
     * @param matrix the whole matrix, also when only a triangle is to be written
     * @param layout how to list the entries
     * @param field what the values are
     * @param symmetry which entries to leave out
     * @throws IOException if the file cannot be written
     * @throws InvalidArgumentException if the matrix does not have that form; the file is then untouched
     */
    public static void write(Path file, CsrData matrix, Layout layout, Field field, Symmetry symmetry)
            throws IOException {
        MatrixFiles.withName(file, name -> {
            required(matrix, "matrix");
            Loader.load();
            MatrixMarketNatives.write(name, matrix.rows(), matrix.columns(), matrix.rowPointers(),
                    matrix.columnIndices(), matrix.values(), required(layout, "layout").ordinal(),
                    required(field, "field").ordinal(), required(symmetry, "symmetry").ordinal());
            return null;
        });
    }
}
