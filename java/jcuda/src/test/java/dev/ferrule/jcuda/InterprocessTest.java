package dev.ferrule.jcuda;

import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuIpcCloseMemHandle;
import static jcuda.driver.JCudaDriver.cuIpcGetEventHandle;
import static jcuda.driver.JCudaDriver.cuIpcGetMemHandle;
import static jcuda.driver.JCudaDriver.cuIpcOpenEventHandle;
import static jcuda.driver.JCudaDriver.cuIpcOpenMemHandle;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaEventCreateWithFlags;
import static jcuda.runtime.JCuda.cudaEventDestroy;
import static jcuda.runtime.JCuda.cudaEventDisableTiming;
import static jcuda.runtime.JCuda.cudaEventInterprocess;
import static jcuda.runtime.JCuda.cudaEventRecord;
import static jcuda.runtime.JCuda.cudaEventSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaIpcCloseMemHandle;
import static jcuda.runtime.JCuda.cudaIpcGetEventHandle;
import static jcuda.runtime.JCuda.cudaIpcGetMemHandle;
import static jcuda.runtime.JCuda.cudaIpcMemLazyEnablePeerAccess;
import static jcuda.runtime.JCuda.cudaIpcOpenEventHandle;
import static jcuda.runtime.JCuda.cudaIpcOpenMemHandle;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUipcEventHandle;
import jcuda.driver.CUipcMemHandle;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaIpcEventHandle;
import jcuda.runtime.cudaIpcMemHandle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class InterprocessTest extends BoxFixture {
    /** Prints each API's handles to some memory and to an event, and once its input ends, what the memory has. */
    static final class Owner {
        public static void main(String[] arguments) throws Exception {
            JCuda.setExceptionsEnabled(true);
            JCudaDriver.setExceptionsEnabled(true);
            CUdeviceptr memory = new CUdeviceptr();
            cudaEvent_t event = new cudaEvent_t();
            cudaMalloc(memory, 8);
            cuMemsetD32(memory, 5, 2);
            cudaEventCreateWithFlags(event, cudaEventDisableTiming | cudaEventInterprocess);
            cudaEventRecord(event, null);
            Handles handles = new Handles();
            cuIpcGetMemHandle(handles.memory, memory);
            cuIpcGetEventHandle(handles.event, new CUevent(event));
            cudaIpcGetMemHandle(handles.runtimeMemory, memory);
            cudaIpcGetEventHandle(handles.runtimeEvent, event);
            for (Object handle : handles.all()) {
                System.out.println(HexFormat.of().formatHex((byte[]) bytesOf(handle).get(handle)));
            }
            System.in.readAllBytes();
            int[] cells = new int[2];
            cuMemcpyDtoH(Pointer.to(cells), memory, 8);
            System.out.println(Arrays.toString(cells));
            cudaFree(memory);
        }

        /** JCuda gives no other way to a handle's bytes. */
        static Field bytesOf(Object handle) throws ReflectiveOperationException {
            Field field = handle.getClass().getDeclaredField("reserved");
            field.setAccessible(true);
            return field;
        }
    }

    static final class Handles {
        private final CUipcMemHandle memory = new CUipcMemHandle();
        private final CUipcEventHandle event = new CUipcEventHandle();
        private final cudaIpcMemHandle runtimeMemory = new cudaIpcMemHandle();
        private final cudaIpcEventHandle runtimeEvent = new cudaIpcEventHandle();

        List<Object> all() {
            return List.of(memory, event, runtimeMemory, runtimeEvent);
        }
    }

    @Test
    void twoProcessesShareMemoryAndAnEvent() throws Exception {
        needGpu();
        ProcessBuilder builder = jvm("-Djava.library.path=" + System.getProperty("java.library.path"),
            Owner.class.getName());
        builder.environment().put("FERRULE_INTERPROCESS", "1");
        Process owner = builder.start();
        afterwards(owner::destroy);
        Handles handles = new Handles();
        for (Object handle : handles.all()) {
            String line = owner.inputReader().readLine();
            assertNotNull(line, () -> owner.errorReader().lines().toList().toString());
            Owner.bytesOf(handle).set(handle, HexFormat.of().parseHex(line));
        }
        CUevent event = new CUevent();
        cudaEvent_t runtimeEvent = new cudaEvent_t();
        cuIpcOpenEventHandle(event, handles.event);
        assertEquals(0, cuEventSynchronize(event) + cuEventDestroy(event));
        cudaIpcOpenEventHandle(runtimeEvent, handles.runtimeEvent);
        assertEquals(0, cudaEventSynchronize(runtimeEvent) + cudaEventDestroy(runtimeEvent));
        CUdeviceptr memory = new CUdeviceptr();
        Pointer again = new Pointer();
        cuIpcOpenMemHandle(memory, handles.memory, cudaIpcMemLazyEnablePeerAccess);
        cudaIpcOpenMemHandle(again, handles.runtimeMemory, cudaIpcMemLazyEnablePeerAccess);
        assertInts(memory, 5, 5);
        cuIpcCloseMemHandle(memory);
        cudaMemset(again, 0, 4);
        cudaDeviceSynchronize();
        cudaIpcCloseMemHandle(again);
        owner.getOutputStream().close();
        assertEquals("[0, 5]", owner.inputReader().readLine());
        assertEquals(0, owner.waitFor());
    }

    @Test
    @Tag(FERRULE)
    void memoryFromThePoolSaysHowToShareIt() {
        needGpu();
        assertRefused(() -> cuIpcGetMemHandle(new CUipcMemHandle(), allocate(8)), "FERRULE_INTERPROCESS=1");
        assertRefused(() -> cuIpcCloseMemHandle(allocate(8)), "does not free");
    }
}
