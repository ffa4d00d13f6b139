package dev.ferrule.jcuda.internal;

import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;

/** C's strings and structs as text. */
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

    /** Each public field as its name and value. */
    public static String fields(Object struct, String separator) {
        StringJoiner text = new StringJoiner(separator);
        try {
            for (Field field : struct.getClass().getFields()) {
                Object value = field.get(struct);
                if (value instanceof byte[] bytes) {
                    value = field.getName().equals("name") ? of(bytes, 0) : HexFormat.of().formatHex(bytes);
                }
                text.add(field.getName() + "=" + (value instanceof int[] ints ? Arrays.toString(ints) : value));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }
}
