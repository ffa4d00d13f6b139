package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.systemds.internal.instructions.Copies;
import java.util.BitSet;
import java.util.List;
import org.apache.sysds.runtime.controlprogram.ParForProgramBlock.PResultMerge;
import org.apache.sysds.runtime.controlprogram.ProgramBlock;
import org.apache.sysds.runtime.controlprogram.caching.CacheableData;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject.UpdateType;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.controlprogram.parfor.ResultMerge;
import org.apache.sysds.runtime.controlprogram.parfor.ResultMergeMatrix;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/** SystemDS copies a matrix that a loop updates, and merges those of parfor's workers. This does both on the device. */
public final class Loops {
    /** Which of a loop's variables have just been copied. */
    private static final ThreadLocal<BitSet> COPIED = ThreadLocal.withInitial(BitSet::new);

    private static final class Merge extends ResultMergeMatrix {
        private static final long serialVersionUID = 1;

        private final ResultMerge<?> onHost;
        private final transient GPUContext context;

        Merge(ResultMerge<?> onHost, MatrixObject original, MatrixObject[] results, boolean adds, GPUContext context) {
            super(original, results, null, adds);
            this.onHost = onHost;
            this.context = context;
        }

        @Override
        public MatrixObject executeSerialMerge() {
            MatrixObject merged = DeviceLock.get(context, this::onDevice);
            return merged == null ? (MatrixObject) onHost.executeSerialMerge() : merged;
        }

        @Override
        public MatrixObject executeParallelMerge(int threads) {
            return executeSerialMerge();
        }

        private MatrixObject onDevice() {
            MatrixObject soFar = _output;
            for (MatrixObject result : _inputs) {
                if (soFar != null && result != null && result != _output) {
                    MatrixObject before = soFar;
                    soFar = Copies.merge(before, result, _output, _isAccum, context);
                    if (before != _output) {
                        Residence.dropCopies(before);
                    }
                }
            }
            return soFar;
        }
    }

    private Loops() {
    }

    /** SystemDS leaves alone a matrix that is marked for updates in place already. */
    public static void copyOnDevice(ProgramBlock loop, ExecutionContext variables, long thread) {
        List<String> names = Accelerator.isHidden() && loop.getStatementBlock() != null
            ? loop.getStatementBlock().getUpdateInPlaceVars() : List.of();
        for (int i = 0; i < names.size(); i++) {
            if (variables.getVariable(names.get(i)) instanceof MatrixObject matrix
                    && matrix.getUpdateType() == UpdateType.COPY && Residence.isOnlyOnDevice(matrix)
                    && Placement.isWorthKeeping(matrix)) {
                GPUContext context = Accelerator.attach(variables);
                MatrixObject copy = DeviceLock.get(context, () -> Copies.copy(matrix, context));
                if (copy != null) {
                    copy.setUpdateType(UpdateType.INPLACE);
                    variables.setVariable(names.get(i), copy);
                    variables.cleanupCacheableData(matrix);
                    COPIED.get().set(i);
                }
            }
        }
    }

    /** These are the marks that the variables get back after the loop. */
    public static UpdateType[] noteCopies(UpdateType[] marks, ProgramBlock loop, ExecutionContext variables,
            long thread) {
        for (int i = 0; marks != null && i < marks.length; i++) {
            marks[i] = COPIED.get().get(i) ? UpdateType.COPY : marks[i];
            COPIED.get().clear(i);
        }
        return marks;
    }

    /** In single precision this also matters to the result: on the host, each rounded cell would count as changed. */
    public static ResultMerge<?> chooseMerge(ResultMerge<?> chosen, PResultMerge kind, CacheableData<?> original,
            CacheableData<?>[] results, String file, boolean adds, int threads, ExecutionContext variables) {
        if (!Accelerator.isHidden() || !Accelerator.isRunning() || Gpus.inUse().isEmpty()
                || !(original instanceof MatrixObject matrix) || !Placement.isWorthKeeping(matrix)) {
            return chosen;
        }
        GPUContext context = Accelerator.attach(variables);
        for (MatrixObject result : (MatrixObject[]) results) {
            if (result != null && result != original && Downloads.isFromDevice(result, context)) {
                return new Merge(chosen, matrix, (MatrixObject[]) results, adds, context);
            }
        }
        return chosen;
    }
}
