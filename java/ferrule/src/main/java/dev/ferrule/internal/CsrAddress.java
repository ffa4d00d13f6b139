package dev.ferrule.internal;

/** A CSR matrix as the native library sees it. The library reads the components by name, and checks them all. */
public record CsrAddress(
    int rows, int columns, int nnz, int base, Address values, Address rowPointers, Address columnIndices) {
}
