package dev.ferrule.jcuda;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcusolver.JCusolverDn.cusolverDnCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateMatDescr;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.cublasHandle;
import jcuda.jcusolver.JCusolver;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nulls, empty objects and extreme numbers, in any position of any routine, give at worst a {@link CudaException}. */
@Tag(Fixture.FERRULE)
@Order(Integer.MAX_VALUE - 1) // A fault on the GPU would fail every later test too.
class BadArgumentTest extends Fixture {
    private static final int[] NUMBERS = {0, 0, 0, 1, 1, 1, 1, 2, 2, 3, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};
    /** These would change the objects in the pool, or the process's settings. */
    private static final String SPARED =
        "set.*|.*(Create|Destroy|Free|Alloc|Malloc|Reset|Set[DL]|Ctx|GetDevicePoi|Range).*";

    private final Random random = new Random(2);

    private Object argument(Class<?> type, List<Object> pool) {
        if (type == char.class) {
            return "NNTLUx".charAt(random.nextInt(6));
        }
        if (type == byte.class || type == short.class) {
            return (byte) random.nextInt();
        }
        if (type.isPrimitive()) {
            return NUMBERS[random.nextInt(NUMBERS.length)];
        }
        List<Object> fitting = pool.stream().filter(type::isInstance).toList();
        return fitting.isEmpty() || random.nextInt(20) == 0 ? null : fitting.get(random.nextInt(fitting.size()));
    }

    @Test
    void noBadArgumentEscapesTheSwitch() throws ReflectiveOperationException {
        cublasHandle blas = new cublasHandle();
        cusparseHandle sparse = new cusparseHandle();
        cusolverDnHandle solver = new cusolverDnHandle();
        cusparseMatDescr descriptor = new cusparseMatDescr();
        cublasCreate(blas);
        cusparseCreate(sparse);
        cusolverDnCreate(solver);
        cusparseCreateMatDescr(descriptor);
        List<Object> pool = List.of(blas, sparse, solver, descriptor, ints(0, 1, 2, 2, 1, 0, 9, -1), ints(new int[64]),
            ints(new int[64]), ints(new int[64]), ints(0, 1).withByteOffset(-4), allocate(64).withByteOffset(3),
            new CUdeviceptr(), Pointer.to(new double[] {1}), Pointer.to(new Pointer()), new int[0], new long[1],
            new CUstream(), new cudaStream_t(), new CUdevice(), new CUmodule(), new float[1], new double[1], "");
        for (Class<?> library : List.of(JCublas.class, JCublas2.class, JCusparse.class, JCusolver.class)) {
            library.getMethod("setExceptionsEnabled", boolean.class).invoke(null, true);
        }
        int refusals = 0;
        for (Method function : SurfaceTest.functions()) {
            for (int attempt = 0; attempt < 200 && !function.getName().matches(SPARED); attempt++) {
                Object[] arguments = Arrays.stream(function.getParameterTypes()).map(t -> argument(t, pool)).toArray();
                try {
                    function.invoke(null, arguments);
                } catch (InvocationTargetException e) {
                    String call = function.getName() + Arrays.toString(arguments) + ": " + e.getCause();
                    assertInstanceOf(CudaException.class, e.getCause(), call);
                    assertFalse(call.matches("(?s).*(a fault inside|ILLEGAL|MISALIGNED).*"), call);
                    refusals++;
                }
            }
        }
        assertTrue(refusals > 10_000);
        assertInts(ints(1, 2), 1, 2);
    }
}
