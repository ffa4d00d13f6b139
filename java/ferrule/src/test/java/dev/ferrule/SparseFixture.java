package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;

/** Makes sparse operands, and outputs that are dirty beforehand and end in guards. */
abstract class SparseFixture extends PrecisionFixture {
    /** Bit 0 repeats columns, and bit 1 shuffles rows. */
    static final List<Integer> DISORDERS = List.of(0, 1, 2, 3);
    private static final int JUNK = 0x5a5a5a5a;

    /** A third of the cells are set, and some rows are empty. */
    Sparse randomSparse(int rows, int columns) {
        Matrix values = randomMatrix(rows, columns);
        return Sparse.of(Matrix.of(rows, columns,
            (i, j) -> i % 5 != 3 && (i + j == 0 || random.nextInt(3) == 0) ? values.at(i, j) : 0));
    }

    Input input(Sparse matrix, int base) {
        return new Input(matrix, base);
    }

    CsrPointers disordered(Sparse matrix, int base, int disorder) {
        Sparse repeated = (disorder & 1) == 0 ? matrix : matrix.withDuplicates(random);
        return input((disorder & 2) == 0 ? repeated : repeated.shuffled(random), base).csr;
    }

    Output output(int rows, int columns, int room, int base) {
        return new Output(rows, columns, room, base);
    }

    Output outputFor(Sparse expected, int base) {
        return output(expected.rows(), expected.columns(), expected.nnz(), base);
    }

    private static int[] junk(int length) {
        int[] values = new int[length];
        Arrays.fill(values, JUNK);
        return values;
    }

    final class Input {
        final DevicePointer values;
        final DevicePointer rowPointers;
        final DevicePointer columnIndices;
        final CsrPointers csr;
        final CsrPointers pattern;

        private Input(Sparse matrix, int base) {
            values = upload(matrix.values());
            rowPointers = uploadInts(matrix.rowPointers(base));
            columnIndices = uploadInts(matrix.columnIndices(base));
            csr = CsrPointers.of(matrix.rows(), matrix.columns(), matrix.nnz(), values, rowPointers, columnIndices)
                .withIndexBase(base);
            pattern = CsrPointers.of(matrix.rows(), matrix.columns(), matrix.nnz(), null, rowPointers, columnIndices)
                .withIndexBase(base);
        }
    }

    /** Each array starts one element into its allocation, which is aligned for that element and no more. */
    final class Output {
        final CsrPointers csr;
        final CsrPointers pattern;
        private final int base;
        private final Placed values;
        private final DevicePointer rowPointers;
        private final DevicePointer columnIndices;

        private Output(int rows, int columns, int room, int base) {
            this.base = base;
            values = place(Matrix.filled(room, 1, Double.NaN), 1);
            rowPointers = uploadInts(junk(rows + 3));
            columnIndices = uploadInts(junk(room + 2));
            DevicePointer firstRow = rowPointers.withByteOffset(Integer.BYTES);
            DevicePointer firstColumn = columnIndices.withByteOffset(Integer.BYTES);
            csr = CsrPointers.of(rows, columns, room, values.pointer, firstRow, firstColumn).withIndexBase(base);
            pattern = CsrPointers.of(rows, columns, room, null, firstRow, firstColumn).withIndexBase(base);
        }

        void assertHolds(Sparse expected, int reportedNnz) {
            assertHoldsPattern(expected, reportedNnz);
            assertClose(expected.values(), Arrays.copyOf(values.read().values(), reportedNnz));
        }

        void assertHoldsPattern(Sparse expected, int reportedNnz) {
            assertEquals(expected.nnz(), reportedNnz, "the number of entries");
            assertArrayEquals(expected.rowPointers(base), inside(rowPointers, csr.rows() + 1), "row pointers");
            assertArrayEquals(expected.columnIndices(base),
                Arrays.copyOf(inside(columnIndices, csr.nnz()), reportedNnz), "column indices");
        }

        void assertUntouched() {
            values.assertUntouched();
            assertArrayEquals(junk(csr.rows() + 1), inside(rowPointers, csr.rows() + 1), "row pointers");
            assertArrayEquals(junk(csr.nnz()), inside(columnIndices, csr.nnz()), "column indices");
        }

        private int[] inside(DevicePointer allocation, int length) {
            int[] image = downloadInts(allocation, length + 2);
            assertArrayEquals(junk(2), new int[] {image[0], image[length + 1]}, "the guards round an index array");
            return Arrays.copyOfRange(image, 1, length + 1);
        }
    }
}
