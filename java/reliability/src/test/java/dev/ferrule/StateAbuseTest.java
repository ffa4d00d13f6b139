package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferrule.Attempt.Entry;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jcuda.driver.CUmodule;
import org.junit.jupiter.api.Test;

/** The rest of jcuda.*: the functions on handles, allocations, streams, contexts, modules and settings. */
class StateAbuseTest extends Abuse {
    private static final List<Entry> SHARED = Attempt.entries(HandleReferences::addTo, MemoryReferences::addTo,
        StreamReferences::addTo, DeviceReferences::addTo, ContextReferences::addTo, ValueReferences::addTo);
    private static final List<Entry> SWITCHES = Attempt.entries(SwitchReferences::addTo);
    private static final List<Entry> LIMITS = Attempt.entries(SwitchReferences::addForGpu);
    private static final List<Entry> LAUNCHES = Attempt.entries(LaunchReferences::addTo);
    private static final List<Entry> MODULES =
        Attempt.entries(ModuleReferences::addTo, CompilerReferences::addTo, HandleReferences::addForGpu);
    /** The tests of {@code java/jcuda} have their values and extents, and {@code BadArgumentTest} abuses them. */
    private static final String IN_JCUDAS_TESTS = "cufft\\w+|cublas(I[cz]|[CZ](?!reate)|Sc(?!al|opy)|Dz)[a-z]\\w+"
        + "|cublas[SD](dgmm|getriBatched)|cublasGemmStridedBatchedEx\\w*"
        + "|cudnn[GS]etConvolution(MathType|GroupCount|2dForwardOutputDim|\\w+MaxCount)";

    @Test
    void noFunctionIsLeftOut() {
        Set<Method> covered = new HashSet<>();
        Stream.of(SHARED, SWITCHES, LIMITS, LAUNCHES, MODULES).flatMap(List::stream)
            .forEach(entry -> covered.add(entry.method()));
        Stream.of(RoutineAbuseTest.ROUTINES, RoutineAbuseTest.GPU_ROUTINES).flatMap(List::stream)
            .forEach(routine -> covered.add(routine.method()));
        String calledByOthers = String.join("|", Composites.CALLED, Recurrences.CALLED, DnnDescriptors.CALLED,
            RandomReferences.CALLED, DeviceReferences.CALLED, ValueReferences.PLAIN, IN_JCUDAS_TESTS);
        // CoreAbuseTest has the two transfers.
        Stream<Method> onPointers = publicMethods(CudaSupportFunctions.class).stream().filter(method ->
            method.toString().contains("Pointer") && !method.getName().matches("hostToDevice|deviceToHost"));
        assertEquals(List.of(), Stream.concat(Surface.FUNCTIONS.stream(), onPointers)
            .filter(method -> !covered.contains(method) && !method.getName().matches(calledByOthers)).toList());
    }

    @Test
    void eachCallHasItsEffectOrIsRefused() {
        attemptAtRandom("handles, memory, streams and contexts", 4, THREADS, SHARED);
        attemptAtRandom("switches", 0.5, 1, SWITCHES);
    }

    @Test
    void soDoesEachThatNeedsAGpu() {
        assumeTrue(HAS_GPU, "needs a GPU");
        CUmodule module = LaunchReferences.load();
        try {
            attemptAtRandom("launches", 1, THREADS, LAUNCHES);
        } finally {
            HandleKinds.destroy(module);
        }
        attemptAtRandom("modules and NVRTC", 0.2, THREADS, MODULES);
        attemptAtRandom("limits", 0.01, 1, LIMITS);
    }

    private static void attemptAtRandom(String title, double percent, int threads, List<Entry> entries) {
        callAtRandom(title, percent, threads, entries, () -> (entry, random, isGood) -> {
            try (Attempt attempt = new Attempt(entry.method(), random, isGood)) {
                entry.reference().accept(attempt);
                return attempt.outcome.refusal() == null;
            }
        });
    }
}
