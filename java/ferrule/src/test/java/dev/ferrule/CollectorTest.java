package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A transfer never keeps the collector from another thread. */
@Timeout(180)
class CollectorTest {
    static final class Busy {
        private static volatile byte[] garbage;

        public static void main(String[] arguments) throws InterruptedException {
            // The JDK pins arrays while it unpacks classes and the library from their JAR.
            move(() -> true);
            AtomicBoolean isOver = new AtomicBoolean();
            LongAdder failures = new LongAdder();
            List<Thread> movers = Stream.generate(() -> new Thread(() -> move(isOver::get))).limit(2).toList();
            List<Thread> wasters = Stream.generate(() -> new Thread(() -> waste(failures))).limit(8).toList();
            Stream.concat(movers.stream(), wasters.stream()).forEach(Thread::start);
            for (Thread waster : wasters) {
                waster.join();
            }
            isOver.set(true);
            System.out.println(failures + " failures");
        }

        private static void move(BooleanSupplier isOver) {
            double[] values = new double[1 << 20];
            try (Device device = Device.open();
                    DenseMatrix matrix = DenseMatrix.zeros(device, Precision.DOUBLE, values.length, 1)) {
                do {
                    matrix.set(values).toArray(values);
                } while (!isOver.getAsBoolean());
            }
        }

        private static void waste(LongAdder failures) {
            for (int i = 0; i < 1000; i++) {
                try {
                    garbage = new byte[1 << 20];
                } catch (OutOfMemoryError e) {
                    failures.increment();
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1", "Parallel", "Serial"})
    void noThreadRunsOutOfAHeapThatIsMostlyFree(String collector) throws Exception {
        assertEquals(List.of("0 failures"),
            ChildJvm.run(Busy.class.getName(), "-Xmx128m", "-XX:+Use" + collector + "GC"));
    }
}
