package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** Launches of {@link Echo}. It must see what it was given, and must not run at all if the launch is refused. */
final class LaunchReferences {
    private static final int[] LARGEST_SHAPE = {Integer.MAX_VALUE, 65_535, 65_535, 1024, 1024, 64, 48 << 10};
    private static final int FIRST_NUMBER = 2;

    private static CUfunction echo;

    private LaunchReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("cuLaunchKernel", LaunchReferences::launch);
    }

    /** Loads the kernel for the calls that follow. The module is the caller's to unload. */
    static CUmodule load() {
        CUmodule module = HandleKinds.create(CUmodule.class);
        echo = Echo.in(module);
        return module;
    }

    private static void launch(Attempt a) {
        int[] shape = shape(a);
        CUdeviceptr out = Echo.blank(a);
        long offset = a.anyLong(a.random.nextInt(8));
        long[] numbers = {a.random.nextInt(), a.random.nextLong(), a.random.nextInt(1, 1000), a.random.nextInt(1, 1000),
            (byte) a.random.nextInt()};
        Pointer[] arguments = Echo.arguments(out, out.withByteOffset(offset), numbers);
        boolean isPacked = a.random.nextInt(4) == 0;
        Pointer parameters = isPacked ? a.orWrong(null, Pointer.to(arguments)) : list(a, arguments, numbers);
        Pointer extra = isPacked ? packed(a, out, offset, numbers) : a.orWrong(null, Pointer.to(new int[1]), out);
        CUfunction function = a.orWrong(echo, null, new CUfunction());
        long[] expected = new long[Echo.WORDS];
        if (a.call(function, shape[0], shape[1], shape[2], shape[3], shape[4], shape[5], shape[6],
                a.stream(CUstream.class), parameters, extra)) {
            long threads = Arrays.stream(shape, 0, 6).asLongStream().reduce(1, (x, y) -> x * y);
            expected = Stream.of(LongStream.of(threads), Arrays.stream(shape).asLongStream(), LongStream.of(offset),
                Arrays.stream(numbers)).flatMapToLong(part -> part).toArray();
        }
        assertArrayEquals(expected, Echo.report(out));
    }

    /** At most one number is extreme, and no more than 70,000, since a larger grid is good but slow. */
    private static int[] shape(Attempt a) {
        int[] shape = a.random.ints(LARGEST_SHAPE.length, 1, 4).toArray();
        int chosen = a.random.nextInt(shape.length);
        shape[chosen] = Math.min(70_000, a.any(a.any(a.any(shape[chosen]))));
        a.require(shape[chosen] >= (chosen == 6 ? 0 : 1) && shape[chosen] <= LARGEST_SHAPE[chosen]
            && shape[3] * shape[4] * shape[5] <= Echo.MOST_THREADS);
        return shape;
    }

    /** An int may be given as a long that fits, and a long as an int, which is extended with zeros. */
    private static Pointer list(Attempt a, Pointer[] arguments, long[] numbers) {
        if (a.random.nextBoolean()) {
            arguments[FIRST_NUMBER] = Pointer.to(new long[] {numbers[0]});
            arguments[FIRST_NUMBER + 1] = Pointer.to(new int[] {(int) numbers[1]});
            numbers[1] &= 0xffff_ffffL;
        }
        int any = a.random.nextInt(arguments.length);
        arguments[any] = a.orWrong(arguments[any], null, new Pointer(), Echo.blank(a), Pointer.to(new int[0]),
            arguments[any].withByteOffset(8), arguments[any].withByteOffset(-1));
        Pointer freed = new Pointer();
        JCuda.cudaMalloc(freed, 1);
        JCuda.cudaFree(freed);
        arguments[1] = a.orWrong(arguments[1], Pointer.to(freed), Pointer.to(Pointer.to(new int[1])));
        arguments[2] = a.orWrong(arguments[2], Pointer.to(new long[] {1L << 32}), Pointer.to(new Pointer()));
        arguments[4] = a.orWrong(arguments[4], Pointer.to(new double[] {1}));
        arguments[5] = a.orWrong(arguments[5], Pointer.to(new float[] {1}));
        return a.orWrong(Pointer.to(Arrays.copyOf(arguments, arguments.length + a.oneOf(0, 1))), null, freed,
            Pointer.to(new int[8]), Pointer.to(Arrays.copyOf(arguments, arguments.length - 1)));
    }

    /** The arguments as one struct, in the form that the parameter "extra" takes. */
    private static Pointer packed(Attempt a, Pointer out, long offset, long[] numbers) {
        long[] address = {0};
        JCuda.cudaMemcpy(Pointer.to(address), Pointer.to(out), Long.BYTES, cudaMemcpyKind.cudaMemcpyHostToHost);
        byte[] struct = ByteBuffer.allocate(49).order(ByteOrder.nativeOrder()).putLong(address[0])
            .putLong(address[0] + offset).putInt((int) numbers[0]).putLong(24, numbers[1]).putFloat(32, numbers[2])
            .putDouble(40, numbers[3]).put(48, (byte) numbers[4]).array();
        byte[] given = Arrays.copyOf(struct, a.orWrong(struct.length, 0, 8, 48));
        return Pointer.to(JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER, a.orNull(Pointer.to(given)),
            JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE, Pointer.to(new long[] {given.length}),
            JCudaDriver.CU_LAUNCH_PARAM_END);
    }
}
