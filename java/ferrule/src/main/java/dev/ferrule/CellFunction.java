// Generated from spec/cells.rows by `spec/generate`.
package dev.ferrule;

/** The functions of one cell, in the order of the native library's codes. */
enum CellFunction {
    TIMES,
    PLUS,
    MAXIMUM,
    LEAKY_RELU,
    SIGMOID,
    TANH,
    SOFT_THRESHOLD,
    RECIPROCAL,
    RECIPROCAL_ROOT,
}
