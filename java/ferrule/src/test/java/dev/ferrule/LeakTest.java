package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LeakTest {
    /** Prints each report, and the methods of this class through which the object was made. */
    static final class Forgetful {
        public static void main(String[] arguments) throws InterruptedException {
            CountDownLatch reports = new CountDownLatch(3);
            Logger logger = Logger.getLogger("dev.ferrule");
            logger.setFilter(report -> {
                StackTraceElement[] origin = report.getThrown() == null ? new StackTraceElement[0]
                    : report.getThrown().getStackTrace();
                System.out.println(report.getLevel() + " " + report.getMessage() + Arrays.stream(origin)
                    .filter(frame -> frame.getClassName().contains("Forgetful")).map(StackTraceElement::getMethodName)
                    .toList());
                reports.countDown();
                return false;
            });
            try (Device device = Device.open()) {
                DevicePointer inner = device.allocate(16).withByteOffset(8);
                DenseMatrix.zeros(device, Precision.SINGLE, 2, 2).close();
                Scope.run(() -> DenseMatrix.zeros(device, Precision.SINGLE, 4, 4));
                forget(device);
                do {
                    System.gc();
                } while (!reports.await(50, TimeUnit.MILLISECONDS));
                inner.withByteOffset(-8).close();
                System.out.println("live " + device.memory().liveBytes());
            }
            Reference.reachabilityFence(logger);
        }

        private static void forget(Device device) {
            Device.open();
            device.allocate(1000);
            DenseMatrix.zeros(device, Precision.SINGLE, 3, 5);
        }
    }

    private static List<String> reports(String option) throws Exception {
        List<String> lines = ChildJvm.run(Forgetful.class.getName(), option).stream().sorted().toList();
        assertEquals(List.of("WARNING A DenseMatrix of 3 x 5", "WARNING A DevicePointer to 1000 bytes",
            "WARNING A stream of Device 0", "live 1060"),
            lines.stream().map(line -> line.split(" was never closed")[0]).toList());
        return lines.subList(0, 3);
    }

    @Test
    void onlyWhatWasForgottenIsReportedAndNothingIsFreed() throws Exception {
        reports("-Dferrule.debug.leaks=false")
            .forEach(line -> assertTrue(line.endsWith("-Dferrule.debug.leaks=true to see where it was made.[]"), line));
    }

    @Test
    void thePropertyAddsThePlaceOfAllocation() throws Exception {
        reports("-Dferrule.debug.leaks=true").forEach(line -> assertTrue(line.endsWith("[forget, main]"), line));
    }
}
