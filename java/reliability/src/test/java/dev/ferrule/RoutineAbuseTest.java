package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Trial.Place;
import dev.ferrule.jcuda.internal.LibraryHandle;
import dev.ferrule.jcuda.internal.Pointers;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.cudaDataType;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;

/** The routines on pointers, of the core and of jcuda.*, against one set of references. */
class RoutineAbuseTest extends Abuse {
    /** These take a pointer, but have no reference here. jcuda's BadArgumentTest abuses them. */
    private static final String WITHOUT_REFERENCE = ".*(Alloc|Malloc|Free|_bufferSize|Module|Launch|Attach|Pointer$"
        + "|Range|Const|SetValues|SetPointers|workEstimation|rot[gm]|[SD]ge(mm|trf)Batched|GemmEx_new).*";
    private static final List<Routine> ROUTINES = routines();

    private static List<Routine> routines() {
        Routine.Table table = new Routine.Table();
        DenseReferences.addTo(table);
        SparseReferences.addTo(table);
        CopyReferences.addTo(table);
        return table.routines;
    }

    @Test
    void noRoutineIsLeftOut() {
        List<Method> covered = ROUTINES.stream().map(Routine::method).toList();
        assertEquals(List.of(), Routine.FUNCTIONS.stream().filter(method -> !covered.contains(method))
            .filter(method -> method.toString().matches(".*\\(.*(Pointer|CUdeviceptr).*")).map(Method::getName)
            // CoreAbuseTest has the two transfers.
            .filter(name -> !name.matches(WITHOUT_REFERENCE + "|hostToDevice|deviceToHost|" + Composites.CALLED))
            .toList());
    }

    @Test
    void eachCallGivesTheReferencesAnswerOrIsRefused() {
        callAtRandom("routines", 70, ROUTINES, Bench::new);
    }

    @Test
    void aShortageAtAnyAllocationLeaksNothingAndChangesNothing() {
        starveEach("routines", ROUTINES, Bench::new);
    }

    /** One thread's stream, handles and memory. */
    private static final class Bench implements Caller<Routine> {
        /** By type: a live one, a destroyed one, and one that was never created. */
        private final Map<Class<?>, Object[]> handles = new HashMap<>();
        private final cusparseMatDescr[] descriptors = new cusparseMatDescr[3];
        private final cudaStream_t stream = new cudaStream_t();
        private final CUdeviceptr memory = new CUdeviceptr();
        private final CUdeviceptr freed = new CUdeviceptr();
        private final byte[] host = new byte[Trial.BYTES];
        private final DevicePointer start;
        private final DevicePointer freedStart;
        private final Device device;

        Bench() {
            JCuda.cudaStreamCreate(stream);
            JCuda.cudaMalloc(memory, Trial.BYTES);
            JCuda.cudaMalloc(freed, Trial.BYTES);
            start = Pointers.devicePointer(memory);
            freedStart = Pointers.devicePointer(freed);
            JCuda.cudaFree(freed);
            cublasHandle[] blas = {new cublasHandle(), new cublasHandle(), new cublasHandle()};
            cusparseHandle[] sparse = {new cusparseHandle(), new cusparseHandle(), new cusparseHandle()};
            cusolverDnHandle[] solver = {new cusolverDnHandle(), new cusolverDnHandle(), new cusolverDnHandle()};
            for (int i = 0; i < 2; i++) {
                JCublas2.cublasCreate(blas[i]);
                JCublas2.cublasSetStream(blas[i], stream);
                JCusparse.cusparseCreate(sparse[i]);
                JCusparse.cusparseSetStream(sparse[i], stream);
                JCusolverDn.cusolverDnCreate(solver[i]);
                JCusolverDn.cusolverDnSetStream(solver[i], stream);
                descriptors[i] = new cusparseMatDescr();
                JCusparse.cusparseCreateMatDescr(descriptors[i]);
                JCusparse.cusparseSetMatIndexBase(descriptors[i], i);
            }
            JCublas2.cublasDestroy(blas[1]);
            JCusparse.cusparseDestroy(sparse[1]);
            JCusolverDn.cusolverDnDestroy(solver[1]);
            descriptors[2] = new cusparseMatDescr();
            cudaStream_t destroyed = new cudaStream_t();
            JCuda.cudaStreamCreate(destroyed);
            JCuda.cudaStreamDestroy(destroyed);
            device = LibraryHandle.of(blas[0]).device();
            Device closed = Device.open();
            closed.close();
            for (Object[] kind : List.<Object[]>of(blas, sparse, solver, new Device[] {device, closed, null},
                    new cudaStream_t[] {stream, destroyed, destroyed},
                    new CUstream[] {new CUstream(stream), new CUstream(destroyed), new CUstream(destroyed)})) {
                handles.put(kind[0].getClass(), kind);
            }
        }

        @Override
        public boolean call(Routine routine, SplittableRandom random, boolean isGood) {
            Trial t = prepare(routine, random, isGood);
            return run(routine, t, -1).refusal() == null;
        }

        @Override
        public int starve(Routine routine, SplittableRandom random) {
            Trial t = prepare(routine, random, true);
            long live = device.memory().liveBytes();
            for (int granted = 0; ; granted++) {
                if (!run(routine, t, granted).isShortage()) {
                    return granted;
                }
                assertEquals(live, device.memory().liveBytes(), "live bytes after " + granted + " allocations");
            }
        }

        private Trial prepare(Routine routine, SplittableRandom random, boolean isGood) {
            Trial t = new Trial(random, routine.width(), isGood);
            t.isJCuda = routine.isJCuda();
            routine.setUp().accept(t);
            t.used.clear();
            arguments(routine, t);
            List<String> passed = List.copyOf(t.used);
            for (int count = isGood ? 0 : 1 + random.nextInt(4) / 3; count > 0; count--) {
                t.spoil(passed.get(random.nextInt(passed.size())));
            }
            // A batch of 2^30 products in one place is good, but slow.
            t.arguments.computeIfPresent("count", (name, count) -> Math.min((Integer) count, 1000));
            return t;
        }

        private Outcome run(Routine routine, Trial t, int allocations) {
            Throwable refusal = null;
            try {
                device.upload(ByteBuffer.wrap(t.before.array(), 0, Trial.BYTES), start);
                t.before.get(Trial.BYTES, host);
                Object[] arguments = arguments(routine, t);
                Object target = CudaSupportFunctions.of(t.width == Float.BYTES ? Precision.SINGLE : Precision.DOUBLE);
                Outcome outcome = Outcome.rationed(allocations, () -> Outcome.of(routine.method(), target, arguments));
                device.download(start, ByteBuffer.wrap(t.after.array(), 0, Trial.BYTES));
                t.after.put(Trial.BYTES, host);
                if (outcome.refusal() == null) {
                    assertEquals(0, t.number("handle") | t.number("stream"), "a bad handle was accepted");
                    t.returned = outcome.value();
                    routine.reference().accept(t);
                }
                refusal = outcome.refusal();
                assertTrue(refusal == null || !t.isGood || allocations >= 0 && outcome.isShortage(), "a good call");
                t.assertNothingElseChanged();
                return outcome;
            } catch (AssertionError e) {
                throw new AssertionError(e.getMessage() + " " + t.arguments + ", refusal: " + refusal, e);
            }
        }

        private Object[] arguments(Routine routine, Trial t) {
            Class<?>[] types = routine.method().getParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) {
                arguments[i] = argument(t, routine.parameters().get(i), types[i]);
            }
            return arguments;
        }

        private Object argument(Trial t, String name, Class<?> type) {
            if (name.equals("_")) {
                return type.isPrimitive() ? 0 : null;
            } else if (name.equals("type")) {
                return t.width == Float.BYTES ? cudaDataType.CUDA_R_32F : cudaDataType.CUDA_R_64F;
            } else if (type == CsrPointers.class) {
                int[] shape = SparseReferences.shape(t, name);
                String x = name.substring(0, 1);
                return CsrPointers.of(shape[0], shape[1], t.number("nnz" + x), own(t.place("val" + x)),
                    own(t.place("ptr" + x)), own(t.place("ind" + x))).withIndexBase(t.number("base"));
            } else if (t.get(name) instanceof Place place) {
                return type == DevicePointer.class ? own(place) : pointer(t, name, place, type);
            } else if (t.get(name) instanceof Double value) {
                return scalar(t, name, value, type);
            } else if (type.isPrimitive()) {
                return primitive(name, (Number) t.get(name), type);
            }
            int choice = Integer.compareUnsigned(t.number(name), 2) < 0 ? t.number(name) : 2;
            return (type == cusparseMatDescr.class ? descriptors : handles.get(type))[choice];
        }

        private static Object scalar(Trial t, String name, double value, Class<?> type) {
            if (type == Pointer.class) {
                return Double.isNaN(value) ? t.random.nextBoolean() ? null : Pointer.to(new byte[3])
                    : t.width == Float.BYTES ? Pointer.to(new float[] {(float) value})
                    : Pointer.to(new double[] {value});
            }
            double present = Double.isNaN(value) ? 0 : value;
            t.arguments.put(name, present);
            return type == float.class ? (Object) (float) present : (Object) present;
        }

        private static Object primitive(String name, Number value, Class<?> type) {
            if (type == char.class) {
                String letters = Map.of("uplo", "LU", "side", "LR", "diag", "NU").getOrDefault(name, "NTC");
                int code = value.intValue();
                return code >= 0 && code < letters.length() ? letters.charAt(code) : '?';
            }
            return type == byte.class ? (Object) value.byteValue()
                : type == short.class ? (Object) value.shortValue() : value;
        }

        private DevicePointer own(Place place) {
            return switch (place.space()) {
                case DEVICE -> start.withByteOffset(place.offset());
                case FREED -> freedStart;
                default -> null;
            };
        }

        private Pointer pointer(Trial t, String name, Place place, Class<?> type) {
            if (place.space() == Trial.Space.HOST && type == CUdeviceptr.class) {
                t.arguments.put(name, new Place(Trial.Space.NULL, 0));
                return null;
            }
            return switch (place.space()) {
                case DEVICE -> memory.withByteOffset(place.offset());
                case HOST -> Pointer.to(host).withByteOffset(place.offset());
                case FREED -> freed;
                default -> t.random.nextBoolean() ? null : new CUdeviceptr();
            };
        }

        @Override
        public void close() {
            JCuda.cudaFree(memory);
            JCuda.cudaStreamDestroy(stream);
        }
    }
}
