package dev.ferrule.jcuda;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Each function's generated case, with one number at a time made 0, 1 or -1, neither ends the process nor loses the
 * context, nor hangs. Such a call reaches NVIDIA's library far more often than one with random arguments.
 */
@Tag(Fixture.FERRULE)
class EdgeTest {
    private static final List<String> EDGES = List.of("0", "1", "-1");
    private static final String TRYING = "trying ";
    private static final int PROCESSES = 2;
    private static final int SECONDS_OF_A_HANG = 15;

    /** A script, with another call in the place of its own. */
    private record Variant(String script, String own, String call) {
    }

    @Test
    void noEdgeIsFatal() {
        Fixture.needGpu();
        List<Variant> variants = variants();
        System.out.println(variants.size() + " calls at an edge");
        assertEquals("", IntStream.range(0, PROCESSES).parallel()
            .mapToObj(part -> faults(variants, part * variants.size() / PROCESSES,
                (part + 1) * variants.size() / PROCESSES))
            .collect(Collectors.joining()));
    }

    /** Makes the calls from the first argument up to the second. */
    public static void main(String[] range) {
        List<Variant> variants = variants();
        for (int at = Integer.parseInt(range[0]); at < Integer.parseInt(range[1]); at++) {
            Variant variant = variants.get(at);
            System.out.println(TRYING + at);
            CompletableFuture<Void> ended = new CompletableFuture<>();
            ended.orTimeout(SECONDS_OF_A_HANG, TimeUnit.SECONDS).exceptionally(late -> halt("it hangs"));
            try (Script script = new Script(variant.script.replace(variant.own, variant.call))) {
                script.prepare(null).run();
                if (JCuda.cudaDeviceSynchronize() != 0) {
                    halt("the context is lost");
                }
            }
            ended.complete(null);
        }
    }

    private static Void halt(String reason) {
        System.out.println(reason);
        Runtime.getRuntime().halt(1);
        return null;
    }

    /** A process that ends early is followed by another, from the next call on. */
    private static String faults(List<Variant> variants, int first, int end) {
        StringBuilder faults = new StringBuilder();
        for (int at = first; at < end; at++) {
            Process child = start(at, end);
            String said = "";
            for (String line : (Iterable<String>) child.inputReader().lines()::iterator) {
                int mark = line.indexOf(TRYING);
                said = mark < 0 ? line : "";
                at = mark < 0 ? at : Integer.parseInt(line.substring(mark + TRYING.length()));
            }
            if (child.onExit().join().exitValue() != 0) {
                String fault = variants.get(at).call + ": exit status " + child.exitValue() + " " + said + "\n";
                System.out.print(fault);
                faults.append(fault);
            }
        }
        return faults.toString();
    }

    private static Process start(int first, int end) {
        try {
            return Fixture.jvm("-XX:-CreateCoredumpOnCrash", "-XX:+SuppressFatalErrorMessage", EdgeTest.class.getName(),
                "" + first, "" + end).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Variant> variants() {
        Map<String, String> scripts = new TreeMap<>();
        Case.ALL.stream().filter(each -> !each.isLarge())
            .forEach(each -> scripts.putIfAbsent(each.name(), each.ours()));
        List<Variant> variants = new ArrayList<>();
        for (String script : scripts.values()) {
            int start = script.indexOf(";*") + 1;
            String own = script.substring(start, script.indexOf(';', start));
            String[] words = own.split(" ");
            for (int at = 1; at < words.length; at++) {
                for (String edge : EDGES) {
                    if (words[at].matches("-?\\d+") && !words[at].equals(edge)) {
                        String[] changed = words.clone();
                        changed[at] = edge;
                        variants.add(new Variant(script, own, String.join(" ", changed)));
                    }
                }
            }
        }
        return variants;
    }
}
