package dev.ferrule.benchmarks;

import static dev.ferrule.benchmarks.Load.report;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/** What an application leaves behind when it is deployed again and again, each time in a new class loader. */
public final class Redeployment {
    private static final int LOADERS = 50;
    private static final double MEBIBYTE = 1 << 20;
    private static final int PAGE_BYTES = 4096;

    private Redeployment() {
    }

    /** Large enough to take the copying threads and their pinned memory. */
    public static final class Application {
        private Application() {
        }

        public static void run() {
            try (Device device = Device.open();
                    DenseMatrix a = DenseMatrix.of(device, Precision.DOUBLE, 2048, 2048, new double[1 << 22])) {
                a.plus(1, a).toArray();
            }
        }
    }

    private record Usage(int threads, long residentBytes, long freeDeviceBytes) {
        static Usage onceSettled(Device witness) throws IOException, InterruptedException {
            // A loader's threads end only after a collection, and its library is unloaded by a later one.
            for (int round = 0; round < 10; round++) {
                System.gc();
                Thread.sleep(200);
            }
            long pages = Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]);
            int threads = new File("/proc/self/task").list().length;
            return new Usage(threads, pages * PAGE_BYTES, witness.memory().freeBytes());
        }
    }

    public static void main(String[] arguments) throws Exception {
        try (Device witness = Device.open()) {
            // The first one also pays for what the JVM and the driver set up once.
            deploy();
            Usage before = Usage.onceSettled(witness);
            for (int loader = 0; loader < LOADERS; loader++) {
                deploy();
            }
            Usage after = Usage.onceSettled(witness);
            report("%d class loaders leave %d threads and %.1f MiB of the device, and %.2f MiB of the host each",
                LOADERS, after.threads - before.threads, (before.freeDeviceBytes - after.freeDeviceBytes) / MEBIBYTE,
                (after.residentBytes - before.residentBytes) / MEBIBYTE / LOADERS);
        }
    }

    private static void deploy() throws IOException, ReflectiveOperationException {
        URL[] jars = {jarOf(Device.class), jarOf(Application.class)};
        try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(Application.class.getName()).getMethod("run").invoke(null);
        }
    }

    private static URL jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
