package dev.ferrule;

import static jcuda.cudaDataType.CUDA_R_16BF;
import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_8I;
import static org.junit.jupiter.api.Assertions.fail;

import dev.ferrule.Trial.Cells;

/** Products of halves and of bytes. They read the model's floats piece by piece, which gives small numbers too. */
final class MixedReferences {
    private MixedReferences() {
    }

    static void addTo(Routine.Table table) {
        table.add(t -> {
            t.arguments.put("narrow", new int[] {CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I}[t.random.nextInt(3)]);
            t.isExotic = t.number("narrow") == CUDA_R_8I;
        }, t -> t.expectMatrix("C", t.size("m"), t.size("n"), t.scaledSum(
            narrow(t, "A").transposedIf(t.flag("transa")).times(t.size("k"),
                narrow(t, "B").transposedIf(t.flag("transb"))), t.matrix("C"))),
            "mixed#gemm narrow" + DenseReferences.GEMM);
    }

    private static Cells narrow(Trial t, String name) {
        return (i, j) -> {
            long index = i + j * t.wide("ld" + name);
            return switch (t.number("narrow")) {
                case CUDA_R_32F -> t.real(t.place(name), index);
                case CUDA_R_8I -> t.before.get(t.locate(t.place(name), index, Byte.BYTES));
                case CUDA_R_16F -> half(t.before.getShort(t.locate(t.place(name), index, Short.BYTES)));
                case CUDA_R_16BF ->
                    Float.intBitsToFloat(t.before.getShort(t.locate(t.place(name), index, Short.BYTES)) << Short.SIZE);
                default -> fail("the type was accepted");
            };
        };
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 31;
        int digits = bits & 1023 | (exponent == 0 ? 0 : 1024);
        return Math.scalb((double) (bits < 0 ? -digits : digits), Math.max(exponent, 1) - 25);
    }
}
