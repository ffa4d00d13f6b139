package dev.ferrule.jcuda;

import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PointerTest extends Fixture {
    private byte[] bytesOf(Pointer host, int count) {
        byte[] bytes = new byte[count];
        cudaMemcpy(Pointer.to(bytes), upload(host, count), count, cudaMemcpyDeviceToHost);
        return bytes;
    }

    @Test
    void pointsToEveryTypeOfArrayAndBuffer() {
        ByteBuffer direct =
            ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder()).putLong(0, 0x4000_0000_4000_0001L);
        List<Pointer> pointers = List.of(
            Pointer.to(new byte[] {1, 0, 0, 0x40, 0, 0, 0, 0x40}), Pointer.to(new char[] {1, 0x4000, 0, 0x4000}),
            Pointer.to(new short[] {1, 0x4000, 0, 0x4000}), Pointer.to(new int[] {0x4000_0001, 0x4000_0000}),
            Pointer.to(new float[] {Math.nextUp(2f), 2}), Pointer.to(new long[] {direct.getLong(0)}),
            Pointer.to(new double[] {direct.getDouble(0)}), Pointer.to(direct), Pointer.to(direct.asCharBuffer()),
            Pointer.to(direct.asShortBuffer()), Pointer.to(direct.asIntBuffer()), Pointer.to(direct.asFloatBuffer()),
            Pointer.to(direct.asLongBuffer()), Pointer.to(direct.asDoubleBuffer()));
        for (Pointer pointer : pointers) {
            assertArrayEquals(new byte[] {1, 0, 0, 0x40, 0, 0, 0, 0x40}, bytesOf(pointer, 8), pointer.toString());
            assertArrayEquals(new byte[] {0x40, 0, 0}, bytesOf(pointer.withByteOffset(3), 3), pointer.toString());
        }
    }

    @Test
    void onlyToBufferTakesThePositionIntoAccount() {
        IntBuffer heap = IntBuffer.wrap(new int[] {1, 2, 3, 4}).position(1).slice().position(1);
        IntBuffer direct = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder()).asIntBuffer();
        direct.put(new int[] {1, 2, 3, 4}).position(2);
        for (Buffer buffer : List.of(heap, direct)) {
            assertInts(upload(Pointer.to(buffer), 8), 1, 2);
            assertInts(upload(Pointer.toBuffer(buffer), 8), 3, 4);
        }
        assertThrows(IllegalArgumentException.class, () -> Pointer.to(heap.asReadOnlyBuffer()));
        assertThrows(IllegalArgumentException.class, () -> Pointer.toBuffer(null));
    }

    @Test
    void pointersSurviveATripThroughTheDevice() {
        Pointer table = upload(Pointer.to(ints(1, 2), ints(3, 4).withByteOffset(4)), 2 * Sizeof.POINTER);
        Pointer[] back = {new Pointer(), new Pointer()};
        cudaMemcpy(Pointer.to(back), table, 2 * Sizeof.POINTER, cudaMemcpyDeviceToHost);
        assertInts(back[0], 1, 2);
        assertInts(back[1], 4);
        assertThrows(NullPointerException.class,
            () -> cudaMemcpy(Pointer.to(new Pointer[1]), table, Sizeof.POINTER, cudaMemcpyDeviceToHost));
        assertThrows(IllegalArgumentException.class,
            () -> cudaMemcpy(Pointer.to(Pointer.to(new Pointer())), table, Sizeof.POINTER, cudaMemcpyDeviceToHost));
    }

    @Test
    void equalityIsByClassAndAddressAndOutlastsAFree() {
        Pointer pointer = new Pointer();
        assertEquals(new Pointer(), pointer);
        cudaMalloc(pointer, 64);
        Map<Pointer, String> map = new HashMap<>(Map.of(pointer, "kept"));
        assertEquals("kept", map.get(pointer.withByteOffset(8)));
        assertNotEquals(new Pointer(), pointer);
        assertNotEquals(new Pointer(), new CUdeviceptr());
        cudaFree(pointer);
        assertEquals("kept", map.get(pointer));
    }

    @Test
    void aSubclassSeesTheRealAddress() {
        class Exposed extends Pointer {
            Exposed(Pointer other) {
                super(other);
            }

            Exposed(long address) {
                super(address);
            }

            long address() {
                return getNativePointer() + getByteOffset();
            }
        }

        Pointer second = ints(5, 6).withByteOffset(4);
        long[] address = {0};
        cudaMemcpy(Pointer.to(address), upload(Pointer.to(second), 8), 8, cudaMemcpyDeviceToHost);
        assertEquals(address[0], new Exposed(second).address());
        assertInts(new Exposed(address[0]), 6);
    }

    @Test
    void onlyHostBytesHaveAView() {
        byte[] bytes = {1, 2, 3, 4};
        ByteBuffer view = Pointer.to(bytes).getByteBuffer(1, 2);
        assertEquals(0x0302, view.getShort(0));
        assertEquals(4, Pointer.to(bytes).getByteBuffer().capacity());
        assertThrows(IllegalArgumentException.class, () -> Pointer.to(bytes).getByteBuffer(2, 3));
        assertNull(Pointer.to(new int[1]).getByteBuffer());
        assertNull(allocate(8).getByteBuffer(0, 8));
    }

    @Test
    @Tag(FERRULE)
    void pointersAndConstantsNeedNoNativeCode() throws Exception {
        URL[] jars = {jar("ferrule.jar"), jar("ferrule-jcuda.jar")};
        try (URLClassLoader loader = new URLClassLoader(jars, null) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                assertFalse(name.endsWith("Loader") || name.endsWith("Natives"), name);
                return super.findClass(name);
            }
        }) {
            Class<?> pointer = loader.loadClass("jcuda.Pointer");
            Object to = pointer.getMethod("to", Buffer.class).invoke(null, ByteBuffer.allocateDirect(8));
            assertEquals(8, ((ByteBuffer) pointer.getMethod("getByteBuffer").invoke(to)).capacity());
            assertEquals(8, loader.loadClass("jcuda.Sizeof").getField("POINTER").get(null));
            Class<?> driver = loader.loadClass("jcuda.driver.JCudaDriver");
            driver.getMethod("setExceptionsEnabled", boolean.class).invoke(null, true);
            assertNotNull(driver.getField("CU_STREAM_LEGACY").get(null));
        }
    }

    private static URL jar(String name) throws IOException {
        return Path.of(System.getProperty("ferrule.dist"), name).toUri().toURL();
    }
}
