package dev.ferrule.jcuda.internal;

import java.nio.charset.StandardCharsets;

/** C strings in byte arrays. */
public final class Texts {
    private Texts() {
    }

    /** The text from {@code start} to the first zero byte, or to the end. */
    public static String of(byte[] bytes, int start) {
        int end = start;
        while (end < bytes.length && bytes[end] != 0) {
            end++;
        }
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }
}
