package dev.ferrule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest extends MatrixFixture {
    @TempDir
    Path folder;

    private static String header(String type, boolean isByColumns, String shape) {
        return "{'descr': '" + type + "', 'fortran_order': " + (isByColumns ? "True" : "False") + ", 'shape': " + shape
            + ", }";
    }

    private Path file(int version, String header, byte[] data) throws IOException {
        int start = version == 1 ? 10 : 12;
        byte[] text = (header + " ".repeat(63 - (start + header.length()) % 64) + "\n").getBytes(ISO_8859_1);
        ByteBuffer bytes = ByteBuffer.allocate(start + text.length + data.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY".getBytes(ISO_8859_1)).putShort((short) version).putInt(text.length).position(start);
        return file(bytes.put(text).put(data).array());
    }

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("array.npy"), bytes);
    }

    private static byte[] encoded(String type, int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * (type.charAt(2) - '0'))
            .order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        for (int value : values) {
            switch (type.substring(1)) {
                case "f8" -> bytes.putDouble(value);
                case "f4" -> bytes.putFloat(value);
                case "f2" -> bytes.putShort((short) ((Float.floatToIntBits(value) >> 13) - (112 << 10)));
                case "i8", "u8" -> bytes.putLong(value);
                case "i4", "u4" -> bytes.putInt(value);
                case "i2", "u2" -> bytes.putShort((short) value);
                default -> bytes.put((byte) value);
            }
        }
        return bytes.array();
    }

    private DenseMatrix load(Path file) throws IOException {
        return DenseMatrix.readNpy(device, precision, file);
    }

    private void assertMalformed(Path file, Object... words) {
        long live = device.memory().liveBytes();
        String message = assertThrows(MatrixFormatException.class, () -> load(file)).getMessage();
        assertMentions(message, words);
        assertMentions(message, file);
        assertEquals(live, device.memory().liveBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"<f8", ">f8", "<f4", ">f4", "<f2", ">f2", "<i8", ">i8", "<i4", ">i2", "|i1", "<u8", ">u4",
        "<u2", "|u1"})
    void everyRealTypeIsReadInEitherOrder(String type) throws IOException {
        Matrix expected = Matrix.of(2, 3, (i, j) -> 1 + 3 * i + j);
        for (int version = 1; version <= 3; version++) {
            assertHolds(expected, load(file(version, header(type, false, "(2, 3)"), encoded(type, 1, 2, 3, 4, 5, 6))));
            assertHolds(expected, load(file(version, header(type, true, "(2, 3)"), encoded(type, 1, 4, 2, 5, 3, 6))));
        }
    }

    @Test
    void vectorsScalarsAndEmptyArraysHaveTheirShapes() throws IOException {
        assertHolds(new Matrix(3, 1, new double[] {1, 0, 1}),
            load(file(1, header("|b1", false, "(3,)"), new byte[] {1, 0, 1})));
        assertHolds(Matrix.filled(1, 1, -7), load(file(1, header("<i4", false, "()"), encoded("<i4", -7))));
        assertHolds(Matrix.filled(1, 2, 5), load(file(1, header("<i2", false, "(1L, 2L)"), encoded("<i2", 5, 5))));
        assertHolds(Matrix.filled(0, 4, 0), load(file(1, header("<f8", true, "(0, 4)"), new byte[0])));
    }

    @Test
    void aTransposeAndAnExpressionAreWrittenAsTheirValues() throws IOException {
        Path file = folder.resolve("written.npy");
        DenseMatrix a = DenseMatrix.of(device, precision, 2, 3, new double[] {1, 2, 3, 4, 5, 6});
        long live = device.memory().liveBytes();
        a.t().writeNpy(file);
        assertEquals(live, device.memory().liveBytes());
        assertHolds(Matrix.of(3, 2, (i, j) -> 1 + i + 3 * j), load(file));
        a.lazy().minus(1).writeNpy(file);
        assertHolds(Matrix.of(2, 3, (i, j) -> 3 * i + j), load(file));
    }

    @Test
    void whatIsWrittenHasNumpysLayoutAndReadsBackExactly() throws IOException {
        Path file = folder.resolve("written.npy");
        for (int[] shape : new int[][] {{0, 3}, {1, 1}, {1031, 1021}}) {
            DenseMatrix a = DenseMatrix.normal(device, precision, shape[0], shape[1], 0, 1, 5)
                .fillBlock(0, shape[0] / 2, 0, 1, Double.NaN);
            a.writeNpy(file);
            byte[] bytes = Files.readAllBytes(file);
            int start = bytes.length - shape[0] * shape[1] * precision.bytes();
            assertMentions(new String(bytes, 0, start, ISO_8859_1), "'<f" + precision.bytes() + "'", "False");
            ByteBuffer data = ByteBuffer.wrap(bytes).position(start).order(ByteOrder.LITTLE_ENDIAN);
            for (DenseMatrix back : List.of(load(file), DenseMatrix.of(device, precision, shape[0], shape[1], data))) {
                assertEquals(List.of(shape[0], shape[1]), List.of(back.rows(), back.columns()));
                assertArrayEquals(a.toArray(), back.toArray());
            }
        }
    }

    @Test
    void aFileThatIsNoMatrixSaysWhy() throws IOException {
        byte[] data = new byte[48];
        assertMalformed(file(1, header("<f8", false, "(1, 2, 3)"), data), "[1, 2, 3]", "reshape");
        assertMalformed(file(1, header("<c8", false, "(2, 3)"), data), "<c8", "real");
        assertMalformed(file(1, header("<U2", false, "(2, 3)"), data), "<U2");
        assertMalformed(file(1, header("|O", false, "(2, 3)"), data), "|O");
        assertMalformed(file(1, "{'descr': [('x', '<f8')], 'fortran_order': False, 'shape': (6,)}", data), "fields");
        assertMalformed(file(1, header("|b1", false, "(1,)"), new byte[] {2}), "malformed");
        assertMalformed(file("PK\3\4 and more".getBytes(ISO_8859_1)), ".npz");
        assertMalformed(file("1,2,3\n4,5,6\n".getBytes(ISO_8859_1)), "not a .npy file");
        assertThrows(FileNotFoundException.class, () -> load(folder.resolve("absent.npy")));
    }

    @Test
    void aHeaderCannotClaimMemoryOrTime() throws IOException {
        assertMalformed(file(1, header("<f8", false, "(2000000000, 2000000000)"), new byte[8]), "has 8");
        assertMalformed(file(1, header("<f8", false, "(9999999999999, 9999999999999)"), new byte[8]), "64 bits");
        assertMalformed(file(1, header("<f8", false, "(-1, 2)"), new byte[8]), "negative");
        assertMalformed(file(1, header("<f8", false, "(".repeat(4000)), new byte[8]), "line 1");
        assertMalformed(file(1, header("<f8", false, "(" + "-".repeat(9000) + "x,)"), new byte[8]), "line 1");
        assertMalformed(file(2, header("<f8", false, "(1,)") + " ".repeat(20_000), new byte[8]), "10000");
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(file(1, header("<i2", false, "(2, 2)"), encoded("<i2", 1, 2, 3, 4)));
        for (int length = 0; length < whole.length; length++) {
            assertMalformed(file(Arrays.copyOf(whole, length)));
        }
    }
}
