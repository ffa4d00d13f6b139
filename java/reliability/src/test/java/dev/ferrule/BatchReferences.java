package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ferrule.Trial.Place;
import java.util.List;
import java.util.function.BiFunction;

/** cuBLAS's batches, as one routine after another. */
final class BatchReferences {
    private static final List<String> OPERANDS = List.of("A", "B", "C");

    private BatchReferences() {
    }

    static void addTo(Routine.Table table) {
        table.add(BatchReferences::drawProducts, t -> products(t, (name, i) -> t.place(name + i)),
            "cublas#gemmBatched transa transb m n k alpha @A ldA @B ldB beta @C ldC count");
        table.add(BatchReferences::drawProducts, t -> products(t, (name, i) ->
            t.place(name + 0).plus((long) ((double) t.wide("stride" + name) * t.width * i))),
            "cublas#gemmStridedBatched transa transb m n k alpha *A0 ldA strideA *B0 ldB strideB"
                + " beta *C0 ldC strideC count");
        table.add(t -> {
            t.arguments.put("count", t.random.nextInt(3));
            for (int i = 0; i < 2; i++) {
                t.arguments.put("*A", t.place("A" + i));
                DenseReferences.makeDominant(t);
            }
        }, BatchReferences::factors, "cublas#getrfBatched n @A ldA *ind *info count");
    }

    private static void drawProducts(Trial t) {
        t.arguments.put("count", t.random.nextInt(3));
        for (String name : OPERANDS) {
            t.place(name + 0);
            t.place(name + 1);
            t.arguments.put("stride" + name, (long) Trial.SLOT_BYTES / t.width);
        }
    }

    private static void products(Trial t, BiFunction<String, Integer, Place> places) {
        int count = t.size("m") == 0 || t.size("n") == 0 ? 0 : t.size("count");
        // The products run in any order, so an output that overlaps another operand has no one answer.
        for (String name : OPERANDS) {
            Trial.forEach(Math.min(count, 2), count, (i, j) -> t.isVague |= (!name.equals("C") || i != j)
                && Trial.overlap(places.apply("C", i), bytes(t, "C"), places.apply(name, j), bytes(t, name)));
        }
        t.isVague |= count > 2;
        for (int i = 0; i < count; i++) {
            for (String name : OPERANDS) {
                t.arguments.put("*" + name, places.apply(name, i));
            }
            DenseReferences.gemm(t);
        }
    }

    /** From an operand's first cell to the end of its last. */
    private static double bytes(Trial t, String name) {
        int rows = t.size(name.equals("B") ? "k" : "m");
        int columns = t.size(name.equals("A") ? "k" : "n");
        boolean isTransposed = !name.equals("C") && t.flag(name.equals("A") ? "transa" : "transb");
        return t.width
            * ((isTransposed ? columns : rows) + ((isTransposed ? rows : columns) - 1.0) * t.wide("ld" + name));
    }

    private static void factors(Trial t) {
        int n = t.size("n");
        int count = t.size("count");
        double bytes = t.width * (n + (n - 1.0) * t.wide("ldA"));
        boolean isShared = count > 1 && Trial.overlap(t.place("A0"), bytes, t.place("A1"), bytes);
        for (int i = 0; i < count; i++) {
            t.arguments.put("*A", t.place("A" + i));
            t.isVague = t.outputInt("info", i) != 0 | isShared;
            assertFalse(t.isGood && t.isVague, "a breakdown");
            DenseReferences.assertLu(t, n, n, i * n);
        }
    }
}
