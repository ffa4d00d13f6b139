package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.jcuda.internal.Leftovers;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;

/** SystemDS forgets to destroy many of the descriptors of cuSPARSE and cuDNN that a GPU instruction makes. */
public final class Descriptors {
    private Descriptors() {
    }

    /** Runs any instruction. */
    public static void process(Instruction instruction, ExecutionContext variables) {
        if (instruction instanceof GPUInstruction) {
            Leftovers.destroyAfter(() -> instruction.processInstruction(variables));
        } else {
            instruction.processInstruction(variables);
        }
    }
}
