package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.systemds.internal.instructions.Entry;
import dev.ferrule.systemds.internal.instructions.Link;
import dev.ferrule.systemds.internal.instructions.Operands;
import dev.ferrule.systemds.internal.instructions.Registry;
import java.util.ArrayList;
import java.util.List;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.AggregateUnaryCPInstruction;
import org.apache.sysds.runtime.instructions.cp.BinaryMatrixMatrixCPInstruction;
import org.apache.sysds.runtime.instructions.cp.BinaryScalarScalarCPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.MultiReturnBuiltinCPInstruction;
import org.apache.sysds.runtime.instructions.cp.VariableCPInstruction;
import org.apache.sysds.runtime.matrix.operators.UnaryOperator;

/** Finds the {@link Chain}s among a block's instructions, and moves each one's members up to its last. */
final class ChainFinder {
    private static final int MOST_MEMBERS = 12;
    /** Keeps the search linear in a long block. */
    private static final int MOST_DISTANCE = 128;

    /**
     * A part of the block.
     *
     * @param chain null for instructions that only run as they are
     * @param oneByOne all of them
     * @param removals those that are left to run after the chain's pass
     */
    record Stage(Chain chain, ArrayList<Instruction> oneByOne, ArrayList<Instruction> removals) {
    }

    private final List<Instruction> block;
    private final Link[] links;
    /** For each member of a chain, the place of its last one. Else 0. */
    private final int[] ends;
    /** The members that have been passed over, and the removals of what they need. */
    private final List<Integer> moved = new ArrayList<>();
    private final List<Instruction> delayed = new ArrayList<>();

    private ChainFinder(List<Instruction> block) {
        this.block = block;
        ends = new int[block.size()];
        links = new Link[block.size()];
        for (int at = 0; at < links.length; at++) {
            Entry entry = block.get(at) instanceof CPInstruction onCpu ? Registry.find(onCpu) : null;
            links[at] = !isQuiet(block.get(at), entry) ? null : entry == null ? Link.NONE : entry.link();
        }
    }

    /** Empty if it has no chain. */
    static List<Stage> stages(List<Instruction> block, ExecutionContext variables) {
        ChainFinder finder = new ChainFinder(block);
        boolean hasChain = false;
        for (int end = block.size() - 1; end > 0; end--) {
            hasChain |= finder.grow(end);
        }
        return hasChain ? finder.arrange(variables) : List.of();
    }

    /** Whether it changes nothing that exists already, but for removing it. Others can then move past it. */
    private static boolean isQuiet(Instruction instruction, Entry entry) {
        if (instruction instanceof VariableCPInstruction variable) {
            return variable.isRemoveVariableNoFile() || variable.isCreateVariable() && isTemporary(variable.getInput1())
                || variable.isVariableCastInstruction() && isTemporary(variable.getOutput());
        }
        boolean isInPlace = instruction.getOpcode().equals("leftIndex")
            || instruction instanceof BinaryMatrixMatrixCPInstruction binary && binary.isInPlace()
            || instruction.getOperator() instanceof UnaryOperator unary && unary.isInplace();
        boolean isKnown = entry != null && !(instruction instanceof MultiReturnBuiltinCPInstruction)
            || instruction instanceof BinaryScalarScalarCPInstruction
            || instruction instanceof AggregateUnaryCPInstruction;
        return isKnown && !isInPlace && isTemporary(Operands.outputOf(instruction));
    }

    /** The compiler gives each such name to one value. */
    private static boolean isTemporary(CPOperand operand) {
        return operand != null && (operand.getName().startsWith(Lop.MATRIX_VAR_NAME_PREFIX)
            || operand.getName().startsWith(Lop.SCALAR_VAR_NAME_PREFIX));
    }

    private boolean grow(int end) {
        if (ends[end] != 0 || links[end] == null || links[end] == Link.NONE || links[end] == Link.TRANSPOSE) {
            return false;
        }
        ends[end] = end;
        int members = 1;
        for (int at = end - 1; at >= Math.max(0, end - MOST_DISTANCE) && links[at] != null; at--) {
            if (members < MOST_MEMBERS && ends[at] == 0 && links[end].takes(links[at]) && feedsOnly(at, end)) {
                ends[at] = end;
                members++;
            }
        }
        ends[end] = members > 1 ? end : 0;
        return members > 1;
    }

    /** Whether it makes a matrix that is removed before any instruction outside the chain has seen it. */
    private boolean feedsOnly(int source, int end) {
        CPOperand result = Operands.outputOf(block.get(source));
        boolean isRead = false;
        for (int at = source + 1; result.isMatrix() && at < Math.min(block.size(), end + MOST_DISTANCE); at++) {
            if (Operands.mentions(block.get(at), result.getName())) {
                if (ends[at] != end) {
                    return isRead && block.get(at) instanceof VariableCPInstruction removal
                        && removal.isRemoveVariable(result.getName());
                }
                isRead = true;
            }
        }
        return false;
    }

    private List<Stage> arrange(ExecutionContext variables) {
        List<Stage> stages = new ArrayList<>();
        ArrayList<Instruction> plain = new ArrayList<>();
        for (int at = 0; at < block.size(); at++) {
            if (ends[at] == 0) {
                (removesNeeded(block.get(at)) ? delayed : plain).add(block.get(at));
                continue;
            }
            moved.add(at);
            if (ends[at] == at) {
                stages.add(new Stage(null, plain, null));
                stages.add(chainTo(at, variables));
                plain = new ArrayList<>();
            }
        }
        stages.add(new Stage(null, plain, null));
        return stages;
    }

    private Stage chainTo(int end, ExecutionContext variables) {
        List<Instruction> members = new ArrayList<>();
        ArrayList<Instruction> oneByOne = new ArrayList<>();
        ArrayList<Instruction> removals = new ArrayList<>();
        for (Integer at : List.copyOf(moved)) {
            if (ends[at] == end) {
                moved.remove(at);
                members.add(block.get(at));
                oneByOne.add(block.get(at));
                for (Instruction removal : List.copyOf(delayed)) {
                    if (!removesNeeded(removal)) {
                        delayed.remove(removal);
                        oneByOne.add(removal);
                        removals.add(removal);
                    }
                }
            }
        }
        return new Stage(new Chain(members, variables), oneByOne, removals);
    }

    private boolean removesNeeded(Instruction instruction) {
        if (instruction instanceof VariableCPInstruction removal && removal.isRemoveVariableNoFile()) {
            for (CPOperand variable : removal.getInputs()) {
                for (int member : moved) {
                    if (Operands.mentions(block.get(member), variable.getName())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
