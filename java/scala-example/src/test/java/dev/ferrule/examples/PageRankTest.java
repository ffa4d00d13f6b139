package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import dev.ferrule.SparseMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PageRankTest {
    /**
     * Page 0 links to 1 and 2, page 1 links to 2, and page 2 is a dead end. With a damping of 1/2 and s for what is
     * spread evenly, the ranks are s, s + s/4 and s + s/4 + 5s/8.
     */
    @ParameterizedTest
    @EnumSource
    void findsTheKnownRanksAndLeavesOnlyItsResult(Precision precision) {
        try (Device device = Device.open(); SparseMatrix links = SparseMatrix.ofTriples(device, precision, 3, 3,
                new int[] {0, 0, 1}, new int[] {1, 2, 2}, new double[] {5, 0, -1})) {
            long live = device.memory().liveBytes();
            try (DenseMatrix ranks = PageRank.ranks(links, 0.5, 1e-7)) {
                assertArrayEquals(new double[] {8 / 33.0, 10 / 33.0, 15 / 33.0}, ranks.toArray(), 1e-6);
            }
            assertEquals(live, device.memory().liveBytes());
        }
    }
}
