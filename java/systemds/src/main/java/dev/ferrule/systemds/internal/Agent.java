package dev.ferrule.systemds.internal;

import dev.ferrule.jcuda.internal.SystemDsGate;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;

/** The entry point of {@code -javaagent}. It prints nothing and loads no native code. */
public final class Agent {
    static final String SPEED_PROPERTY = "ferrule.systemds.speedPatches";

    private Agent() {
    }

    public static void premain(String options, Instrumentation instrumentation) {
        String speed = System.getProperty(SPEED_PROPERTY, "true");
        String refusal = speed.equals("true") || speed.equals("false")
            ? Release.mismatch(ClassLoader.getSystemClassLoader())
            : SPEED_PROPERTY + " is \"" + speed + "\", but must be true or false.";
        List<Patch> patches = new ArrayList<>();
        if (refusal == null) {
            patches.addAll(Corrections.all());
            if (speed.equals("true")) {
                patches.addAll(SpeedPatches.all());
            }
        }
        Patcher patcher = new Patcher(patches, refusal);
        instrumentation.addTransformer(new JCudaShadow());
        instrumentation.addTransformer(patcher);
        SystemDsGate.install(patcher);
    }
}
