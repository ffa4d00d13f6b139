package dev.ferrule.systemds.internal.instructions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sysds.common.Types.DataType;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.instructions.GPUInstructionParser;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.cp.CPOperand;

/** What SystemDS keeps in private fields, read from an instruction's text. A loop reads each text only once. */
final class Text {
    private static final int MOST_KEPT = 1 << 12;
    private static final Map<String, Text> KEPT = new ConcurrentHashMap<>();

    /** The opcode is word 0. */
    final String[] words;

    private final CPOperand[] operands;
    private volatile List<CPOperand> matrices;
    private volatile Instruction twin;

    private Text(String text) {
        words = InstructionUtils.getInstructionPartsWithValueType(text);
        operands = new CPOperand[words.length];
    }

    static Text of(Instruction instruction) {
        Text text = KEPT.get(instruction.getInstructionString());
        if (text == null) {
            if (KEPT.size() >= MOST_KEPT) {
                KEPT.clear();
            }
            text = new Text(instruction.getInstructionString());
            KEPT.put(instruction.getInstructionString(), text);
        }
        return text;
    }

    synchronized CPOperand operand(int word) {
        if (operands[word] == null) {
            operands[word] = new CPOperand(words[word]);
        }
        return operands[word];
    }

    List<CPOperand> matricesBut(String output) {
        if (matrices == null) {
            List<CPOperand> found = new ArrayList<>();
            for (int word = 1; word < words.length; word++) {
                if (words[word].contains(DataType.MATRIX.name()) && operand(word).isMatrix()
                        && !operand(word).getName().equals(output)) {
                    found.add(operand(word));
                }
            }
            matrices = found;
        }
        return matrices;
    }

    /** SystemDS's GPU instruction of so many of these words, and then of {@code rest}. */
    Instruction onGpu(int count, String rest) {
        Instruction known = twin;
        if (known == null || !known.getInstructionString().endsWith(rest)) {
            known = GPUInstructionParser.parseSingleInstruction(
                "GPU" + Lop.OPERAND_DELIMITOR + String.join(Lop.OPERAND_DELIMITOR, Arrays.copyOf(words, count)) + rest);
            twin = known;
        }
        return known;
    }
}
