package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Trial.Place;
import java.util.function.Consumer;
import jcuda.runtime.cudaMemcpyKind;

/** The copies and fills of jcuda.*, byte by byte. */
final class CopyReferences {
    private CopyReferences() {
    }

    static void addTo(Routine.Table table) {
        Consumer<Trial> anyKind = t -> t.arguments.put("kind", cudaMemcpyKind.cudaMemcpyDefault);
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
                        "cuMemcpy" + async + to + from + " bytes" + stream, "cudaMemcpyPeer *x _ *y _ bytes");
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

    private static void copyElements(Trial t, String[] ends, int rows) {
        long size = t.size("size");
        copy(t, ends, size * t.size("ldTo"), size * t.size("ldFrom"), size * rows, t.size("n"));
    }

    private static void copy(Trial t, String[] ends, long toPitch, long fromPitch, long width, long height) {
        assertTrue(width >= 0 && height >= 0, "a negative size was accepted");
        for (long row = 0; row < height && width > 0; row++) {
            Place to = t.place(ends[0]).plus(row * toPitch);
            Place from = t.place(ends[1]).plus(row * fromPitch);
            for (long i = 0; i < width; i++) {
                assertEquals(t.before.get(t.locate(from, i, 1)), t.after.get(t.written(to, i, 1)), "a copied byte");
            }
        }
    }

    private static void fill(Trial t, int size) {
        for (int i = 0; i < t.size("bytes") * size; i++) {
            assertEquals((byte) (t.number("value") >> 8 * (i % size)), t.after.get(t.written(t.place("x"), i, 1)));
        }
    }
}
