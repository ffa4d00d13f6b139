package dev.ferrule.jcuda;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import jcuda.runtime.JCuda;

/** A generated case: a function's class and name, and its script on Ferrule and on JCuda. */
record Case(String name, String ours, String theirs) {
    static final List<Case> ALL = read();

    private static final int REPEATS = 20;

    private static List<Case> read() {
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(Case.class.getResourceAsStream("/cases.txt"), StandardCharsets.UTF_8))) {
            return lines.lines().map(line -> line.split("\t"))
                .map(cells -> new Case(cells[0], cells[1], cells[cells.length - 1])).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isLarge() {
        return name.endsWith(" large");
    }

    /**
     * Runs the cases with these indices, and prints a line for each: its index, its failure, and its results or its
     * time. It stops after one that ruins the context. The arguments before the indices are "ours" or "theirs", and
     * "results" or "times".
     */
    public static void main(String[] arguments) {
        for (int at = 2; at < arguments.length; at++) {
            Case next = ALL.get(Integer.parseInt(arguments[at]));
            Script script = new Script(arguments[0].equals("ours") ? next.ours : next.theirs);
            String results = arguments[1].equals("times") ? "microseconds=" + microseconds(script.prepare(null))
                : script.run().results.entrySet().stream().map(result -> result.getKey() + "="
                    + Arrays.toString(result.getValue()).replaceAll("[] \\[]", "")).collect(Collectors.joining(" "));
            int fault = JCuda.cudaDeviceSynchronize();
            if (fault == 0) {
                script.close();
            }
            System.out.println("case\t" + arguments[at] + "\t" + (fault == 0 ? script.failure : "fault " + fault) + "\t"
                + results);
            if (fault != 0) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    /** The best of several runs of calls, each with one wait at its end. */
    private static double microseconds(Script.Call call) {
        long best = Long.MAX_VALUE;
        long begun = System.nanoTime();
        for (int run = 0; run < 2 || System.nanoTime() - begun < 25_000_000; run++) {
            long start = System.nanoTime();
            for (int repeat = 0; repeat < REPEATS; repeat++) {
                call.run();
            }
            JCuda.cudaDeviceSynchronize();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e3 / REPEATS;
    }
}
