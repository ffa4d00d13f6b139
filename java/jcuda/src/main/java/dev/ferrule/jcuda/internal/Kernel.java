package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Handle;
import dev.ferrule.internal.ModuleNatives;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** A function of a user's module, with the parameter list that the driver reports for it. */
public final class Kernel {
    private final String name;
    private final Resource module;
    private final int index;
    private final int[] offsets;
    private final int[] sizes;
    /** Each argument takes whole 64-bit words. */
    private final int words;
    private final AtomicReference<long[]> spareFrame = new AtomicReference<>();

    /** The description is the function's index, and then an offset and a size for each parameter. */
    Kernel(String name, Resource module, int[] description) {
        this.name = name;
        this.module = module;
        index = description[0];
        offsets = new int[description.length / 2];
        sizes = new int[offsets.length];
        int total = 0;
        for (int i = 0; i < sizes.length; i++) {
            offsets[i] = description[1 + 2 * i];
            sizes[i] = description[2 + 2 * i];
            total += wordsFor(sizes[i]);
        }
        words = total;
    }

    public static Kernel of(CUfunction function) {
        return Handles.get(function, Kernel.class, "the function");
    }

    public static void launch(CUfunction function, int gridX, int gridY, int gridZ, int blockX, int blockY, int blockZ,
            int sharedBytes, CUstream stream, Pointer parameters, Pointer extra) {
        Kernel kernel = of(function);
        long[] frame =
            kernel.frame(isEmpty(extra) ? list(parameters, "kernelParams") : kernel.unpack(extra, parameters));
        Handle queue = Streams.id(stream, kernel.module.context);
        ModuleNatives.launch(queue, kernel.module.id, kernel.index, gridX, gridY, gridZ, blockX, blockY, blockZ,
            sharedBytes, frame);
        kernel.spareFrame.lazySet(frame);
    }

    public int attribute(int attribute) {
        return ModuleNatives.functionAttribute(module.id, index, attribute);
    }

    public void setAttribute(int attribute, int value) {
        ModuleNatives.setFunctionAttribute(module.id, index, attribute, value);
    }

    public int activeBlocks(int blockSize, long sharedBytes) {
        return ModuleNatives.activeBlocks(module.id, index, blockSize, sharedBytes);
    }

    /**
     * The arguments' words, and after them the id of the allocation that each word points into, or 0. As in CUDA,
     * surplus arguments are not read.
     */
    long[] frame(NativePointerObject[] arguments) {
        if (arguments.length < sizes.length) {
            throw Refusal.invalid(name + " has " + sizes.length + " parameters, but was given " + arguments.length
                + " arguments");
        }
        long[] frame = spareFrame.getAndSet(null);
        if (frame == null) {
            frame = new long[2 * words];
        }
        Arrays.fill(frame, 0);
        for (int i = 0, word = 0; i < sizes.length; word += wordsFor(sizes[i++])) {
            if (!(arguments[i] instanceof Pointer argument && putPlain(frame, word, sizes[i], argument))) {
                put(frame, word, i, arguments[i]);
            }
        }
        return frame;
    }

    /** Takes nearly every argument, and is short enough to be quick before the JIT has finished with it. */
    private boolean putPlain(long[] frame, int word, int size, Pointer argument) {
        Object array = Fields.offset(argument) == 0 ? Fields.referent(argument) : null;
        if (size == Integer.BYTES) {
            if (array instanceof int[] values && values.length > 0) {
                frame[word] = Integer.toUnsignedLong(values[0]);
                return true;
            } else if (array instanceof float[] values && values.length > 0) {
                frame[word] = Integer.toUnsignedLong(Float.floatToRawIntBits(values[0]));
                return true;
            }
        } else if (size == Long.BYTES) {
            if (array instanceof NativePointerObject[] values && values.length > 0 && values[0] instanceof Pointer to
                && Fields.referent(to) instanceof Allocation allocation && !allocation.isFreed()
                && allocation.context.ordinal == module.context.ordinal) {
                frame[word] = Fields.value(to) + Fields.offset(to);
                frame[words + word] = allocation.id;
                return true;
            } else if (array instanceof double[] values && values.length > 0) {
                frame[word] = Double.doubleToRawLongBits(values[0]);
                return true;
            } else if (array instanceof long[] values && values.length > 0) {
                frame[word] = values[0];
                return true;
            }
        }
        return false;
    }

    private void put(long[] frame, int word, int i, NativePointerObject given) {
        if (given instanceof Pointer pinned && Fields.referent(pinned) instanceof Allocation allocation
                && allocation.isHostVisible() && !allocation.isFreed()
                && Pointers.room(pinned) >= sizes[i] && Pointers.value(pinned) >= allocation.address) {
            putValue(frame, word, i, allocation.view(Pointers.value(pinned) - allocation.address, sizes[i]), 0);
            return;
        }
        if (!(given instanceof Pointer argument) || !Pointers.isJavaMemory(argument)) {
            throw refusal(i, "must be Pointer.to(its value), but is " + given);
        }
        long offset = Fields.offset(argument);
        Buffer buffer = Fields.buffer(argument);
        if (offset < 0 || Pointers.room(argument) <= 0) {
            throw refusal(i, "points to no value");
        } else if (buffer != null) {
            putValue(frame, word, i, buffer, offset);
        } else {
            putPointers(frame, word, i, Fields.pointers(argument), offset);
        }
    }

    /** A shorter value is extended with zeros. A longer number is cut, if that loses nothing. */
    private void putValue(long[] frame, int word, int i, Buffer buffer, long offset) {
        int size = sizes[i];
        long given = Buffers.bytes(buffer) - offset;
        if (given == Long.BYTES && size < given && (buffer instanceof LongBuffer || buffer instanceof DoubleBuffer)) {
            long value = Buffers.read(buffer, offset, Long.BYTES);
            long above = value >> size * Byte.SIZE - 1;
            if (buffer instanceof DoubleBuffer ? value != 0 : above < -1 || above > 1) {
                throw refusal(i, "has " + size + " bytes, which cannot hold the 8-byte value that was given");
            }
        } else if (given == Float.BYTES && size == Double.BYTES && buffer instanceof FloatBuffer
            && Buffers.read(buffer, offset, Float.BYTES) != 0) {
            throw refusal(i, "has 8 bytes, but was given a float");
        }
        for (int done = 0; done < Math.min(size, given); done += Long.BYTES) {
            int count = (int) Math.min(Long.BYTES, Math.min(size, given) - done);
            frame[word + done / Long.BYTES] = Buffers.read(buffer, offset + done, count);
        }
    }

    private void putPointers(long[] frame, int word, int i, NativePointerObject[] pointers, long offset) {
        if (sizes[i] < Long.BYTES || offset % Long.BYTES != 0) {
            throw refusal(i, "has " + sizes[i] + " bytes, but was given a pointer");
        }
        int first = (int) (offset / Long.BYTES);
        for (int at = 0; at < Math.min(sizes[i] / Long.BYTES, pointers.length - first); at++) {
            NativePointerObject value = pointers[first + at];
            frame[word + at] = Pointers.value(value);
            Allocation allocation = value instanceof Pointer pointer ? Pointers.allocation(pointer) : null;
            if (allocation != null && allocation.isFreed()) {
                throw refusal(i, "points into an allocation of " + allocation.bytes() + " bytes that has been freed");
            }
            if (allocation != null && allocation.context.ordinal == module.context.ordinal) {
                frame[words + word + at] = allocation.id;
            }
        }
    }

    /** The arguments within the one buffer that {@code extra} names. */
    private NativePointerObject[] unpack(Pointer extra, Pointer parameters) {
        NativePointerObject[] entries = list(extra, "extra");
        for (int at = 0; isEmpty(parameters) && at + 1 < entries.length; at += 2) {
            if (JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER.equals(entries[at])
                && entries[at + 1] instanceof Pointer packed) {
                NativePointerObject[] arguments = new NativePointerObject[sizes.length];
                for (int i = 0; i < sizes.length; i++) {
                    arguments[i] = packed.withByteOffset(offsets[i]);
                }
                return arguments;
            }
        }
        throw Refusal.invalid("extra must name a CU_LAUNCH_PARAM_BUFFER_POINTER, and kernelParams must then be null");
    }

    private Refusal refusal(int parameter, String why) {
        return Refusal.invalid("parameter " + parameter + " of " + name + " " + why);
    }

    private static NativePointerObject[] list(Pointer pointer, String name) {
        NativePointerObject[] pointers = pointer == null ? null : Fields.pointers(pointer);
        if (pointers != null && Fields.offset(pointer) == 0) {
            return pointers;
        }
        if (!isEmpty(pointer)) {
            throw Refusal.invalid(name + " must be Pointer.to(pointers), but is " + pointer);
        }
        return new NativePointerObject[0];
    }

    private static boolean isEmpty(Pointer pointer) {
        return pointer == null || Fields.value(pointer) == 0 && Pointers.room(pointer) == 0;
    }

    private static int wordsFor(int bytes) {
        return (bytes + Long.BYTES - 1) / Long.BYTES;
    }
}
