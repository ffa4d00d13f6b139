package dev.ferrule.systemds.internal.hooks;

import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/** Temporary device memory for one instruction, within SystemDS's own accounting. */
final class Scratch implements AutoCloseable {
    private final GPUContext context;
    private final String instruction;
    private final List<Pointer> taken = new ArrayList<>();

    Scratch(GPUContext context, String instruction) {
        this.context = context;
        this.instruction = instruction;
    }

    /** Room for so many values of the script's precision. Its contents are arbitrary. */
    Pointer values(long count) {
        Pointer pointer = context.allocate(instruction, Memory.bytes(count), false);
        taken.add(pointer);
        return pointer;
    }

    @Override
    public void close() {
        taken.forEach(pointer -> context.cudaFreeHelper(instruction, pointer, DMLScript.EAGER_CUDA_FREE));
    }
}
