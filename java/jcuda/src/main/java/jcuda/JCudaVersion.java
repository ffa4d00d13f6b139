package jcuda;

import dev.ferrule.jcuda.internal.Devices;

/** The JCuda release whose API this is. */
public class JCudaVersion {
    private JCudaVersion() {
    }

    public static String get() {
        return "12.6.0";
    }

    /** {@return whether there is a device to run on} */
    public static boolean isAvailable() {
        return Devices.isAvailable();
    }
}
