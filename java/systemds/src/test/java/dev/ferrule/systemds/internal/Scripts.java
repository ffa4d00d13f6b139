package dev.ferrule.systemds.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.common.Types.FileFormat;
import org.apache.sysds.common.Types.ValueType;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.instructions.gpu.context.CudaMemoryAllocator;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;
import org.apache.sysds.runtime.lineage.Lineage;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.runtime.meta.MatrixCharacteristics;
import org.apache.sysds.runtime.meta.MetaDataAll;
import org.apache.sysds.runtime.util.DataConverter;
import org.apache.sysds.runtime.util.HDFSTool;
import org.apache.sysds.utils.Statistics;

/** Runs scripts in this JVM, through SystemDS's command line, in the current folder. */
final class Scripts {
    private static final int BLOCK_SIDE = 1000;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private long fullBudget = -1;

    /** Takes over standard output and error. */
    Scripts() throws IOException {
        System.setOut(new PrintStream(printed, true));
        System.setErr(System.out);
        Files.writeString(Path.of("references.dml"), Case.resource("references.dml"));
        writeJumbledAndSorted();
    }

    /** What the last script printed, with its statistics. */
    String log() {
        return printed.toString();
    }

    /** Loops run in order and copy what they update, since SystemDS's shortcuts there can change other cells too. */
    MatrixBlock onCpu(String code) throws IOException {
        OptimizerUtils.ALLOW_LOOP_UPDATE_IN_PLACE = false;
        try {
            return run(code.replace("parfor", "for"), new LinkedHashMap<>(), List.of("-nvargs", "jumbled=sorted"));
        } finally {
            OptimizerUtils.ALLOW_LOOP_UPDATE_IN_PLACE = true;
        }
    }

    /** {@code setting} is a case's {@code with} column, or null. */
    MatrixBlock onGpu(String code, Mode mode, String setting) throws IOException, ReflectiveOperationException {
        Map<String, String> config = new LinkedHashMap<>();
        config.put("sysds.floating.point.precision", mode.isSingle() ? "single" : "double");
        List<String> arguments = new ArrayList<>("unforced".equals(setting) ? List.of("-gpu")
            : List.of("-gpu", "force"));
        switch (String.valueOf(setting)) {
            case "lineage" -> arguments.addAll(List.of("-lineage", "reuse_full"));
            case "prefetch" -> config.put("sysds.async.prefetch", "true");
            case "shadow" -> config.put("sysds.gpu.eviction.shadow.bufferSize", "0.2");
            case "eager" -> config.put("sysds.gpu.eager.cudaFree", "true");
            // SystemDS then believes that there is room until an allocation fails.
            case "full-device" -> config.put("sysds.gpu.memory.util.factor", "1000");
            default -> { }
        }
        if (mode.evicts()) {
            config.put("sysds.gpu.memory.util.factor", "1e-15");
        }
        setCompilerBudget(mode.evicts() && !"unforced".equals(setting));
        arguments.addAll(List.of("-nvargs", "jumbled=jumbled"));
        return run(code, config, arguments);
    }

    /** SystemDS fixes the budget that its compiler plans with once in a JVM, from the first script's settings. */
    private void setCompilerBudget(boolean isTiny) throws ReflectiveOperationException {
        Field budget = GPUContextPool.class.getDeclaredField("INITIAL_GPU_MEMORY_BUDGET");
        budget.setAccessible(true);
        fullBudget = Math.max(fullBudget, budget.getLong(null));
        budget.setLong(null, isTiny ? 0 : fullBudget);
    }

    private MatrixBlock run(String code, Map<String, String> config, List<String> arguments) throws IOException {
        config.put("sysds.localtmpdir", Path.of("tmp").toAbsolutePath().toString());
        Files.writeString(Path.of("config.xml"), config.entrySet().stream()
            .map(entry -> "<%1$s>%2$s</%1$s>".formatted(entry.getKey(), entry.getValue()))
            .collect(Collectors.joining("", "<root>", "</root>")));
        Files.writeString(Path.of("case.dml"), (code.contains("ref::") ? "source(\"references.dml\") as ref\n" : "")
            + Case.withInputs(code) + "\nwrite(R, \"R\", format=\"binary\")\n");
        HDFSTool.deleteFileWithMTDIfExistOnHDFS("R");
        Statistics.reset();
        Lineage.resetInternalState();
        CudaMemoryAllocator.resetUnusableFreeMemory();
        printed.reset();
        List<String> command = new ArrayList<>(
            List.of("-f", "case.dml", "-config", "config.xml", "-exec", "singlenode", "-stats", "100"));
        command.addAll(arguments);
        DMLScript.executeScript(command.toArray(new String[0]));
        MetaDataAll shape = new MetaDataAll("R.mtd", false, true);
        MatrixBlock result = read("R", shape.getDim1(), shape.getDim2(), shape.getNnz());
        if (shape.getNnz() >= 0 && shape.getNnz() != result.recomputeNonZeros()) {
            throw new IOException("R claims " + shape.getNnz() + " non-zeros, and has " + result.getNonZeros());
        }
        return result;
    }

    private static MatrixBlock read(String file, long rows, long columns, long nnz) throws IOException {
        return DataConverter.readMatrixFromHDFS(file, FileFormat.BINARY, rows, columns, BLOCK_SIDE, nnz);
    }

    private static void writeJumbledAndSorted() throws IOException {
        Random random = new Random(1);
        MatrixBlock block = new MatrixBlock(250, 110, true);
        List<Integer> columns = IntStream.range(0, 110).boxed().collect(Collectors.toList());
        for (int row = 0; row < 250; row++) {
            Collections.shuffle(columns, random);
            for (int column : columns.subList(0, random.nextInt(9))) {
                block.appendValue(row, column, random.nextDouble() - 0.5);
            }
        }
        write(block, "jumbled");
        int[] row = read("jumbled", 250, 110, block.getNonZeros()).getSparseBlock().indexes(longestRow(block));
        if (IntStream.range(1, 8).allMatch(i -> row[i - 1] < row[i])) {
            throw new IOException("SystemDS sorts the jumbled matrix as it reads it");
        }
        block.sortSparseRows();
        write(block, "sorted");
    }

    private static int longestRow(MatrixBlock block) {
        return IntStream.range(0, 250).filter(row -> block.getSparseBlock().size(row) == 8).findFirst().orElseThrow();
    }

    private static void write(MatrixBlock block, String file) throws IOException {
        MatrixCharacteristics shape =
            new MatrixCharacteristics(block.getNumRows(), block.getNumColumns(), BLOCK_SIDE, block.getNonZeros());
        DataConverter.writeMatrixToHDFS(block, file, FileFormat.BINARY, shape);
        HDFSTool.writeMetaDataFile(file + ".mtd", ValueType.FP64, shape, FileFormat.BINARY);
    }
}
