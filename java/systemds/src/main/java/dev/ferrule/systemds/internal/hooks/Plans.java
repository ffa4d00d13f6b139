package dev.ferrule.systemds.internal.hooks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.common.Types.ExecMode;
import org.apache.sysds.common.Types.FileFormat;
import org.apache.sysds.conf.ConfigurationManager;
import org.apache.sysds.hops.Hop;
import org.apache.sysds.hops.recompile.RecompileStatus;
import org.apache.sysds.hops.recompile.Recompiler;
import org.apache.sysds.parser.StatementBlock;
import org.apache.sysds.runtime.controlprogram.LocalVariableMap;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.Data;
import org.apache.sysds.runtime.instructions.cp.ScalarObject;
import org.apache.sysds.runtime.meta.MatrixCharacteristics;
import org.apache.sysds.runtime.meta.MetaDataFormat;
import org.apache.sysds.utils.Explain.ExplainType;

/**
 * SystemDS compiles a block of unknown sizes anew each time that it runs, which takes longer than the GPU takes to run
 * it. On one machine that only serves to find a better plan. So a block that has none is left as it is, and any other
 * keeps its plan for as long as its matrices keep their shapes.
 */
public final class Plans {
    /** A plan that is kept must have these wherever the freshly compiled one had them. */
    private static final Set<String> PRODUCTS = Set.of("ba+*", "tsmm", "mmchain", "pmm", "wdivmm", "wsloss", "wcemm",
        "wsigmoid", "wumm", "ctable", "ctableexpand", "rexpand", "rdiag", "uaggouterchain");
    private static final int MOST_SHAPES = 16;
    private static final int SHORT_SIDE = 256;
    /** An instruction belongs to one thread. */
    private static final ThreadLocal<Map<StatementBlock, Plans>> OF_THREAD = ThreadLocal.withInitial(WeakHashMap::new);

    /** The block's own instructions, which change whenever SystemDS changes the block. */
    private final List<Instruction> general;
    private final BlockSurvey survey;
    private final Map<List<Long>, Plan> byShapes = new HashMap<>();

    private static final class Plan {
        private final List<String> products;
        /** The values of those that have not changed so far. */
        private final Map<String, ScalarObject> scalars;
        private ArrayList<Instruction> kept;
        private boolean isHopeless;

        Plan(List<String> products, Map<String, ScalarObject> scalars) {
            this.products = products;
            this.scalars = scalars;
        }
    }

    private Plans(List<Instruction> general, List<Hop> hops) {
        this.general = general;
        survey = new BlockSurvey(hops);
    }

    public static ArrayList<Instruction> recompile(StatementBlock block, ArrayList<Hop> hops,
            ExecutionContext variables, RecompileStatus status, boolean inPlace, boolean foldsValues, long thread,
            ArrayList<Instruction> general) {
        ArrayList<Instruction> known = null;
        Plans plans = null;
        if (isOnlyForSpeed()) {
            plans = OF_THREAD.get().get(block);
            if (plans == null || plans.general != general) {
                plans = new Plans(general, hops);
                OF_THREAD.get().put(block, plans);
            }
            known = plans.survey.isPlain() || plans.isSmall(variables) ? general : plans.find(block, variables, thread);
        }
        if (known != null) {
            return known;
        }
        ArrayList<Instruction> fresh =
            Recompiler.recompileHopsDag(block, hops, variables, status, inPlace, foldsValues, thread);
        if (plans != null) {
            plans.note(fresh, variables);
        }
        return fresh;
    }

    private static boolean isOnlyForSpeed() {
        return Accelerator.isHidden() && DMLScript.getGlobalExecMode() == ExecMode.SINGLE_NODE && !DMLScript.LINEAGE
            && !DMLScript.USE_OOC && DMLScript.EXPLAIN == ExplainType.NONE && !ConfigurationManager.isCodegenEnabled()
            && !ConfigurationManager.isCompressionEnabled();
    }

    /** Whether even the worst plan takes no longer than compiling a better one. */
    private boolean isSmall(ExecutionContext variables) {
        for (String name : survey.reads()) {
            Data value = variables.getVariable(name);
            if (value instanceof MatrixObject matrix ? !isSmall(matrix) : !(value instanceof ScalarObject)) {
                return false;
            }
        }
        return survey.isOrdinary() && !survey.makesMatrices();
    }

    private static boolean isSmall(MatrixObject matrix) {
        long rows = matrix.getNumRows();
        long columns = matrix.getNumColumns();
        return Math.min(rows, columns) >= 0 && Math.max(rows, columns) <= SHORT_SIDE && !matrix.isFederated();
    }

    private void note(List<Instruction> fresh, ExecutionContext variables) {
        List<Long> shapes = shapes(variables);
        if (shapes != null && byShapes.size() < MOST_SHAPES) {
            byShapes.computeIfAbsent(shapes, same -> new Plan(products(fresh), scalars(variables)));
        }
    }

    /** Null unless these shapes have come before. */
    private ArrayList<Instruction> find(StatementBlock block, ExecutionContext variables, long thread) {
        Plan plan = byShapes.get(shapes(variables));
        if (plan == null || plan.isHopeless) {
            return null;
        }
        boolean hasChanged = plan.scalars.entrySet().removeIf(each -> !isSame(each.getValue(),
            variables.getVariable(each.getKey())));
        if (hasChanged || plan.kept == null) {
            LocalVariableMap facts = facts(variables, plan.scalars.keySet());
            plan.kept = Recompiler.recompileHopsDag(block, block.getHops(), facts, null, false, false, thread);
            // The best order for a chain of products needs every size, and a scalar that changes may hide one.
            plan.isHopeless = !products(plan.kept).equals(plan.products)
                || survey.hasChain() && survey.hasSizesFrom(scalars(variables).keySet(), plan.scalars.keySet());
        }
        return plan.isHopeless ? null : plan.kept;
    }

    /** What a plan that is kept may rely on: no cell, no count of non-zeros, and no element of a list. */
    private LocalVariableMap facts(ExecutionContext variables, Set<String> scalars) {
        LocalVariableMap facts = new LocalVariableMap();
        facts.setRegisteredOutputs(variables.getVariables().getRegisteredOutputs());
        for (String name : survey.reads()) {
            Data value = variables.getVariable(name);
            if (value instanceof MatrixObject matrix) {
                MatrixCharacteristics shape =
                    new MatrixCharacteristics(matrix.getNumRows(), matrix.getNumColumns(), matrix.getBlocksize(), -1);
                MetaDataFormat format = new MetaDataFormat(shape, FileFormat.BINARY);
                facts.put(name, new MatrixObject(matrix.getValueType(), name, format));
            } else if (scalars.contains(name)) {
                facts.put(name, value);
            }
        }
        return facts;
    }

    /** Null if the block's plan cannot be kept. */
    private List<Long> shapes(ExecutionContext variables) {
        if (!survey.isOrdinary()) {
            return null;
        }
        List<Long> shapes = new ArrayList<>();
        for (String name : survey.reads()) {
            if (variables.getVariable(name) instanceof MatrixObject matrix) {
                if (matrix.isFederated() || matrix.isCompressed()) {
                    return null;
                }
                shapes.add(matrix.getNumRows());
                shapes.add(matrix.getNumColumns());
            }
        }
        return shapes;
    }

    private static boolean isSame(ScalarObject known, Data value) {
        return known == value || value instanceof ScalarObject scalar && known.getValue().equals(scalar.getValue());
    }

    private Map<String, ScalarObject> scalars(ExecutionContext variables) {
        Map<String, ScalarObject> values = new HashMap<>();
        for (String name : survey.reads()) {
            if (variables.getVariable(name) instanceof ScalarObject scalar) {
                values.put(name, scalar);
            }
        }
        return values;
    }

    private static List<String> products(List<Instruction> plan) {
        // Two slices are one matrix only for some values of their scalars, and that saves half at most.
        return plan.stream().map(Instruction::getOpcode).filter(PRODUCTS::contains)
            .map(opcode -> opcode.equals("tsmm") ? "ba+*" : opcode).sorted().toList();
    }
}
