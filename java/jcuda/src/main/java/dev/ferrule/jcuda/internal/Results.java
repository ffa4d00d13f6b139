package dev.ferrule.jcuda.internal;

import java.lang.reflect.Array;

/** The one-element arrays through which JCuda's functions give their results. */
public final class Results {
    private Results() {
    }

    /** {@code result} is an array of the value's type. */
    public static void set(Object result, Object value) {
        if (result == null || Array.getLength(result) == 0) {
            throw Refusal.invalid("the array for the result is " + (result == null ? "null" : "empty"));
        }
        Array.set(result, 0, value);
    }

    public static void setIfWanted(Object result, Object value) {
        if (result != null) {
            set(result, value);
        }
    }
}
