package dev.ferrule;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The routines on pointers, of the core and of jcuda.*, against one set of references. */
class RoutineAbuseTest extends Abuse {
    static final List<Routine> ROUTINES = Routine.all(DenseReferences::addTo, RotationReferences::addTo,
        BatchReferences::addTo, SparseReferences::addTo, CopyReferences::addTo, QueryReferences::addTo);
    static final List<Routine> GPU_ROUTINES = Routine.all(MixedReferences::addTo, LayerReferences::addTo,
        WindowReferences::addTo, RecurrentReferences::addTo, RandomReferences::addTo);

    @Test
    void eachCallGivesTheReferencesAnswerOrIsRefused() {
        callAtRandom("routines", 65.5, ROUTINES, RoutineBench::new);
    }

    @Test
    void soDoesEachThatNeedsAGpu() {
        assumeTrue(HAS_GPU, "needs a GPU");
        callAtRandom("cuDNN, cuRAND and mixed types", 3, GPU_ROUTINES, RoutineBench::new);
    }

    @Test
    void aShortageAtAnyAllocationLeaksNothingAndChangesNothing() {
        starveEach("routines", Stream.concat(ROUTINES.stream(), GPU_ROUTINES.stream().filter(any -> HAS_GPU)).toList(),
            RoutineBench::new);
    }
}
