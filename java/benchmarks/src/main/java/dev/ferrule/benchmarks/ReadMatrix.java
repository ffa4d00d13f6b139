package dev.ferrule.benchmarks;

import dev.ferrule.FerruleException;
import dev.ferrule.MatrixMarket;
import java.io.IOException;
import java.nio.file.Path;

/** Reads one Matrix Market file, for benchmarks/matrix-market to measure from outside. */
public final class ReadMatrix {
    private ReadMatrix() {
    }

    public static void main(String[] arguments) throws IOException {
        try {
            System.out.println(MatrixMarket.read(Path.of(arguments[0])).nnz() + " entries");
        } catch (FerruleException e) {
            System.out.println("refused: " + e.getMessage());
        }
    }
}
