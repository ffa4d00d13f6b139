package jcuda.driver;

/** Host code that runs after a stream's earlier work, on the thread that adds it. */
public interface CUhostFn {
    void call(Object userData);
}
