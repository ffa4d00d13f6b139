package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import jcuda.CudaException;

/**
 * One call of a routine on pointers: its arguments by name, and a model of the memory before and after it.
 *
 * <p>An argument is drawn when it is first asked for, and its name tells its kind. A reference reads the memory as it
 * was and states what it expects. Reading outside an allocation fails the test, since the call should have been
 * refused, and so does a changed byte of which nothing was stated.
 */
final class Trial {
    static final int BYTES = 4096;
    static final int SLOT_BYTES = 256;
    static final int MOST = 4;

    private static final List<String> FAMILIES = List.of("ld", "inc", "trans");

    enum Space { DEVICE, HOST, NULL, FREED }

    record Place(Space space, long offset) {
        Place plus(long bytes) {
            return new Place(space, offset + bytes);
        }
    }

    /** A matrix that is read only where it is needed. */
    interface Cells {
        double at(int row, int column);

        default Cells transposedIf(boolean isTransposed) {
            return isTransposed ? (i, j) -> at(j, i) : this;
        }

        default Cells times(int inner, Cells right) {
            return (i, j) -> {
                double sum = 0;
                for (int k = 0; k < inner; k++) {
                    sum += at(i, k) * right.at(k, j);
                }
                return sum;
            };
        }

        default Cells triangle(boolean isLower, boolean isUnit) {
            return (i, j) -> i == j && isUnit ? 1 : i == j || i > j == isLower ? at(i, j) : 0;
        }
    }

    interface Visitor {
        void visit(int row, int column);
    }

    final SplittableRandom random;
    final int width;
    final boolean isGood;
    final Map<String, Object> arguments = new LinkedHashMap<>();
    /** The device's bytes, and then the host's. */
    final ByteBuffer before = ByteBuffer.allocate(2 * BYTES).order(ByteOrder.nativeOrder());
    final ByteBuffer after = ByteBuffer.allocate(2 * BYTES).order(ByteOrder.nativeOrder());
    /** The arguments that have been asked for since this was cleared. */
    final List<String> used = new ArrayList<>();
    boolean isJCuda;
    Object returned;
    /** Whether the values of the outputs are undefined, so that only their extent is checked. */
    boolean isVague;
    /** Whether NVIDIA's library may decline even a good call, as it does for some layouts and types. */
    boolean isExotic;

    private final List<int[]> outputs = new ArrayList<>();
    private int slots;

    Trial(SplittableRandom random, int width, boolean isGood) {
        this.random = random;
        this.width = width;
        this.isGood = isGood;
        for (int at = 0; at < 2 * BYTES; at += width) {
            put(at, random.nextInt(-3, 4));
        }
    }

    Object get(String name) {
        used.add(name);
        return arguments.computeIfAbsent(name, this::draw);
    }

    int number(String name) {
        return ((Number) get(name)).intValue();
    }

    long wide(String name) {
        return ((Number) get(name)).longValue();
    }

    int size(String name) {
        assertTrue(wide(name) >= 0 && wide(name) <= Integer.MAX_VALUE, name + " was accepted");
        return number(name);
    }

    /** To real numbers, the conjugate transpose is the transpose. */
    boolean flag(String name) {
        assertTrue(size(name) <= (name.startsWith("trans") ? 2 : 1), name + " was accepted");
        return number(name) != 0;
    }

    double scalar(String name) {
        assertTrue(!Double.isNaN((Double) get(name)), "a missing " + name + " was accepted");
        return (Double) get(name);
    }

    Place place(String name) {
        return (Place) get("*" + name);
    }

    /** Draws a place with room for so many values. */
    void reserve(String name, long values) {
        place(name);
        slots += (int) ((values + 3) * width / SLOT_BYTES);
        assertTrue(slots * SLOT_BYTES <= BYTES, "the model has no room for " + name);
    }

    /** Draws places in the host's memory. An argument that is a Java array is a window on such a place. */
    void onHost(String... names) {
        for (String name : names) {
            arguments.put("*" + name, new Place(Space.HOST, SLOT_BYTES * slots++));
        }
    }

    /** Whether the first so many bytes at two places have one in common. */
    static boolean overlap(Place first, double firstBytes, Place second, double secondBytes) {
        return first.space == second.space && Math.max(first.offset, second.offset)
            < Math.min(first.offset + firstBytes, second.offset + secondBytes);
    }

    boolean isNull(String name) {
        return place(name).space == Space.NULL;
    }

    /** Replaces an argument by one that is likely to be wrong. JCuda's pointers can be wrong in more ways. */
    void spoil(String name) {
        Object old = arguments.get(name);
        Object bad = old instanceof Double ? isJCuda ? Double.NaN : 0.0
            : old instanceof Long ? (Object) Abuse.BAD_LONGS[random.nextInt(Abuse.BAD_LONGS.length)]
            : (Object) Abuse.BAD_INTS[random.nextInt(Abuse.BAD_INTS.length)];
        if (old instanceof Place place) {
            int near = width * random.nextInt(6);
            bad = switch (random.nextInt(isJCuda ? 10 : 8)) {
                case 0 -> new Place(Space.NULL, 0);
                case 1 -> new Place(Space.FREED, 0);
                case 2 -> new Place(place.space, place.offset / 2 + 1);
                case 3 -> new Place(place.space, BYTES - near);
                case 4 -> {
                    int index = Abuse.BAD_INTS[random.nextInt(Abuse.BAD_INTS.length)];
                    if (name.matches("\\*(ptr|ind).*") && place.offset >= 0 && place.offset < BYTES - SLOT_BYTES) {
                        before.putInt((int) place.offset + Integer.BYTES * random.nextInt(MOST), index);
                    }
                    yield place;
                }
                case 8 -> new Place(place.space, new long[] {-width, BYTES + width, 1L << 62}[random.nextInt(3)]);
                case 9 -> new Place(Space.HOST, near);
                default -> new Place(Space.DEVICE, SLOT_BYTES * random.nextInt(slots) + near);
            };
        }
        arguments.put(name, bad);
    }

    /** Makes calls that prepare an argument. They may be refused only if the arguments have been spoilt. */
    boolean isRefused(Runnable calls) {
        try {
            calls.run();
            return false;
        } catch (CudaException e) {
            assertTrue(!isGood, e.getMessage());
            return true;
        }
    }

    void set(String name, int index, double value) {
        put(locate(place(name), index, width), value);
    }

    void setInt(String name, int index, int value) {
        before.putInt(locate(place(name), index, Integer.BYTES), value);
    }

    double real(Place place, long index) {
        return realIn(before, locate(place, index, width));
    }

    int integer(String name, long index) {
        return before.getInt(locate(place(name), index, Integer.BYTES));
    }

    Cells matrix(String name) {
        return (i, j) -> real(place(name), position(name, i, j));
    }

    /** A vector as a column. */
    Cells vector(String name, int length) {
        return (i, j) -> real(place(name), step(name, length, i));
    }

    /** alpha a + beta b, where a term whose factor is 0 is not read. */
    Cells scaledSum(Cells a, Cells b) {
        double alpha = scalar("alpha");
        double beta = scalar("beta");
        return (i, j) -> (alpha == 0 ? 0 : alpha * a.at(i, j)) + (beta == 0 ? 0 : beta * b.at(i, j));
    }

    static void forEach(int rows, int columns, Visitor visitor) {
        for (int j = 0; j < columns && rows > 0; j++) {
            for (int i = 0; i < rows; i++) {
                visitor.visit(i, j);
            }
        }
    }

    void expect(Place place, long index, double value) {
        assertNear(value, realIn(after, written(place, index, width)));
    }

    void expectInt(String name, long index, int value) {
        int actual = outputInt(name, index);
        assertTrue(isVague || value == actual, () -> name + "[" + index + "] is " + actual + ", not " + value);
    }

    void expectMatrix(String name, int rows, int columns, Cells cells) {
        forEach(rows, columns, (i, j) -> expect(place(name), position(name, i, j), cells.at(i, j)));
    }

    void expectVector(String name, int length, Cells cells) {
        forEach(length, 1, (i, j) -> expect(place(name), step(name, length, i), cells.at(i, 0)));
    }

    /** A value that one API returns, and another writes through a pointer. */
    void expectResult(double value) {
        if (arguments.containsKey("*result")) {
            expect(place("result"), 0, value);
        } else {
            assertNear(value, ((Number) returned).doubleValue());
        }
    }

    void expectCount(int count) {
        if (!arguments.containsKey("*result")) {
            assertEquals(count, ((Number) returned).longValue(), "the count");
        } else if (!isNull("result")) {
            expectInt("result", 0, count);
        }
    }

    int outputInt(String name, long index) {
        return after.getInt(written(place(name), index, Integer.BYTES));
    }

    long outputLong(String name) {
        return after.getLong(written(place(name), 0, Long.BYTES));
    }

    /** What the call left in a cell, for a reference that checks it by multiplying back. */
    double output(String name, long index) {
        double value = realIn(after, written(place(name), index, width));
        isVague |= !isGood && !(Math.abs(value) < 1e3);
        return value;
    }

    Cells output(String name, int rows, int columns) {
        Cells cells = (i, j) -> output(name, position(name, i, j));
        forEach(rows, columns, cells::at);
        return cells;
    }

    void assertSame(int rows, int columns, Cells expected, Cells actual) {
        forEach(rows, columns, (i, j) -> assertNear(expected.at(i, j), actual.at(i, j)));
    }

    /** Returns where some bytes are in the model, and notes that they may have changed. */
    int written(Place place, long index, int size) {
        int at = locate(place, index, size);
        outputs.add(new int[] {at, size});
        return at;
    }

    int locate(Place place, long index, int size) {
        double at = place.offset + (double) index * size;
        if (place.space.compareTo(Space.HOST) > 0 || place.offset < 0 || at < 0 || at + size > BYTES) {
            fail("element " + index + " at " + place + " was accepted");
        }
        return (int) at + place.space.ordinal() * BYTES;
    }

    void assertNothingElseChanged() {
        byte[] rest = after.array().clone();
        outputs.forEach(range -> before.get(range[0], rest, range[0], range[1]));
        assertEquals(-1, Arrays.mismatch(before.array(), rest), "the first byte that should not have changed");
    }

    /** Sums and products of the small whole numbers in memory are exact. The margin is for quotients and roots. */
    private void assertNear(double expected, double actual) {
        double margin = (width == Float.BYTES ? 2e-4 : 1e-11) * (8 + Math.abs(expected));
        // Indices that are read as values may be anything.
        boolean isWild = !isGood && !(Math.abs(expected) < 1e6);
        assertTrue(isVague || isWild || Math.abs(expected - actual) <= margin, () -> actual + " is not " + expected);
    }

    /** The argument "order" can lay C or D out by rows. */
    private long position(String name, int row, int column) {
        boolean isByRows = arguments.containsKey("order") && "CD".contains(name) && flag("order");
        return isByRows ? column + row * wide("ld" + name) : row + column * wide("ld" + name);
    }

    private long step(String name, int length, int index) {
        long stride = arguments.containsKey("inc" + name) ? wide("inc" + name) : 1;
        return stride * (stride < 0 ? index + 1L - length : index);
    }

    private Object draw(String name) {
        if (name.startsWith("*")) {
            boolean isOnHost = name.equals("*host") || name.equals("*result") && random.nextBoolean();
            return new Place(isOnHost ? Space.HOST : Space.DEVICE, SLOT_BYTES * slots++ + width * random.nextInt(4));
        }
        return switch (FAMILIES.stream().filter(name::startsWith).findAny().orElse(name)) {
            case "handle", "stream" -> 0;
            case "m", "n", "k" -> random.nextInt(12) == 0 ? 0 : random.nextInt(1, MOST + 1);
            case "ld" -> random.nextInt(MOST, MOST + 3);
            case "inc" -> random.nextInt(1, 4) * (random.nextInt(4) == 0 ? -1 : 1);
            case "trans", "uplo", "side", "diag", "direction", "base", "action", "order" -> random.nextInt(2);
            case "alpha", "beta", "c", "s" -> (double) random.nextInt(-2, 3);
            case "bytes" -> random.nextLong(40);
            case "pitch", "pitch2" -> random.nextLong(40, 50);
            case "height" -> random.nextLong(MOST);
            case "value" -> random.nextInt();
            default -> throw new IllegalStateException("no rule draws " + name);
        };
    }

    private void put(int at, double value) {
        if (width == Float.BYTES) {
            before.putFloat(at, (float) value);
        } else {
            before.putDouble(at, value);
        }
    }

    private double realIn(ByteBuffer memory, int at) {
        return width == Float.BYTES ? memory.getFloat(at) : memory.getDouble(at);
    }
}
