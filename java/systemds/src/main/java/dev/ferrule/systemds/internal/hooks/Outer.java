package dev.ferrule.systemds.internal.hooks;

import org.apache.sysds.common.Types.AggOp;
import org.apache.sysds.common.Types.OpOp2;
import org.apache.sysds.hops.AggUnaryOp;
import org.apache.sysds.hops.BinaryOp;

/** Keeps {@code outer} from the compiler's rewrites that take a result to have its left operand's shape. */
public final class Outer {
    private Outer() {
    }

    /** They leave a quotient alone. */
    public static OpOp2 operatorToSimplify(BinaryOp operation) {
        return operation.isOuter() && Accelerator.isWanted() ? OpOp2.DIV : operation.getOp();
    }

    /** A redirection takes all calls of one name. */
    public static AggOp operatorToSimplify(AggUnaryOp aggregate) {
        return aggregate.getOp();
    }
}
