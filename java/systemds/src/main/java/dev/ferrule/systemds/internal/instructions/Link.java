package dev.ferrule.systemds.internal.instructions;

/** How an instruction can share a {@link Pass} with others. */
public enum Link {
    NONE,
    /** Its result may stay an expression, and so may its inputs. */
    CELLS,
    /** Its inputs may be expressions. */
    REDUCTION,
    /** Its result may stay a view of its input. */
    TRANSPOSE,
    /** Its inputs may be such views. */
    PRODUCT;

    public boolean takes(Link source) {
        return source == CELLS ? this == CELLS || this == REDUCTION : source == TRANSPOSE && this == PRODUCT;
    }
}
