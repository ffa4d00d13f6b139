package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the corpus in the real SystemDS with the agent, and holds each result against that of SystemDS's CPU code. */
class ConformanceTest {
    /** Picks jobs by their names, such as {@code products/solve_wide} or {@code unpatched/basic/slice}. */
    private static final Pattern CHOSEN = Pattern.compile(System.getenv().getOrDefault("FERRULE_CASES", ""));
    /** One case fills the device, which would fail any other program on it. */
    private static final boolean MAY_FILL_DEVICE = "1".equals(System.getenv("FERRULE_FILL_GPU"));
    /** What the host back end may skip: all that ends in a kernel of SystemDS's, or in cuDNN. */
    private static final Pattern NEEDS_GPU = Pattern.compile("unpatched/(basic|instructions)/.*|dnn/.*|basic/dnn_.*"
        + "|.*cumsumprod.*|basic/cumulative_sum_product.*|runtime/(lineage.*|prefetch|placed_convolution)");
    /** Without a GPU, only these run a second time, with the speed patches off. */
    private static final Pattern UNPATCHED_ON_HOST =
        Pattern.compile("(basic|instructions)/.*|products/(mostly_|zero_times_odd_(transposed|computed|chain)).*");
    /** Without a GPU, these suites run in two modes of the four, to save time. */
    private static final Set<String> MANY = Set.of("algorithms", "instructions", "cellwise", "random");

    private record Job(Case subject, boolean hasSpeedPatches) {
        String id() {
            return subject.suite() + "/" + subject.name();
        }

        String name() {
            return (hasSpeedPatches ? "" : "unpatched/") + id();
        }

        boolean isLarge() {
            return subject.has("heap");
        }

        boolean fillsDevice() {
            return "full-device".equals(subject.option("with"));
        }

        List<Mode> modes() {
            if (subject.has("flat")) {
                return List.of(Mode.DOUBLE);
            }
            if (hasSpeedPatches && !Jvm.HAS_GPU && MANY.contains(subject.suite())) {
                return List.of(Mode.DOUBLE, Mode.SINGLE_EVICTING);
            }
            return hasSpeedPatches && !isLarge() ? List.of(Mode.values()) : List.of(Mode.DOUBLE, Mode.SINGLE);
        }

        List<String> jvmOptions() {
            String speed = "-D" + Agent.SPEED_PROPERTY + "=" + hasSpeedPatches;
            if (!isLarge()) {
                return List.of(speed, "-Xmx2g", "-XX:TieredStopAtLevel=1");
            }
            // The last option is different for each, so that each has a JVM of its own.
            String heap = subject.option("heap") + "g";
            return subject.has("flat")
                ? List.of(speed, "-Xmx" + heap, "-Xms" + heap, "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1",
                    "-Dcase=" + name())
                : List.of(speed, "-Xmx" + heap, "-Xmn200m", "-Dcase=" + name());
        }
    }

    private final Map<Job, List<String>> verdicts = new ConcurrentHashMap<>();

    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> agreesWithTheCpu() {
        List<Job> jobs = new ArrayList<>();
        Case.all().forEach(subject -> jobs.add(new Job(subject, true)));
        Case.all().stream().filter(subject -> !subject.has("heap") && !needsPlacement(subject))
            .map(subject -> new Job(subject, false))
            .filter(job -> Jvm.HAS_GPU || UNPATCHED_ON_HOST.matcher(job.id()).matches()).forEach(jobs::add);
        jobs.removeIf(job -> !CHOSEN.matcher(job.name()).find());
        List<Job> runnable = jobs.stream().filter(job -> Jvm.HAS_GPU || !job.isLarge()).toList();
        run(runnable.stream().filter(job -> !job.fillsDevice()).toList());
        run(runnable.stream().filter(job -> job.fillsDevice() && MAY_FILL_DEVICE).toList());
        return jobs.stream().flatMap(job -> IntStream.range(0, job.modes().size())
            .mapToObj(i -> dynamicTest(job.name() + " " + job.modes().get(i), () -> check(job, i))));
    }

    private static boolean needsPlacement(Case subject) {
        return Set.of("fusion", "random").contains(subject.suite())
            || subject.suite().equals("instructions") && !subject.name().startsWith("assign_")
            || subject.name().matches("placed_(?!by_size).*");
    }

    private void check(Job job, int mode) {
        List<String> skipped = Collections.nCopies(mode + 1, Worker.SKIP + "\tneeds a GPU to itself");
        String[] verdict = verdicts.getOrDefault(job, skipped).get(mode).split("\t", 2);
        if (verdict[0].equals(Worker.SKIP) && verdicts.containsKey(job)) {
            assertFalse(Jvm.HAS_GPU || !NEEDS_GPU.matcher(job.name()).matches(), job.name() + " " + verdict[1]);
        }
        assumeFalse(verdict[0].equals(Worker.SKIP), verdict[1]);
        assertEquals(Worker.PASS, verdict[0], job.name() + " " + job.modes().get(mode) + ": " + verdict[1]);
    }

    private void run(List<Job> jobs) {
        Queue<Job> queue = new ConcurrentLinkedQueue<>(jobs);
        int workers = Math.min(Runtime.getRuntime().availableProcessors(), Jvm.HAS_GPU ? 16 : 4);
        IntStream.range(0, Math.min(workers, jobs.size()))
            .mapToObj(i -> CompletableFuture.runAsync(() -> drain(queue), task -> new Thread(task).start()))
            .toList().forEach(CompletableFuture::join);
    }

    private void drain(Queue<Job> queue) {
        WorkerProcess worker = null;
        try {
            for (Job job = queue.poll(); job != null; job = queue.poll()) {
                if (worker != null && !worker.serves(job.jvmOptions())) {
                    worker.close();
                    worker = null;
                }
                worker = worker == null ? new WorkerProcess(folder, job.jvmOptions()) : worker;
                long start = System.nanoTime();
                verdicts.put(job, worker.run(job.subject, job.modes()));
                // At once, so that a run that is cut short still tells what it found.
                System.out.printf("%s %.1f s %s%n", job.name(), (System.nanoTime() - start) / 1e9, verdicts.get(job));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (worker != null) {
                worker.close();
            }
        }
    }
}
