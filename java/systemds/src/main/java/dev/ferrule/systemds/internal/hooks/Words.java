package dev.ferrule.systemds.internal.hooks;

import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;

/** Reads from an instruction's text what SystemDS keeps in private fields. */
final class Words {
    private Words() {
    }

    /** The opcode comes first. */
    static String[] of(GPUInstruction instruction) {
        return InstructionUtils.getInstructionPartsWithValueType(instruction.getInstructionString());
    }

    /** The s of {@code A + s * B}. */
    static CPOperand factor(GPUInstruction scaledSum) {
        return new CPOperand(of(scaledSum)[2]);
    }

    /** In a convolution that adds a bias, it follows the image and the bias. */
    static CPOperand filter(GPUInstruction convolution) {
        return new CPOperand(of(convolution)[3]);
    }
}
