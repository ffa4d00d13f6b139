package dev.ferrule.examples;

import dev.ferrule.BoolMatrix;
import dev.ferrule.Device;
import dev.ferrule.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Finds the vertices that can be reached from several sources at once, by boolean products. */
public final class Reachability {
    private Reachability() {
    }

    /**
     * Prints how many vertices each of the first few reaches.
     *
     * @param args a Matrix Market file with the graph's edges, or nothing for a small graph
     * @throws IOException if the file cannot be read
     */
    public static void main(String[] args) throws IOException {
        try (Device device = Device.open(); BoolMatrix edges = graph(device, args);
                BoolMatrix reached = from(edges, IntStream.range(0, Math.min(4, edges.rows())).toArray())) {
            int[] starts = reached.toCsr().rowPointers();
            for (int source = 0; source < reached.rows(); source++) {
                int count = starts[source + 1] - starts[source];
                System.out.println("vertex " + source + " reaches " + count + " of " + edges.rows());
            }
        }
    }

    /** Row i of the result holds the vertices that {@code sources[i]} reaches, itself included. */
    static BoolMatrix from(BoolMatrix edges, int... sources) {
        BoolMatrix reached = BoolMatrix.ofPairs(edges.device(), sources.length, edges.rows(),
            IntStream.range(0, sources.length).toArray(), sources);
        for (int known = 0; reached.nnz() > known;) {
            known = reached.nnz();
            try (Scope step = Scope.open(); BoolMatrix before = reached) {
                reached = step.keep(before.or(before.times(edges)));
            }
        }
        return reached;
    }

    private static BoolMatrix graph(Device device, String[] args) throws IOException {
        if (args.length > 0) {
            return BoolMatrix.read(device, Path.of(args[0]));
        }
        return BoolMatrix.ofPairs(device, 6, 6, new int[] {0, 1, 2, 2, 3, 5}, new int[] {1, 2, 1, 3, 4, 0});
    }
}
