use super::address::JavaMemory;
use super::declare::natives;
use super::handles::{self, Destination, register};
use crate::memory::Ptr;
use crate::memory::transfer::HostMemory;
use crate::ops::matrix::{Stored, algebra, cells, chain, create, extract, noise, solve, sparse, statistics};
use crate::ops::pattern::CsrPtr;
use crate::options::{Direction, Function, Noise, Op, Precision, Statistic};

fn optional(memory: &Option<JavaMemory>) -> Option<&dyn HostMemory> {
    memory.as_ref().map(|memory| memory as _)
}

natives! {
    class MatrixNatives: "Routines on matrices, which go by handles. A result of 0 asks for a new one.";

    fn close(handle: i64) = handles::close;
    fn shape(a: Stored) -> u64 { Ok(((a.shape().0 << 32) | a.shape().1) as u64) }
    fn nnz(a: Stored) -> usize { Ok(a.stored()) }

    fn newMatrix[call](precision: Precision, rows: usize, columns: usize) -> i64 {
        register(Stored::dense(call, precision, rows, columns))
    }
    fn identity[call](precision: Precision, order: usize) -> i64 { register(create::identity(call, precision, order)) }
    fn sparseIdentity[call](precision: Precision, order: usize) -> i64 {
        register(create::sparse_identity(call, precision, order))
    }
    fn oneHot[call](precision: Precision, ids: JavaMemory, rows: usize, columns: usize) -> i64 {
        register(create::one_hot(call, precision, &ids, rows, columns))
    }
    fn ofCsr[call](precision: Precision, rows: usize, columns: usize, rowPointers: JavaMemory, pointerCount: u64,
        columnIndices: JavaMemory, nnz: usize, values: Option<JavaMemory>) -> i64 {
        let (shape, lens) = ((rows, columns), [pointerCount as usize, nnz]);
        register(create::of_csr(call, precision, shape, &rowPointers, &columnIndices, lens, optional(&values)))
    }
    fn ofTriples[call](precision: Precision, rows: usize, columns: usize, rowIndices: JavaMemory, rowCount: usize,
        columnIndices: JavaMemory, columnCount: usize, values: Option<JavaMemory>, valueCount: usize) -> i64 {
        let (shape, lens) = ((rows, columns), [rowCount, columnCount, valueCount]);
        register(create::of_triples(call, precision, shape, &rowIndices, &columnIndices, optional(&values), lens))
    }
    fn set[call](a: Stored, from: usize, to: usize, values: JavaMemory, length: usize, array: Precision) {
        create::set(call, &a, from, to, &values, length, array)
    }
    fn fill[call](a: Stored, value: f64) { cells::fill(call, &a, value) }
    fn uniform[call](a: Stored, low: f64, high: f64, seed: i64) { noise::uniform(call, &a, low, high, seed) }
    fn normal[call](a: Stored, mean: f64, deviation: f64, seed: i64) { noise::normal(call, &a, mean, deviation, seed) }

    fn get[call](a: Stored, row: i32, column: i32) -> f64 { extract::get(call, &a, row, column) }
    fn toArray[call](a: Stored, from: usize, to: usize, values: JavaMemory, length: usize, array: Precision) {
        extract::to_array(call, &a, from, to, &mut values, length, array)
    }
    fn toCsr[call](a: Stored, rowPointers: JavaMemory, columnIndices: JavaMemory, values: JavaMemory) {
        extract::to_csr(call, &a, &mut rowPointers, &mut columnIndices, &mut values)
    }
    fn rowRange[call](a: Stored, from: usize, to: usize, result: Destination) -> i64 {
        result.fill(|into| extract::row_range(call, &a, from, to, into))
    }
    fn toPrecision[call](a: Stored, precision: Precision, result: Destination) -> i64 {
        result.fill(|into| cells::convert(call, &a, precision, into))
    }
    fn toSparse[call](a: Stored) -> i64 { register(sparse::to_sparse(call, &a)) }
    fn toDense[call](a: Stored, result: Destination) -> i64 { result.fill(|into| sparse::to_dense(call, &a, into)) }
    fn toBool[call](a: Stored) -> i64 { register(sparse::to_bool(call, &a)) }

    fn map[call](function: Function, a: Stored, parameter: f64, result: Destination) -> i64 {
        result.fill(|into| cells::map(call, function, &a, parameter, into))
    }
    fn multiplyElements[call](a: Stored, other: Stored, result: Destination) -> i64 {
        result.fill(|into| cells::multiply(call, &a, &other, into))
    }
    fn scale[call](per: Direction, a: Stored, factors: Stored, result: Destination) -> i64 {
        result.fill(|into| cells::scale(call, per, &a, &factors, into))
    }
    fn addVector[call](per: Direction, a: Stored, vector: Stored, result: Destination) -> i64 {
        result.fill(|into| cells::shift(call, per, &a, &vector, into))
    }
    fn noise[call](kind: Noise, a: Stored, amount: f64, seed: i64, result: Destination) -> i64 {
        result.fill(|into| noise::add(call, kind, &a, amount, seed, into))
    }
    fn sum[call](a: Stored) -> f64 { statistics::sum(call, &a) }
    fn statistic[call](kind: Statistic, per: Direction, a: Stored, epsilon: f64, result: Destination) -> i64 {
        result.fill(|into| statistics::of_lines(call, kind, per, &a, epsilon, into))
    }

    fn product[call](alpha: f64, a: Stored, transa: Op, b: Stored, transb: Op, beta: f64, result: Destination) -> i64 {
        result.fill(|into| algebra::product(call, alpha, (&a, transa), (&b, transb), beta, into))
    }
    fn scaledSum[call](alpha: f64, a: Stored, transa: Op, beta: f64, b: Stored, transb: Op,
        result: Destination) -> i64 {
        result.fill(|into| algebra::scaled_sum(call, alpha, (&a, transa), beta, (&b, transb), into))
    }
    fn addScaled[call](alpha: f64, other: Stored, result: Stored) { algebra::add_scaled(call, alpha, &other, &result) }
    fn transpose[call](a: Stored, result: Destination) -> i64 { result.fill(|into| algebra::transpose(call, &a, into)) }
    fn dot[call](a: Stored, other: Stored) -> f64 { algebra::dot(call, &a, &other) }
    fn solve[call](a: Stored, b: Stored, result: Destination) -> i64 {
        result.fill(|into| solve::solve(call, &a, &b, into))
    }
    fn scatter[call](a: Stored, result: Stored) { algebra::scatter(call, None, &a, &result) }
    fn gather[call](a: Stored, source: Stored, result: Destination) -> i64 {
        result.fill(|into| sparse::gather(call, &a, &source, into))
    }
    fn sparseProduct[call](a: Stored, b: Stored) -> i64 { register(sparse::product(call, &a, &b)) }
    fn sparseSum[call](alpha: f64, a: Stored, beta: f64, b: Stored) -> i64 {
        register(sparse::scaled_sum(call, alpha, &a, beta, &b))
    }
    fn or[call](a: Stored, b: Stored) -> i64 { register(sparse::or(call, &a, &b)) }

    fn gramTimes[call](x: Stored, v: Stored, w: Option<Stored>, y: Option<Stored>, result: Destination) -> i64 {
        result.fill(|into| chain::of_matrices(call, &x, &v, w.as_ref(), y.as_ref(), into))
    }
    fn denseChain[call](precision: Precision, rows: usize, columns: usize, x: Ptr, v: Ptr, w: Ptr, y: Ptr, result: Ptr)
        = chain::dense;
    fn sparseChain[call](precision: Precision, x: CsrPtr, v: Ptr, w: Ptr, y: Ptr, result: Ptr) = chain::sparse;
}
