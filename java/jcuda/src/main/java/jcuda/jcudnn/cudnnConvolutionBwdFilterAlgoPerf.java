package jcuda.jcudnn;

/** One algorithm for the gradient of a convolution's filter, and what it costs. */
public class cudnnConvolutionBwdFilterAlgoPerf {
    public int algo;
    public int status;
    public float time;
    public long memory;
    public int determinism;
    public int mathType;
    public int[] reserved = new int[3];

    public cudnnConvolutionBwdFilterAlgoPerf() {
    }

    public cudnnConvolutionBwdFilterAlgoPerf(
            int algo, int status, float time, long memory, int determinism, int mathType, int[] reserved) {
        this.algo = algo;
        this.status = status;
        this.time = time;
        this.memory = memory;
        this.determinism = determinism;
        this.mathType = mathType;
        this.reserved = reserved;
    }

    @Override
    public String toString() {
        return "cudnnConvolutionBwdFilterAlgoPerf[algo=" + algo + ",time=" + time + ",memory=" + memory + "]";
    }
}
