package dev.ferrule;

/** What does a {@link Device}'s work. {@code -Dferrule.backend=cuda|host} forces the choice. */
public enum Backend {
    /** An NVIDIA GPU. The default wherever an NVIDIA driver is installed. */
    CUDA,
    /** The CPU's cores. The default where there is no NVIDIA driver. */
    HOST
}
