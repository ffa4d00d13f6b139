package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.jcuda.internal.Devices;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/** Lets threads take turns at SystemDS's bookkeeping for the device, which is not thread-safe. */
final class DeviceLock {
    private static final ReentrantLock LOCK = new ReentrantLock();
    /** Waking a thread takes longer than several instructions, so the next few in line spin for a while. */
    private static final Semaphore AWAKE = new Semaphore(3);
    private static final long NANOSECONDS_AWAKE = Runtime.getRuntime().availableProcessors() > 4 ? 10_000_000 : 0;
    /** A launch is slower from a core that did not make the last one, so a thread that comes back this soon goes on. */
    private static final long NANOSECONDS_TO_COME_BACK = 30_000;
    private static final int RETURNS_OF_A_HABIT = 3;
    private static final ThreadLocal<Pace> PACE = ThreadLocal.withInitial(Pace::new);
    private static final Queue<Runnable> LEFT = new ConcurrentLinkedQueue<>();

    private static int deviceCount;
    /** Until then, the threads in line leave the lock to the one that had it. */
    private static volatile long keptUntil = System.nanoTime();

    private static final class Pace {
        private long leftAt;
        private int quickReturns;

        void arrive() {
            quickReturns = System.nanoTime() - leftAt < NANOSECONDS_TO_COME_BACK
                ? Math.min(quickReturns + 1, RETURNS_OF_A_HABIT) : 0;
        }

        void leave() {
            leftAt = System.nanoTime();
            keptUntil = leftAt + (quickReturns == RETURNS_OF_A_HABIT ? NANOSECONDS_TO_COME_BACK : 0);
        }
    }

    private DeviceLock() {
    }

    static void run(GPUContext context, Runnable work) {
        PACE.get().arrive();
        if (!LOCK.tryLock()) {
            AWAKE.acquireUninterruptibly();
            lockAwake();
            AWAKE.release();
        }
        runAndUnlock(context, work);
    }

    static <T> T get(GPUContext context, Supplier<T> work) {
        List<T> result = new ArrayList<>(1);
        run(context, () -> result.add(work.get()));
        return result.get(0);
    }

    /** For a thread that holds a matrix's monitor. It lets go of that now and then, since the other may need it. */
    static void runHolding(Object matrix, GPUContext context, Runnable work) {
        try {
            while (!LOCK.tryLock(1, TimeUnit.MILLISECONDS)) {
                matrix.wait(1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DMLRuntimeException(e);
        }
        runAndUnlock(context, work);
    }

    /** For freeing memory, which is not worth a wait. If the lock is taken, whoever takes it next does the work. */
    static void runOrLeave(GPUContext context, Runnable work) {
        if (LOCK.tryLock()) {
            runAndUnlock(context, work);
        } else {
            LEFT.add(work);
        }
    }

    private static void lockAwake() {
        long start = System.nanoTime();
        while (LOCK.isLocked() || System.nanoTime() - keptUntil < 0 || !LOCK.tryLock()) {
            if (System.nanoTime() - start > NANOSECONDS_AWAKE) {
                LOCK.lock();
                return;
            }
            Thread.onSpinWait();
        }
    }

    private static void runAndUnlock(GPUContext context, Runnable work) {
        try {
            deviceCount = deviceCount == 0 ? Devices.count() : deviceCount;
            if (deviceCount > 1 && Devices.current() != context.getDeviceNum()) {
                context.initializeThread();
            }
            while (LOCK.getHoldCount() == 1 && !LEFT.isEmpty()) {
                LEFT.remove().run();
            }
            work.run();
        } finally {
            PACE.get().leave();
            LOCK.unlock();
        }
    }
}
