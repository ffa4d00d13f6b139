package jcuda.jcufft;

import jcuda.Pointer;

/** Stands for a plan of cuFFT's, once a function has filled it in. */
public class cufftHandle {
    /** NVIDIA's own handle. Other JNI libraries look it up by name. */
    private int plan;
    /** Filled in as any other handle is. JCuda's class cannot be one itself. */
    private final Pointer delegate = new Pointer();

    public cufftHandle() {
    }

    @Override
    public String toString() {
        return "cufftHandle[id=" + plan + "]";
    }
}
