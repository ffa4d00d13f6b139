package dev.ferrule.systemds.internal.instructions;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.CsrPointers;
import dev.ferrule.DenseMatrix;
import dev.ferrule.DenseOperand;
import dev.ferrule.Device;
import dev.ferrule.Expression;
import dev.ferrule.Operand;
import dev.ferrule.Precision;
import dev.ferrule.Scope;
import dev.ferrule.SparseMatrix;
import dev.ferrule.jcuda.internal.Devices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jcuda.Pointer;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.DoubleObject;
import org.apache.sysds.runtime.instructions.cp.ScalarObject;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/**
 * One run of a GPU form. Its inputs and results are Ferrule's matrices over buffers that SystemDS allocates, counts
 * and evicts. Any other matrix that the routine makes is freed when the job ends.
 */
public final class Job extends Operands {
    /** Up to here, the device goes through a sparse matrix's zeros faster than the CPU skips them. */
    private static final long FEW_CELLS = 1 << 25;
    private static final long MOST_CELLS_FOR_A_VALUE = 64;
    private static final long WHOLE_NUMBERS_IN_A_FLOAT = 1 << 24;
    private static final Declined DECLINED = new Declined();

    final Device device;
    final Precision precision = isSingle() ? Precision.SINGLE : Precision.DOUBLE;

    /** What it holds on the device, with the jobs before it in its pass. */
    long bytes;

    private final GPUContext context;
    /** Null for a job that runs alone. */
    private final Pass pass;
    private final boolean isUnstored;
    private final GPUObject[] held = new GPUObject[count()];
    private final List<String> results = new ArrayList<>(1);
    private final List<Pointer> scratch = new ArrayList<>(0);

    private static final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1;

        Declined() {
            super(null, null, false, false);
        }
    }

    Job(Operands operands, GPUContext context, Pass pass, boolean isUnstored) {
        super(operands);
        this.pass = pass;
        this.isUnstored = isUnstored;
        this.context = context;
        device = Devices.device(context.getDeviceNum());
    }

    /** Returns false, and leaves no result, if the routine has declined. */
    public static boolean run(Consumer<Job> routine, Operands operands, GPUContext context) {
        Views.trim();
        Job job = new Job(operands, context, null, false);
        boolean isDone = false;
        Scope scope = Scope.open();
        try (scope) {
            isDone = job.attempt(routine);
        } finally {
            job.end(isDone);
        }
        return isDone;
    }

    boolean attempt(Consumer<Job> routine) {
        try {
            routine.accept(this);
            return true;
        } catch (Declined e) {
            return false;
        }
    }

    /** Whether the result goes to a later instruction of a pass, and so has to be given to {@link #finish}. */
    boolean isUnstored() {
        return isUnstored;
    }

    /** What the last instruction of a pass writes or reduces has to go through this. */
    DenseOperand watched(DenseOperand value) {
        return pass == null ? value : pass.watched(value);
    }

    static boolean isSingle() {
        return LibMatrixCUDA.sizeOfDataType == Float.BYTES;
    }

    /** Whether whole numbers up to this one are exact on the device. */
    static boolean isExact(double largest) {
        return !isSingle() || Math.abs(largest) <= WHOLE_NUMBERS_IN_A_FLOAT;
    }

    /** Otherwise the CPU runs the instruction, and reports whatever is wrong with it. */
    void require(boolean condition) {
        if (!condition) {
            throw declined();
        }
    }

    RuntimeException declined() {
        return DECLINED;
    }

    /** Memory for a kernel of the agent's own, until the job ends. */
    Pointer scratch(long size) {
        scratch.add(context.allocate(opcode(), size, false));
        return scratch.get(scratch.size() - 1);
    }

    /** Whether so many cells may be spelled out, in place of the entries of a sparse matrix. */
    boolean mayBeDense(long cells) {
        return cells <= FEW_CELLS || cells <= MOST_CELLS_FOR_A_VALUE * largest() && fitsHeap(cells);
    }

    /** Uploads it if need be. Vectors and small empty matrices count as dense. */
    boolean isSparse(int input) {
        if (!isMatrix(input) || unstored(input) != null || !hold(input).isSparse()
                || Math.min(rows(input), columns(input)) == 1) {
            return false;
        }
        return hold(input).getJcudaSparseMatrixPtr().nnz > 0 || cells(input) > FEW_CELLS;
    }

    /** An input in its own format. A scalar is a 1 x 1 matrix. */
    Operand input(int input) {
        if (unstored(input) != null) {
            return unstored(input);
        }
        return isSparse(input) ? sparse(input) : isMatrix(input) ? dense(input) : constant(scalar(input));
    }

    /** A sparse input is copied, and so stays sparse. */
    DenseMatrix dense(int input) {
        if (unstored(input) != null) {
            return unstored(input).lazy().evaluate();
        }
        if (hold(input).isSparse()) {
            return (DenseMatrix) dense(sparse(input));
        }
        return over(rows(input), columns(input), hold(input).getDensePointer());
    }

    DenseOperand dense(Operand operand) {
        if (operand instanceof SparseMatrix sparse) {
            require(mayBeDense((long) sparse.rows() * sparse.columns()));
            return sparse.toDense();
        }
        return (DenseOperand) operand;
    }

    SparseMatrix sparse(int input) {
        return hold(input).isSparse()
            ? SparseMatrix.over(device, precision, arrays(rows(input), columns(input), hold(input)))
            : dense(input).toSparse();
    }

    /** A 1 x 1 matrix for a scalar result to pass through. */
    DenseMatrix cell() {
        return over(1, 1, scratch(precision.bytes()));
    }

    Expression constant(double value) {
        return Expression.constant(device, precision, value);
    }

    /** The instruction's result, whose every cell the routine has to write. */
    DenseMatrix result(long rows, long columns) {
        return result(output(), rows, columns);
    }

    DenseMatrix result(CPOperand output, long rows, long columns) {
        return over((int) rows, (int) columns, resultBuffer(output, rows, columns));
    }

    Pointer resultBuffer(CPOperand output, long rows, long columns) {
        require(Math.min(rows, columns) > 0 && Math.max(rows, columns) <= MOST_CELLS && rows * columns <= MOST_CELLS);
        require(DMLScript.FORCE_ACCELERATOR || fitsHeap(rows * columns));
        charge(rows * columns);
        begin(output, rows, columns);
        return variables.getDenseMatrixOutputForGPUInstruction(output.getName(), rows, columns, false).getKey()
            .getGPUObject(context).getDensePointer();
    }

    /** The result takes over a dense input's buffer. Nothing but its shape may be read of that input again. */
    DenseMatrix resultInPlaceOf(int input) {
        GPUObject old = hold(input);
        Pointer cells = old.getDensePointer();
        held[input] = null;
        old.clearGPUObject();
        begin(output(), rows(input), columns(input));
        MatrixObject result = variables.allocateGPUMatrixObject(output().getName(), rows(input), columns(input));
        result.getGPUObject(context).setDensePointer(cells);
        result.getDataCharacteristics().setNonZeros(-1);
        result.setDirty(true);
        return over(rows(input), columns(input), cells);
    }

    boolean isOnlyOnDevice(int input) {
        return hold(input).isDirty();
    }

    boolean hasDenseBuffer(int input) {
        return !hold(input).isSparse();
    }

    /** Makes this the result. A sparse one loses its stored zeros, and takes the format that the CPU would give it. */
    void finish(Operand value) {
        finish(output(), value);
    }

    void finish(CPOperand output, Operand value) {
        int rows = value.rows();
        int columns = value.columns();
        if (isUnstored) {
            require(value instanceof DenseOperand);
            variables.setMetaData(output.getName(), rows, columns);
            pass.keep(output, (DenseOperand) value);
            return;
        }
        if (!(value instanceof SparseMatrix padded)) {
            watched((DenseOperand) value).lazy().into(result(output, rows, columns));
            return;
        }
        SparseMatrix sparse = padded.dropZeros();
        if (!MatrixBlock.evalSparseFormatInMemory(rows, columns, sparse.nnz())) {
            sparse.toDense(result(output, rows, columns));
            return;
        }
        charge(2L * sparse.nnz() + rows);
        begin(output, rows, columns);
        CSRPointer arrays = variables.getSparseMatrixOutputForGPUInstruction(output.getName(), rows, columns,
            sparse.nnz(), false).getKey().getGPUObject(context).getJcudaSparseMatrixPtr();
        if (sparse.nnz() > 0) {
            CsrPointers made = sparse.pointers();
            device.copy(made.rowPointers(), devicePointer(arrays.rowPtr), (rows + 1L) * Integer.BYTES);
            device.copy(made.columnIndices(), devicePointer(arrays.colInd), arrays.nnz * Integer.BYTES);
            device.copy(made.values(), devicePointer(arrays.val), arrays.nnz * precision.bytes());
        }
    }

    void finish(double value) {
        finish(new DoubleObject(value));
    }

    void finish(ScalarObject value) {
        variables.setScalarOutput(output().getName(), value);
    }

    /** A result may have to be evicted or read. */
    private static boolean fitsHeap(long cells) {
        return cells <= FEW_CELLS || cells <= MOST_CELLS && cells * Double.BYTES < OptimizerUtils.getLocalMemBudget();
    }

    /** What one instruction holds cannot be evicted, so it has to fit. */
    void charge(long values) {
        bytes += values * precision.bytes();
        require(DMLScript.FORCE_ACCELERATOR || bytes < GPUContextPool.initialGPUMemBudget());
    }

    private DenseOperand unstored(int input) {
        return pass == null || !isMatrix(input) ? null : pass.valueOf(inputs().get(input));
    }

    private GPUObject hold(int input) {
        if (held[input] == null) {
            charge(size(input));
            held[input] = variables.getMatrixInputForGPUInstruction(inputs().get(input).getName(), opcode())
                .getGPUObject(context);
        }
        return held[input];
    }

    private void begin(CPOperand output, long rows, long columns) {
        variables.setMetaData(output.getName(), rows, columns);
        results.add(output.getName());
    }

    private DenseMatrix over(int rows, int columns, Pointer cells) {
        return Views.of(device, precision, rows, columns, cells);
    }

    private static CsrPointers arrays(int rows, int columns, GPUObject matrix) {
        CSRPointer arrays = matrix.getJcudaSparseMatrixPtr();
        return CsrPointers.of(rows, columns, (int) arrays.nnz, devicePointer(arrays.val), devicePointer(arrays.rowPtr),
            devicePointer(arrays.colInd));
    }

    void end(boolean isDone) {
        for (GPUObject input : held) {
            if (input != null) {
                input.releaseInput();
            }
        }
        for (Pointer buffer : scratch) {
            context.cudaFreeHelper(opcode(), buffer, DMLScript.EAGER_CUDA_FREE);
        }
        for (String name : results) {
            GPUObject result = variables.getMatrixObject(name).getGPUObject(context);
            if (isDone) {
                variables.releaseMatrixOutputForGPUInstruction(name);
            } else if (result != null) {
                result.clearData(opcode(), DMLScript.EAGER_CUDA_FREE);
            }
        }
    }
}
