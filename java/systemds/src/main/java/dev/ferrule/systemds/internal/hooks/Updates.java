package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.systemds.internal.instructions.Operands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.sysds.runtime.controlprogram.ProgramBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject.UpdateType;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.controlprogram.parfor.opt.OptNode;
import org.apache.sysds.runtime.controlprogram.parfor.opt.OptimizerRuleBased;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.Data;
import org.apache.sysds.runtime.instructions.cp.ListObject;
import org.apache.sysds.runtime.instructions.cp.MatrixIndexingCPInstruction;
import org.apache.sysds.runtime.instructions.cp.VariableCPInstruction;
import org.apache.sysds.runtime.lineage.LineageCacheConfig.ReuseCacheType;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/**
 * SystemDS assigns in place to any matrix that a loop has marked. But the mark stays with the matrix when it gets a
 * second name, joins a list or is passed to a function, and many of the CPU's results share their operand's cells. So
 * the mark counts only where nothing can read the old cells again.
 */
public final class Updates {
    private static final Set<String> READING_NO_CELLS = Set.of("createvar", "nrow", "ncol", "length");
    private static final ThreadLocal<Updates> OF_THREAD = ThreadLocal.withInitial(Updates::new);

    /** For each assignment, whether its block is done with the old matrix. An instruction belongs to one thread. */
    private final Map<Instruction, Boolean> lastUses = new WeakHashMap<>();
    /** Marked matrices that the CPU has read whole. An assignment's result is another object. */
    private final Set<MatrixObject> lent = Collections.newSetFromMap(new WeakHashMap<>());
    /** Nothing reads it after its assignment, so a loop over single cells is spared the entry above. */
    private MatrixObject beingAssigned;

    private Updates() {
    }

    public static void survey(ProgramBlock block, ArrayList<Instruction> instructions, ExecutionContext variables) {
        for (int at = 0; at < instructions.size() && Accelerator.isWanted(); at++) {
            if (instructions.get(at) instanceof MatrixIndexingCPInstruction indexing && indexing.input2 != null
                    && !OF_THREAD.get().lastUses.containsKey(indexing)) {
                OF_THREAD.get().lastUses.put(indexing,
                    endsUnread(indexing.input1.getName(), instructions.subList(at + 1, instructions.size())));
            }
        }
    }

    /** Parfor would empty a result whose rows it assigns, also those beyond its range, and under every name. */
    public static boolean mayEmptyResult(boolean found, OptimizerRuleBased optimizer, OptNode loop, String result,
            String counter, MatrixObject matrix) {
        return found && !Accelerator.isWanted();
    }

    /** An inner loop ends by restoring the outer one's marks, on whichever matrices the variables hold by then. */
    public static void keepUnmarked(ProgramBlock loop, ExecutionContext variables, UpdateType[] marks) {
        for (int i = 0; marks != null && i < marks.length && Accelerator.isWanted(); i++) {
            String name = loop.getStatementBlock().getUpdateInPlaceVars().get(i);
            if (marks[i] == UpdateType.INPLACE && variables.getVariable(name) instanceof MatrixObject matrix
                    && matrix.getUpdateType() != UpdateType.INPLACE) {
                marks[i] = UpdateType.COPY;
            }
        }
    }

    /** The next assignment then copies the matrix, which takes no longer than most ways of reading it. */
    public static MatrixBlock lend(MatrixBlock cells, ExecutionContext variables, String name) {
        if (Accelerator.isWanted() && variables.getVariable(name) instanceof MatrixObject matrix
                && matrix.getUpdateType().isInPlace() && OF_THREAD.get().beingAssigned != matrix) {
            OF_THREAD.get().lent.add(matrix);
        }
        return cells;
    }

    public static MatrixBlock lend(MatrixBlock cells, ExecutionContext variables, CPOperand operand) {
        return lend(cells, variables, operand.getName());
    }

    /** A range gets cells of its own, since it may be far smaller than the matrix. */
    public static MatrixBlock slice(MatrixBlock whole, int top, int bottom, int left, int right, boolean copies,
            MatrixBlock result) {
        return whole.slice(top, bottom, left, right, copies || Accelerator.isWanted(), result);
    }

    /** Comes before each instruction, whichever side then runs it. */
    public static void guard(ProgramBlock block, Instruction instruction, ExecutionContext variables) {
        if (!(instruction instanceof MatrixIndexingCPInstruction indexing) || indexing.input2 == null
                || !Accelerator.isWanted()
                || !(variables.getVariable(indexing.input1.getName()) instanceof MatrixObject matrix)) {
            return;
        }
        UpdateType mark = matrix.getUpdateType();
        if (!mark.isInPlace()) {
            return;
        }
        Updates state = OF_THREAD.get();
        state.beingAssigned = matrix;
        boolean isLastUse = state.lastUses.getOrDefault(indexing, false);
        // Parfor pins its mark on a matrix as it finds it, where other loops mark a copy.
        if (!isLastUse || mark == UpdateType.INPLACE_PINNED || isShared(matrix, variables)
                || !state.lent.isEmpty() && state.lent.contains(matrix)) {
            matrix.setUpdateType(UpdateType.COPY);
            // The loop goes on in the copy, unless the lineage cache may keep that.
            if (isLastUse && ReuseCacheType.isNone()) {
                variables.getMatrixObject(indexing.output).setUpdateType(UpdateType.INPLACE);
            }
        }
    }

    private static boolean endsUnread(String name, List<Instruction> rest) {
        for (Instruction next : rest) {
            if (!READING_NO_CELLS.contains(next.getOpcode()) && Operands.mentions(next, name)) {
                return next instanceof VariableCPInstruction variable && (variable.isRemoveVariable()
                    || variable.isMoveVariable() && variable.getInput2().getName().equals(name));
            }
        }
        return false;
    }

    /** A caller's matrix is pinned, as is one of parfor's or of JMLC's. */
    private static boolean isShared(MatrixObject matrix, ExecutionContext variables) {
        int holders = matrix.isCleanupEnabled() ? 0 : 1;
        for (Map.Entry<String, Data> variable : variables.getVariables().entrySet()) {
            Data value = variable.getValue();
            holders += value == matrix || value instanceof ListObject list && list.contains(matrix) ? 1 : 0;
        }
        return holders > 1;
    }
}
