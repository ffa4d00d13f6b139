package dev.ferrule.jcuda;

import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateMatDescr;
import static jcuda.jcusparse.JCusparse.cusparseDestroy;
import static jcuda.jcusparse.JCusparse.cusparseDestroyMatDescr;
import static jcuda.jcusparse.JCusparse.cusparseSetMatIndexBase;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a class's tests in both precisions and with both index bases. */
@ParameterizedClass
@CsvSource({"SINGLE,0", "DOUBLE,0", "SINGLE,1", "DOUBLE,1"})
abstract class SparseFixture extends Fixture {
    @Parameter(0)
    Real real;
    @Parameter(1)
    int base;
    final cusparseHandle handle = new cusparseHandle();
    final cusparseMatDescr descr = new cusparseMatDescr();

    /** A matrix on the device. */
    record Csr(int rows, int columns, int nnz, Pointer values, Pointer starts, Pointer indices) {
    }

    @BeforeEach
    final void create() {
        JCusparse.setExceptionsEnabled(true);
        cusparseCreate(handle);
        cusparseCreateMatDescr(descr);
        cusparseSetMatIndexBase(descr, base);
    }

    @AfterEach
    final void destroy() {
        cusparseDestroyMatDescr(descr);
        cusparseDestroy(handle);
    }

    /** Calls a routine. Among the arguments, a Double is a scalar, and a matrix stands for its three arrays. */
    final void sparse(String name, Object... arguments) {
        Stream<Object> converted = Arrays.stream(arguments).flatMap(argument -> argument instanceof Csr csr
            ? Stream.of(csr.values, csr.starts, csr.indices)
            : Stream.of(argument instanceof Double value ? real.host(value) : argument));
        real.call(JCusparse.class, name, Stream.concat(Stream.of(handle), converted).toArray());
    }

    /** Column-major cells, about half of them zero and none negative, so that sums and products never cancel. */
    final double[] cells(int count) {
        return Arrays.stream(wholeNumbers(count)).map(value -> Math.max(0, value)).toArray();
    }

    final int[] based(int... indices) {
        return Arrays.stream(indices).map(index -> index + base).toArray();
    }

    final Csr csr(double[] cells, int rows) {
        int columns = cells.length / rows;
        double[] byRows = Reference.transpose(cells, rows);
        int[] places = IntStream.range(0, cells.length).filter(i -> byRows[i] != 0).toArray();
        int[] starts = IntStream.rangeClosed(0, rows)
            .map(row -> (int) Arrays.stream(places).filter(i -> i < row * columns).count()).toArray();
        return new Csr(rows, columns, places.length, upload(real, Arrays.stream(byRows).filter(v -> v != 0).toArray()),
            ints(based(starts)), ints(based(Arrays.stream(places).map(i -> i % columns).toArray())));
    }

    final Csr room(int rows, int columns, int nnz, Pointer starts) {
        return new Csr(rows, columns, nnz, allocate((long) nnz * real.bytes), starts, allocate(4L * nnz));
    }

    final Pointer starts(int rows) {
        return allocate(4L * (rows + 1));
    }

    final void assertCsr(double[] cells, Csr actual) {
        Csr expected = csr(cells, actual.rows);
        assertEquals(expected.nnz, actual.nnz);
        assertInts(actual.starts, ints(expected.starts, actual.rows + 1));
        assertInts(actual.indices, ints(expected.indices, actual.nnz));
        real.assertValues(actual.values, real.download(expected.values, actual.nnz));
    }
}
