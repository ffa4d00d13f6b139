import dev.ferrule.examples.LeastSquares;
import jcuda.runtime.JCuda;

/** A user's program. The test puts the sources of the main example beside it. */
public final class Consumer {
    public static void main(String[] arguments) {
        int[] count = {0};
        JCuda.cudaGetDeviceCount(count);
        System.out.println("devices through jcuda: " + count[0]);
        System.out.println("class path: " + System.getProperty("java.class.path"));
        LeastSquares.main(arguments);
    }
}
