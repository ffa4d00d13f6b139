package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.CudaStatusException;
import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.ModuleNatives;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUfunction;
import jcuda.driver.CUjit_option;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JITOptions;

/** Users' own modules. The host back end accepts one, so that a program can start, but gives nothing out of it. */
public final class Modules {
    private static final int LOG_BYTES = 16 << 10;
    /** The options that are numbers and change what the compiler does. */
    private static final int[] SETTINGS = {
        CUjit_option.CU_JIT_MAX_REGISTERS, CUjit_option.CU_JIT_THREADS_PER_BLOCK,
        CUjit_option.CU_JIT_OPTIMIZATION_LEVEL, CUjit_option.CU_JIT_TARGET, CUjit_option.CU_JIT_FALLBACK_STRATEGY,
        CUjit_option.CU_JIT_GENERATE_DEBUG_INFO, CUjit_option.CU_JIT_LOG_VERBOSE,
        CUjit_option.CU_JIT_GENERATE_LINE_INFO, CUjit_option.CU_JIT_CACHE_MODE,
    };

    private static final class Loaded extends Resource {
        final Map<String, Handles.Cell> kernels = new ConcurrentHashMap<>();
        final Map<String, Allocation> globals = new ConcurrentHashMap<>();

        Loaded(long id) {
            super(id, ModuleNatives::unload);
        }

        @Override
        void close() {
            kernels.values().forEach(Handles.Cell::destroy);
            globals.values().stream().filter(global -> !global.isFreed()).forEach(Allocation::close);
            super.close();
        }
    }

    private Modules() {
    }

    public static void loadFile(CUmodule result, String file) {
        try {
            load(result, Files.readAllBytes(Path.of(required(file, "fname"))));
        } catch (IOException | InvalidPathException e) {
            throw Refusal.of(CUresult.CUDA_ERROR_FILE_NOT_FOUND, "cannot read " + file + ": " + e);
        }
    }

    public static void load(CUmodule result, byte[] image) {
        load(result, Pointer.to(required(image, "image")), null);
    }

    public static Pointer text(String ptx) {
        return Pointer.to(required(ptx, "image").getBytes(StandardCharsets.UTF_8));
    }

    /** Takes options as C does: each value is a pointer to an int, or to a buffer for a log. */
    public static void load(CUmodule result, Pointer image, int count, int[] keys, Pointer values) {
        Refusal.inRange(count, 0, keys == null ? 0 : keys.length, "numOptions");
        JITOptions options = new JITOptions();
        NativePointerObject[] pointers = values == null ? null : Fields.pointers(values);
        for (int i = 0; i < count; i++) {
            Pointer value = pointers != null && i < pointers.length && pointers[i] instanceof Pointer p ? p : null;
            Buffer buffer = value == null ? null : Fields.buffer(value);
            if (keys[i] == CUjit_option.CU_JIT_TARGET_FROM_CUCONTEXT) {
                continue;
            }
            if (buffer == null || Fields.offset(value) != 0 || Buffers.bytes(buffer) < Integer.BYTES) {
                throw Refusal.invalid("optionValues[" + i + "] must point to an int, or to the bytes for a log");
            }
            if (buffer.hasArray() && buffer.array() instanceof byte[] log) {
                options.putBytes(keys[i], log);
            } else {
                options.putInt(keys[i], (int) Buffers.read(buffer, 0, Integer.BYTES));
            }
        }
        load(result, image, options);
    }

    /** The options may be null. */
    public static void load(CUmodule result, Pointer image, JITOptions given) {
        required(result, "module");
        JITOptions options = given == null ? new JITOptions() : given;
        int[] settings = Arrays.stream(SETTINGS).filter(key -> Fields.has(options, key))
            .flatMap(key -> IntStream.of(key, options.getInt(key))).toArray();
        byte[] bytes = new byte[Refusal.size(Pointers.room(required(image, "image")), "the image's size")];
        Handle queue = Devices.stream();
        Copies.small(queue, Pointer.to(bytes), image, bytes.length);
        byte[] logs = new byte[2 * LOG_BYTES];
        long started = System.nanoTime();
        try {
            // No kernel of SystemDS's follows a pointer that it finds in memory.
            new Loaded(ModuleNatives.load(queue, bytes, settings, Address.of(logs), SystemDsGate.isCaller()))
                .publish(result, 0);
        } catch (CudaStatusException e) {
            int ordinal = Devices.current();
            throw Refusal.of(e.status(), "the module does not load on " + CoreNatives.deviceName(queue)
                + ", of compute capability "
                + Devices.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, ordinal) + "."
                + Devices.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, ordinal) + "\n"
                + Texts.of(logs, LOG_BYTES));
        } finally {
            giveLog(logs, 0, options.getBytes(CUjit_option.CU_JIT_INFO_LOG_BUFFER));
            giveLog(logs, LOG_BYTES, options.getBytes(CUjit_option.CU_JIT_ERROR_LOG_BUFFER));
            if (Fields.has(options, CUjit_option.CU_JIT_WALL_TIME)) {
                options.putFloat(CUjit_option.CU_JIT_WALL_TIME, (System.nanoTime() - started) / 1e6f);
            }
        }
    }

    public static void getFunction(CUfunction result, CUmodule handle, String name) {
        Loaded module = Handles.get(handle, Loaded.class, "the module");
        Handles.Cell cell = module.kernels.get(required(name, "name"));
        if (cell == null) {
            cell = module.kernels.computeIfAbsent(name,
                key -> new Handles.Cell(new Kernel(key, module, ModuleNatives.findFunction(module.id, key))));
        }
        cell.fill(result, "hfunc");
    }

    /** Either result may be null. */
    public static void getGlobal(Pointer result, long[] bytes, CUmodule handle, String name) {
        Loaded module = Handles.get(handle, Loaded.class, "the module");
        Allocation global = module.globals.computeIfAbsent(required(name, "name"), key -> Allocation.adopt(
            ModuleNatives.findGlobal(module.context.stream, module.id, key), Allocation.Kind.MODULE_GLOBAL));
        Results.setIfWanted(bytes, global.bytes());
        if (result != null) {
            global.fill(result);
        }
    }

    private static void giveLog(byte[] logs, int start, byte[] target) {
        if (target != null && target.length > 0) {
            int length = Math.min(target.length, LOG_BYTES) - 1;
            System.arraycopy(logs, start, target, 0, length);
            target[length] = 0;
        }
    }
}
