package dev.ferrule.jcuda.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;

/** A convolution's descriptor, whose three setters may come in any order. The shape is null until it has been set. */
public record Window(int mode, int computeType, int[] shape, int mathType, int groups) {
    public static void create(NativePointerObject descriptor) {
        Handles.create(descriptor, new Window(0, 0, null, 0, 1), "convDesc");
    }

    public static Window of(NativePointerObject descriptor) {
        return Handles.get(descriptor, Window.class, "convDesc");
    }

    public static void set(NativePointerObject descriptor, int rank, int[] padding, int[] strides, int[] dilations,
            int mode, int computeType) {
        IntStream first = IntStream.concat(Dnn.list(padding, rank, 0, "the padding"),
            Dnn.list(strides, rank, 1, "the strides"));
        int[] shape = IntStream.concat(first, Dnn.list(dilations, rank, 1, "the dilations")).toArray();
        Window old = of(descriptor);
        Handles.set(descriptor, new Window(Refusal.inRange(mode, 0, 1, "mode"), Dnn.dataType(computeType), shape,
            old.mathType, old.groups), "convDesc");
    }

    public static void setMathType(NativePointerObject descriptor, int mathType) {
        Window old = of(descriptor);
        Handles.set(descriptor, new Window(old.mode, old.computeType, old.shape,
            Refusal.inRange(mathType, 0, 3, "mathType"), old.groups), "convDesc");
    }

    public static void setGroups(NativePointerObject descriptor, int groups) {
        Window old = of(descriptor);
        Handles.set(descriptor, new Window(old.mode, old.computeType, old.shape, old.mathType,
            Refusal.inRange(groups, 1, Integer.MAX_VALUE, "groupCount")), "convDesc");
    }

    int[] numbers(boolean isSystemDs) {
        if (shape == null) {
            throw Refusal.invalid("convDesc has not been set");
        }
        int[] head = {mode, computeType, Dnn.mathFor(isSystemDs, computeType, mathType), groups, isSystemDs ? 1 : 0};
        int[] numbers = Arrays.copyOf(head, head.length + shape.length);
        System.arraycopy(shape, 0, numbers, head.length, shape.length);
        return numbers;
    }
}
