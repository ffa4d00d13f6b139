package dev.ferrule.systemds.internal.hooks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.apache.sysds.runtime.data.SparseBlock;
import org.apache.sysds.runtime.data.SparseBlockFactory;
import org.apache.sysds.runtime.data.SparseBlockMCSR;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A script cannot choose the layout of its sparse blocks, so the corpus reaches only some. */
class HostCsrTest {
    @ParameterizedTest
    @EnumSource(names = {"MCSR", "CSR", "COO", "DCSR"})
    void packsEveryLayoutByRows(SparseBlock.Type layout) {
        SparseBlock rows = new SparseBlockMCSR(5, 9);
        rows.append(1, 2, 1.5);
        rows.append(1, 8, -2);
        rows.append(3, 0, 4);
        HostCsr packed = HostCsr.of(SparseBlockFactory.copySparseBlock(layout, rows, true), 5, true);
        assertArrayEquals(new int[] {0, 0, 2, 2, 3, 3}, packed.rowPointers());
        assertArrayEquals(new int[] {2, 8, 0}, packed.columns());
        assertArrayEquals(new double[] {1.5, -2, 4}, packed.values());
    }

    @Test
    void takesAMissingBlockForAnEmptyOne() {
        assertArrayEquals(new int[4], HostCsr.of(null, 3, true).rowPointers());
    }

    /** In use, its failure would only cost time. */
    @Test
    void rehearses() {
        assertDoesNotThrow(() -> HostCsr.rehearsal().run());
    }
}
