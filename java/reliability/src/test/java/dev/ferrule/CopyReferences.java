package dev.ferrule;

import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_UNIFIED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Trial.Place;
import dev.ferrule.Trial.Space;
import java.util.List;
import java.util.function.Consumer;
import jcuda.runtime.cudaMemcpyKind;

/** The copies and fills of jcuda.*, byte by byte. */
final class CopyReferences {
    private CopyReferences() {
    }

    static void addTo(Routine.Table table) {
        Consumer<Trial> anyKind = t -> t.arguments.put("kind", cudaMemcpyKind.cudaMemcpyDefault);
        table.add(CopyReferences::drawBox, CopyReferences::copyBox, "copyBox *to toType toX toY toZ toPitch toHeight"
            + " *from fromType fromX fromY fromZ fromPitch fromHeight bytes height depth");
        for (String stream : new String[] {"", " stream"}) {
            String async = stream.isEmpty() ? "" : "Async";
            for (String[] ends : new String[][] {{"x", "host", "HtoD"}, {"host", "x", "DtoH"}, {"x", "y", "DtoD"}}) {
                String to = " *" + ends[0];
                String from = " *" + ends[1];
                table.add(anyKind, t -> copy(t, ends, 0, 0, t.wide("bytes"), 1),
                    "cudaMemcpy" + async + to + from + " bytes kind" + stream,
                    "cuMemcpy" + ends[2] + async + to + from + " bytes" + stream);
                table.add(anyKind, t ->
                    copy(t, ends, t.wide("pitch"), t.wide("pitch2"), t.wide("bytes"), t.wide("height")),
                    "cudaMemcpy2D" + async + to + " pitch" + from + " pitch2 bytes height kind" + stream);
                if (ends[2].equals("DtoD")) {
                    table.add(t -> copy(t, ends, 0, 0, t.wide("bytes"), 1),
                        "cuMemcpy" + async + to + from + " bytes" + stream,
                        "cudaMemcpyPeer" + async + " *x _ *y _ bytes" + stream);
                    continue;
                }
                String name = ends[2].equals("HtoD") ? "cublasSet" : "cublasGet";
                Consumer<Trial> elements = t -> t.arguments.put("size", t.width);
                table.add(elements, t -> copyElements(t, ends, 1),
                    name + "Vector" + async + " n size" + from + " ldFrom" + to + " ldTo" + stream);
                table.add(elements, t -> copyElements(t, ends, t.size("m")),
                    name + "Matrix" + async + " m n size" + from + " ldFrom" + to + " ldTo" + stream);
            }
            table.add(t -> fill(t, 1), "(cudaMemset|cuMemsetD8)" + async + " *x value bytes" + stream);
            table.add(t -> fill(t, 2), "cuMemsetD16" + async + " *x value bytes" + stream);
            table.add(t -> fill(t, 4), "cuMemsetD32" + async + " *x value bytes" + stream);
        }
    }

    private static void drawBox(Trial t) {
        for (String side : List.of("to", "from")) {
            if (t.random.nextBoolean()) {
                t.onHost(side);
            }
            t.arguments.put(side + "Type", t.place(side).space() == Space.HOST ? CU_MEMORYTYPE_HOST
                : t.random.nextBoolean() ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_UNIFIED);
            for (String name : List.of("X", "Y", "Z")) {
                t.arguments.put(side + name, t.random.nextLong(2));
            }
            t.arguments.put(side + "Pitch", t.random.nextInt(4) == 0 ? 0 : t.random.nextLong(9, 12));
            t.arguments.put(side + "Height", t.random.nextInt(4) == 0 ? 0 : t.random.nextLong(4, 6));
        }
        t.arguments.put("bytes", t.random.nextLong(9));
        t.arguments.put("depth", t.random.nextLong(4));
    }

    private static void copyBox(Trial t) {
        boolean isEmpty = t.size("bytes") == 0 | t.size("height") == 0 | t.size("depth") == 0;
        Trial.forEach(isEmpty ? 0 : t.size("height"), t.size("depth"), (row, layer) ->
            copyBytes(t, rowOfBox(t, "to", row, layer), rowOfBox(t, "from", row, layer), t.size("bytes")));
    }

    /** A pitch or a height of 0 stands for no padding. */
    private static Place rowOfBox(Trial t, String side, int row, int layer) {
        long pitch = t.size(side + "Pitch") > 0 ? t.size(side + "Pitch") : t.size(side + "X") + t.wide("bytes");
        long rows = t.size(side + "Height") > 0 ? t.size(side + "Height") : t.size(side + "Y") + t.wide("height");
        long rowsBefore = ((long) t.size(side + "Z") + layer) * rows + t.size(side + "Y") + row;
        return t.place(side).plus(Math.multiplyExact(rowsBefore, pitch) + t.size(side + "X"));
    }

    private static void copyElements(Trial t, String[] ends, int rows) {
        long size = t.size("size");
        copy(t, ends, size * t.size("ldTo"), size * t.size("ldFrom"), size * rows, t.size("n"));
    }

    private static void copy(Trial t, String[] ends, long toPitch, long fromPitch, long width, long height) {
        assertTrue(width >= 0 && height >= 0, "a negative size was accepted");
        for (long row = 0; row < height && width > 0; row++) {
            copyBytes(t, t.place(ends[0]).plus(row * toPitch), t.place(ends[1]).plus(row * fromPitch), width);
        }
    }

    private static void copyBytes(Trial t, Place to, Place from, long count) {
        for (long i = 0; i < count; i++) {
            assertEquals(t.before.get(t.locate(from, i, 1)), t.after.get(t.written(to, i, 1)), "a copied byte");
        }
    }

    private static void fill(Trial t, int size) {
        for (int i = 0; i < t.size("bytes") * size; i++) {
            assertEquals((byte) (t.number("value") >> 8 * (i % size)), t.after.get(t.written(t.place("x"), i, 1)));
        }
    }
}
