package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test in both precisions, and lays out its operands between guard values. */
@ParameterizedClass(name = "{0}")
@EnumSource(Precision.class)
abstract class PrecisionFixture extends DeviceFixture {
    static final List<Integer> OPS = List.of(OP_N, OP_T);
    static final List<Integer> BITS = List.of(0, 1);
    static final List<Integer> PADS = List.of(0, 3);
    /** 0.3 and 0.7 are not floats, so they show a double routine that narrows its factors. */
    static final List<Double> ALPHAS = List.of(1.0, -0.3, 0.0);
    static final List<Double> BETAS = List.of(1.0, 0.7, 0.0);
    static final double GUARD = -7777.25;

    @Parameter
    Precision precision;
    CudaSupportFunctions math;
    int width;

    @BeforeEach
    void choosePrecision() {
        math = CudaSupportFunctions.of(precision);
        width = precision.bytes();
    }

    /** One value from each list of choices. */
    record Choice(List<Number> values) {
        int intAt(int index) {
            return values.get(index).intValue();
        }

        double doubleAt(int index) {
            return values.get(index).doubleValue();
        }
    }

    /** Runs the body on every combination, and names the one that fails. */
    static void forAll(List<List<? extends Number>> choices, Consumer<Choice> body) {
        int count = choices.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
        for (int index = 0; index < count; index++) {
            Number[] values = new Number[choices.size()];
            for (int i = 0, rest = index; i < values.length; rest /= choices.get(i++).size()) {
                values[i] = choices.get(i).get(rest % choices.get(i).size());
            }
            try {
                body.accept(new Choice(List.of(values)));
            } catch (AssertionError | FerruleException e) {
                throw new AssertionError("with " + Arrays.toString(values) + ": " + e, e);
            }
        }
    }

    double rounded(double value) {
        return precision == Precision.SINGLE ? (float) value : value;
    }

    Matrix randomMatrix(int rows, int columns) {
        return Matrix.of(rows, columns, (i, j) -> rounded(random.nextDouble(-1, 1)));
    }

    DevicePointer upload(double... values) {
        DevicePointer pointer = allocate((long) values.length * width);
        math.hostToDevice(device, values, pointer);
        return pointer;
    }

    double[] download(DevicePointer pointer, int length) {
        double[] values = new double[length];
        math.deviceToHost(device, pointer, values, false);
        return values;
    }

    DevicePointer advance(DevicePointer pointer, long values) {
        return pointer.withByteOffset(values * width);
    }

    /** Within 128 units in the last place of the largest expected value, or of 1. */
    void assertClose(double[] expected, double[] actual) {
        double scale = Arrays.stream(expected).map(Math::abs).filter(Double::isFinite).reduce(1, Math::max);
        double unit = precision == Precision.SINGLE ? Math.ulp(1f) : Math.ulp(1.0);
        assertArrayEquals(expected, actual, 128 * unit * scale);
    }

    /** With a pad of 0 the matrix fills its allocation exactly. Otherwise guards lie before, between and after. */
    Placed place(Matrix matrix, int pad) {
        return new Placed(matrix, Math.max(1, matrix.rows()) + pad, pad);
    }

    /** A column as a BLAS vector. */
    PlacedVector placeVector(Matrix column, int stride) {
        return new PlacedVector(new Placed(asStored(column, stride), Math.abs(stride), Math.abs(stride) - 1), stride);
    }

    private static Matrix asStored(Matrix column, int stride) {
        return Matrix.of(1, column.rows(), (i, j) -> column.at(stride > 0 ? j : column.rows() - 1 - j, 0));
    }

    record PlacedVector(Placed placed, int stride) {
        DevicePointer pointer() {
            return placed.pointer;
        }

        void assertHolds(Matrix column) {
            placed.assertHolds(asStored(column, stride));
        }
    }

    /** A matrix in device memory. */
    final class Placed {
        final DevicePointer pointer;
        final int ld;
        private final Matrix initial;
        private final DevicePointer allocation;
        private final int[] positions;
        private final int length;

        private Placed(Matrix matrix, int ld, int margin) {
            this.ld = ld;
            initial = matrix;
            int rows = matrix.rows();
            positions = IntStream.range(0, matrix.values().length).map(k -> margin + k / rows * ld + k % rows)
                .toArray();
            length = margin + (positions.length == 0 ? margin : positions[positions.length - 1] + 1);
            double[] image = new double[length];
            Arrays.fill(image, GUARD);
            for (int k = 0; k < positions.length; k++) {
                image[positions[k]] = matrix.values()[k];
            }
            allocation = upload(image);
            pointer = advance(allocation, margin);
        }

        /** Downloads the matrix, and checks that every guard is intact. */
        Matrix read() {
            double[] image = download(allocation, length);
            double[] values = new double[positions.length];
            for (int k = 0; k < positions.length; k++) {
                values[k] = image[positions[k]];
                image[positions[k]] = GUARD;
            }
            for (double guard : image) {
                assertEquals(GUARD, guard, "a value outside the matrix");
            }
            return new Matrix(initial.rows(), initial.columns(), values);
        }

        void assertHolds(Matrix expected) {
            assertClose(expected.values(), read().values());
        }

        void assertUntouched() {
            assertArrayEquals(initial.values(), read().values(), "an input");
        }
    }
}
