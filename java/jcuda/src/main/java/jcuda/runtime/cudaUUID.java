package jcuda.runtime;

import java.util.HexFormat;

/** A device's unique identifier. */
public class cudaUUID {
    public byte[] bytes = new byte[16];

    public cudaUUID() {
    }

    @Override
    public String toString() {
        return "cudaUUID[" + HexFormat.of().formatHex(bytes) + "]";
    }
}
