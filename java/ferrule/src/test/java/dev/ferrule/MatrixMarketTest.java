package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.MatrixMarket.Field;
import dev.ferrule.MatrixMarket.Layout;
import dev.ferrule.MatrixMarket.Symmetry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The crossing between Java and the library. The format itself is tested in Rust. */
class MatrixMarketTest {
    @TempDir
    Path folder;

    @Test
    void readsCanonicalCsr() throws IOException {
        CsrData matrix = MatrixMarket.read(Files.writeString(folder.resolve("a b.mtx"),
                "%%MatrixMarket matrix coordinate real general\n2 3 4\n2 3 1\n1 2 0\n2 1 -4\n2 3 0.5\n"));
        assertEquals(List.of(2, 3, 3), List.of(matrix.rows(), matrix.columns(), matrix.nnz()));
        assertArrayEquals(new int[] {0, 1, 3}, matrix.rowPointers());
        assertArrayEquals(new int[] {1, 0, 2}, matrix.columnIndices());
        assertArrayEquals(new double[] {0, -4, 1.5}, matrix.values());
    }

    @Test
    void writesSortedRowsInGzipThatJavaReads() throws IOException {
        Path file = folder.resolve("a.mtx.gz");
        MatrixMarket.write(file, CsrData.of(1, 3, new int[] {0, 2}, new int[] {2, 0}, new double[] {1e-300, -0.0}));
        try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
            assertEquals("%%MatrixMarket matrix coordinate real general\n1 3 2\n1 1 -0.0\n1 3 1e-300\n",
                    new String(text.readAllBytes(), StandardCharsets.UTF_8));
        }
        assertArrayEquals(new double[] {-0.0, 1e-300}, MatrixMarket.read(file).values());
    }

    @Test
    void eachChoiceOfFormReachesTheBanner() throws IOException {
        Path file = folder.resolve("a.mtx");
        CsrData zero = CsrData.of(2, 2, new int[3], new int[0], new double[0]);
        for (Layout layout : Layout.values()) {
            for (Field field : Field.values()) {
                for (Symmetry symmetry : Symmetry.values()) {
                    if (field == Field.PATTERN && (layout == Layout.ARRAY || symmetry == Symmetry.SKEW_SYMMETRIC)) {
                        assertThrows(InvalidArgumentException.class,
                                () -> MatrixMarket.write(file, zero, layout, field, symmetry));
                        continue;
                    }
                    MatrixMarket.write(file, zero, layout, field, symmetry);
                    String form = (layout + " " + field + " " + symmetry).toLowerCase(Locale.ROOT).replace('_', '-');
                    assertEquals("%%MatrixMarket matrix " + form, Files.readAllLines(file).get(0));
                }
            }
        }
    }

    @Test
    void aMalformedFileIsNamedWithTheLine() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mtx"), "%%MatrixMarket matrix array real general\n1 1\nx\n");
        MatrixFormatException e = assertThrows(MatrixFormatException.class, () -> MatrixMarket.read(file));
        assertEquals(3, e.line());
        assertEquals(file + ": line 3: the value \"x\" is not a number", e.getMessage());
    }

    @Test
    void aFileThatCannotBeUsedIsNamed() {
        CsrData empty = CsrData.of(0, 0, new int[1], new int[0], new double[0]);
        for (Path file : List.of(folder.resolve("absent/a.mtx"), folder)) {
            for (IOException e : List.of(assertThrows(IOException.class, () -> MatrixMarket.read(file)),
                    assertThrows(IOException.class, () -> MatrixMarket.write(file, empty)))) {
                assertTrue(e.getMessage().contains(file.toString()), e.getMessage());
            }
        }
    }

    @Test
    void aBadMatrixLeavesTheFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mtx"), "earlier");
        for (int[][] structure : new int[][][] {
            {{0, 1, 2}, {0, 2}}, {{0, 1, 2}, {-1, 0}}, {{0, 3, 2}, {0, 1}}, {{1, 1, 2}, {0, 1}}, {{0, -1, 2}, {0, 1}},
        }) {
            CsrData matrix = CsrData.of(2, 2, structure[0], structure[1], new double[2]);
            Exception e = assertThrows(InvalidArgumentException.class, () -> MatrixMarket.write(file, matrix));
            assertTrue(e.getMessage().startsWith(file + ": "), e.getMessage());
        }
        assertThrows(InvalidArgumentException.class, () -> MatrixMarket.write(file, null));
        assertEquals("earlier", Files.readString(file));
    }

    @Test
    void arraysMustFitTheShape() {
        assertThrows(InvalidArgumentException.class, () -> CsrData.of(-1, 1, new int[0], new int[0], new double[0]));
        assertThrows(InvalidArgumentException.class, () -> CsrData.of(2, 1, new int[2], new int[0], new double[0]));
        assertThrows(InvalidArgumentException.class, () -> CsrData.of(1, 1, new int[2], new int[1], new double[0]));
        assertThrows(InvalidArgumentException.class, () -> CsrData.of(1, 1, new int[2], new int[0], new double[1]));
        assertThrows(InvalidArgumentException.class, () -> CsrData.of(1, 1, null, new int[0], new double[0]));
    }
}
