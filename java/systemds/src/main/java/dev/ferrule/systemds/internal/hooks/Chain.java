package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.InvalidArgumentException;
import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.systemds.internal.instructions.Entry;
import dev.ferrule.systemds.internal.instructions.Operands;
import dev.ferrule.systemds.internal.instructions.Pass;
import dev.ferrule.systemds.internal.instructions.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.CPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.utils.GPUStatistics;

/** Instructions of which only the last one's result is read by others. They can run on the GPU as one {@link Pass}. */
final class Chain {
    /** After so many vain attempts in a row, its operands will hardly come to suit it. */
    private static final int MOST_FAILURES = 2;

    private final List<Instruction> members;
    /** The matrices that come from outside. */
    private final List<String> sources = new ArrayList<>();
    private int failures;

    Chain(List<Instruction> members, ExecutionContext variables) {
        this.members = members;
        Set<String> known = new HashSet<>();
        for (Instruction member : members) {
            for (CPOperand input : Operands.inputsOf((CPInstruction) member, variables)) {
                if (input.isMatrix() && known.add(input.getName())) {
                    sources.add(input.getName());
                }
            }
            known.add(Operands.outputOf(member).getName());
        }
    }

    /** Returns false, and leaves no result, if the members have to run one by one. */
    boolean run(ExecutionContext variables) {
        if (failures >= MOST_FAILURES || !belongsOnGpu(variables)) {
            return false;
        }
        long start = System.nanoTime();
        GPUContext context = Accelerator.attach(variables);
        Gpus.noteUse(context);
        if (!DeviceLock.get(context, () -> attempt(context, variables))) {
            failures++;
            return false;
        }
        failures = 0;
        CpuReport.noteFused(members, System.nanoTime() - start);
        return true;
    }

    private boolean belongsOnGpu(ExecutionContext variables) {
        MatrixObject[] matrices = new MatrixObject[sources.size()];
        long work = 0;
        for (int i = 0; i < matrices.length; i++) {
            if (!(variables.getVariable(sources.get(i)) instanceof MatrixObject matrix)) {
                return false;
            }
            matrices[i] = matrix;
            work = Math.max(work, Operands.size(matrix));
        }
        return Placement.obstacle(work, matrices) == null;
    }

    private boolean attempt(GPUContext context, ExecutionContext variables) {
        Map<String, Double> bounds = new HashMap<>();
        SkippedZeros review = null;
        boolean isInDoubt = false;
        try (Pass pass = new Pass(context)) {
            for (int i = 0; i < members.size(); i++) {
                boolean isLast = i == members.size() - 1;
                if (!(Placement.prepare(members.get(i), variables) instanceof CPInstruction member)) {
                    return false;
                }
                Entry entry = Registry.find(member);
                Operands operands = Operands.of(member, variables);
                if (operands == null || entry.work().applyAsLong(operands) < 0 || !pass.add(entry, operands, isLast)) {
                    return false;
                }
                review = new SkippedZeros(Operation.of(operands), variables, bounds);
                boolean isHarmless = review.isHarmless();
                isInDoubt |= !isHarmless;
                if (!isLast) {
                    bounds.put(operands.output().getName(), review.bound());
                    if (!isHarmless) {
                        pass.watch(operands.output());
                    }
                }
            }
        } catch (OutOfDeviceMemoryException | InvalidArgumentException | DMLRuntimeException e) {
            // Alone, each needs less memory and a shorter expression, and a mistake is reported with its line.
            return false;
        }
        if (!review.keepFusedResult(isInDoubt)) {
            return false;
        }
        GPUStatistics.setNoOfExecutedGPUInst(GPUStatistics.getNoOfExecutedGPUInst() + members.size());
        return true;
    }
}
