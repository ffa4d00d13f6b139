"""CuPy's side of `matrices`: the work of MatrixBenchmark.java, under the same names and timed in the same way.

Usage: matrices_cupy.py [--compile] GROUP...

Each piece of work is written as CuPy's own functions give it, with `out=` where they take one. `--compile` times
nothing: it runs the small variants once, in several processes, so that CuPy's kernels are in its cache afterwards.
"""

import functools
import importlib
import itertools
import math
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

# These are installed only where there is a GPU, so the type checker is not asked to find them.
np, cp, cupyx, sp, special, cusparse = (
    importlib.import_module(name)
    for name in ("numpy", "cupy", "cupyx", "cupyx.scipy.sparse", "cupyx.scipy.special", "cupyx.cusparse")
)
raw_cusparse = importlib.import_module("cupy_backends.cuda.libs.cusparse")

GIB = 1 << 30
SPARSE_PARTNER = 64
# A call that takes longer than this is timed only once after the first. None of Ferrule's does.
SLOW_SECONDS = 0.1
GRAPHS = {"road": 2.5, "power-law": 6, "uniform": 16}

Call = Callable[[], object]
Cases = Iterator[tuple[str, Call]]

BELOW = """
__device__ int below(int bound, int index, int seed) {
    unsigned long long bits = (4ull * index + seed + 1) * 0x9e3779b97f4a7c15ull;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
    return (double)((bits ^ bits >> 31) >> 11) / 9007199254740992.0 * bound;
}
"""
DEGREES = cp.ElementwiseKernel(
    "int32 kind, int32 rows, int32 seed",
    "int32 degree",
    """
    int row = i - 1;
    degree = i == 0 ? 0 : kind == 0 ? 1 + below(4, row, seed)
           : kind == 1 ? 1 + rows / (2 * (row * 1000003ll % rows + 16)) : 8 + below(17, row, seed);
    """,
    "degrees",
    preamble=BELOW,
)
COLUMNS = cp.ElementwiseKernel(
    "raw int32 starts, int32 rows, int32 columns, int32 window, int32 seed",
    "int32 column",
    """
    int row = 0;
    for (int span = rows; span > 1; span -= span / 2) row += starts[row + span / 2] <= i ? span / 2 : 0;
    int band = window / (starts[row + 1] - starts[row]);
    column = max(0, min(row - window / 2, columns - window)) + (i - starts[row]) * band + below(band, i, seed + 2);
    """,
    "columns",
    preamble=BELOW,
)


def batch_seconds(call: Call, calls: int) -> float:
    cp.cuda.runtime.deviceSynchronize()
    start = time.perf_counter()
    for _ in range(calls):
        call()
    cp.cuda.runtime.deviceSynchronize()
    return time.perf_counter() - start


def seconds(call: Call, warm: float = 0.003, sample: float = 0.003) -> float:
    """The procedure of Timer.java."""
    batch_seconds(call, 1)
    calls, warmed = 1, 0.0
    while warmed < warm:
        batch = batch_seconds(call, calls)
        if batch / calls > SLOW_SECONDS:
            return batch / calls
        warmed += batch
        calls = math.ceil(calls * sample / batch)
    return statistics.median(batch_seconds(call, calls) / calls for _ in range(5))


def csr(values: Any, indices: Any, starts: Any, columns: int) -> Any:
    matrix = sp.csr_matrix((values, indices, starts), shape=(starts.size - 1, columns))
    matrix.has_canonical_format = True
    return matrix


def graph(kind: str, rows: int, columns: int, seed: int, dtype: Any) -> Any:
    """The pattern of Graph.java, with ones for values."""
    degrees = DEGREES(list(GRAPHS).index(kind), rows, seed, cp.empty(rows + 1, np.int32))
    starts = cp.cumsum(degrees, dtype=np.int32)
    indices = cp.empty(int(starts[-1]), np.int32)
    COLUMNS(starts, rows, columns, 16 if kind == "road" else columns, seed, indices)
    return csr(cp.ones(indices.size, dtype), indices, starts, columns)


def dropout(x: Any) -> Any:
    return x * (cp.random.random(x.shape, np.float32) >= 0.3) * x.dtype.type(1 / 0.7)


def gaussian_noise(x: Any) -> Any:
    return x + cp.random.normal(0, 0.3, x.shape, x.dtype)


def salt_and_pepper(x: Any) -> Any:
    draws = cp.random.random(x.shape, np.float32)
    return cp.where(draws < 0.3, (draws < 0.15).astype(x.dtype), x)


@dataclass(frozen=True)
class Variant:
    precision: str
    is_large: bool

    def __str__(self) -> str:
        return f"{self.precision}, {'large' if self.is_large else 'small'}"

    @property
    def dtype(self) -> Any:
        return np.dtype(np.float32 if self.precision == "single" else np.float64)

    @property
    def other_dtype(self) -> Any:
        return np.dtype(np.float64 if self.precision == "single" else np.float32)

    def size(self, small: int, large: int) -> int:
        return large if self.is_large else small

    def random(self, *shape: int) -> Any:
        return cp.random.uniform(0.1, 1, shape, self.dtype)

    def square(self) -> Any:
        return self.random(self.size(256, 16_384), self.size(256, GIB // 16_384 // self.dtype.itemsize))

    def sparse(self, order: int, seed: int) -> Any:
        matrix = graph("uniform", order, order, seed, self.dtype)
        matrix.data = gaussian_noise(matrix.data)
        return matrix


def arrays(variant: Variant) -> Cases:
    order = variant.size(256, 4096)
    x = variant.random(order, order)
    values = x.get()
    yield "from an array", lambda: x.set(values)
    yield "to an array", lambda: x.get(out=values)


def cells(variant: Variant) -> Cases:
    x = variant.square()
    (rows, columns), y, out, converted = x.shape, x + 1, x.copy(), x.astype(variant.other_dtype)
    per_row, per_column = variant.random(rows, 1), variant.random(1, columns)
    yield "copy", lambda: cp.copyto(out, x)
    yield "change of precision", lambda: cp.copyto(converted, x)
    yield "element-wise product", lambda: cp.multiply(x, y, out=out)
    yield "scaled sum", lambda: cp.add(0.3 * x, 0.7 * y, out=out)
    yield "sum of two", lambda: cp.add(x, y, out=out)
    yield "times a number", lambda: cp.multiply(x, 0.3, out=out)
    yield "plus a number", lambda: cp.add(x, 0.3, out=out)
    yield "maximum", lambda: cp.maximum(x, 0.5, out=out)
    yield "leaky ReLU", lambda: cp.maximum(x, 0.1 * x, out=out)
    yield "sigmoid", lambda: special.expit(x, out=out)
    yield "tanh", lambda: cp.tanh(x, out=out)
    yield "soft threshold", lambda: cp.subtract(x, x.clip(-0.5, 0.5), out=out)
    yield "reciprocal", lambda: cp.reciprocal(x, out=out)
    yield "reciprocal square root", lambda: cupyx.rsqrt(x + 1e-5, out=out)
    yield "scale rows", lambda: cp.multiply(x, per_row, out=out)
    yield "scale columns", lambda: cp.multiply(x, per_column, out=out)
    yield "add to rows", lambda: cp.add(x, per_column, out=out)
    yield "dropout", lambda: dropout(x)
    yield "Gaussian noise", lambda: gaussian_noise(x)
    yield "salt and pepper", lambda: salt_and_pepper(x)
    yield "zeros", lambda: cp.zeros(x.shape, x.dtype)
    yield "fill", lambda: out.fill(0.3)
    yield "identity", lambda: cp.identity(columns, x.dtype)
    yield "uniform", lambda: cp.random.random(x.shape, x.dtype)
    yield "normal", lambda: cp.random.standard_normal(x.shape, x.dtype)
    yield "range of rows", lambda: x[1 : 1 + rows // 2].copy()
    yield "transpose", lambda: cp.ascontiguousarray(x.T)
    yield "dot", lambda: float(cp.vdot(x, y))
    yield "sum", lambda: float(x.sum())
    cp.multiply(x, cp.random.random(x.shape, np.float32) >= 0.99, out=out)
    yield "dense to sparse", lambda: sp.csr_matrix(out)
    yield "sparse to dense", sp.csr_matrix(out).toarray


def line_statistics(shape: str, x: Any) -> Cases:
    per_row, per_column = cp.empty(x.shape[0], x.dtype), cp.empty(x.shape[1], x.dtype)
    yield f"row variance, {shape}", lambda: x.var(axis=1, out=per_row)
    yield f"column variance, {shape}", lambda: x.var(axis=0, out=per_column)
    if shape == "square":
        yield "row sum", lambda: x.sum(axis=1, out=per_row)
        yield "column sum", lambda: x.sum(axis=0, out=per_column)
        yield "row mean", lambda: x.mean(axis=1, out=per_row)
        yield "column mean", lambda: x.mean(axis=0, out=per_column)


def dense_statistics(variant: Variant) -> Cases:
    x = variant.square()
    yield from line_statistics("square", x)
    yield from line_statistics("tall", x.reshape(-1, 16))
    yield from line_statistics("wide", x.reshape(16, -1))


def checked_solve(a: Any, b: Any) -> Any:
    """By default CuPy does not look for a singular system."""
    with cupyx.errstate(linalg="raise"):
        return cp.linalg.solve(a, b)


def chain(variant: Variant, columns: int) -> tuple[str, Call]:
    x = variant.random(variant.size(256, GIB // variant.dtype.itemsize // columns), columns)
    v, w = variant.random(columns), variant.random(x.shape[0])
    return f"X'(w * (X v)), {columns} columns", lambda: x.T @ (w * (x @ v))


def algebra(variant: Variant) -> Cases:
    order = variant.size(128, 4096)
    a, b, out = (variant.random(order, order) for _ in range(3))
    yield "dense x dense", lambda: cp.dot(a, b, out=out)
    yield "dense' x dense", lambda: cp.dot(a.T, b, out=out)
    yield "dense x dense'", lambda: cp.dot(a, b.T, out=out)
    yield "Gram matrix", lambda: cp.dot(a.T, a, out=out)
    system = cp.random.standard_normal(a.shape, a.dtype) + math.sqrt(4 * order) * cp.identity(order, a.dtype)
    sides, tall, observed = (
        variant.random(order, 4),
        variant.random(2 * order, order // 16),
        variant.random(2 * order, 4),
    )
    yield "square solve", lambda: checked_solve(system, sides)
    yield "least squares", lambda: cp.linalg.lstsq(tall, observed)
    yield from (chain(variant, columns) for columns in (500, 2001))


def sparse_in_out(variant: Variant) -> Cases:
    order = variant.size(1024, 1 << 18)
    a, table = variant.sparse(order, 0), variant.random(order, SPARSE_PARTNER)
    values, indices, starts = a.data.get(), a.indices.get(), a.indptr.get()
    rows = np.random.default_rng(1).integers(order, size=a.nnz, dtype=np.int32)
    ids = rows[:order]

    def from_triples() -> Any:
        return sp.coo_matrix((cp.asarray(values), (cp.asarray(rows), cp.asarray(indices))), shape=a.shape).tocsr()

    def one_hot() -> Any:
        return csr(cp.ones(order, a.dtype), cp.asarray(ids), cp.arange(order + 1, dtype=np.int32), order)

    yield "from CSR arrays", lambda: csr(cp.asarray(values), cp.asarray(indices), cp.asarray(starts), order)
    yield "to CSR arrays", a.get
    yield "from triples", from_triples
    yield "one-hot", one_hot
    picks = one_hot()
    yield "one-hot x table", lambda: picks @ table


def sparse_values(variant: Variant) -> Cases:
    order = variant.size(1024, 1 << 20)
    a, vector = variant.sparse(order, 0), variant.random(order)
    yield "sparse identity", lambda: sp.identity(order, a.dtype, "csr")
    yield "sparse copy", a.copy
    yield "sparse change of precision", lambda: a.astype(variant.other_dtype)
    yield "sparse range of rows", lambda: a[1 : 1 + order // 2].copy()
    yield "sparse row sum", lambda: a.sum(axis=1)
    yield "sparse column sum", lambda: a.sum(axis=0)
    yield "sparse row mean", lambda: a.mean(axis=1)
    yield "sparse column mean", lambda: a.mean(axis=0)
    yield "sparse scale rows", lambda: a.multiply(vector[:, None])
    yield "sparse scale columns", lambda: a.data * vector[a.indices]
    yield "sparse dropout", lambda: dropout(a.data)
    yield "sparse Gaussian noise", lambda: gaussian_noise(a.data)
    yield "sparse salt and pepper", lambda: salt_and_pepper(a.data)
    dense = variant.random(64 * order)
    places = cp.flatnonzero(cp.random.random(dense.size, np.float32) >= 0.75).astype(np.int32)
    values = dense[places]
    yield "scatter", lambda: dense.__setitem__(places, values)
    yield "gather", lambda: dense.take(places, out=values)


def sparse_algebra(variant: Variant) -> Cases:
    order = variant.size(1024, 1 << 20)
    a, b, factor = variant.sparse(order, 0), variant.sparse(order, 1), variant.sparse(variant.size(1024, 1 << 17), 0)
    vector, line = variant.random(order), variant.random(order)
    tall, wide = variant.random(order, SPARSE_PARTNER), variant.random(SPARSE_PARTNER, order)
    yield "sparse x vector", lambda: cusparse.spmv(a, vector, line)
    yield "sparse' x vector", lambda: cusparse.spmv(a, vector, line, transa=True)
    yield "sparse x dense", lambda: a @ tall
    yield "sparse' x dense", lambda: a.T @ tall
    yield "sparse x dense'", lambda: a @ wide.T
    yield "dense x sparse", lambda: wide @ a
    yield "dense x sparse'", lambda: wide @ a.T
    yield "sparse X'(X v)", lambda: cusparse.spmv(a, a @ vector, line, transa=True)
    yield "sparse scaled sum", lambda: cusparse.csrgeam2(a, b, 0.3, 0.7)
    yield "sparse transpose", lambda: a.T.tocsr()
    yield "sparse x sparse", lambda: factor @ factor
    if variant.precision == "single":
        left, right = a.astype(bool), b.astype(bool)
        yield "boolean OR", lambda: left.maximum(right)
        # cuSPARSE has no boolean type, so these two take floats.
        yield "boolean product", lambda: factor @ factor
        yield "boolean transpose", lambda: a.T.tocsr()
        yield "sparse to boolean", lambda: a.astype(bool)
        yield "boolean to sparse", lambda: left.astype(a.dtype)


def time_csrgeam2(kind: str, millions: int) -> None:
    """cuSPARSE at its best: called directly, in single precision, with the result and workspace allocated before."""
    order = int(millions * 1_000_000 / GRAPHS[kind])
    a, b = (graph(kind, order, order, seed, np.float32) for seed in (0, 1))
    c, handle, general = cusparse.csrgeam2(a, b), cp.cuda.device.get_cusparse_handle(), cusparse.MatDescriptor.create()
    one, nnz = np.ones((), np.float32), np.empty((), np.int32)

    def pattern(matrix: Any) -> tuple[int, ...]:
        return general.descriptor, matrix.nnz, matrix.indptr.data.ptr, matrix.indices.data.ptr

    def term(matrix: Any) -> tuple[int, ...]:
        return one.ctypes.data, *pattern(matrix)[:2], matrix.data.data.ptr, *pattern(matrix)[2:]

    result = (general.descriptor, c.data.data.ptr, c.indptr.data.ptr, c.indices.data.ptr)
    summing = (handle, order, order, *term(a), *term(b), *result)
    counting = (handle, order, order, *pattern(a), *pattern(b), general.descriptor, c.indptr.data.ptr, nnz.ctypes.data)
    workspace = cp.empty(raw_cusparse.scsrgeam2_bufferSizeExt(*summing), np.int8)

    def call() -> None:
        raw_cusparse.xcsrgeam2Nnz(*counting, workspace.data.ptr)
        raw_cusparse.scsrgeam2(*summing, workspace.data.ptr)

    taken = sum(array.nbytes for array in (c.data, c.indptr, c.indices, workspace))
    print("OR", f"{kind}, {a.nnz} and {b.nnz} entries give {c.nnz}", seconds(call), taken, sep="\t")


def autoencoder_step(features: int, hidden: int, batch_rows: int) -> Call:
    """Autoencoder.step."""
    data, steps = graph("uniform", 16 * batch_rows, features, 0, np.float32), itertools.count()
    encoder = cp.random.normal(0, 0.05, (features, hidden), np.float32)
    decoder = cp.random.normal(0, 0.05, (hidden, features), np.float32)
    parameters = (encoder, cp.zeros(hidden, np.float32), decoder, cp.zeros(features, np.float32))

    def step() -> None:
        encoder, encoder_bias, decoder, decoder_bias = parameters
        first = next(steps) % 16 * batch_rows
        batch = data[first : first + batch_rows]
        noisy = csr(dropout(batch.data), batch.indices, batch.indptr, features)
        code = cp.tanh(noisy @ encoder + encoder_bias)
        # Not `toarray`, which sorts the entries at each call.
        batch.has_canonical_format = True
        output_error = special.expit(code @ decoder + decoder_bias) - cusparse.sparseToDense(batch)
        code_error = (output_error @ decoder.T) * (1 - code * code)
        descent = -0.01 / batch_rows
        decoder += descent * (code.T @ output_error)
        decoder_bias += descent * output_error.sum(axis=0)
        encoder += descent * (noisy.T @ code_error)
        encoder_bias += descent * code_error.sum(axis=0)

    return step


PARTS: dict[str, list[Callable[[Variant], Cases]]] = {
    "dense": [arrays, cells, dense_statistics],
    "algebra": [algebra],
    "sparse": [sparse_in_out, sparse_values, sparse_algebra],
}
PRECISIONS = ("single", "double")


def attempt(work: str, action: Call) -> None:
    """One failure must not cost the other figures."""
    try:
        action()
    except Exception as error:
        print(f"CuPy failed at {work}: {error!r}", file=sys.stderr)


def time_part(part: Callable[[Variant], Cases], variant: Variant) -> None:
    def report(work: str, call: Call) -> None:
        attempt(work, lambda: print(work, variant, seconds(call), 0, sep="\t"))

    attempt(part.__name__, lambda: list(itertools.starmap(report, part(variant))))


def time_group(group: str) -> None:
    if group == "or":
        for kind, millions in itertools.product(GRAPHS, (1, 10, 100)):
            time_csrgeam2(kind, millions)
    elif group == "autoencoder":
        for sizes in ((4096, 128, 256), (20_000, 256, 512)):
            name = "{} features, {} hidden, batches of {}".format(*sizes)
            print("autoencoder step", name, seconds(autoencoder_step(*sizes), 0.2, 0.02), 0, sep="\t")
    else:
        for precision, is_large, part in itertools.product(PRECISIONS, (False, True), PARTS[group]):
            time_part(part, Variant(precision, is_large))


def compile_part(part: Callable[[Variant], Cases] | None, precision: str, share: int) -> None:
    if part is None:
        attempt("the autoencoder", lambda: autoencoder_step(4096, 128, 256)())
    else:
        for work, call in itertools.islice(part(Variant(precision, is_large=False)), share, None, 2):
            attempt(work, call)


def main(arguments: list[str]) -> None:
    if arguments[0] == "--compile":
        parts = [part for group in arguments for part in PARTS.get(group, [])]
        jobs = [*itertools.product(parts, PRECISIONS, (0, 1)), (None, "single", 0)]
        with multiprocessing.get_context("spawn").Pool(min(12, os.cpu_count() or 1)) as pool:
            pool.starmap(compile_part, jobs, chunksize=1)
        return
    print("version", cp.__version__, sep="\t")
    x = cp.ones((256, 256), np.float32)
    seconds(lambda: cp.tanh(x), 0.3, 0.01)
    for group in arguments:
        attempt(group, functools.partial(time_group, group))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
