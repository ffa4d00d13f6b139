package dev.ferrule.systemds.internal;

import dev.ferrule.systemds.internal.asm.tree.MethodNode;

/** A change to one method's bytecode. */
interface Edit {
    /** Makes the change, and returns the number of places that it touched. */
    int apply(String owner, MethodNode method);
}
