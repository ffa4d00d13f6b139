package dev.ferrule.jcuda.internal;

import static dev.ferrule.jcuda.internal.Fields.ACCESS;

import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;

/** Reads the usual arguments of a launch here, which is several times quicker than through JNI. */
public final class Launches {
    private static final int MOST_ARGUMENTS = 32;
    private static final ThreadLocal<long[]> WORDS = ThreadLocal.withInitial(() -> new long[2 * MOST_ARGUMENTS]);

    private Launches() {
    }

    public static int launch(CUfunction function, int gridX, int gridY, int gridZ, int blockX, int blockY, int blockZ,
            int sharedBytes, CUstream stream, Pointer parameters, Pointer extra) {
        long[] words = WORDS.get();
        if (extra == null && function != null && ACCESS.id(function) > 0
                && arrayOf(parameters) instanceof NativePointerObject[] arguments
                && arguments.length <= MOST_ARGUMENTS && read(arguments, words)
                && JCudaNatives.launch(Threads.id(), ACCESS.id(function), stream == null ? 0 : ACCESS.value(stream),
                    stream == null ? 0 : ACCESS.id(stream), gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes,
                    words, arguments.length)) {
            return 0;
        }
        return Hidden.cuLaunchKernel(function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream,
            parameters, extra);
    }

    /** Notes each argument's bits, and then its allocation or else minus its size. Tells if all are that plain. */
    private static boolean read(NativePointerObject[] arguments, long[] words) {
        for (int at = 0; at < 2 * arguments.length; at += 2) {
            Object array = arrayOf(arguments[at / 2]);
            if (array instanceof NativePointerObject[] values && values.length > 0 && values[0] instanceof Pointer to
                    && ACCESS.id(to) > 0) {
                words[at] = ACCESS.value(to) + ACCESS.byteOffset(to);
                words[at + 1] = ACCESS.id(to);
            } else if (array instanceof int[] values && values.length > 0) {
                words[at] = values[0];
                words[at + 1] = -Integer.BYTES;
            } else if (array instanceof float[] values && values.length > 0) {
                words[at] = Float.floatToRawIntBits(values[0]);
                words[at + 1] = -Float.BYTES;
            } else if (array instanceof double[] values && values.length > 0) {
                words[at] = Double.doubleToRawLongBits(values[0]);
                words[at + 1] = -Double.BYTES;
            } else if (array instanceof long[] values && values.length > 0) {
                words[at] = values[0];
                words[at + 1] = -Long.BYTES;
            } else {
                return false;
            }
        }
        return true;
    }

    private static Object arrayOf(NativePointerObject object) {
        return object instanceof Pointer pointer && ACCESS.byteOffset(pointer) == 0 ? ACCESS.referent(pointer) : null;
    }
}
