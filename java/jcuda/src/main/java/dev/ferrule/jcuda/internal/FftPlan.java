package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.FftNatives;
import dev.ferrule.internal.Handle;
import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcufft.cufftHandle;
import jcuda.runtime.cudaStream_t;

/** A plan of cuFFT's, and the stream that it runs on. */
public final class FftPlan extends Resource {
    private static final VarHandle RAW = Fields.field(cufftHandle.class, "plan", int.class);
    private static final VarHandle DELEGATE = Fields.field(cufftHandle.class, "delegate", Pointer.class);

    private volatile cudaStream_t stream;

    /** The arguments of {@code cufftMakePlanMany64}, which all other ways to describe a transform come down to. */
    public record Shape(int rank, long[] n, long[] inembed, long istride, long idist, long[] onembed, long ostride,
            long odist, int type, long batch) {
        public static Shape of(int type, int batch, long... n) {
            return new Shape(n.length, n, null, 1, 0, null, 1, 0, type, batch);
        }

        public static Shape of(int rank, int[] n, int[] inembed, int istride, int idist, int[] onembed, int ostride,
                int odist, int type, int batch) {
            return new Shape(rank, wide(n), wide(inembed), istride, idist, wide(onembed), ostride, odist, type, batch);
        }

        private static long[] wide(int[] numbers) {
            return numbers == null ? null : Arrays.stream(numbers).asLongStream().toArray();
        }

        private long[] list(long[] numbers) {
            return numbers == null ? new long[0]
                : Arrays.copyOf(numbers, Refusal.inRange(rank, 1, numbers.length, "rank"));
        }

        private long describeTo(cufftHandle plan, boolean makes) {
            return FftNatives.describe(id(plan), makes, list(required(n, "n")), list(inembed), istride, idist,
                list(onembed), ostride, odist, type, batch);
        }
    }

    private FftPlan(long id) {
        super(id, FftNatives::destroy);
    }

    private static Pointer delegate(cufftHandle plan) {
        return (Pointer) DELEGATE.get(required(plan, "plan"));
    }

    public static long id(cufftHandle plan) {
        return id(delegate(plan), "plan");
    }

    public static void create(cufftHandle plan) {
        Pointer delegate = delegate(plan);
        long[] made = FftNatives.create(Devices.stream());
        new FftPlan(made[0]).publish(delegate, 0);
        RAW.set(plan, (int) made[1]);
    }

    public static void destroy(cufftHandle plan) {
        destroy(delegate(plan), "plan");
    }

    /** Creates and makes a plan. A failure leaves none. */
    public static void plan(cufftHandle plan, Shape shape) {
        create(plan);
        try {
            shape.describeTo(plan, true);
        } catch (RuntimeException e) {
            destroy(plan);
            throw e;
        }
    }

    /** Gives the size of the work area, and makes the plan too if asked to. */
    public static void size(cufftHandle plan, boolean makes, Shape shape, long[] workSize) {
        Results.set(workSize, 0L);
        Results.set(workSize, shape.describeTo(plan, makes));
    }

    public static void estimate(Shape shape, long[] workSize) {
        cufftHandle plan = new cufftHandle();
        create(plan);
        try {
            size(plan, false, shape, workSize);
        } finally {
            destroy(plan);
        }
    }

    public static void setStream(cufftHandle plan, cudaStream_t stream) {
        Streams.id(stream);
        Handles.get(delegate(plan), FftPlan.class, "plan").stream = Handles.alias(stream, new cudaStream_t());
    }

    private static Handle queue(cufftHandle plan) {
        FftPlan known = Handles.get(delegate(plan), FftPlan.class, "plan");
        return Streams.id(known.stream, known.context);
    }

    public static void execute(cufftHandle plan, int type, Pointer idata, Pointer odata, int direction) {
        FftNatives.execute(queue(plan), id(plan), type, Pointers.at(idata), Pointers.at(odata), direction);
    }

    /** Transforms one primitive array into another, or into itself. What the transform leaves out stays as it is. */
    public static void executeOnArrays(cufftHandle plan, int type, Object idata, Object odata, int direction) {
        Handle queue = queue(plan);
        Buffer input = Buffers.wrap(required(idata, "idata"));
        Buffer output = Buffers.wrap(required(odata, "odata"));
        try (Scratch from = new Scratch(queue, Buffers.bytes(input));
                Scratch to = idata == odata ? null : new Scratch(queue, Buffers.bytes(output))) {
            Address target = to == null ? from.start : to.start;
            CoreNatives.upload(queue, Address.ofWhole(input), from.start, Buffers.bytes(input));
            if (to != null) {
                CoreNatives.upload(queue, Address.ofWhole(output), target, Buffers.bytes(output));
            }
            FftNatives.execute(queue, id(plan), type, from.start, target, direction);
            CoreNatives.download(queue, target, Address.ofWhole(output), Buffers.bytes(output));
        }
    }
}
