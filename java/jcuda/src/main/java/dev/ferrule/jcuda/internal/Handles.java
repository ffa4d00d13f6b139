package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import java.util.concurrent.atomic.AtomicLong;
import jcuda.NativePointerObject;

/** Ties handles and descriptors to Java values, so that a destroyed one stays refused. */
public final class Handles {
    /** Starts above the values that CUDA reserves for special streams. */
    private static final AtomicLong SERIAL = new AtomicLong(0x100);

    /** Shared by all copies of a handle. */
    static final class Cell {
        private final long nativeValue;
        private volatile Object value;

        Cell(Object value) {
            this(value, 0);
        }

        /** {@code raw} is NVIDIA's own handle. Where there is none, a serial number takes its place. */
        Cell(Object value, long raw) {
            nativeValue = raw != 0 ? raw : SERIAL.getAndIncrement();
            this.value = value;
        }

        /** Null once the handle has been destroyed. */
        Object value() {
            return value;
        }

        void fill(NativePointerObject handle, String name) {
            Fields.fill(required(handle, name), nativeValue, this, 0);
        }

        void destroy() {
            value = null;
        }
    }

    private Handles() {
    }

    /** Makes {@code handle} a new one that stands for {@code value}. */
    public static void create(NativePointerObject handle, Object value, String name) {
        new Cell(value).fill(handle, name);
    }

    /** What a live handle stands for. */
    public static <T> T get(NativePointerObject handle, Class<T> type, String name) {
        Cell cell = cell(handle, name);
        Object value = cell.value;
        if (!type.isInstance(value)) {
            throw Refusal.badHandle(name + " has been destroyed");
        }
        return type.cast(value);
    }

    /** Makes a live handle, and its copies, stand for another value. */
    public static void set(NativePointerObject handle, Object value, String name) {
        get(handle, Object.class, name);
        cell(handle, name).value = value;
    }

    /** Ends a live handle and its copies, and returns what they stood for. */
    public static <T> T destroy(NativePointerObject handle, Class<T> type, String name) {
        T value = get(handle, type, name);
        cell(handle, name).destroy();
        return value;
    }

    /** Makes {@code copy} stand for what {@code handle} does. Null gives a null handle. */
    public static <T extends NativePointerObject> T alias(NativePointerObject handle, T copy) {
        boolean isNull = handle == null;
        Fields.fill(required(copy, "the result"), isNull ? 0 : Fields.value(handle),
            isNull ? null : Fields.referent(handle), 0);
        return copy;
    }

    /** Whether this is Java's null, or a handle that nothing has filled in. */
    public static boolean isNull(NativePointerObject handle) {
        return handle == null || Fields.referent(handle) == null;
    }

    private static Cell cell(NativePointerObject handle, String name) {
        if (handle != null && Fields.referent(handle) instanceof Cell cell) {
            return cell;
        }
        throw Refusal.badHandle(name + (handle == null ? " is null" : " has not been created"));
    }
}
