package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest extends DeviceFixture {
    private static final CudaSupportFunctions DOUBLES = CudaSupportFunctions.of(Precision.DOUBLE);
    private static final CudaSupportFunctions FLOATS = CudaSupportFunctions.of(Precision.SINGLE);
    private static final double[] EDGES = {
        0, -0.0, Double.NaN, Double.longBitsToDouble(0x7ff0000000000001L), Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -Double.MIN_VALUE, Float.MAX_VALUE, 0x1.ffffffp127,
        Math.nextDown(0x1.ffffffp127), Float.MIN_NORMAL, Math.nextDown((double) Float.MIN_NORMAL), Float.MIN_VALUE,
        0x1p-150, Math.nextUp(0x1p-150), -0x3p-150, 1 + 0x1p-24, 1 + 0x3p-24, Math.nextUp(1 + 0x1p-24), 0.1,
    };
    /** Around every power of two, up to 64 MiB of doubles. */
    private static final int[] LENGTHS = IntStream.rangeClosed(0, 23)
        .flatMap(power -> IntStream.rangeClosed((1 << power) - 1, (1 << power) + 1)).distinct().toArray();
    private static final int LONGEST = (1 << 23) + 1;

    /** The edge cases, mixed with values from below the smallest float to above the largest. */
    private static double[] awkwardValues(int length) {
        SplittableRandom source = new SplittableRandom(1);
        double[] values = new double[length];
        Arrays.setAll(values, i -> i % 3 == 0 ? EDGES[source.nextInt(EDGES.length)]
            : Math.scalb(source.nextDouble(-1, 1), source.nextInt(-155, 135)));
        return values;
    }

    @ParameterizedTest
    @EnumSource
    void conversionGivesTheBitsOfJavasCast(Conversion place) {
        CudaSupportFunctions floats = FLOATS.withConversion(place);
        double[] values = awkwardValues(LONGEST + LENGTHS.length);
        float[] narrowed = new float[values.length];
        double[] widened = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            narrowed[i] = (float) values[i];
            widened[i] = narrowed[i];
        }
        DevicePointer memory = allocate((LONGEST + 3L) * Float.BYTES);
        // Each length starts elsewhere in the values, so that what the last one left behind cannot pass.
        for (int start = 0; start < LENGTHS.length; start++) {
            int length = LENGTHS[start];
            DevicePointer pointer = memory.withByteOffset(start % 3 * Float.BYTES);
            device.upload(new float[] {42}, pointer.withByteOffset((long) length * Float.BYTES));
            floats.hostToDevice(device, Arrays.copyOfRange(values, start, start + length), pointer);
            float[] stored = new float[length + 1];
            device.download(pointer, stored);
            assertEquals(-1, Arrays.mismatch(narrowed, start, start + length, stored, 0, length), "up " + length);
            assertEquals(42, stored[length], "the value after " + length);
            double[] back = new double[length];
            floats.deviceToHost(device, pointer, back, false);
            assertEquals(-1, Arrays.mismatch(widened, start, start + length, back, 0, length), "down " + length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyEdgeCaseConverts(Conversion place) {
        DevicePointer pointer = allocate((long) EDGES.length * Float.BYTES);
        FLOATS.withConversion(place).hostToDevice(device, EDGES, pointer);
        double[] back = new double[EDGES.length];
        FLOATS.withConversion(place).deviceToHost(device, pointer, back, false);
        assertArrayEquals(Arrays.stream(EDGES).map(value -> (float) value).toArray(), back);
    }

    @Test
    void aReadOnlyBufferTakesNoBytesButWillDoForNone() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(4).asReadOnlyBuffer();
        assertRefused("download", () -> device.download(uploadInts(1), buffer), "read-only");
        device.download(uploadInts(1), buffer.limit(0));
    }

    @Test
    void doublesArriveUnchangedAndTheArrayIsFreeAtOnce() {
        double[] values = awkwardValues(LONGEST + LENGTHS.length);
        DevicePointer memory = allocate((LONGEST + 3L) * Double.BYTES);
        for (int start = 0; start < LENGTHS.length; start++) {
            int length = LENGTHS[start];
            DevicePointer pointer = memory.withByteOffset(start % 3 * Double.BYTES);
            DevicePointer after = pointer.withByteOffset((long) length * Double.BYTES);
            device.upload(new int[] {42}, after);
            double[] array = Arrays.copyOfRange(values, start, start + length);
            DOUBLES.hostToDevice(device, array, pointer);
            Arrays.fill(array, 7);
            DOUBLES.deviceToHost(device, pointer, array, start % 2 == 0);
            assertEquals(-1, Arrays.mismatch(values, start, start + length, array, 0, length), "length " + length);
            assertEquals(42, downloadInts(after, 1)[0], "the value after " + length);
        }
        assertTrue(device.memory().pinnedBytes() <= 128 * MIB, device.memory().toString());
    }

    @ParameterizedTest
    @EnumSource
    void anEvictionAllocatesNothing(Conversion place) {
        double[] values = random.doubles(5_000_001).toArray();
        DevicePointer pointer = allocate((long) values.length * Float.BYTES);
        FLOATS.hostToDevice(device, values, pointer);
        // With the live bytes at their peak and nothing cached, any allocation moves a counter, as the end shows.
        allocate(device.memory().peakBytes() - device.memory().liveBytes());
        device.synchronize();
        device.trim();
        MemoryUsage before = device.memory();
        assertEquals(before.peakBytes(), before.liveBytes());

        double[] back = new double[values.length];
        FLOATS.withConversion(place).deviceToHost(device, pointer, back, true);

        assertArrayEquals(Arrays.stream(values).map(value -> (float) value).toArray(), back);
        assertEquals(before.peakBytes(), device.memory().peakBytes());
        assertEquals(before.cachedBytes(), device.memory().cachedBytes());
        device.allocate(1).close();
        assertTrue(device.memory().peakBytes() > before.peakBytes());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1000, 3_000_001})
    void intsAndFloatsAreCopiedBitForBit(int length) {
        int[] bits = random.ints(length).toArray();
        float[] floats = new float[length];
        device.download(uploadInts(bits), floats);
        assertArrayEquals(bits, IntStream.range(0, length).map(i -> Float.floatToRawIntBits(floats[i])).toArray());
        DevicePointer second = allocate((long) length * Float.BYTES);
        device.upload(floats, second);
        assertArrayEquals(bits, downloadInts(second, length));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1001, 9_000_001})
    void buffersAreCopiedFromPositionToLimit(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        int capacity = length + 8;
        for (ByteBuffer buffer : List.of(ByteBuffer.allocateDirect(capacity), ByteBuffer.allocate(capacity),
                ByteBuffer.allocateDirect(capacity + 7).slice(7, capacity),
                ByteBuffer.allocate(capacity + 7).slice(7, capacity))) {
            DevicePointer pointer = allocate(length + 1L).withByteOffset(1);
            device.upload(buffer.put(3, bytes).position(3).limit(3 + length), pointer);
            assertEquals(3, buffer.position());
            buffer.clear().put(0, new byte[capacity]);
            device.download(pointer, buffer.position(5).limit(5 + length));
            assertEquals(5, buffer.position());
            assertEquals(ByteBuffer.allocate(capacity).put(5, bytes), buffer.clear());
        }
    }

    @Test
    void aReadOnlyBufferIsASourceOnly() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder()).putDouble(0, Math.PI);
        DevicePointer pointer = allocate(8);
        device.upload(buffer.asReadOnlyBuffer(), pointer);
        double[] value = new double[1];
        DOUBLES.deviceToHost(device, pointer, value, false);
        assertEquals(Math.PI, value[0]);
        assertRefused("download", () -> device.download(uploadInts(0, 0), buffer.asReadOnlyBuffer()), "destination");
        assertEquals(Math.PI, buffer.getDouble(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10, 2_000_003})
    void copiesMayOverlap(int length) {
        int[] expected = random.ints(length + 3).toArray();
        DevicePointer memory = uploadInts(expected);
        for (int[] move : new int[][] {{0, 3}, {2, 1}, {1, 1}}) {
            device.copy(memory.withByteOffset(4L * move[0]), memory.withByteOffset(4L * move[1]), 4L * length);
            System.arraycopy(expected, move[0], expected, move[1], length);
            assertArrayEquals(expected, downloadInts(memory, expected.length));
        }
    }

    @Test
    void clearTouchesOnlyItsRange() {
        DevicePointer memory = uploadInts(-1, -1, -1, -1);
        device.clear(memory.withByteOffset(5), 7);
        assertArrayEquals(new int[] {-1, 0xff, 0, -1}, downloadInts(memory, 4));
    }
}
