package dev.ferrule.systemds.internal.hooks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.controlprogram.BasicProgramBlock;
import org.apache.sysds.runtime.controlprogram.ProgramBlock;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;

/** Runs a block's {@link Chain}s as one kernel each, and has SystemDS run the instructions between them. */
public final class Fusion {
    private static final ThreadLocal<Map<ProgramBlock, Found>> OF_THREAD = ThreadLocal.withInitial(WeakHashMap::new);
    /** Two computations, each after the instruction that makes its variable, and a removal. */
    private static final int SHORTEST_BLOCK = 4;

    /** For the instructions that the block had last. */
    private record Found(List<Instruction> instructions, List<ChainFinder.Stage> stages) {
    }

    /** Reaches SystemDS's loop over instructions, which is protected. */
    private static final class StandIn extends BasicProgramBlock {
        private final ProgramBlock block;

        StandIn(ProgramBlock block) {
            super(block.getProgram());
            this.block = block;
        }

        void run(ArrayList<Instruction> instructions, ExecutionContext variables) {
            executeInstructions(instructions, variables);
        }

        @Override
        public String printBlockErrorLocation() {
            return block.printBlockErrorLocation();
        }
    }

    private Fusion() {
    }

    /** Returns whether it has run them. Lineage needs each instruction's own result. */
    public static boolean execute(ProgramBlock block, ArrayList<Instruction> instructions, ExecutionContext variables) {
        if (block instanceof StandIn || instructions.size() < SHORTEST_BLOCK || !Accelerator.isHidden()
                || !Accelerator.isRunning() || DMLScript.LINEAGE) {
            return false;
        }
        Found found = OF_THREAD.get().get(block);
        if (found == null || found.instructions != instructions) {
            // The survey has to see the block whole.
            Updates.survey(block, instructions, variables);
            found = new Found(instructions, ChainFinder.stages(instructions, variables));
            OF_THREAD.get().put(block, found);
        }
        if (found.stages.isEmpty()) {
            return false;
        }
        StandIn standIn = new StandIn(block);
        for (ChainFinder.Stage stage : found.stages) {
            boolean isFused = stage.chain() != null && stage.chain().run(variables);
            standIn.run(isFused ? stage.removals() : stage.oneByOne(), variables);
        }
        return true;
    }
}
