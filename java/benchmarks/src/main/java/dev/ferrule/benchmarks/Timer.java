package dev.ferrule.benchmarks;

import java.util.Arrays;

/** Times work that is queued on a device. {@code benchmarks/core.cpp} follows the same procedure. */
final class Timer {
    private final Runnable synchronize;
    private final double warmSeconds;
    private final double sampleSeconds;
    private final int samples;

    Timer(Runnable synchronize, double warmSeconds, double sampleSeconds, int samples) {
        this.synchronize = synchronize;
        this.warmSeconds = warmSeconds;
        this.sampleSeconds = sampleSeconds;
        this.samples = samples;
    }

    /** The median time of one call, from batches that each end with a wait for the device. */
    double seconds(Runnable call) {
        // The first call loads kernels and makes handles, which warms neither the JIT nor the clocks.
        batchSeconds(call, 1);
        int calls = 1;
        double warmed = 0;
        while (warmed < warmSeconds) {
            double batch = batchSeconds(call, calls);
            warmed += batch;
            calls = (int) Math.ceil(calls * sampleSeconds / batch);
        }
        double[] times = new double[samples];
        for (int i = 0; i < samples; i++) {
            times[i] = batchSeconds(call, calls) / calls;
        }
        Arrays.sort(times);
        return times[samples / 2];
    }

    private double batchSeconds(Runnable call, int calls) {
        synchronize.run();
        long start = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            call.run();
        }
        synchronize.run();
        return (System.nanoTime() - start) * 1e-9;
    }
}
