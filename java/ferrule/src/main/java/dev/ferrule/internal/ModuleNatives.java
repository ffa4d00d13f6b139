// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Users' own modules and kernels, and NVRTC. */
public final class ModuleNatives {
    static {
        Loader.bind(ModuleNatives.class);
    }

    private ModuleNatives() {
    }

    public static native long load(Handle stream, byte[] image, int[] settings, Address logs, boolean isConfined);

    public static native void unload(long module);

    public static native int[] findFunction(long module, String name);

    public static native long findGlobal(Handle stream, long module, String name);

    public static native int functionAttribute(long module, int function, int attribute);

    public static native void setFunctionAttribute(long module, int function, int attribute, int value);

    public static native int activeBlocks(long module, int function, int blockSize, long sharedBytes);

    public static native void launch(Handle stream, long module, int function, int gridX, int gridY, int gridZ,
            int blockX, int blockY, int blockZ, int sharedBytes, long[] frame);

    public static native int[] compilerVersion();

    public static native byte[][] compile(String source, String name, String[] headers, String[] includeNames,
            String[] options, String[] expressions);
}
