package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseOperand;
import dev.ferrule.Expression;
import dev.ferrule.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/**
 * Several instructions that run as one kernel. The results of all but the last stay expressions, and never get a
 * buffer. Their inputs are held on the device until the pass is closed.
 */
public final class Pass implements AutoCloseable {
    private final GPUContext context;
    private final Scope scope = Scope.open();
    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, DenseOperand> unstored = new HashMap<>();
    /** Finite wherever all the watched values are. */
    private Expression witness;
    private boolean isDone;

    public Pass(GPUContext context) {
        this.context = context;
        Views.trim();
    }

    /** Returns false if it cannot be part of a pass. The last one launches the kernel, and makes its result. */
    public boolean add(Entry entry, Operands operands, boolean isLast) {
        Job job = new Job(operands, context, this, !isLast);
        job.bytes = jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).bytes;
        jobs.add(job);
        boolean isAdded = job.attempt(same -> {
            for (int i = 0; i < job.count() && entry.link() != Link.PRODUCT; i++) {
                job.require(!job.isSparse(i));
            }
            entry.routine().accept(job);
        });
        isDone = isAdded && isLast;
        return isAdded;
    }

    /** Wherever this unstored result is not finite, the last instruction gives NaN. */
    public void watch(CPOperand result) {
        DenseOperand value = unstored.get(result.getName());
        witness = witness == null ? value.lazy() : witness.plus(value);
    }

    @Override
    public void close() {
        scope.close();
        jobs.forEach(job -> job.end(isDone));
    }

    /** Null for an operand from outside. */
    DenseOperand valueOf(CPOperand operand) {
        return unstored.get(operand.getName());
    }

    void keep(CPOperand result, DenseOperand value) {
        unstored.put(result.getName(), value);
    }

    DenseOperand watched(DenseOperand value) {
        return witness == null ? value : witness.isFinite().where(value, Arithmetic.constant(value, Double.NaN));
    }
}
