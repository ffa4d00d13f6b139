package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIRECTION_COLUMN;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BadSparseInputTest extends SparseFixture {
    private static final Sparse MATRIX = Sparse.of(new Matrix(3, 3, new double[] {1, 0, 0, 0, 3, 0, 2, 0, 4}));

    private Input good;
    private Output sparse;
    private Placed dense;

    @BeforeEach
    void makeOperands() {
        good = input(MATRIX, 0);
        sparse = output(3, 3, 9, 0);
        dense = place(randomMatrix(3, 3), 0);
    }

    /** Every routine that reads the values of a 3 x 3 sparse matrix. */
    private Map<String, Consumer<CsrPointers>> readers() {
        DevicePointer b = upload(new double[9]);
        return Map.of(
            "cusparsecsrmv", a -> math.cusparsecsrmv(device, OP_T, 1, a, b, 0, dense.pointer),
            "cusparsecsrmm2", a -> math.cusparsecsrmm2(device, OP_N, OP_N, 3, 1, a, b, 3, 0, dense.pointer, 3),
            "cusparsecsrgemm", a -> math.cusparsecsrgemm(device, OP_N, OP_N, good.csr, a, sparse.csr),
            "cusparsecsrgeam", a -> math.cusparsecsrgeam(device, 1, a, 1, good.csr, sparse.csr),
            "cusparsecsr2csc", a -> math.cusparsecsr2csc(device, a, sparse.csr),
            "cusparsecsr2dense", a -> math.cusparsecsr2dense(device, a, dense.pointer, 3));
    }

    /** Every routine that writes a sparse matrix, here one of 3 x 3 with 4 entries. */
    private Map<String, Consumer<CsrPointers>> writers() {
        DevicePointer source = upload(MATRIX.dense().values());
        return Map.of(
            "cusparsecsrgemm", c -> math.cusparsecsrgemm(device, OP_N, OP_N, good.csr, good.csr, c),
            "cusparsecsrgeam", c -> math.cusparsecsrgeam(device, 1, good.csr, 1, good.csr, c),
            "cusparsecsr2csc", c -> math.cusparsecsr2csc(device, good.csr, c),
            "cusparsedense2csr", c -> math.cusparsedense2csr(device, source, 3, c));
    }

    private void assertAllRefuse(CsrPointers bad, Object... words) {
        readers().forEach((routine, call) -> assertRefused(routine, () -> call.accept(bad), words));
        assertRefused("cusparsecsrgemmNnz", () -> math.cusparsecsrgemmNnz(device, OP_N, OP_N, bad, good.csr), words);
        assertRefused("cusparsecsrgeamNnz", () -> math.cusparsecsrgeamNnz(device, good.csr, bad), words);
        assertNothingChangedAndTheNextCallWorks();
    }

    private void assertNothingChangedAndTheNextCallWorks() {
        sparse.assertUntouched();
        dense.assertUntouched();
        Output c = output(3, 3, 4, 0);
        c.assertHolds(MATRIX.op(OP_T), math.cusparsecsr2csc(device, good.csr, c.csr));
    }

    private CsrPointers withRowPointers(int... pointers) {
        return CsrPointers.of(3, 3, 4, good.values, uploadInts(pointers), good.columnIndices);
    }

    private CsrPointers withColumnIndices(int... indices) {
        return CsrPointers.of(3, 3, 4, good.values, good.rowPointers, uploadInts(indices));
    }

    @Test
    void malformedRowPointers() {
        assertAllRefuse(withRowPointers(1, 2, 3, 4));
        assertAllRefuse(withRowPointers(0, 3, 2, 4));
        assertAllRefuse(withRowPointers(0, 2, 3, 3));
        assertAllRefuse(withRowPointers(0, 2, 3, 5));
        assertAllRefuse(withRowPointers(0, -1, 3, 4));
        assertAllRefuse(withRowPointers(0, Integer.MAX_VALUE, Integer.MIN_VALUE, 4));
        assertAllRefuse(good.csr.withIndexBase(1));
    }

    @Test
    void columnsOutsideTheMatrix() {
        for (int column : new int[] {3, -1, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            assertAllRefuse(withColumnIndices(0, 2, 1, column), column);
        }
        assertAllRefuse(withRowPointers(1, 3, 4, 5).withIndexBase(1), 0);
    }

    @Test
    void wrongDescriptions() {
        assertAllRefuse(null);
        assertAllRefuse(good.csr.withIndexBase(2), 2);
        assertAllRefuse(CsrPointers.of(-3, 3, 4, good.values, good.rowPointers, good.columnIndices), -3);
        assertAllRefuse(CsrPointers.of(3, -3, 4, good.values, good.rowPointers, good.columnIndices), -3);
        assertAllRefuse(CsrPointers.of(3, 3, -4, good.values, good.rowPointers, good.columnIndices), -4);
        assertAllRefuse(CsrPointers.of(3, 3, 4, good.values, null, good.columnIndices));
        assertAllRefuse(CsrPointers.of(3, 3, 4, good.values, good.rowPointers, null));
        assertAllRefuse(CsrPointers.of(3, 3, 4, good.values, allocate(20).withByteOffset(2), good.columnIndices), 2);
        assertAllRefuse(withRowPointers(0, 2, 3), 16, 12);
        assertAllRefuse(withColumnIndices(0, 2, 1), 16, 12);
    }

    @Test
    void missingValues() {
        CsrPointers tooShort = CsrPointers.of(3, 3, 4, upload(1, 2, 3), good.rowPointers, good.columnIndices);
        readers().forEach((routine, call) -> {
            assertRefused(routine, () -> call.accept(good.pattern));
            assertRefused(routine, () -> call.accept(tooShort), 4 * width, 3 * width);
        });
        assertNothingChangedAndTheNextCallWorks();
    }

    @Test
    void indicesSpoiledAfterAGoodCallAreCheckedAgain() {
        List<Consumer<Input>> spoilers = List.of(
            a -> device.upload(new int[] {99}, a.columnIndices.withByteOffset(12)),
            a -> device.copy(uploadInts(99), a.columnIndices, 4),
            a -> device.clear(a.rowPointers, 16),
            a -> math.hostToDevice(device, new double[] {-1.1}, a.columnIndices),
            a -> math.cublasaxpy(device, 1, 1, upload(-1.1), 1, a.columnIndices, 1),
            a -> {
                try (Device other = Device.open()) {
                    other.upload(new int[] {99}, a.columnIndices);
                }
            });
        for (Consumer<Input> spoiler : spoilers) {
            Input a = input(MATRIX, 0);
            readers().values().forEach(call -> call.accept(a.csr));
            spoiler.accept(a);
            makeOperands();
            assertAllRefuse(a.csr);
        }
    }

    @Test
    void checkedArraysAreCheckedAgainUnderAnotherShape() {
        DevicePointer x = upload(1, 1, 1);
        math.cusparsecsrmv(device, OP_N, 1, good.csr, x, 0, upload(0, 0, 0));
        CsrPointers narrower = CsrPointers.of(3, 2, 4, good.values, good.rowPointers, good.columnIndices);
        CsrPointers shorter = CsrPointers.of(3, 3, 3, good.values, good.rowPointers, good.columnIndices);
        for (CsrPointers a : List.of(narrower, shorter, good.csr.withIndexBase(1))) {
            assertRefused("cusparsecsrmv", () -> math.cusparsecsrmv(device, OP_N, 1, a, x, 0, dense.pointer));
        }
        assertNothingChangedAndTheNextCallWorks();
    }

    @Test
    void anArrayFreedAfterAGoodCall() {
        DevicePointer indices = device.allocate(16);
        device.upload(MATRIX.columnIndices(0), indices);
        CsrPointers a = CsrPointers.of(3, 3, 4, good.values, good.rowPointers, indices);
        readers().values().forEach(call -> call.accept(a));
        indices.close();
        readers().forEach((routine, call) -> assertThrows(ClosedException.class, () -> call.accept(a), routine));
    }

    @Test
    void tooLittleRoomInAnOutput() {
        Output small = output(3, 3, 3, 0);
        writers().forEach((routine, call) -> {
            assertRefused(routine, () -> call.accept(small.csr), 4, 3);
            small.assertUntouched();
        });
        assertNothingChangedAndTheNextCallWorks();
    }

    @Test
    void outputArraysShorterThanTheyClaim() {
        DevicePointer values = upload(new double[4]);
        DevicePointer rows = uploadInts(new int[4]);
        DevicePointer columns = uploadInts(new int[4]);
        writers().forEach((routine, call) -> {
            assertRefused(routine, () -> call.accept(CsrPointers.of(3, 3, 4, advance(values, 1), rows, columns)));
            assertRefused(routine, () -> call.accept(CsrPointers.of(3, 3, 4, values, allocate(12), columns)), 16, 12);
            assertRefused(routine, () -> call.accept(CsrPointers.of(3, 3, 4, values, rows, allocate(12))), 16, 12);
            assertRefused(routine, () -> call.accept(CsrPointers.of(3, 3, 4, values, null, columns)));
            assertRefused(routine, () -> call.accept(sparse.csr.withIndexBase(-1)), -1);
            assertRefused(routine, () -> call.accept(null));
        });
        assertNothingChangedAndTheNextCallWorks();
    }

    @Test
    void shapesThatDoNotFit() {
        CsrPointers wide = input(randomSparse(3, 5), 0).csr;
        assertRefused("cusparsecsrgemm", () -> math.cusparsecsrgemm(device, OP_N, OP_N, wide, good.csr, sparse.csr), 5);
        assertRefused("cusparsecsrgemm", () -> math.cusparsecsrgemm(device, OP_N, OP_N, good.csr, wide, sparse.csr), 5);
        assertRefused("cusparsecsrgemmNnz", () -> math.cusparsecsrgemmNnz(device, OP_N, OP_T, good.csr, wide), 5, 3);
        assertRefused("cusparsecsrgeam", () -> math.cusparsecsrgeam(device, 1, good.csr, 1, wide, sparse.csr), 5, 3);
        assertRefused("cusparsecsrgeam", () -> math.cusparsecsrgeam(device, 1, wide, 1, wide, sparse.csr), 5, 3);
        assertRefused("cusparsecsrgeamNnz", () -> math.cusparsecsrgeamNnz(device, wide, good.csr), 5, 3);
        assertRefused("cusparsecsr2csc", () -> math.cusparsecsr2csc(device, wide, output(3, 5, 15, 0).csr), 5, 3);
        assertNothingChangedAndTheNextCallWorks();
    }

    @Test
    void wrongConstantsAndDenseOperands() {
        DevicePointer cells = dense.pointer;
        assertRefused("cusparsecsrgemm", () -> math.cusparsecsrgemm(device, 77, OP_N, good.csr, good.csr, sparse.csr),
            "transa", 77);
        assertRefused("cusparsecsrgemmNnz", () -> math.cusparsecsrgemmNnz(device, OP_N, -1, good.csr, good.csr),
            "transb", -1);
        assertRefused("cusparsecsr2dense", () -> math.cusparsecsr2dense(device, good.csr, cells, 2), "ld", 2);
        assertRefused("cusparsecsr2dense", () -> math.cusparsecsr2dense(device, good.csr, cells, 4), "dense");
        assertRefused("cusparsedense2csr", () -> math.cusparsedense2csr(device, cells, 2, sparse.csr), "ld", 2);
        assertRefused("cusparsedense2csr", () -> math.cusparsedense2csr(device, cells, 4, sparse.csr), "dense");
        assertRefused("cusparsennz", () -> math.cusparsennz(device, DIRECTION_COLUMN, 2, 4, cells, 2, allocate(12)),
            "counts", 16, 12);
        assertNothingChangedAndTheNextCallWorks();
    }
}
