package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.MatrixMarketNatives;
import dev.ferrule.internal.NpyNatives;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.function.Function;

/** Between files and matrices in device memory. */
final class MatrixFiles {
    private MatrixFiles() {
    }

    static DenseMatrix readDense(Device device, Precision precision, Path file) throws IOException {
        return withName(file, name -> new DenseMatrix(device, precision,
            MatrixMarketNatives.readDense(Device.stream(device), RealMatrix.width(precision), name)));
    }

    static SparseMatrix readSparse(Device device, Precision precision, Path file) throws IOException {
        return withName(file, name -> new SparseMatrix(device, precision,
            MatrixMarketNatives.readSparse(Device.stream(device), RealMatrix.width(precision), name)));
    }

    static BoolMatrix readBool(Device device, Path file) throws IOException {
        return withName(file,
            name -> new BoolMatrix(device, MatrixMarketNatives.readBool(Device.stream(device), name)));
    }

    static DenseMatrix readNpy(Device device, Precision precision, Path file) throws IOException {
        return withName(file, name -> new DenseMatrix(device, precision,
            NpyNatives.readNpy(Device.stream(device), RealMatrix.width(precision), name)));
    }

    static void writeNpy(Downloads values, Path file) throws IOException {
        withName(file, name -> NativeCall.value(values, null, call -> {
            NpyNatives.writeNpy(call.stream(), values.precision().bytes(), call.self(), name);
            return null;
        }));
    }

    static void write(Downloads values, Path file) throws IOException {
        withName(file, name -> NativeCall.value(values, null, call -> {
            MatrixMarketNatives.writeDense(call.stream(), values.precision().bytes(), call.self(), name);
            return null;
        }));
    }

    static void write(BoolMatrix matrix, Path file) throws IOException {
        MatrixMarket.write(file, matrix.toCsr(), MatrixMarket.Layout.COORDINATE, MatrixMarket.Field.PATTERN,
            MatrixMarket.Symmetry.GENERAL);
    }

    /** Gives a call to the library the file's name, and puts it in the refusals. An IOException has it already. */
    static <T> T withName(Path file, Function<String, T> call) throws IOException {
        if (required(file, "file").getFileSystem() != FileSystems.getDefault()) {
            throw new InvalidArgumentException(file.toUri() + " is not a local file: copy it to one first");
        }
        try {
            return call.apply(file.toString());
        } catch (MatrixFormatException e) {
            throw new MatrixFormatException(file + ": " + e.getMessage(), e.line());
        } catch (OutOfDeviceMemoryException e) {
            throw new OutOfDeviceMemoryException(file + ": " + e.getMessage());
        } catch (InvalidArgumentException e) {
            throw new InvalidArgumentException(file + ": " + e.getMessage());
        }
    }
}
