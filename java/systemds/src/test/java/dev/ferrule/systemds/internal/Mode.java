package dev.ferrule.systemds.internal;

/** The ways in which each case runs on the GPU. */
enum Mode {
    DOUBLE, SINGLE,
    /** With a memory budget so small that each allocation evicts all that it can. */
    DOUBLE_EVICTING, SINGLE_EVICTING;

    boolean isSingle() {
        return this == SINGLE || this == SINGLE_EVICTING;
    }

    boolean evicts() {
        return this == DOUBLE_EVICTING || this == SINGLE_EVICTING;
    }

    /** The largest error, as a share of the reference's Frobenius norm. */
    double tolerance() {
        return isSingle() ? 2e-3 : 1e-9;
    }
}
