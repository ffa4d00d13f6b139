package jcuda.jcudnn;

/** One algorithm for a forward convolution, and what it costs. */
public class cudnnConvolutionFwdAlgoPerf {
    public int algo;
    public int status;
    public float time;
    public long memory;
    public int determinism;
    public int mathType;
    public int[] reserved = new int[3];

    public cudnnConvolutionFwdAlgoPerf() {
    }

    public cudnnConvolutionFwdAlgoPerf(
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
        return "cudnnConvolutionFwdAlgoPerf[algo=" + algo + ",time=" + time + ",memory=" + memory + "]";
    }
}
