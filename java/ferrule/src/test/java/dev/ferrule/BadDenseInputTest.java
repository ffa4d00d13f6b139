package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Starts from a valid call of each routine, and spoils one argument at a time. */
class BadDenseInputTest extends PrecisionFixture {
    private record Arguments(Map<String, Object> values) {
        int number(String name) {
            return (Integer) values.get(name);
        }

        DevicePointer pointer(String name) {
            return (DevicePointer) values.get(name);
        }

        Arguments with(String name, Object value) {
            Map<String, Object> changed = new HashMap<>(values);
            changed.put(name, value);
            return new Arguments(changed);
        }
    }

    /** The valid call has the smallest legal leading dimensions, and operands that fill their allocations. */
    private final class Call {
        private final String routine;
        private final Map<String, Object> valid = new HashMap<>();
        private final Map<String, List<Integer>> illegal = new HashMap<>();
        private final Map<String, Placed> operands = new HashMap<>();
        private final Map<String, Integer> spacings = new HashMap<>();

        Call(String routine) {
            this.routine = routine;
        }

        Call constant(String name, int value) {
            return number(name, value, List.of(-1, 77));
        }

        Call dimension(String name, int value) {
            return number(name, value, List.of(-1, Integer.MIN_VALUE));
        }

        Call matrix(String name, int rows, int columns) {
            spacings.put("ld" + name, rows + 1);
            return operand(name, rows, columns).number("ld" + name, rows, List.of(rows - 1, 0, -rows));
        }

        Call vector(String name, int length) {
            spacings.put("inc" + name, -2);
            return operand(name, length, 1).number("inc" + name, 1, List.of(0));
        }

        Call operand(String name, int rows, int columns) {
            operands.put(name, place(randomMatrix(rows, columns), 0));
            valid.put(name, operands.get(name).pointer);
            return this;
        }

        private Call number(String name, int value, List<Integer> refused) {
            valid.put(name, value);
            illegal.put(name, refused);
            return this;
        }

        void check(Consumer<Arguments> call) {
            Arguments arguments = new Arguments(valid);
            illegal.forEach((name, values) -> values.forEach(
                value -> assertRefused(routine, () -> call.accept(arguments.with(name, value)), name, value)));
            spacings.forEach((name, wider) -> List.of(wider, Integer.MAX_VALUE, Integer.MIN_VALUE).forEach(
                value -> assertRefused(routine, () -> call.accept(arguments.with(name, value)))));
            operands.forEach((name, operand) -> {
                long bytes = operand.pointer.bytes();
                DevicePointer tooShort = allocate(bytes - width);
                DevicePointer misaligned = allocate(bytes + width).withByteOffset(width / 2);
                DevicePointer freed = device.allocate(bytes);
                freed.close();
                assertRefused(routine, () -> call.accept(arguments.with(name, tooShort)), name, bytes, bytes - width);
                assertRefused(routine, () -> call.accept(arguments.with(name, advance(operand.pointer, 1))), name);
                assertRefused(routine, () -> call.accept(arguments.with(name, misaligned)), name, width / 2);
                assertRefused(routine, () -> call.accept(arguments.with(name, null)), name);
                assertThrows(ClosedException.class, () -> call.accept(arguments.with(name, freed)), name);
            });
            operands.values().forEach(Placed::assertUntouched);
            call.accept(arguments);
        }
    }

    @Test
    void geam() {
        new Call("cublasgeam").constant("transa", OP_T).constant("transb", OP_N).dimension("m", 5).dimension("n", 3)
            .matrix("a", 3, 5).matrix("b", 5, 3).matrix("c", 5, 3)
            .check(v -> math.cublasgeam(device, v.number("transa"), v.number("transb"), v.number("m"), v.number("n"),
                1, v.pointer("a"), v.number("lda"), 1, v.pointer("b"), v.number("ldb"), v.pointer("c"),
                v.number("ldc")));
    }

    @Test
    void dot() {
        new Call("cublasdot").dimension("n", 5).vector("x", 5).vector("y", 5).check(v -> math.cublasdot(device,
            v.number("n"), v.pointer("x"), v.number("incx"), v.pointer("y"), v.number("incy")));
    }

    @Test
    void axpy() {
        new Call("cublasaxpy").dimension("n", 5).vector("x", 5).vector("y", 5).check(v -> math.cublasaxpy(device,
            v.number("n"), 1, v.pointer("x"), v.number("incx"), v.pointer("y"), v.number("incy")));
    }

    @Test
    void gemv() {
        OPS.forEach(trans -> new Call("cublasgemv").constant("trans", trans).dimension("m", 5).dimension("n", 3)
            .matrix("a", 5, 3).vector("x", trans == OP_N ? 3 : 5).vector("y", trans == OP_N ? 5 : 3)
            .check(v -> math.cublasgemv(device, v.number("trans"), v.number("m"), v.number("n"), 1, v.pointer("a"),
                v.number("lda"), v.pointer("x"), v.number("incx"), 0, v.pointer("y"), v.number("incy"))));
    }

    @Test
    void gemm() {
        new Call("cublasgemm").constant("transa", OP_N).constant("transb", OP_T).dimension("m", 5).dimension("n", 3)
            .dimension("k", 7).matrix("a", 5, 7).matrix("b", 3, 7).matrix("c", 5, 3)
            .check(v -> math.cublasgemm(device, v.number("transa"), v.number("transb"), v.number("m"), v.number("n"),
                v.number("k"), 1, v.pointer("a"), v.number("lda"), v.pointer("b"), v.number("ldb"), 0, v.pointer("c"),
                v.number("ldc")));
    }

    @Test
    void syrk() {
        new Call("cublassyrk").constant("uplo", 0).constant("trans", OP_T).dimension("n", 5).dimension("k", 3)
            .matrix("a", 3, 5).matrix("c", 5, 5)
            .check(v -> math.cublassyrk(device, v.number("uplo"), v.number("trans"), v.number("n"), v.number("k"), 1,
                v.pointer("a"), v.number("lda"), 0, v.pointer("c"), v.number("ldc")));
    }

    @Test
    void trsm() {
        BITS.forEach(side -> new Call("cublastrsm").constant("side", side).constant("uplo", 0).constant("trans", OP_N)
            .constant("diag", 1).dimension("m", 5).dimension("n", 3).matrix("a", order(side), order(side))
            .matrix("b", 5, 3)
            .check(v -> math.cublastrsm(device, v.number("side"), v.number("uplo"), v.number("trans"),
                v.number("diag"), v.number("m"), v.number("n"), 1, v.pointer("a"), v.number("lda"), v.pointer("b"),
                v.number("ldb"))));
    }

    @Test
    void geqrf() {
        new Call("cusolverDngeqrf").dimension("m", 5).dimension("n", 3).matrix("a", 5, 3).operand("tau", 3, 1)
            .check(v -> math.cusolverDngeqrf(device, v.number("m"), v.number("n"), v.pointer("a"), v.number("lda"),
                v.pointer("tau"), null, 0));
    }

    @Test
    void geqrfWorkspace() {
        Placed a = place(randomMatrix(5, 3), 0);
        DevicePointer tau = upload(0, 0, 0);
        int lwork = math.cusolverDngeqrf_bufferSize(device, 5, 3, a.pointer, 5);
        DevicePointer work = allocate((long) lwork * width);
        String routine = "cusolverDngeqrf";
        assertRefused(routine, () -> math.cusolverDngeqrf_bufferSize(device, -5, 3, a.pointer, 5), "m", -5);
        assertRefused(routine, () -> math.cusolverDngeqrf_bufferSize(device, 5, 3, a.pointer, 4), "lda", 4);
        assertRefused(routine, () -> math.cusolverDngeqrf(device, 5, 3, a.pointer, 5, tau, work, lwork - 1), "lwork",
            lwork - 1);
        assertRefused(routine, () -> math.cusolverDngeqrf(device, 5, 3, a.pointer, 5, tau, work, lwork + 1), "work");
        a.assertUntouched();
    }

    @Test
    void ormqr() {
        BITS.forEach(side -> new Call("cusolverDnormqr").constant("side", side).constant("trans", OP_T)
            .dimension("m", 5).dimension("n", 3).number("k", 2, List.of(-1, order(side) + 1))
            .matrix("a", order(side), 2).operand("tau", 2, 1).matrix("c", 5, 3)
            .check(v -> math.cusolverDnormqr(device, v.number("side"), v.number("trans"), v.number("m"), v.number("n"),
                v.number("k"), v.pointer("a"), v.number("lda"), v.pointer("tau"), v.pointer("c"), v.number("ldc"))));
    }

    @Test
    void nnz() {
        new Call("cusparsennz").constant("direction", 0).dimension("m", 5).dimension("n", 3).matrix("a", 5, 3)
            .check(v -> math.cusparsennz(device, v.number("direction"), v.number("m"), v.number("n"), v.pointer("a"),
                v.number("lda"), null));
    }

    @Test
    void csrmv() {
        OPS.forEach(trans -> new Call("cusparsecsrmv").constant("trans", trans).operand("x", trans == OP_N ? 3 : 5, 1)
            .operand("y", trans == OP_N ? 5 : 3, 1).check(v -> math.cusparsecsrmv(device, v.number("trans"), 1,
                fiveByThree(), v.pointer("x"), 0, v.pointer("y"))));
    }

    @Test
    void csrmm2() {
        new Call("cusparsecsrmm2").constant("transa", OP_T).constant("transb", OP_T).dimension("n", 7)
            .matrix("b", 7, 5).matrix("c", 3, 7)
            .check(v -> math.cusparsecsrmm2(device, v.number("transa"), v.number("transb"), v.number("n"), 1,
                fiveByThree(), v.pointer("b"), v.number("ldb"), 0, v.pointer("c"), v.number("ldc")));
    }

    @Test
    void transfers() {
        new Call("hostToDevice").operand("destination", 9, 1)
            .check(v -> math.hostToDevice(device, new double[9], v.pointer("destination")));
        new Call("deviceToHost").operand("source", 9, 1)
            .check(v -> math.deviceToHost(device, v.pointer("source"), new double[9], false));
    }

    @Test
    void extentsThatOverflowAreRefused() {
        DevicePointer a = upload(3, 4);
        for (int n : new int[] {1 << 16, 1 << 30, Integer.MAX_VALUE}) {
            assertRefused("cublasgemm", () -> math.cublasgemm(device, OP_N, OP_N, n, n, n, 1, a, n, a, n, 0, a, n));
            assertRefused("cublasaxpy", () -> math.cublasaxpy(device, n, 1, a, n, a, Integer.MIN_VALUE));
        }
        assertEquals(25, math.cublasdot(device, 2, a, 1, a, 1));
    }

    @Test
    void anEmptyMatrixStillNeedsALeadingDimension() {
        assertRefused("cublasgeam", () -> math.cublasgeam(device, OP_N, OP_N, 0, 3, 1, null, 1, 1, null, 1, null, 0),
            "ldc", 0);
    }

    @Test
    void nullObjectsAreRefusedByName() {
        DevicePointer a = upload(1);
        assertRefused("device", () -> math.cublasdot(null, 1, a, 1, a, 1));
        assertRefused("source", () -> math.hostToDevice(device, null, a));
        assertRefused("destination", () -> math.deviceToHost(device, a, null, false));
        assertRefused("precision", () -> CudaSupportFunctions.of(null));
        assertRefused("conversion", () -> math.withConversion(null));
    }

    private static int order(int side) {
        return side == CudaSupportFunctions.SIDE_LEFT ? 5 : 3;
    }

    private CsrPointers fiveByThree() {
        return CsrPointers.of(5, 3, 2, upload(1, 2), uploadInts(0, 1, 1, 1, 1, 2), uploadInts(0, 2));
    }
}
