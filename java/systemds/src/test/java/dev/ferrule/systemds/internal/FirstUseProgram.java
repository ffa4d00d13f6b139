package dev.ferrule.systemds.internal;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import jcuda.jcusparse.JCusparse;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;

/** The workers of two GPUs make their first sparse matrix at the same moment, again and again. */
final class FirstUseProgram {
    static final String PASSED = "both workers got one descriptor";
    private static final int ROUNDS = 2000;
    private static final int WORKERS = 2;

    private FirstUseProgram() {
    }

    public static void main(String[] arguments) throws Exception {
        JCusparse.setExceptionsEnabled(true);
        Phaser start = new Phaser(WORKERS);
        Callable<Object> worker = () -> {
            start.arriveAndAwaitAdvance();
            var descriptor = CSRPointer.getDefaultCuSparseMatrixDescriptor();
            JCusparse.cusparseSetMatType(descriptor, 0);
            return descriptor;
        };
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        try {
            for (int round = 0; round < ROUNDS; round++) {
                CSRPointer.matrixDescriptor = null;
                for (Future<Object> got : workers.invokeAll(Collections.nCopies(WORKERS, worker))) {
                    if (got.get() != CSRPointer.matrixDescriptor) {
                        throw new AssertionError("two descriptors in round " + round);
                    }
                }
            }
        } finally {
            workers.shutdown();
        }
        System.out.println(PASSED);
    }
}
