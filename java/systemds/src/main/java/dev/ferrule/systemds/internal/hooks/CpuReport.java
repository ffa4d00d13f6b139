package dev.ferrule.systemds.internal.hooks;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.utils.Statistics;

/** Adds to {@code -stats} the instructions that took long on the CPU, and why they ran there. */
public final class CpuReport {
    static final String NO_GPU_FORM = "no GPU form";
    static final String SMALL = "small operands";
    static final String UNSUITABLE = "operands or options that its GPU form does not take";
    static final String COMPILING = "the driver was compiling kernels, as it does once on a machine";
    static final String NOT_FINITE = "a zero met Inf or NaN";

    private static final double HEAVY_SECONDS = 0.01;
    private static final Map<String, Set<String>> REASONS = new ConcurrentHashMap<>();
    private static final LongAdder FUSED = new LongAdder();
    private static final LongAdder PASSES = new LongAdder();

    private CpuReport() {
    }

    public static String append(String statistics, int heavyHitters) {
        if (!DMLScript.STATISTICS || !Accelerator.isWanted()) {
            return statistics;
        }
        StringBuilder text = new StringBuilder(statistics)
            .append("Fused GPU instructions:\t%d in %d passes.%n".formatted(FUSED.sum(), PASSES.sum()))
            .append("Heavy instructions that stayed on the CPU:\n");
        int headed = text.length();
        Statistics.getHeavyHittersHashMap().entrySet().stream()
            .filter(each -> REASONS.containsKey(each.getKey()) && each.getValue().getRight() >= HEAVY_SECONDS)
            .sorted(Comparator.comparing(each -> -each.getValue().getRight())).limit(Math.max(heavyHitters, 0))
            .forEach(each -> text.append(line(each.getKey(), each.getValue())));
        return (text.length() == headed ? text.append(" none\n") : text).toString();
    }

    static void note(Instruction instruction, String reason) {
        if (DMLScript.STATISTICS) {
            Set<String> known = REASONS.get(instruction.getOpcode());
            if (known == null || !known.contains(reason)) {
                REASONS.computeIfAbsent(instruction.getOpcode(), opcode -> new CopyOnWriteArraySet<>()).add(reason);
            }
        }
    }

    /** The members share the time of their pass. */
    static void noteFused(List<Instruction> members, long nanoseconds) {
        if (DMLScript.STATISTICS) {
            FUSED.add(members.size());
            PASSES.increment();
            for (Instruction member : members) {
                Statistics.maintainCPHeavyHitters("gpu_".concat(member.getOpcode()), nanoseconds / members.size());
            }
        }
    }

    static void clear() {
        REASONS.clear();
        FUSED.reset();
        PASSES.reset();
    }

    private static String line(String opcode, Pair<Long, Double> countAndSeconds) {
        return " %-24s %8.3f s %8d  %s%n".formatted(opcode, countAndSeconds.getRight(), countAndSeconds.getLeft(),
            String.join("; ", REASONS.get(opcode)));
    }
}
