package jcuda.runtime;

/** Host code that runs after a stream's earlier work, on the thread that adds it. */
public interface cudaHostFn {
    void call(Object userData);
}
