package dev.ferrule.systemds.internal;

import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.MemoryUsage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.utils.GPUStatistics;

/**
 * A JVM with the agent that runs cases one after another, so each also meets what the last one left behind. It reads
 * lines of a case's name and its modes, and answers with a line for each mode.
 */
final class Worker {
    static final String ANSWER = "verdict\t";
    static final String PASS = "pass";
    static final String SKIP = "skip";
    static final String FAIL = "fail";

    /** A leak of one cuDNN descriptor in each call is more than this. */
    private static final long HOST_GROWTH_LIMIT = 8 << 20;
    private static final long ROOM_ON_A_FULL_DEVICE = 600 << 20;
    private static final boolean HAS_SPEED_PATCHES = Boolean.getBoolean(Agent.SPEED_PROPERTY);

    private final Scripts scripts = new Scripts();
    private MatrixBlock reference;
    private boolean hasKernels;

    private Worker() throws IOException {
    }

    public static void main(String[] arguments) throws IOException {
        PrintStream answers = System.out;
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> failure.printStackTrace(answers));
        Worker worker = new Worker();
        Map<String, Case> cases = Case.all().stream().collect(Collectors.toMap(Case::name, each -> each));
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = request.split(" ");
            worker.reference = null;
            String verdict = "";
            for (int i = 1; i < words.length; i++) {
                // What needs a GPU in one mode needs it in all.
                if (!verdict.startsWith(SKIP)) {
                    verdict = worker.judge(cases.get(words[0]), Mode.valueOf(words[i]));
                }
                answers.println(ANSWER + verdict.replaceAll("[\r\n]+", " "));
            }
        }
        System.exit(0);
    }

    private String judge(Case subject, Mode mode) {
        try {
            return subject.has("flat") ? checkFlatMemory(subject, mode) : compare(subject, mode);
        } catch (Exception | LinkageError e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            if ((cause + scripts.log()).contains("needs a GPU")) {
                return SKIP + "\tneeds a GPU";
            }
            if (subject.has("fails") && Pattern.compile(subject.option("fails")).matcher(cause.toString()).find()) {
                return PASS + "\t";
            }
            if (subject.suite().equals("random") && failsAlikeOnCpu(subject, cause)) {
                return PASS + "\t";
            }
            StackTraceElement[] stack = cause.getStackTrace();
            return FAIL + "\t" + cause + " at " + Arrays.toString(Arrays.copyOf(stack, Math.min(stack.length, 9)))
                + (cause == e ? "" : " in " + e.getMessage());
        }
    }

    /** SystemDS's compiler is wrong about one random script in a hundred. */
    private boolean failsAlikeOnCpu(Case subject, Throwable failure) {
        try {
            scripts.onCpu(subject.code());
            return false;
        } catch (IOException | RuntimeException e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            return cause.getClass() == failure.getClass()
                && cause.getStackTrace()[0].equals(failure.getStackTrace()[0]);
        }
    }

    private String compare(Case subject, Mode mode) throws IOException, ReflectiveOperationException {
        String setting = subject.option("with");
        if ("unforced".equals(setting) && HAS_SPEED_PATCHES && !hasKernels) {
            // On a new machine, a script that is not forced stays on the CPU while the driver compiles them.
            scripts.onGpu("R = Dense + 1", mode, null);
            hasKernels = true;
        }
        MatrixBlock result = "full-device".equals(setting) ? runOnFullDevice(subject, mode)
            : scripts.onGpu(subject.code(), mode, setting);
        String fault = subject.has("fails") ? "it did not fail" : checkStatistics(subject, mode);
        if (fault == null) {
            if (reference == null) {
                reference = scripts.onCpu(subject.options().getOrDefault("cpu", subject.code()));
            }
            fault = Comparison.difference(reference, result, mode.tolerance());
        }
        return fault == null ? PASS + "\t" : FAIL + "\t" + fault;
    }

    private String checkStatistics(Case subject, Mode mode) {
        String log = scripts.log();
        String setting = String.valueOf(subject.option("with"));
        // This suite's expectations are of where the agent places its own instructions.
        boolean isPlaced = HAS_SPEED_PATCHES || !subject.suite().equals("instructions");
        if (isPlaced && !subject.has("anywhere") && !log.contains("gpu_")) {
            return "no GPU instruction ran";
        }
        if (log.contains("Exception")) {
            return "it printed " + log.lines().filter(line -> line.contains("Exception")).findFirst().orElseThrow();
        }
        if (isPlaced && subject.has("stats") && !mode.evicts()
                && !Pattern.compile(subject.option("stats")).matcher(log).find()) {
            return "the statistics lack " + subject.option("stats") + ": " + log;
        }
        boolean hasEvicted = GPUStatistics.cudaEvictCount.sum() > 0;
        if (setting.equals("full-device") && !(hasEvicted && GPUStatistics.cudaAllocFailedCount.sum() > 0)) {
            return "no allocation failed: " + log;
        }
        if (setting.equals("counters")) {
            return mode.evicts() ? (hasEvicted ? null : "nothing was evicted") : checkCounters(mode);
        }
        return null;
    }

    /** That case uploads two dense matrices and a sparse one, and downloads a dense one. */
    private static String checkCounters(Mode mode) {
        List<Long> expected = List.of(5L, 1L, mode.isSingle() ? 3L : 0L, mode.isSingle() ? 1L : 0L);
        List<Long> actual = List.of(GPUStatistics.cudaToDevCount.sum(), GPUStatistics.cudaFromDevCount.sum(),
            GPUStatistics.cudaDouble2FloatCount.sum(), GPUStatistics.cudaFloat2DoubleCount.sum());
        return actual.equals(expected) ? null : "the transfer counters are " + actual + ", expected " + expected;
    }

    private MatrixBlock runOnFullDevice(Case subject, Mode mode) throws IOException, ReflectiveOperationException {
        // The libraries take their own memory first.
        scripts.onGpu(subject.code(), mode, null);
        List<DevicePointer> ballast = new ArrayList<>();
        try (Device device = Device.open()) {
            device.trim();
            ballast.add(device.allocate(device.memory().freeBytes() - ROOM_ON_A_FULL_DEVICE));
            return scripts.onGpu(subject.code(), mode, "full-device");
        } finally {
            ballast.forEach(DevicePointer::close);
        }
    }

    /** Runs a tenth of the rounds to warm up, and then all of them, which must take no more memory. */
    private String checkFlatMemory(Case subject, Mode mode) throws IOException, ReflectiveOperationException {
        String[] where = subject.option("flat").split(":");
        int rounds = Integer.parseInt(where[1]);
        long[] used = new long[2];
        try (Device device = Device.open()) {
            for (int run = 0; run < 2; run++) {
                scripts.onGpu(subject.code().replace("$rounds", "" + (run == 0 ? rounds / 10 : rounds)), mode, null);
                MemoryUsage memory = device.memory();
                used[run] = where[0].equals("host") ? residentBytes() : memory.peakBytes() + memory.liveBytes();
            }
        }
        boolean isFlat = used[1] - used[0] <= (where[0].equals("host") ? HOST_GROWTH_LIMIT : 0);
        return (isFlat ? PASS : FAIL) + "\t" + where[0] + " memory went from " + used[0] + " to " + used[1] + " bytes";
    }

    private static long residentBytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith("VmRSS")).findFirst().orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
    }
}
