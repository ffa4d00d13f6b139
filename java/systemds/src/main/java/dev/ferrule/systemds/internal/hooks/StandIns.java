package dev.ferrule.systemds.internal.hooks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** Answers SystemDS's look-up of some kernels with those of kernels/systemds.cu. */
public final class StandIns {
    private static final Pattern NAMES = Pattern.compile("matrix_(matrix_cellwise_op|scalar_op|round|sign)_[fd]"
        + "|reduce_(row_|col_)?(max|min)_[fd]|cumulative_(max|min)_(up|down)_sweep_[fd]"
        + "|cumulative_prod_(up|down)_sweep_f");
    /** Ours by SystemDS's, of which there is one for each device. */
    private static final Map<CUmodule, CUmodule> MODULES = new IdentityHashMap<>();

    private StandIns() {
    }

    public static int getFunction(CUfunction result, CUmodule module, String name) {
        return JCudaDriver.cuModuleGetFunction(result, NAMES.matcher(name).matches() ? beside(module) : module, name);
    }

    /** Loads ours on the calling thread's device, unless that is done. */
    private static synchronized CUmodule beside(CUmodule theirs) {
        CUmodule ours = MODULES.get(theirs);
        if (ours == null) {
            ours = new CUmodule();
            JCudaDriver.cuModuleLoadDataEx(ours, Pointer.to(ptx()), 0, new int[0], Pointer.to(new int[0]));
            MODULES.put(theirs, ours);
        }
        return ours;
    }

    private static byte[] ptx() {
        try (InputStream resource = StandIns.class.getResourceAsStream("systemds.ptx")) {
            byte[] text = resource.readAllBytes();
            return Arrays.copyOf(text, text.length + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
