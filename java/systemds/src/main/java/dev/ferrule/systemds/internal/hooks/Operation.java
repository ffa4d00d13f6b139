package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.systemds.internal.instructions.Operands;
import java.util.Arrays;
import java.util.List;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;

/**
 * What an instruction computes, whether it is SystemDS's or the agent's.
 *
 * @param opcode as on the CPU
 * @param inputs in the order of the instruction's text
 * @param output the first, if it has several
 */
record Operation(String opcode, List<CPOperand> inputs, CPOperand output) {
    /** SystemDS keeps a third input in a private field. */
    static Operation of(GPUInstruction instruction) {
        CPOperand first = instruction._input1;
        CPOperand second = instruction._input2;
        List<CPOperand> inputs = switch (instruction.getOpcode()) {
            case "+*", "-*" -> List.of(first, new CPOperand(words(instruction)[2]), second);
            case "conv2d_bias_add" -> List.of(first, second, new CPOperand(words(instruction)[3]));
            default -> second == null ? Arrays.asList(first) : Arrays.asList(first, second);
        };
        return new Operation(instruction.getOpcode(), inputs, instruction._output);
    }

    static Operation of(Operands operands) {
        return new Operation(operands.instruction().getOpcode(), operands.inputs(), operands.output());
    }

    /** The opcode comes first. */
    static String[] words(GPUInstruction instruction) {
        return InstructionUtils.getInstructionPartsWithValueType(instruction.getInstructionString());
    }

    /** Null beyond the last. */
    CPOperand input(int index) {
        return index < inputs.size() ? inputs.get(index) : null;
    }
}
