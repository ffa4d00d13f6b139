package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.systemds.internal.instructions.Entry;
import dev.ferrule.systemds.internal.instructions.Job;
import dev.ferrule.systemds.internal.instructions.Operands;
import dev.ferrule.systemds.internal.instructions.Skipping;
import java.util.function.Consumer;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.lineage.LineageItem;
import org.apache.sysds.runtime.lineage.LineageTraceable;
import org.apache.sysds.utils.GPUStatistics;

/** One run of an instruction on the GPU. To SystemDS's statistics and lineage cache it is a GPU instruction. */
final class Placed extends GPUInstruction {
    private final Instruction original;
    /** Null, as are the operands, for an instruction that the compiler has made for the GPU. */
    private final Entry entry;
    private final Operands operands;
    /** Set if the CPU has to do it after all. */
    private String obstacle;

    Placed(Entry entry, Operands operands) {
        super(null, operands.count() > 0 ? operands.inputs().get(0) : null,
            operands.count() > 1 ? operands.inputs().get(1) : null, operands.output(),
            operands.instruction().getOpcode(), operands.instruction().getInstructionString());
        original = operands.instruction();
        this.entry = entry;
        this.operands = operands;
    }

    Placed(GPUInstruction own) {
        super(null, own._input1, own._input2, own._output, own.getOpcode(), own.getInstructionString());
        original = own;
        entry = null;
        operands = null;
    }

    @Override
    public void processInstruction(ExecutionContext variables) {
        Threads.awaitPrefetches();
        GPUContext context = Accelerator.attach(variables);
        Gpus.noteUse(context);
        DeviceLock.run(context, () -> runOn(context, variables));
        if (obstacle != null) {
            CpuReport.note(original, obstacle);
            original.processInstruction(variables);
        }
    }

    @Override
    public String getExtendedOpcode() {
        return obstacle == null ? super.getExtendedOpcode() : original.getExtendedOpcode();
    }

    @Override
    public Pair<String, LineageItem> getLineageItem(ExecutionContext variables) {
        return ((LineageTraceable) original).getLineageItem(variables);
    }

    private void runOn(GPUContext context, ExecutionContext variables) {
        if (entry == null) {
            original.processInstruction(variables);
            return;
        }
        int counted = GPUStatistics.getNoOfExecutedGPUInst();
        if (!runWithRoom(entry.routine(), context)) {
            obstacle = CpuReport.UNSUITABLE;
        } else if (!SkippedZeros.keepResult(Operation.of(operands), variables)
                && !runWithRoom(Skipping::run, context)) {
            obstacle = CpuReport.NOT_FINITE;
        }
        // Some forms count themselves.
        GPUStatistics.setNoOfExecutedGPUInst(obstacle == null ? counted + 1 : counted);
    }

    /** SystemDS does not know of a routine's scratch memory, and may have filled the device. */
    private boolean runWithRoom(Consumer<Job> routine, GPUContext context) {
        try {
            return Job.run(routine, operands, context);
        } catch (OutOfDeviceMemoryException e) {
            Memory.evictAll(context);
        }
        try {
            return Job.run(routine, operands, context);
        } catch (OutOfDeviceMemoryException e) {
            return false;
        }
    }
}
