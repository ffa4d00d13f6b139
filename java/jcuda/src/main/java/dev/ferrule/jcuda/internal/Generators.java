package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RandomNatives;
import jcuda.Pointer;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.cudaStream_t;

/** cuRAND's generators. A host generator is a device one whose numbers are downloaded: the sequences are the same. */
public final class Generators {
    /** In the order of the native library's codes. */
    public enum Setting { SEED, OFFSET, ORDERING, DIMENSIONS }

    /** In the order of the native library's codes. */
    public enum Distribution { BITS, UNIFORM, NORMAL, LOG_NORMAL, POISSON }

    private static final class Generator extends Resource {
        volatile cudaStream_t stream;

        Generator(long id) {
            super(id, RandomNatives::destroyGenerator);
        }
    }

    private Generators() {
    }

    public static void create(curandGenerator result, int type) {
        required(result, "generator");
        new Generator(RandomNatives.createGenerator(Devices.stream(), type)).publish(result, 0);
    }

    public static void setStream(curandGenerator handle, cudaStream_t stream) {
        Streams.id(stream);
        of(handle).stream = Handles.alias(stream, new cudaStream_t());
    }

    public static void set(curandGenerator handle, Setting setting, long value) {
        RandomNatives.setGenerator(of(handle).id, setting.ordinal(), value);
    }

    public static void generate(curandGenerator handle, Pointer output, long count, double first, double second,
            int width, Distribution kind) {
        Generator generator = of(handle);
        Handle queue = Handles.isNull(generator.stream) ? generator.context.stream : Streams.id(generator.stream);
        if (!Pointers.isJavaMemory(output)) {
            RandomNatives.generate(queue, width, generator.id, kind.ordinal(), Pointers.at(output), count, first,
                second);
            return;
        }
        if (count < 0 || count > Pointers.room(output) / width) {
            throw Refusal.invalid("the output has " + Pointers.room(output) + " bytes for " + count + " values");
        }
        try (Scratch scratch = new Scratch(queue, count * width)) {
            RandomNatives.generate(queue, width, generator.id, kind.ordinal(), scratch.start, count, first, second);
            CoreNatives.download(queue, scratch.start, Pointers.at(output), count * width);
        }
    }

    private static Generator of(curandGenerator handle) {
        return Handles.get(handle, Generator.class, "generator");
    }
}
