package dev.ferrule.systemds.internal.instructions;

import java.util.ArrayList;
import java.util.List;
import org.apache.sysds.common.Types.DataType;
import org.apache.sysds.common.Types.ValueType;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.controlprogram.LocalVariableMap;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.BuiltinNaryCPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPInstruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.ComputationCPInstruction;
import org.apache.sysds.runtime.instructions.cp.DnnCPInstruction;
import org.apache.sysds.runtime.instructions.cp.ParameterizedBuiltinCPInstruction;
import org.apache.sysds.runtime.instructions.cp.QuaternaryCPInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** A CPU instruction that is about to run, and what can be known of its inputs without the device. */
public class Operands {
    /** SystemDS counts a dense matrix's cells in an int, and its kernels round that up to whole blocks. */
    public static final long MOST_CELLS = Integer.MAX_VALUE - 4096L;

    private static final String BEFORE_A_NAME =
        Lop.OPERAND_DELIMITOR + Lop.NAME_VALUE_SEPARATOR + Lop.VARIABLE_NAME_PLACEHOLDER;
    private static final List<String> MATRIX_PARAMETERS = List.of("target", "select", "groups", "weights", "pattern");

    final CPInstruction instruction;
    final ExecutionContext variables;

    private final List<CPOperand> inputs;
    private final MatrixObject[] matrices;
    private final CPOperand output;
    private final String opcode;
    private Text text;

    private Operands(CPInstruction instruction, String opcode, ExecutionContext variables, List<CPOperand> inputs,
            CPOperand output) {
        this.opcode = opcode;
        this.instruction = instruction;
        this.variables = variables;
        this.inputs = inputs;
        this.output = output;
        matrices = new MatrixObject[inputs.size()];
    }

    Operands(Operands same) {
        instruction = same.instruction;
        variables = same.variables;
        inputs = same.inputs;
        matrices = same.matrices;
        output = same.output;
        opcode = same.opcode;
        text = same.text;
    }

    /** Returns null unless it works on matrices, each of which has cells and is an ordinary one in this JVM. */
    public static Operands of(CPInstruction instruction, ExecutionContext variables) {
        CPOperand output = outputOf(instruction);
        Operands operands =
            new Operands(instruction, instruction.getOpcode(), variables, inputsOf(instruction, variables), output);
        boolean hasMatrix = output.isMatrix();
        for (int i = 0; i < operands.count(); i++) {
            CPOperand input = operands.inputs.get(i);
            if (input.isMatrix() && variables.getVariable(input.getName()) instanceof MatrixObject matrix
                    && isOrdinary(matrix)) {
                operands.matrices[i] = matrix;
                hasMatrix = true;
            } else if (!input.isScalar() || input.getValueType() == ValueType.STRING && !operands.isTableOfSeq()) {
                return null;
            }
        }
        return hasMatrix && (output.isMatrix() || output.isScalar()) ? operands : null;
    }

    /** For work that belongs to no instruction. Returns null unless the inputs are ordinary. */
    static Operands of(String purpose, GPUContext context, MatrixObject result, MatrixObject... matrices) {
        ExecutionContext variables = new ExecutionContext(new LocalVariableMap());
        variables.setGPUContexts(List.of(context));
        variables.setVariable(purpose, result);
        List<CPOperand> inputs = new ArrayList<>();
        for (MatrixObject matrix : matrices) {
            if (!isOrdinary(matrix)) {
                return null;
            }
            String name = Integer.toString(inputs.size());
            variables.setVariable(name, matrix);
            inputs.add(new CPOperand(name, ValueType.FP64, DataType.MATRIX));
        }
        Operands operands =
            new Operands(null, purpose, variables, inputs, new CPOperand(purpose, ValueType.FP64, DataType.MATRIX));
        System.arraycopy(matrices, 0, operands.matrices, 0, matrices.length);
        return operands;
    }

    /** Null for an instruction that is no computation. */
    public static CPOperand outputOf(Instruction instruction) {
        return instruction instanceof BuiltinNaryCPInstruction nary ? nary.getOutput()
            : instruction instanceof ComputationCPInstruction computation ? computation.output : null;
    }

    /** Goes by the text, which also has the variables in ranges and options. */
    public static boolean mentions(Instruction instruction, String name) {
        String text = instruction.getInstructionString();
        for (int at = text.indexOf(name, 1); at >= 0; at = text.indexOf(name, at + 1)) {
            int end = at + name.length();
            if (BEFORE_A_NAME.indexOf(text.charAt(at - 1)) >= 0
                    && (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end)))) {
                return true;
            }
        }
        return false;
    }

    /** The number of values that an operation on it goes through. */
    public static long size(MatrixObject matrix) {
        return isSparse(matrix) ? matrix.getNnz() + matrix.getNumRows() : matrix.getNumRows() * matrix.getNumColumns();
    }

    public final Instruction instruction() {
        return instruction;
    }

    /** Its matrices and the scalars among them, in the instruction's order. Options and ranges are not included. */
    public final List<CPOperand> inputs() {
        return inputs;
    }

    public final CPOperand output() {
        return output;
    }

    public final int count() {
        return matrices.length;
    }

    /** Null in the place of a scalar. */
    public final MatrixObject[] matrices() {
        return matrices;
    }

    final MatrixObject matrix(int input) {
        return matrices[input];
    }

    final String opcode() {
        return opcode;
    }

    /** The compiler makes one instruction of table(seq(...), y), whose first input is only a text. */
    final boolean isTableOfSeq() {
        return opcode().equals("ctableexpand");
    }

    final boolean isMatrix(int input) {
        return matrices[input] != null;
    }

    final int rows(int input) {
        return isMatrix(input) ? (int) matrices[input].getNumRows() : 1;
    }

    final int columns(int input) {
        return isMatrix(input) ? (int) matrices[input].getNumColumns() : 1;
    }

    final long cells(int input) {
        return (long) rows(input) * columns(input);
    }

    final long size(int input) {
        return isMatrix(input) ? size(matrices[input]) : 1;
    }

    /** The work of most instructions. */
    final long largest() {
        long largest = 1;
        for (int i = 0; i < count(); i++) {
            largest = Math.max(largest, size(i));
        }
        return largest;
    }

    final boolean haveOneShape(int first, int second) {
        return rows(first) == rows(second) && columns(first) == columns(second);
    }

    final double scalar(int input) {
        return scalar(inputs.get(input));
    }

    final double scalar(CPOperand operand) {
        return variables.getScalarInput(operand).getDoubleValue();
    }

    final long whole(CPOperand operand) {
        return variables.getScalarInput(operand).getLongValue();
    }

    final String parameter(String name) {
        return ((ParameterizedBuiltinCPInstruction) instruction).getParam(name);
    }

    final Text text() {
        if (text == null) {
            text = Text.of(instruction);
        }
        return text;
    }

    final String[] words() {
        return text().words;
    }

    final CPOperand operandAt(int word) {
        return text().operand(word);
    }

    private static boolean isSparse(MatrixObject matrix) {
        return matrix.getNnz() >= 0
            && MatrixBlock.evalSparseFormatInMemory(matrix.getNumRows(), matrix.getNumColumns(), matrix.getNnz());
    }

    private static boolean isOrdinary(MatrixObject matrix) {
        if (matrix.isCompressed() || matrix.isPartitioned() || matrix.hasStreamHandle() || matrix.isFederated()) {
            return false;
        }
        if (matrix.getNumRows() < 0 || matrix.getNumColumns() < 0) {
            matrix.acquireReadAndRelease();
        }
        long rows = matrix.getNumRows();
        long columns = matrix.getNumColumns();
        return Math.min(rows, columns) > 0 && Math.max(rows, columns) <= MOST_CELLS && size(matrix) <= MOST_CELLS;
    }

    public static List<CPOperand> inputsOf(CPInstruction instruction, ExecutionContext variables) {
        List<CPOperand> inputs = new ArrayList<>(4);
        if (instruction instanceof ParameterizedBuiltinCPInstruction named) {
            for (String parameter : MATRIX_PARAMETERS) {
                String name = named.getParam(parameter);
                if (name != null && (parameter.equals("target") || variables.isMatrixObject(name))) {
                    inputs.add(new CPOperand(name, ValueType.FP64, DataType.MATRIX));
                }
            }
        } else if (instruction instanceof DnnCPInstruction dnn) {
            return Text.of(dnn).matricesBut(dnn.getOutputVariableName());
        } else {
            for (CPOperand input : instruction instanceof BuiltinNaryCPInstruction nary ? nary.getInputs()
                    : ((ComputationCPInstruction) instruction).getInputs()) {
                if (input != null) {
                    inputs.add(input);
                }
            }
            if (instruction instanceof QuaternaryCPInstruction weighted && weighted.getInput4() != null) {
                inputs.add(weighted.getInput4());
            }
        }
        return inputs;
    }
}
