package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Loader;
import dev.ferrule.internal.ModuleNatives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.nvrtc.nvrtcResult;

/** What an {@code nvrtcProgram} stands for. NVRTC's own program lives only during the compilation. */
public final class Program {
    // The parts of a compilation's result. The lowered names follow them.
    private static final int STATUS = 0;
    private static final int LOG = 1;
    private static final int PTX = 2;
    private static final int CUBIN = 3;

    private final String source;
    private final String name;
    private final String[] headers;
    private final String[] includeNames;
    private final List<String> expressions = new ArrayList<>();
    private byte[][] compiled;

    private Program(String source, String name, String[] headers, String[] includeNames) {
        this.source = source;
        this.name = name;
        this.headers = headers;
        this.includeNames = includeNames;
    }

    public static void create(nvrtcProgram result, String source, String name, int count, String[] headers,
            String[] includeNames) {
        Handles.create(result, new Program(required(source, "src"), name == null ? "default_program" : name,
            first(count, headers, "headers"), first(count, includeNames, "includeNames")), "prog");
    }

    public static Program of(nvrtcProgram handle) {
        return Handles.get(handle, Program.class, "prog");
    }

    public static void getVersion(int[] major, int[] minor) {
        Loader.load();
        int[] version = ModuleNatives.compilerVersion();
        Results.set(major, version[0]);
        Results.set(minor, version[1]);
    }

    public synchronized void addExpression(String expression) {
        if (compiled != null) {
            throw Refusal.of(nvrtcResult.NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, "prog has been compiled");
        }
        expressions.add(required(expression, "name_expression"));
    }

    public synchronized void compile(int count, String[] options) {
        Loader.load();
        compiled = ModuleNatives.compile(source, name, headers, includeNames, first(count, options, "options"),
            expressions.toArray(String[]::new));
        if (compiled[STATUS][0] != nvrtcResult.NVRTC_SUCCESS) {
            throw Refusal.of(compiled[STATUS][0], name + " does not compile\n" + log());
        }
    }

    public String log() {
        return Texts.of(part(LOG), 0);
    }

    public String ptx() {
        return Texts.of(part(PTX), 0);
    }

    public long logBytes() {
        return Math.max(1, part(LOG).length);
    }

    public long ptxBytes() {
        return Math.max(1, part(PTX).length);
    }

    public long cubinBytes() {
        return part(CUBIN).length;
    }

    public void getCubin(byte[] result) {
        byte[] cubin = part(CUBIN);
        Refusal.inRange(required(result, "cubin").length, cubin.length, Integer.MAX_VALUE, "the length of cubin");
        System.arraycopy(cubin, 0, result, 0, cubin.length);
    }

    public synchronized String loweredName(String expression) {
        if (compiled == null || compiled[STATUS][0] != nvrtcResult.NVRTC_SUCCESS) {
            throw Refusal.of(nvrtcResult.NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, "prog has not been compiled");
        }
        if (!expressions.contains(expression)) {
            throw Refusal.of(nvrtcResult.NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, expression + " was not added");
        }
        return Texts.of(part(CUBIN + 1 + expressions.indexOf(expression)), 0);
    }

    private synchronized byte[] part(int index) {
        return compiled == null || index >= compiled.length ? new byte[0] : compiled[index];
    }

    private static String[] first(int count, String[] texts, String name) {
        Refusal.inRange(count, 0, texts == null ? 0 : texts.length, "the number of " + name);
        String[] first = count == 0 ? new String[0] : Arrays.copyOf(texts, count);
        Arrays.stream(first).forEach(text -> required(text, "one of the " + name));
        return first;
    }
}
