package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.Expression;
import dev.ferrule.OutOfDeviceMemoryException;
import java.util.function.Consumer;
import org.apache.sysds.common.Types.FileFormat;
import org.apache.sysds.common.Types.ValueType;
import org.apache.sysds.conf.ConfigurationManager;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.meta.MatrixCharacteristics;
import org.apache.sysds.runtime.meta.MetaDataFormat;

/** What SystemDS does to whole matrices between instructions. Each gives null if it is left to the CPU. */
public final class Copies {
    private Copies() {
    }

    /** Of a matrix that is dense on the device. */
    public static MatrixObject copy(MatrixObject matrix, GPUContext context) {
        return run("copy", job -> {
            job.require(job.hasDenseBuffer(0));
            job.dense(0).copy(job.result(job.rows(0), job.columns(0)));
        }, context, matrix);
    }

    /** Takes over the cells that a worker has changed from the original, or adds what it has added. */
    public static MatrixObject merge(MatrixObject soFar, MatrixObject worker, MatrixObject original, boolean adds,
            GPUContext context) {
        return run("merge", job -> {
            job.require(job.haveOneShape(0, 1));
            Expression before = job.dense(0).lazy();
            Expression theirs = job.dense(1).lazy();
            Expression old = job.dense(2).lazy();
            job.finish(adds ? before.plus(theirs).minus(old)
                : theirs.equalTo(old).or(theirs.isNaN().and(old.isNaN())).where(before, theirs));
        }, context, soFar, worker, original);
    }

    private static MatrixObject run(String purpose, Consumer<Job> routine, GPUContext context, MatrixObject... inputs) {
        MatrixCharacteristics shape = new MatrixCharacteristics(-1, -1, ConfigurationManager.getBlocksize(), -1);
        MatrixObject result = new MatrixObject(ValueType.FP64, OptimizerUtils.getUniqueTempFileName(),
            new MetaDataFormat(shape, FileFormat.BINARY));
        Operands operands = Operands.of(purpose, context, result, inputs);
        try {
            return operands != null && Job.run(routine, operands, context) ? result : null;
        } catch (OutOfDeviceMemoryException e) {
            return null;
        }
    }
}
