package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a device on the back end in force, frees what it allocated, and fails it if anything leaked. */
abstract class DeviceFixture {
    static final int MIB = 1 << 20;

    final Random random = new Random(1);
    Device device;

    private final List<DevicePointer> allocations = new ArrayList<>();
    private long liveAtStart;

    @BeforeEach
    void openDevice() {
        device = Device.open();
        liveAtStart = device.memory().liveBytes();
    }

    @AfterEach
    void closeDevice() {
        try (Device closing = device) {
            allocations.forEach(DevicePointer::close);
            closing.synchronize();
            assertEquals(liveAtStart, closing.memory().liveBytes(), "live bytes after the test");
        }
    }

    DevicePointer allocate(long bytes) {
        DevicePointer pointer = device.allocate(bytes);
        allocations.add(pointer);
        return pointer;
    }

    DevicePointer uploadInts(int... values) {
        DevicePointer pointer = allocate((long) values.length * Integer.BYTES);
        device.upload(values, pointer);
        return pointer;
    }

    int[] downloadInts(DevicePointer pointer, int length) {
        int[] values = new int[length];
        device.download(pointer, values);
        return values;
    }

    /** The call must be refused with a message that starts with the routine, and has each word or number. */
    static void assertRefused(String routine, Executable call, Object... words) {
        String message = assertThrows(InvalidArgumentException.class, call, routine + List.of(words)).getMessage();
        assertTrue(message.startsWith(routine), () -> "\"" + message + "\" should start with " + routine);
        assertMentions(message, words);
    }

    static void assertMentions(String message, Object... words) {
        for (Object word : words) {
            Pattern whole = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(word.toString()) + "(?!\\w)");
            assertTrue(whole.matcher(message).find(), () -> "\"" + message + "\" should mention " + word);
        }
    }
}
