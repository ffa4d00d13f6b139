package jcuda.driver;

import dev.ferrule.jcuda.internal.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Values by {@link CUjit_option}, for {@code cuModuleLoadDataJIT}. One that is not set reads as 0 or null. */
public final class JITOptions {
    private final Map<Integer, Object> values = new LinkedHashMap<>();

    public JITOptions() {
    }

    public void remove(int key) {
        values.remove(key);
    }

    /** Sets an option that has no value. */
    public void put(int key) {
        values.put(key, null);
    }

    public void putInt(int key, int value) {
        values.put(key, value);
    }

    public void putFloat(int key, float value) {
        values.put(key, value);
    }

    public void putBytes(int key, byte[] value) {
        values.put(key, value);
    }

    public int getInt(int key) {
        return values.get(key) instanceof Integer value ? value : 0;
    }

    public float getFloat(int key) {
        return values.get(key) instanceof Float value ? value : 0;
    }

    public byte[] getBytes(int key) {
        return values.get(key) instanceof byte[] value ? value : null;
    }

    /** {@return an option's bytes as text, such as a log} */
    public String getString(int key) {
        return values.get(key) instanceof byte[] value ? Texts.of(value, 0) : null;
    }

    @Override
    public String toString() {
        return "JITOptions[" + describe(",") + "]";
    }

    /** {@return the options, one a line} */
    public String toFormattedString() {
        return "JITOptions:\n    " + describe("\n    ");
    }

    private String describe(String separator) {
        return values.keySet().stream()
            .map(key -> CUjit_option.stringFor(key) + "=" + (getBytes(key) == null ? values.get(key) : getString(key)))
            .collect(Collectors.joining(separator));
    }
}
