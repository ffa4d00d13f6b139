package dev.ferrule.systemds.internal.instructions;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.sysds.runtime.instructions.cp.CPInstruction;

/** The CPU instructions that have a GPU form, by opcode. A new one needs a line here, and no patch. */
public final class Registry {
    private static final Map<String, Entry> ENTRIES = new HashMap<>();

    static {
        add(Arithmetic.UNARY, Cells::work, Cells::unary, Link.CELLS);
        add(Arithmetic.BINARY, Cells::work, Cells::binary, Link.CELLS);
        add("log log_nz", Cells::work, Cells::logarithm, Link.CELLS);
        add("n+ n* nmin nmax", Cells::work, Cells::nary, Link.CELLS);
        add("+* -* ifelse", Cells::work, Cells::ternary, Link.CELLS);
        add("replace", Operands::largest, Cells::replace, Link.CELLS);
        add("contains", Operands::largest, Aggregates::contains);
        add(Aggregates.SIMPLE, Operands::largest, Aggregates::simple, Link.REDUCTION);
        add("uarimax uarimin", Operands::largest, Aggregates::rowIndex);
        add("tak+* tack+*", Operands::largest, Aggregates::ofProduct, Link.REDUCTION);
        add("uaktrace uatrace", operands -> operands.rows(0), Aggregates::trace);
        add("ucumk+ urowcumk+ ucum* ucummin ucummax", Operands::largest, Aggregates::running);
        add("cm", Samples::work, Samples::moment);
        add("cov", Samples::work, Samples::covariance);
        add("qsort", Samples::work, Samples::sortForQuantiles);
        add("qpick", Operands::largest, Samples::pickQuantile);

        add("ba+*", Products::productWork, Products::product, Link.PRODUCT);
        add("tsmm", Products::selfProductWork, Products::selfProduct);
        add("mmchain", Operands::largest, Products::chain);
        add("wdivmm", Weighted::work, Weighted::product);
        add("wsloss", Weighted::work, Weighted::squaredLoss);
        add("wcemm", Weighted::work, Weighted::crossEntropy);
        add("wsigmoid wumm", Weighted::work, Weighted::cellwise);

        add("rightIndex", Indexing::sliceWork, Indexing::slice);
        add("leftIndex", Indexing::assignmentWork, Indexing::assign);
        add("append cbind rbind", Indexing::bindingWork, Indexing::bind);
        add("rmempty", Operands::largest, Indexing::removeEmpty);
        add("r'", Operands::largest, Layout::transpose, Link.TRANSPOSE);
        add("rshape", Operands::largest, Layout::reshape);
        add("rev", Operands::largest, Layout::reverse);
        add("rsort", Layout::sortingWork, Layout::order);
        add("rdiag", operands -> operands.rows(0), Layout::diagonal);
        add("lowertri uppertri", Operands::largest, Layout::triangle);

        add("ctable ctableexpand", Tables::work, Tables::table);
        add("rexpand", Tables::work, Tables::expand);
        add("groupedagg", Operands::largest, Tables::aggregate);
        add("rand", Generators::randomWork, Generators::random);
        add("seq", Generators::sequenceWork, Generators::sequence);

        add("eigen", Factorisations::spectralWork, Factorisations::eigen);
        add("svd", Factorisations::spectralWork, Factorisations::svd);
        add("cholesky", Factorisations::work, Factorisations::cholesky);
        add("inverse", Factorisations::work, Factorisations::inverse);

        add("solve", Factorisations::solvingWork, Borrowed::run);
        add("ucumk+*", Operands::largest, Borrowed::run);
        add("conv2d conv2d_bias_add conv2d_backward_filter conv2d_backward_data", Borrowed::convolutionWork,
            Borrowed::run);
        add("maxpooling maxpooling_backward avgpooling avgpooling_backward", Operands::largest, Borrowed::run);
        add("bias_add bias_multiply", Operands::largest, Cells::bias, Link.CELLS);
        add("relu_backward", Operands::largest, Cells::reluBackward);
        add("lstm", Lstm::work, Lstm::forward);
        add("lstm_backward", Lstm::work, Lstm::backward);
    }

    private Registry() {
    }

    /** Null if it has no GPU form. */
    public static Entry find(CPInstruction instruction) {
        return ENTRIES.get(instruction.getOpcode());
    }

    private static void add(String opcodes, ToLongFunction<Operands> work, Consumer<Job> routine) {
        add(opcodes, work, routine, Link.NONE);
    }

    private static void add(String opcodes, ToLongFunction<Operands> work, Consumer<Job> routine, Link link) {
        Entry entry = new Entry(work, routine, link);
        for (String opcode : opcodes.split(" ")) {
            ENTRIES.put(opcode, entry);
        }
    }
}
