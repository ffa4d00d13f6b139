package dev.ferrule;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;
import jcuda.jcublas.cublasStatus;
import jcuda.jcudnn.cudnnStatus;
import jcuda.jcusparse.cusparseStatus;
import jcuda.nvrtc.nvrtcResult;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaError;

/** What jcuda.* does in plain Java: pointers to Java memory, options, and the names of constants. */
final class ValueReferences {
    /** These are not called at random: they describe or compare an object, or are used throughout the references. */
    static final String PLAIN = "toString|toFormattedString|equals|hashCode|asConst|getName";

    private static final int BYTES = 32;
    private static final Map<String, Class<?>> STATUSES = Map.of("cudaGetErrorName", cudaError.class,
        "cublasGetStatusName", cublasStatus.class, "cusparseGetErrorName", cusparseStatus.class,
        "cudnnGetErrorString", cudnnStatus.class, "nvrtcGetErrorString", nvrtcResult.class);

    private ValueReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("stringFor", a -> name(a, a.method.getDeclaringClass()));
        STATUSES.forEach((function, constants) -> table.add(function, a -> name(a, constants)));
        table.add("cuGetError(Name|String)|cudaGetErrorString", ValueReferences::describe);
        table.add("align", a -> {
            int value = a.any(a.random.nextInt(100));
            int alignment = 1 << a.random.nextInt(8);
            assertTrue(a.call(value, alignment));
            assertEquals((int) (Math.floorDiv(value + alignment - 1L, alignment) * alignment), a.outcome.value());
        });
        table.add("get", a -> assertTrue(a.call() && a.outcome.value().equals("12.6.0")));
        table.add("isAvailable", a -> assertTrue(a.call() && (boolean) a.outcome.value()));
        table.add("to|toBuffer", ValueReferences::point);
        table.add("withByteOffset", ValueReferences::offset);
        table.add("getByteBuffer", ValueReferences::view);
        table.add("remove|put(Int|Float|Bytes)?|get(Int|Float|Bytes|String)", ValueReferences::options);
        table.add("setName", a -> {
            cudaDeviceProp properties = new cudaDeviceProp();
            String name = "x".repeat(a.random.nextInt(300));
            assertTrue(a.callOn(properties, name));
            assertEquals(name.substring(0, Math.min(name.length(), 256)), properties.getName());
        });
    }

    private static Map<String, Integer> constants(Class<?> type) {
        Map<String, Integer> constants = new TreeMap<>();
        for (Field field : type.getFields()) {
            constants.put(field.getName(), assertDoesNotThrow(() -> field.getInt(null)));
        }
        return constants;
    }

    /** A constant's value has its name. Another value is called invalid, or has the names of its bits. */
    private static void name(Attempt a, Class<?> type) {
        Map<String, Integer> constants = constants(type);
        int value = a.any(a.oneOf(constants.values().toArray(Integer[]::new)));
        assertTrue(a.call(value));
        String text = (String) a.outcome.value();
        List<Integer> named =
            Arrays.stream(text.split(" ")).filter(constants::containsKey).map(constants::get).toList();
        assertTrue(constants.containsValue(value) ? named.contains(value)
            : text.startsWith("INVALID ") && named.isEmpty() || text.isEmpty()
                || !named.isEmpty() && named.stream().allMatch(bits -> (bits & value) != 0), text);
    }

    /** With a driver, the description is its sentence. Without, it is the name. */
    private static void describe(Attempt a) {
        int status = a.any(a.oneOf(0, 1, 2));
        boolean isKnown = constants(CUresult.class).containsValue(status);
        boolean isRuntime = a.isNamed("cuda.*");
        a.require(isKnown || isRuntime);
        String[] text = isRuntime ? null : a.result(String[]::new);
        if (a.call(status, text)) {
            String found = isRuntime ? (String) a.outcome.value() : text[0];
            String name = isRuntime ? cudaError.stringFor(status) : CUresult.stringFor(status);
            String sentence = Map.of(0, "no error", 1, "invalid argument", 2, "out of memory").get(status);
            assertTrue(found.equals(name)
                || a.isNamed(".*String") && (sentence == null || found.equals(sentence)), found);
        }
    }

    private static byte[] randomBytes(Attempt a) {
        byte[] bytes = new byte[BYTES];
        a.random.nextBytes(bytes);
        return bytes;
    }

    /** The pointer leads to these bytes, and to no more. */
    private static void assertLeadsTo(byte[] bytes, long offset, Object pointer) {
        byte[] found = new byte[offset < 0 || offset > bytes.length ? 0 : bytes.length - (int) offset];
        if (found.length > 0) {
            JCuda.cudaMemcpy(Pointer.to(found), (Pointer) pointer, found.length, cudaMemcpyDefault);
            assertArrayEquals(Arrays.copyOfRange(bytes, (int) offset, bytes.length), found);
        }
        assertThrows(CudaException.class, () -> JCuda.cudaMemcpy(Pointer.to(new byte[2 * BYTES]), (Pointer) pointer,
            found.length + 1, cudaMemcpyDefault));
    }

    private static void point(Attempt a) {
        byte[] bytes = randomBytes(a);
        int start = 0;
        Object target;
        if (a.type(0) == Buffer.class) {
            ByteBuffer buffer = a.oneOf(ByteBuffer.allocate(BYTES), ByteBuffer.allocateDirect(BYTES)).put(bytes)
                .position(a.random.nextInt(BYTES));
            start = a.isNamed("toBuffer") ? buffer.position() : 0;
            target = a.orWrong(buffer, null, ByteBuffer.allocate(1).asReadOnlyBuffer());
        } else if (a.type(0) == NativePointerObject[].class) {
            long address = a.anyLong(0);
            bytes = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder()).putLong(address).array();
            target = a.orNull(new Pointer[] {new Pointer().withByteOffset(address)});
        } else {
            target = a.orNull(array(a.type(0), bytes));
        }
        if (a.call(target)) {
            assertLeadsTo(bytes, start, a.outcome.value());
        }
    }

    /** The bytes as an array of another type. They are cut to 6 bits, so that no value is NaN. */
    private static Object array(Class<?> type, byte[] bytes) {
        IntStream.range(0, BYTES).forEach(i -> bytes[i] &= 0x3f);
        if (type == byte[].class) {
            return bytes.clone();
        }
        int size = type == char[].class || type == short[].class ? 2
            : type == int[].class || type == float[].class ? 4 : 8;
        VarHandle cell = MethodHandles.byteArrayViewVarHandle(type, ByteOrder.nativeOrder());
        Object array = Array.newInstance(type.getComponentType(), BYTES / size);
        IntStream.range(0, BYTES / size).forEach(i -> Array.set(array, i, (Object) cell.get(bytes, i * size)));
        return array;
    }

    private static void offset(Attempt a) {
        byte[] bytes = randomBytes(a);
        Pointer start = Pointer.to(bytes);
        if (a.method.getDeclaringClass() == CUdeviceptr.class) {
            CUdeviceptr device = new CUdeviceptr();
            JCuda.cudaMalloc(device, BYTES);
            a.afterwards(() -> JCuda.cudaFree(device));
            JCudaDriver.cuMemcpyHtoD(device, start, BYTES);
            start = device;
        }
        int first = a.random.nextInt(BYTES);
        long second = a.anyLong(a.random.nextInt(-first, BYTES - first));
        assertTrue(a.callOn(start.withByteOffset(first), second));
        assertLeadsTo(bytes, first + second, a.outcome.value());
    }

    private static void view(Attempt a) {
        byte[] bytes = randomBytes(a);
        boolean isPart = a.method.getParameterCount() > 0;
        long offset = isPart ? a.anyLong(a.random.nextInt(BYTES / 2)) : 0;
        long length = isPart ? a.anyLong(a.random.nextInt(BYTES / 2)) : BYTES;
        a.require(offset >= 0 && length >= 0 && length <= BYTES - offset);
        if (a.callOn(Pointer.to(bytes).withByteOffset(a.any(0)), offset, length)) {
            assertEquals(ByteBuffer.wrap(bytes, (int) offset, (int) length), a.outcome.value());
        }
    }

    /** An option reads as what was last put there, if that is of the type that is asked for. */
    private static void options(Attempt a) {
        JITOptions options = new JITOptions();
        int key = a.any(1);
        Object value = a.oneOf(7, 2.5f, new byte[] {'o', 'k', 0, '!'});
        options.putInt(key + 1, 9);
        if (value instanceof byte[] bytes) {
            options.putBytes(key, bytes);
        } else if (value instanceof Float real) {
            options.putFloat(key, real);
        } else {
            options.putInt(key, 7);
        }
        if (!a.isNamed("get.*")) {
            value = a.isNamed("putInt") ? 8 : a.isNamed("putFloat") ? (Object) 1.5f
                : a.isNamed("putBytes") ? new byte[] {'o', 'k'} : null;
        }
        assertTrue(a.callOn(options, key, value));
        Map<String, Object> expected = new HashMap<>(Map.of("getInt", value instanceof Integer ? value : 0,
            "getFloat", value instanceof Float ? value : 0f));
        expected.put("getBytes", value instanceof byte[] ? value : null);
        expected.put("getString", value instanceof byte[] ? "ok" : null);
        assertEquals(expected.get(a.method.getName()), a.outcome.value());
        assertEquals(Arrays.asList(expected.get("getInt"), expected.get("getFloat"), expected.get("getBytes")),
            Arrays.asList(options.getInt(key), options.getFloat(key), options.getBytes(key)));
    }
}
