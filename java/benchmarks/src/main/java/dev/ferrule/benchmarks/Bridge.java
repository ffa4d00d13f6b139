package dev.ferrule.benchmarks;

/**
 * What the benchmark asks of a way from Java to the GPU. Matrices are square, and products overwrite their output.
 *
 * @param <P> the bridge's type of device pointer
 */
interface Bridge<P> {
    P allocate(long bytes);

    void free(P pointer);

    void synchronize();

    void upload(double[] source, P destination);

    void upload(float[] source, P destination);

    void upload(int[] source, P destination);

    void download(P source, double[] destination);

    Runnable daxpy(int n, P x, P y);

    Runnable dgemm(int n, P a, P b, P c);

    Runnable sgemm(int n, P a, P b, P c);

    Runnable csrmv(int n, int nnz, P values, P rowPointers, P columnIndices, P x, P y);

    /** Reports the figures that only this bridge has, with the largest array of the transfers. */
    default void measureOwnTransfers(Timer timer, double[] host, P device) {
    }
}
