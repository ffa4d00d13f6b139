package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.systemds.internal.instructions.Entry.LARGE;

import dev.ferrule.systemds.internal.instructions.Entry;
import dev.ferrule.systemds.internal.instructions.Operands;
import dev.ferrule.systemds.internal.instructions.Registry;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.hops.Hop;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.BinaryScalarScalarCPInstruction;
import org.apache.sysds.runtime.instructions.cp.BuiltinNaryCPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.ComputationCPInstruction;
import org.apache.sysds.runtime.instructions.cp.DnnCPInstruction;
import org.apache.sysds.runtime.instructions.cp.FunctionCallCPInstruction;
import org.apache.sysds.runtime.instructions.cp.ListIndexingCPInstruction;
import org.apache.sysds.runtime.instructions.cp.MatrixIndexingCPInstruction;
import org.apache.sysds.runtime.instructions.cp.UnaryScalarCPInstruction;
import org.apache.sysds.runtime.instructions.cp.VariableCPInstruction;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;

/** Decides where an instruction runs just before it does, when its operands' sizes and places are known. */
public final class Placement {
    /** Parfor's workers have a core each, but have to take turns at the GPU. */
    private static final long LARGE_FOR_A_WORKER = 8 * LARGE;
    private static final long SMALL_EVEN_IN_A_PRODUCT = 128;
    /** Downloading a small operand means waiting for the device, which costs as much as a few launches. */
    private static final int MOST_SMALL_IN_A_ROW = 64;
    /** The CPU takes longer for this much than the driver takes to compile our kernels. */
    private static final long WORTH_WAITING_FOR = 1L << 31;
    private static final ThreadLocal<Placement> OF_THREAD =
        ThreadLocal.withInitial(() -> new Placement(LARGE_FOR_A_WORKER));

    private final long large;
    private int smallInARow;

    private Placement(long large) {
        this.large = large;
    }

    /** Returns the instruction to run. */
    public static Instruction place(Instruction instruction, ExecutionContext variables) {
        if (needsNoPreparation(instruction)) {
            if (isPlainBookkeeping(instruction)) {
                return instruction;
            }
            Entry entry = instruction instanceof CPInstruction onCpu && !isBookkeeping(onCpu) ? Registry.find(onCpu)
                : null;
            if (entry != null && isPlainlySmall(instruction, variables)) {
                CpuReport.note(instruction, CpuReport.SMALL);
                return instruction;
            }
            Operands operands = entry == null ? null : Operands.of((CPInstruction) instruction, variables);
            if (operands != null) {
                return choose(entry, operands);
            }
        }
        Instruction prepared = instruction.preprocessInstruction(variables);
        if (!Accelerator.isWanted() || isBookkeeping(prepared)) {
            return prepared;
        }
        if (prepared instanceof GPUInstruction own) {
            return Accelerator.isHidden() ? new Placed(own) : own;
        }
        boolean mayUseGpu = Accelerator.isHidden() ? Accelerator.isRunning() : variables.getNumGPUContexts() > 0;
        if (!mayUseGpu || !(prepared instanceof CPInstruction onCpu)) {
            return prepared;
        }
        Entry entry = Registry.find(onCpu);
        Operands operands = entry == null ? null : Operands.of(onCpu, variables);
        if (operands == null) {
            CpuReport.note(onCpu, entry == null ? CpuReport.NO_GPU_FORM : CpuReport.UNSUITABLE);
            return onCpu;
        }
        return choose(entry, operands);
    }

    /** For an instruction whose operands {@link Operands#of} has yet to accept. */
    static Instruction prepare(Instruction instruction, ExecutionContext variables) {
        return needsNoPreparation(instruction) ? instruction : instruction.preprocessInstruction(variables);
    }

    private static Instruction choose(Entry entry, Operands operands) {
        long work = entry.work().applyAsLong(operands);
        String obstacle = work < 0 ? CpuReport.UNSUITABLE : obstacle(work, operands.matrices());
        if (obstacle == null) {
            return new Placed(entry, operands);
        }
        CpuReport.note(operands.instruction(), obstacle);
        return operands.instruction();
    }

    /** The CPU's fused pooling and ReLU has no GPU form, and its gradient is wrong with padding and strides. */
    public static Hop reluToFuse(Hop found, Hop input) {
        return Accelerator.isHidden() ? null : found;
    }

    /** Why so much work on these matrices should stay on the CPU, or null. */
    static String obstacle(long work, MatrixObject[] matrices) {
        return DMLScript.FORCE_ACCELERATOR ? null : !OF_THREAD.get().prefersGpu(work, matrices) ? CpuReport.SMALL
            : work < WORTH_WAITING_FOR && Gpus.inUse().isEmpty() && WarmUp.isCompiling() ? CpuReport.COMPILING : null;
    }

    /** Whether it is better copied on the device than downloaded. */
    static boolean isWorthKeeping(MatrixObject matrix) {
        return DMLScript.FORCE_ACCELERATOR || matrix.getNumRows() * matrix.getNumColumns() >= LARGE;
    }

    static void leadFromThisThread() {
        OF_THREAD.set(new Placement(LARGE));
    }

    /** Otherwise preparing only looks for federated operands, which takes a tenth of a loop over single cells. */
    private static boolean needsNoPreparation(Instruction instruction) {
        return Accelerator.isHidden() && Accelerator.isRunning() && !DMLScript.LINEAGE && !DMLScript.USE_OOC
            && !instruction.requiresLabelUpdate();
    }

    private static boolean isPlainBookkeeping(Instruction instruction) {
        return instruction instanceof BinaryScalarScalarCPInstruction
            || instruction instanceof VariableCPInstruction variable && (variable.isCreateVariable()
                || variable.isRemoveVariableNoFile() || variable.isMoveVariable() || variable.isAssignVariable());
    }

    /** A quick answer for most of what {@link #prefersGpu} would leave to the CPU. */
    private static boolean isPlainlySmall(Instruction instruction, ExecutionContext variables) {
        if (DMLScript.FORCE_ACCELERATOR || !(instruction instanceof ComputationCPInstruction computation)
                || computation.input1 == null || !computation.input1.isMatrix() || computation.input3 != null
                || instruction instanceof DnnCPInstruction) {
            return false;
        }
        long most = instruction instanceof MatrixIndexingCPInstruction ? LARGE : SMALL_EVEN_IN_A_PRODUCT;
        return isBelow(most, computation.input1, variables) && isBelow(most, computation.input2, variables);
    }

    private static boolean isBelow(long cells, CPOperand operand, ExecutionContext variables) {
        return operand == null || operand.isScalar()
            || variables.getVariable(operand.getName()) instanceof MatrixObject matrix && !matrix.isFederated()
            && matrix.getNumRows() >= 0 && matrix.getNumColumns() >= 0
            && matrix.getNumRows() * matrix.getNumColumns() < cells && !Residence.isOnlyOnDevice(matrix);
    }

    /** A function's work is that of its body. */
    private static boolean isBookkeeping(Instruction instruction) {
        return instruction instanceof VariableCPInstruction || instruction instanceof FunctionCallCPInstruction
            || instruction instanceof BinaryScalarScalarCPInstruction
            || instruction instanceof UnaryScalarCPInstruction || instruction instanceof ListIndexingCPInstruction
            || instruction instanceof BuiltinNaryCPInstruction nary && nary.getOutput().isScalar();
    }

    private boolean prefersGpu(long work, MatrixObject[] matrices) {
        if (work >= large) {
            smallInARow = 0;
            return true;
        }
        long stranded = 0;
        for (MatrixObject matrix : matrices) {
            stranded += matrix != null && Residence.isOnlyOnDevice(matrix) ? Operands.size(matrix) : 0;
        }
        // A single cell is about to become a scalar, or has just been one.
        boolean savesAWait = stranded > 1 && work > 1;
        // Once such instructions have cost as much as a download would, the operands had better move.
        return stranded > 0 && smallInARow++ < stranded / LARGE + (savesAWait ? MOST_SMALL_IN_A_ROW : 0);
    }
}
