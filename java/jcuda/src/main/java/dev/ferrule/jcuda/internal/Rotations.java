package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Handle;
import dev.ferrule.internal.BlasNatives;
import jcuda.Pointer;

/** The plane rotations of BLAS, whose arguments are scalars that are both read and written. */
public final class Rotations {
    private static final int PARAMETERS = 5;

    private Rotations() {
    }

    public static void rotg(Handle queue, int width, Pointer a, Pointer b, Pointer c, Pointer s) {
        double[] results = BlasNatives.rotg(Scalars.read(queue, width, a, "a"), Scalars.read(queue, width, b, "b"));
        write(queue, width, results, a, b, c, s);
    }

    public static void rotmg(Handle queue, int width, Pointer d1, Pointer d2, Pointer x1, Pointer y1, Pointer param) {
        double[] results = BlasNatives.rotmg(Scalars.read(queue, width, d1, "d1"),
            Scalars.read(queue, width, d2, "d2"), Scalars.read(queue, width, x1, "x1"),
            Scalars.read(queue, width, y1, "y1"));
        Scalars.requireWritable(param, PARAMETERS * width);
        write(queue, width, results, d1, d2, x1, param);
        // The entries that the flag implies are left as they were.
        double flag = results[3];
        for (int i = 1; i < PARAMETERS; i++) {
            boolean isDiagonal = i == 1 || i == 4;
            if (flag == -1 || flag == (isDiagonal ? 1 : 0)) {
                Scalars.write(queue, width, param.withByteOffset((long) i * width), results[3 + i]);
            }
        }
    }

    public static void rotm(Handle queue, int width, int n, Pointer x, int incx, Pointer y, int incy, Pointer param) {
        double[] h = new double[PARAMETERS];
        for (int i = 0; i < PARAMETERS; i++) {
            h[i] = Scalars.read(queue, width, required(param, "param").withByteOffset((long) i * width), "param");
        }
        BlasNatives.rotm(queue, width, n, Pointers.at(x), incx, Pointers.at(y), incy, h[0], h[1], h[2], h[3], h[4]);
    }

    /** Null stays null, to be refused by name. */
    public static Pointer to(Object array) {
        return array instanceof float[] values ? Pointer.to(values)
            : array instanceof double[] values ? Pointer.to(values) : null;
    }

    private static void write(Handle queue, int width, double[] values, Pointer... targets) {
        for (Pointer target : targets) {
            Scalars.requireWritable(target, width);
        }
        for (int i = 0; i < targets.length; i++) {
            Scalars.write(queue, width, targets[i], values[i]);
        }
    }
}
