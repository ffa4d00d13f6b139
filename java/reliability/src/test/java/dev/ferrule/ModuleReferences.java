package dev.ferrule;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_OPTIMIZATION_LEVEL;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;

/** Modules, all of them made from {@link Echo}. One that loads must run, and must have what its source says. */
final class ModuleReferences {
    private static final int SHARED_BYTES = 48 << 10;

    private ModuleReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("cuModuleLoad\\w*", ModuleReferences::load);
        table.add("cuModuleGetFunction", a -> {
            CUfunction function = a.blank(CUfunction.class);
            if (a.call(function, a.handle(CUmodule.class), name(a, "echo"))) {
                Echo.assertRuns(a, function);
            }
        });
        table.add("cuModuleGetGlobal", ModuleReferences::getGlobal);
        table.add("cuFuncGetAttribute", a -> {
            Map<Integer, Integer> known = Map.of(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, Echo.MOST_THREADS,
                CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 0, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, SHARED_BYTES);
            int attribute = a.any(a.oneOf(known.keySet().stream().sorted().toArray(Integer[]::new)));
            a.require(attribute >= 0 && attribute < 1000);
            DeviceReferences.expect(a, value -> value >= 0 && value == known.getOrDefault(attribute, value), attribute,
                orStale(a, Echo.in(a.live(CUmodule.class))));
        });
        table.add("cuFuncSetAttribute", a -> {
            CUfunction function = Echo.in(a.live(CUmodule.class));
            int attribute = a.any(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
            a.require(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
            int bytes = a.within(0, SHARED_BYTES);
            int expected = a.call(orStale(a, function), attribute, bytes) ? bytes : SHARED_BYTES;
            int[] found = {-1};
            JCudaDriver.cuFuncGetAttribute(found, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
            assertEquals(expected, found[0]);
        });
        table.add("cuOccupancyMaxActiveBlocksPerMultiprocessor", ModuleReferences::occupancy);
    }

    private static String name(Attempt a, String good) {
        return a.orWrong(good, null, "", good + "\0", good + "x", "\ud800");
    }

    /** The function, or else one that is null, blank or of an unloaded module. */
    private static CUfunction orStale(Attempt a, CUfunction function) {
        if (a.orWrong(true, false)) {
            return function;
        }
        CUmodule module = HandleKinds.create(CUmodule.class);
        CUfunction stale = a.oneOf(Echo.in(module), new CUfunction(), null);
        HandleKinds.destroy(module);
        return stale;
    }

    private static void load(Attempt a) {
        boolean isText = a.type(1) == String.class && !a.isNamed("cuModuleLoad") || a.random.nextInt(4) == 0;
        byte[] whole = isText ? Echo.ptx().getBytes(StandardCharsets.UTF_8) : Echo.cubin();
        int cut = isText ? Echo.ptx().indexOf("atom.") : a.random.nextInt(whole.length);
        byte[] bytes = Arrays.copyOf(whole, a.orWrong(whole.length, 0, 3, cut));
        Object image = a.orNull(a.isNamed("cuModuleLoad") ? file(a, bytes) : a.type(1) == byte[].class ? bytes
            : a.type(1) == String.class ? new String(bytes, StandardCharsets.UTF_8) : Pointer.to(bytes));
        int level = a.any(4);
        a.prefer(level == 4);
        JITOptions options = new JITOptions();
        options.putInt(CU_JIT_OPTIMIZATION_LEVEL, level);
        CUmodule module = a.blank(CUmodule.class);
        boolean isLoaded = !a.isNamed(".*Ex") ? a.call(module, image, a.oneOf(options, null))
            : a.call(module, image, a.orWrong(1, -1, 2, Integer.MAX_VALUE),
                a.orNull(new int[] {CU_JIT_OPTIMIZATION_LEVEL}),
                a.orNull(Pointer.to(a.orNull(Pointer.to(new int[] {level})))));
        if (isLoaded) {
            a.afterwards(() -> HandleKinds.destroy(module));
            Echo.assertRuns(a, Echo.in(module));
        }
    }

    private static String file(Attempt a, byte[] bytes) {
        try {
            File file = Files.write(Files.createTempFile("ferrule", ".module"), bytes).toFile();
            a.afterwards(() -> assertTrue(file.delete()));
            return a.orWrong(file.getPath(), file.getParent(), file + ".missing", "\0");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void getGlobal(Attempt a) {
        CUdeviceptr pointer = a.oneOf(new CUdeviceptr(), new CUdeviceptr(), null);
        long[] bytes = a.optionalResult(long[]::new);
        Object module = a.handle(CUmodule.class);
        if (a.call(pointer, bytes, module, name(a, "tag"))) {
            assertTrue(bytes == null || bytes[0] == 3 * Integer.BYTES);
            if (pointer != null) {
                int[] found = new int[3];
                Runnable download = () -> JCudaDriver.cuMemcpyDtoH(Pointer.to(found), pointer, 3 * Integer.BYTES);
                download.run();
                assertArrayEquals(new int[] {0, 0, Echo.TAG}, found);
                HandleKinds.destroy(module);
                assertThrows(CudaException.class, download::run);
            }
        }
    }

    /** No more blocks fit than a multiprocessor has places, threads and shared memory for. */
    private static void occupancy(Attempt a) {
        int threads = a.any(a.random.nextInt(1, Echo.MOST_THREADS + 1));
        long shared = a.anyLong(a.random.nextInt(SHARED_BYTES));
        boolean fits = threads > 0 && threads <= Echo.MOST_THREADS && shared >= 0 && shared <= SHARED_BYTES;
        a.prefer(fits);
        DeviceReferences.expect(a, blocks -> blocks >= (fits ? 1 : 0)
            && blocks <= DeviceReferences.attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR)
            && (long) blocks * threads <= DeviceReferences.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
            && (double) blocks * shared
                <= DeviceReferences.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
            orStale(a, Echo.in(a.live(CUmodule.class))), threads, shared);
    }
}
