// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Routines on matrices, which go by handles. A result of 0 asks for a new one. */
public final class MatrixNatives {
    static {
        Loader.bind(MatrixNatives.class);
    }

    private MatrixNatives() {
    }

    public static native void close(long handle);

    public static native long shape(long a);

    public static native int nnz(long a);

    public static native long newMatrix(long stream, int precision, int rows, int columns);

    public static native long identity(long stream, int precision, int order);

    public static native long sparseIdentity(long stream, int precision, int order);

    public static native long oneHot(long stream, int precision, Address ids, int rows, int columns);

    public static native long ofCsr(long stream, int precision, int rows, int columns, Address rowPointers,
            long pointerCount, Address columnIndices, int nnz, Address values);

    public static native long ofTriples(long stream, int precision, int rows, int columns, Address rowIndices,
            int rowCount, Address columnIndices, int columnCount, Address values, int valueCount);

    public static native void set(long stream, long a, int from, int to, Address values, int length, int array);

    public static native void fill(long stream, long a, double value);

    public static native void uniform(long stream, long a, double low, double high, long seed);

    public static native void normal(long stream, long a, double mean, double deviation, long seed);

    public static native double get(long stream, long a, int row, int column);

    public static native void toArray(long stream, long a, int from, int to, Address values, int length, int array);

    public static native void toCsr(long stream, long a, Address rowPointers, Address columnIndices, Address values);

    public static native long rowRange(long stream, long a, int from, int to, long result);

    public static native long toPrecision(long stream, long a, int precision, long result);

    public static native long toSparse(long stream, long a);

    public static native long toDense(long stream, long a, long result);

    public static native long toBool(long stream, long a);

    public static native long map(long stream, int function, long a, double parameter, long result);

    public static native long multiplyElements(long stream, long a, long other, long result);

    public static native long scale(long stream, int per, long a, long factors, long result);

    public static native long addVector(long stream, int per, long a, long vector, long result);

    public static native long noise(long stream, int kind, long a, double amount, long seed, long result);

    public static native double sum(long stream, long a);

    public static native long statistic(long stream, int kind, int per, long a, double epsilon, long result);

    public static native long product(long stream, double alpha, long a, int transa, long b, int transb, double beta,
            long result);

    public static native long scaledSum(long stream, double alpha, long a, int transa, double beta, long b, int transb,
            long result);

    public static native void addScaled(long stream, double alpha, long other, long result);

    public static native long transpose(long stream, long a, long result);

    public static native double dot(long stream, long a, long other);

    public static native long solve(long stream, long a, long b, long result);

    public static native void scatter(long stream, long a, long result);

    public static native long gather(long stream, long a, long source, long result);

    public static native long sparseProduct(long stream, long a, long b);

    public static native long sparseSum(long stream, double alpha, long a, double beta, long b);

    public static native long or(long stream, long a, long b);

    public static native long gramTimes(long stream, long x, long v, long w, long y, long result);

    public static native void denseChain(long stream, int precision, int rows, int columns, Address x, Address v,
            Address w, Address y, Address result);

    public static native void sparseChain(long stream, int precision, CsrAddress x, Address v, Address w, Address y,
            Address result);
}
