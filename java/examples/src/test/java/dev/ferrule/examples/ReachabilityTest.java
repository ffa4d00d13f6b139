package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferrule.BoolMatrix;
import dev.ferrule.CsrData;
import dev.ferrule.Device;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReachabilityTest {
    private static void search(int vertex, int[] tails, int[] heads, BitSet seen) {
        seen.set(vertex);
        for (int edge = 0; edge < tails.length; edge++) {
            if (tails[edge] == vertex && !seen.get(heads[edge])) {
                search(heads[edge], tails, heads, seen);
            }
        }
    }

    @Test
    void agreesWithADepthFirstSearchAndLeavesOnlyItsResult() {
        Random random = new Random(1);
        int[] tails = random.ints(450, 0, 300).toArray();
        int[] heads = random.ints(450, 0, 300).toArray();
        int[] sources = random.ints(20, 0, 300).toArray();
        try (Device device = Device.open(); BoolMatrix edges = BoolMatrix.ofPairs(device, 300, 300, tails, heads)) {
            long live = device.memory().liveBytes();
            try (BoolMatrix reached = Reachability.from(edges, sources)) {
                CsrData found = reached.toCsr();
                for (int i = 0; i < sources.length; i++) {
                    BitSet expected = new BitSet();
                    search(sources[i], tails, heads, expected);
                    assertArrayEquals(expected.stream().toArray(),
                        Arrays.copyOfRange(found.columnIndices(), found.rowPointers()[i], found.rowPointers()[i + 1]));
                }
            }
            assertEquals(live, device.memory().liveBytes());
        }
    }
}
