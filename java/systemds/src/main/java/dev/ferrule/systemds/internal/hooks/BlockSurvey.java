package dev.ferrule.systemds.internal.hooks;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.sysds.common.Types.OpOp3;
import org.apache.sysds.common.Types.OpOpData;
import org.apache.sysds.common.Types.OpOpN;
import org.apache.sysds.common.Types.ReOrgOp;
import org.apache.sysds.hops.AggBinaryOp;
import org.apache.sysds.hops.BinaryOp;
import org.apache.sysds.hops.DataGenOp;
import org.apache.sysds.hops.DataOp;
import org.apache.sysds.hops.Hop;
import org.apache.sysds.hops.IndexingOp;
import org.apache.sysds.hops.QuaternaryOp;
import org.apache.sysds.hops.ReorgOp;
import org.apache.sysds.hops.rewrite.HopRewriteUtils;

/** What a block's operators mean for its plan. */
final class BlockSurvey {
    private final Set<Hop> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> reads = new TreeSet<>();
    /** The variables that go into a range or a shape. */
    private final Set<String> sizes = new HashSet<>();
    private boolean isOrdinary = true;
    private boolean hasProduct;
    private boolean hasChain;
    private boolean makesMatrices;

    BlockSurvey(List<Hop> roots) {
        // The recompiler holds this lock while it changes them.
        synchronized (roots) {
            roots.forEach(this::visit);
        }
        seen.clear();
    }

    Set<String> reads() {
        return reads;
    }

    /** Whether it does without files, frames and eval, of which the recompiler learns more than sizes. */
    boolean isOrdinary() {
        return isOrdinary;
    }

    /** Whether no plan is much better than another, since each operator goes once through its operands. */
    boolean isPlain() {
        return isOrdinary && !hasProduct;
    }

    /** Whether it has a matrix whose size does not follow from those that it reads. */
    boolean makesMatrices() {
        return makesMatrices;
    }

    boolean hasChain() {
        return hasChain;
    }

    /** Whether a size depends on one of the scalars that is not among the known ones. */
    boolean hasSizesFrom(Set<String> scalars, Set<String> known) {
        return sizes.stream().anyMatch(name -> scalars.contains(name) && !known.contains(name));
    }

    private void visit(Hop hop) {
        if (!seen.add(hop)) {
            return;
        }
        if (HopRewriteUtils.isData(hop, OpOpData.TRANSIENTREAD)) {
            reads.add(hop.getName());
        } else if (hop instanceof DataOp && !HopRewriteUtils.isData(hop, OpOpData.TRANSIENTWRITE)
                && !HopRewriteUtils.isData(hop, OpOpData.FUNCTIONOUTPUT) || HopRewriteUtils.isNary(hop, OpOpN.EVAL)) {
            isOrdinary = false;
        }
        isOrdinary &= !hop.getDataType().isFrame() && !hop.getDataType().isTensor();
        hasProduct |= hop instanceof AggBinaryOp || hop instanceof QuaternaryOp
            || hop instanceof BinaryOp binary && binary.isOuter() || HopRewriteUtils.isTernary(hop, OpOp3.CTABLE)
            || HopRewriteUtils.isReorg(hop, ReOrgOp.DIAG) || HopRewriteUtils.isNary(hop, OpOpN.EINSUM);
        makesMatrices |= hop instanceof DataGenOp || HopRewriteUtils.isTernary(hop, OpOp3.CTABLE)
            || HopRewriteUtils.isReorg(hop, ReOrgOp.RESHAPE);
        for (Hop input : hop.getInput()) {
            hasChain |= hop instanceof AggBinaryOp && input instanceof AggBinaryOp;
            if (hop instanceof IndexingOp || hop instanceof DataGenOp || hop instanceof ReorgOp) {
                noteSizes(input);
            }
            visit(input);
        }
    }

    private void noteSizes(Hop hop) {
        if (hop.getDataType().isScalar()) {
            sizes.add(hop.getName());
            hop.getInput().forEach(this::noteSizes);
        }
    }
}
