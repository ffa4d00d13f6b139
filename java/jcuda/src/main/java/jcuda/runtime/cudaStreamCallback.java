package jcuda.runtime;

/** Host code that runs after a stream's earlier work, on the thread that adds it. */
public interface cudaStreamCallback {
    void call(cudaStream_t stream, int status, Object userData);
}
