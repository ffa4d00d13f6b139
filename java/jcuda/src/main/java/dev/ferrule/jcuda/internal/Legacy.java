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

    // Generated functions find these by the names of their parameters.

    public static int trans(char letter) {
        return code(letter, "NTC", "trans");
    }

    public static int transa(char letter) {
        return code(letter, "NTC", "transa");
    }

    public static int transb(char letter) {
        return code(letter, "NTC", "transb");
    }

    public static int uplo(char letter) {
        return code(letter, "LU", "uplo");
    }

    public static int side(char letter) {
        return code(letter, "LR", "side");
    }

    public static int diag(char letter) {
        return code(letter, "NU", "diag");
    }

    private static int code(char letter, String letters, String name) {
        int code = letters.indexOf(Character.toUpperCase(letter));
        if (code < 0) {
            throw Refusal.invalid(name + " is '" + letter + "', but must be one of the letters " + letters);
        }
        return code;
    }
}
