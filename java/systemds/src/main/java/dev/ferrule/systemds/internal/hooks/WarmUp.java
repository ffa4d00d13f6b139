package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.Device;
import dev.ferrule.Precision;
import dev.ferrule.internal.CellNatives;
import dev.ferrule.jcuda.internal.Devices;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jcuda.runtime.JCuda;
import org.apache.sysds.api.DMLOptions;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.common.InstructionType;
import org.apache.sysds.common.Types.ExecMode;
import org.apache.sysds.conf.DMLConfig;
import org.apache.sysds.lops.Binary;
import org.apache.sysds.lops.Ctable;
import org.apache.sysds.lops.MMTSJ;
import org.apache.sysds.lops.Unary;
import org.apache.sysds.parser.dml.DMLParserWrapper;
import org.apache.sysds.runtime.controlprogram.ParForProgramBlock;
import org.apache.sysds.runtime.controlprogram.Program;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction.GPUINSTRUCTION_TYPE;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;
import org.apache.sysds.utils.stats.InfrastructureAnalyzer;

/**
 * Starts the driver while SystemDS compiles a script, and then the libraries that its instructions may call, by
 * running them on a few values. A script never waits for any of this that it does not need, not even to end.
 */
public final class WarmUp {
    private static final int MOST_ROUNDS = 2000;
    /** Those of the matrices are only loaded, and the agent's are initialised too. */
    private static final Pattern OWN_CLASS =
        Pattern.compile("(dev/ferrule/(systemds/internal/(?:hooks|instructions)/)?[\\w$]+)\\.class");
    private static final Set<Library> STARTED = ConcurrentHashMap.newKeySet();
    /** From the driver's cache, the kernels take a fraction of this. */
    private static final long MILLISECONDS_TO_LOAD = 600;
    /** Ends once those that nearly every script needs cannot keep it waiting for the driver's compiler. */
    private static final CompletableFuture<Void> KERNELS = new CompletableFuture<>();

    private static volatile CompletableFuture<Void> driver;
    /** Ends when the kernels have been loaded, or have taken so long that the driver must be compiling them. */
    private static volatile CompletableFuture<?> verdict;
    private static volatile CompletableFuture<Void> cluster;
    private static boolean hasStartedDriver;

    private enum Library { CELLS, CHAIN, PATTERNS, BLAS, SPARSE, SOLVER, DNN }

    private WarmUp() {
    }

    /** Reading the settings takes about as long as starting the driver. They may choose among several devices. */
    public static synchronized DMLOptions startDriver(DMLOptions options, String[] arguments) {
        if (options.gpu && (options.filePath != null || options.script != null) && !hasStartedDriver) {
            hasStartedDriver = true;
            Background.finishBeforeExit(() -> {
                if (Devices.count() == 1) {
                    startDevice(0);
                }
            });
        }
        return options;
    }

    public static synchronized void startDevices(DMLConfig settings) {
        if (Accelerator.isWanted() && driver == null) {
            driver = Background.finishBeforeExit(() -> {
                startDevice(firstDevice());
                CellNatives.neverAwaitCompiler();
                if (!CellNatives.driverCompilesKernels(firstDevice())) {
                    KERNELS.complete(null);
                }
            });
            CompletableFuture<Void> patience = driver.handleAsync((done, failure) -> null,
                CompletableFuture.delayedExecutor(MILLISECONDS_TO_LOAD, TimeUnit.MILLISECONDS));
            verdict = CompletableFuture.anyOf(KERNELS, patience);
            start(Library.CELLS);
            Background.run(WarmUp::loadClasses);
        }
    }

    /** A short script would reach its first product long before the libraries are ready, if they waited for that. */
    public static void prepareFor(DMLParserWrapper parser, String file, String script, Map<String, String> arguments) {
        if (driver != null && script != null) {
            if (script.contains("%*%")) {
                start(Library.BLAS);
            }
            if (script.contains("conv2d(")) {
                prepareFor("conv2d");
            }
        }
    }

    /** Sees each instruction as it is compiled. */
    public static void prepareFor(InstructionType type, String instruction) {
        if (driver == null || type == null) {
            return;
        }
        switch (type) {
            case AggregateBinary, MMTSJ, MMChain, Quaternary, Dnn, MultiReturnBuiltin, Binary, Unary, Ctable ->
                prepareFor(InstructionUtils.getOpCode(instruction));
            default -> { }
        }
    }

    /** What the agent borrows at run time launches few of SystemDS's kernels, and loads them itself if it does. */
    public static void prepareFor(GPUINSTRUCTION_TYPE type, String instruction) {
        if (!Accelerator.isRunning()) {
            Kernels.expect();
        }
        if (driver != null) {
            prepareFor(InstructionUtils.getOpCode(instruction));
        }
    }

    /** Planning the first parfor loop starts Hadoop's client, which takes as long as many loops do on the GPU. */
    public static synchronized void prepareForParfor(ParForProgramBlock loop, int prefix, Program program,
            String counter, HashMap<String, String> parameters, ArrayList<?> results) {
        if (cluster == null && Accelerator.isWanted() && DMLScript.getGlobalExecMode() == ExecMode.SINGLE_NODE) {
            cluster = Background.run(InfrastructureAnalyzer::getCkMaxMR);
        }
    }

    public static void beforeParfor(ParForProgramBlock loop, ExecutionContext variables) {
        if (cluster != null) {
            cluster.exceptionally(failure -> null).join();
        }
    }

    /** True only in the first seconds on a new machine. It may wait for as long as loading the kernels takes. */
    static boolean isCompiling() {
        if (verdict == null || KERNELS.isDone()) {
            return false;
        }
        verdict.join();
        return !KERNELS.isDone() && !driver.isCompletedExceptionally();
    }

    /** Runs a round often enough for the JVM to compile it, but only while the script has no use for the device. */
    static void repeat(Runnable round) {
        int rounds = 0;
        do {
            round.run();
        } while (++rounds < MOST_ROUNDS && Gpus.inUse().isEmpty() && !Background.isExiting());
    }

    private static void prepareFor(String opcode) {
        switch (opcode) {
            case "ba+*", "tsmm", "wdivmm" -> {
                start(Library.BLAS);
                start(Library.SPARSE);
            }
            case "mmchain" -> start(Library.CHAIN);
            case "ctable" -> start(Library.PATTERNS);
            case "solve", "inverse", "cholesky", "eigen", "svd" -> start(Library.SOLVER);
            case "conv2d", "conv2d_bias_add", "maxpooling", "avgpooling" -> {
                start(Library.DNN);
                start(Library.BLAS);
            }
            default -> { }
        }
    }

    /** The first instructions would otherwise spend a tenth of a second on this. */
    private static void loadClasses() {
        try (ZipFile agent = new ZipFile(new File(
                WarmUp.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            for (ZipEntry entry : Collections.list(agent.entries())) {
                Matcher name = OWN_CLASS.matcher(entry.getName());
                if (name.matches() && !Background.isExiting()) {
                    Class.forName(name.group(1).replace('/', '.'), name.group(2) != null,
                        ClassLoader.getSystemClassLoader());
                }
            }
        } catch (IOException | URISyntaxException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void startDevice(int ordinal) {
        JCuda.cudaSetDevice(ordinal);
        JCuda.cudaMemGetInfo(new long[1], new long[1]);
    }

    /** Only parfor workers use the other devices. */
    private static int firstDevice() {
        return GPUContextPool.parseListString(GPUContextPool.AVAILABLE_GPUS, Devices.count()).get(0);
    }

    private static void start(Library library) {
        if (STARTED.add(library)) {
            Precision precision = DMLScript.FLOATING_POINT_PRECISION.equalsIgnoreCase("single") ? Precision.SINGLE
                : Precision.DOUBLE;
            Background.run(() -> {
                Background.await(driver);
                if (!Background.isExiting()) {
                    JCuda.cudaSetDevice(firstDevice());
                    try (Rehearsal rehearsal = new Rehearsal(precision)) {
                        rehearse(library, rehearsal, firstDevice());
                    }
                }
            }).whenComplete((done, failure) -> {
                if (library == Library.CELLS) {
                    KERNELS.complete(null);
                }
            });
        }
    }

    private static void rehearse(Library library, Rehearsal rehearsal, int ordinal) {
        switch (library) {
            case CELLS -> {
                rehearsal.loadRandom(ordinal);
                load(rehearsal::loadCells, ordinal);
                KERNELS.complete(null);
                load(rehearsal::transfer, ordinal);
                Background.run(Rehearsal::repeatPacking);
                rehearsal.repeatCells(ordinal);
            }
            // The driver compiles one file at a time, and lets no other call through meanwhile.
            case CHAIN, PATTERNS -> {
                if (!isCompiling()) {
                    load(library == Library.CHAIN ? rehearsal::loadChain : rehearsal::loadPatterns, ordinal);
                }
            }
            case BLAS -> {
                load(rehearsal::loadDense, ordinal);
                rehearsal.repeatProducts(ordinal);
            }
            case SPARSE -> load(rehearsal::loadSparse, ordinal);
            case SOLVER -> load(rehearsal::loadSolver, ordinal);
            default -> DnnRehearsal.run(rehearsal);
        }
    }

    /** The slow first use goes on a stream that nobody waits for. The second makes the handles of SystemDS's. */
    private static void load(Consumer<Device> use, int ordinal) {
        try (Device aside = Device.open(ordinal)) {
            use.accept(aside);
        }
        if (Gpus.inUse().isEmpty()) {
            use.accept(Gpus.of(ordinal));
        }
    }
}
