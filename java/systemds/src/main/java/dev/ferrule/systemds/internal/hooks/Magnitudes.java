package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.DenseMatrix;
import dev.ferrule.DevicePointer;
import dev.ferrule.Precision;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.DoubleBinaryOperator;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/**
 * Tells whether an instruction's matrices are finite. Measuring one means waiting for the device, so each result gets
 * a bound on its cells from those of its operands, and is measured only when that bound proves nothing.
 */
final class Magnitudes {
    private static final double UNKNOWN = Double.POSITIVE_INFINITY;
    private static final int FEW_CELLS = 1 << 12;
    private static final int MOST_USES_UNMEASURED = 8;
    /** A GPU object's cells never change: SystemDS makes a new one for each upload and each result. */
    private static final Map<GPUObject, Bound> BOUNDS = Collections.synchronizedMap(new WeakHashMap<>());

    /** Until the first question, nothing is measured for the sake of later ones. */
    private static volatile boolean isInDemand;

    private record Bound(double value, boolean isMeasured, int uses) {
        Bound(double value, boolean isMeasured) {
            this(value, isMeasured, 0);
        }
    }

    private final Operation operation;
    private final ExecutionContext variables;
    private final GPUContext context;
    /** The bounds of the operands that are only expressions, by name. */
    private final Map<String, Double> unstored;

    Magnitudes(Operation operation, ExecutionContext variables, Map<String, Double> unstored) {
        this.unstored = unstored;
        this.operation = operation;
        this.variables = variables;
        context = variables.getGPUContext(0);
    }

    /** Going through a few cells on the host costs less than waiting for the device. */
    static void noteUpload(GPUObject matrix, double[] cells) {
        if (cells.length <= FEW_CELLS) {
            double bound = 0;
            for (double cell : cells) {
                bound = Math.max(bound, Math.abs(cell));
            }
            BOUNDS.put(matrix, new Bound(isFarFromOverflow(bound) ? bound : UNKNOWN, true));
        }
    }

    /** Leaves room for rounding, which the bounds ignore, and for a product of three bounds. False for NaN. */
    static boolean isFarFromOverflow(double magnitude) {
        return magnitude < (LibMatrixCUDA.sizeOfDataType == Float.BYTES ? 1e30 : 1e100);
    }

    /** Also false for values near overflow, and for a matrix that has left the device. */
    boolean isFinite(CPOperand operand) {
        if (operand.isScalar() || unstored.containsKey(operand.getName())) {
            return isFarFromOverflow(of(operand));
        }
        isInDemand = true;
        GPUObject matrix = onDevice(operand);
        Bound known = BOUNDS.get(matrix);
        boolean isSettled = known != null && (known.isMeasured || isFarFromOverflow(known.value));
        return isFarFromOverflow(isSettled ? known.value : measure(matrix));
    }

    /** Call this last, so that it builds on what has been measured. */
    void boundResult() {
        GPUObject result = onDevice(operation.output());
        if (result == null || BOUNDS.containsKey(result)) {
            return;
        }
        double bound = derive();
        if (Double.isFinite(bound) && !isFarFromOverflow(bound)) {
            // A loop has compounded its bounds. Measuring this result alone would leave the others as loose.
            synchronized (BOUNDS) {
                BOUNDS.values().removeIf(each -> !each.isMeasured);
            }
        } else {
            BOUNDS.put(result, new Bound(isFarFromOverflow(bound) ? bound : UNKNOWN, false));
        }
    }

    /** The magnitude of a scalar, or a bound on those of a matrix. */
    double of(CPOperand operand) {
        if (operand.isScalar()) {
            return Math.abs(variables.getScalarInput(operand).getDoubleValue());
        }
        if (unstored.containsKey(operand.getName())) {
            return unstored.get(operand.getName());
        }
        GPUObject matrix = onDevice(operand);
        Bound known = BOUNDS.get(matrix);
        if (known != null && known.value == UNKNOWN && !known.isMeasured && isInDemand) {
            // Otherwise each batch that a loop cuts from it would be measured.
            if (known.uses == MOST_USES_UNMEASURED) {
                return measure(matrix);
            }
            BOUNDS.put(matrix, new Bound(UNKNOWN, false, known.uses + 1));
        }
        return known != null ? known.value : isInDemand ? measure(matrix) : UNKNOWN;
    }

    double derive() {
        CPOperand a = operation.input(0);
        CPOperand b = operation.input(1);
        return switch (operation.opcode()) {
            case "==", "!=", "<", "<=", ">", ">=", "&&", "||", "xor", "!", "isna", "isnan", "isinf", "rexpand" -> 1;
            case "tanh", "sigmoid", "softmax", "sin", "cos", "sign" -> isFarFromOverflow(of(a)) ? 1 : UNKNOWN;
            case "r'", "rshape", "rightIndex", "abs", "maxpooling", "uarmax", "uacmax", "uarmin", "uacmin", "uarmean",
                "uacmean", "avgpooling", "rev", "rdiag", "rmempty" -> of(a);
            case "round", "floor", "ceil" -> of(a) + 1;
            case "uarimax", "uarimin" -> longerSide(a);
            case "uark+", "uack+", "ucumk+", "urowcumk+" -> longerSide(a) * of(a);
            case "uarsqk+", "uacsqk+", "uarvar", "uacvar" -> 4 * longerSide(a) * of(a) * of(a);
            case "channel_sums" -> cells(a) * of(a);
            case "+", "-", "n+", "bias_add" -> overInputs(Double::sum);
            case "min", "max", "nmin", "nmax", "append", "cbind", "rbind", "ifelse" -> overInputs(Math::max);
            // In place, the first input has no cells by now.
            case "leftIndex" -> onDevice(a) == null ? UNKNOWN : overInputs(Math::max);
            case "n*" -> overInputs(Magnitudes::scaled);
            case "+*", "-*" -> of(a) + scaled(of(b), of(operation.input(2)));
            case "*" -> a.isScalar() ? scaled(of(a), of(b)) : scaled(of(b), of(a));
            case "/" -> b.isScalar() ? scaled(1 / of(b), of(a)) : UNKNOWN;
            case "1-*", "bias_multiply" -> 1 + of(a) * of(b);
            case "*2" -> 2 * of(a);
            case "^2" -> of(a) * of(a);
            case "ba+*" -> longerSide(a) * of(a) * of(b);
            case "tsmm" -> longerSide(a) * of(a) * of(a);
            case "conv2d", "conv2d_backward_filter", "conv2d_backward_data" -> cells(b) * of(a) * of(b);
            case "relu_backward" -> of(b);
            case "maxpooling_backward", "avgpooling_backward" -> cells(b) * of(b);
            default -> UNKNOWN;
        };
    }

    private double overInputs(DoubleBinaryOperator combination) {
        double bound = of(operation.input(0));
        for (int i = 1; i < operation.inputs().size(); i++) {
            bound = combination.applyAsDouble(bound, of(operation.input(i)));
        }
        return bound;
    }

    /** The factor itself may overflow when it is rounded to the script's precision. */
    private static double scaled(double factor, double bound) {
        return isFarFromOverflow(factor) ? factor * bound : UNKNOWN;
    }

    private double longerSide(CPOperand operand) {
        MatrixObject matrix = variables.getMatrixObject(operand);
        return Math.max(matrix.getNumRows(), matrix.getNumColumns());
    }

    private double cells(CPOperand operand) {
        return variables.getMatrixObject(operand).getDataCharacteristics().getLength();
    }

    /** Null unless the cells are in the device's memory, so that reading them allocates nothing. */
    private GPUObject onDevice(CPOperand operand) {
        GPUObject matrix = operand != null && variables.getVariable(operand.getName()) instanceof MatrixObject variable
            ? variable.getGPUObject(context) : null;
        return matrix == null || matrix.isDensePointerNull() && matrix.getJcudaSparseMatrixPtr() == null ? null
            : matrix;
    }

    private double measure(GPUObject matrix) {
        if (matrix == null) {
            return UNKNOWN;
        }
        CSRPointer sparse = matrix.getJcudaSparseMatrixPtr();
        long count = sparse == null ? matrix.getMatrixObject().getDataCharacteristics().getLength() : sparse.nnz;
        DevicePointer values = devicePointer(sparse == null ? matrix.getDensePointer() : sparse.val);
        double largest = count > Integer.MAX_VALUE ? UNKNOWN : count == 0 ? 0 : largest(values, (int) count);
        double bound = isFarFromOverflow(largest) ? largest : UNKNOWN;
        BOUNDS.put(matrix, new Bound(bound, true));
        return bound;
    }

    private double largest(DevicePointer values, int count) {
        Precision precision = SupportFunctions.routines().precision();
        try (DenseMatrix column = DenseMatrix.over(Gpus.of(context), precision, count, 1, values)) {
            return column.lazy().abs().max();
        }
    }
}
