package dev.ferrule.systemds.internal.hooks;

import java.util.Arrays;
import org.apache.sysds.runtime.functionobjects.Builtin;
import org.apache.sysds.runtime.instructions.cp.ScalarObject;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.runtime.matrix.operators.BinaryOperator;
import org.apache.sysds.runtime.matrix.operators.Operator;
import org.apache.sysds.runtime.matrix.operators.RightScalarOperator;
import org.apache.sysds.runtime.matrix.operators.SimpleOperator;

/** The CPU's min and max of three or more operands are right only for dense ones. Those of two are right for all. */
public final class Extremes {
    private Extremes() {
    }

    public static MatrixBlock inPairs(Operator operator, MatrixBlock[] matrices, ScalarObject[] scalars,
            MatrixBlock result) {
        if (!Accelerator.isWanted() || !(((SimpleOperator) operator).fn instanceof Builtin extreme)
                || Arrays.stream(matrices).noneMatch(each -> each.isInSparseFormat() || each.isEmpty())) {
            return MatrixBlock.naryOperations(operator, matrices, scalars, result);
        }
        MatrixBlock soFar = new MatrixBlock(matrices[0]);
        for (int i = 1; i < matrices.length; i++) {
            soFar = soFar.binaryOperations(new BinaryOperator(extreme), matrices[i], new MatrixBlock());
        }
        for (ScalarObject scalar : scalars) {
            RightScalarOperator withScalar = new RightScalarOperator(extreme, scalar.getDoubleValue());
            soFar = soFar.scalarOperations(withScalar, new MatrixBlock());
        }
        return soFar;
    }
}
