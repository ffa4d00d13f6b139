package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Handle;
import jcuda.runtime.cudaStream_t;

/** What the handle-less cuBLAS API has in place of a handle and of constants. */
public final class Legacy {
    private static volatile cudaStream_t stream;

    private Legacy() {
    }

    public static Handle queue() {
        return Streams.id(stream);
    }

    public static void setStream(cudaStream_t chosen) {
        Streams.id(chosen);
        stream = Handles.alias(chosen, new cudaStream_t());
    }

    /** The constant for a letter, by the name of its parameter. */
    public static int code(char letter, String name) {
        String letters = switch (name) {
            case "uplo" -> "LU";
            case "side" -> "LR";
            case "diag" -> "NU";
            default -> "NTC";
        };
        int code = letters.indexOf(Character.toUpperCase(letter));
        if (code < 0) {
            throw Refusal.invalid(name + " is '" + letter + "', but must be one of the letters " + letters);
        }
        return code;
    }
}
