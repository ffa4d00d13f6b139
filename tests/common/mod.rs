//! What the integration tests share. They run on the back end in force, and under compute-sanitizer on a GPU, so each
//! operand gets an allocation of exactly its size.
#![allow(dead_code)] // Each test executable uses its own part.

use bytemuck::Pod;
use ferrule::csr::HostCsr;
use ferrule::error::Result;
use ferrule::memory::{self, Call, Ptr, StreamId};
use ferrule::ops::copy;
use ferrule::ops::pattern::CsrPtr;
use ferrule::options::{Conversion, IndexBase, Op, Precision};
use std::cell::RefCell;
use std::collections::BTreeMap;

pub const OPS: [Op; 2] = [Op::Plain, Op::Transpose];
pub const BASES: [IndexBase; 2] = [IndexBase::Zero, IndexBase::One];

/// A stream that frees its allocations when it is dropped.
pub struct Bench {
    pub stream: StreamId,
    pub precision: Precision,
    /// How many values into its allocation each operand starts.
    pub misalignment: usize,
    allocations: RefCell<Vec<Ptr>>,
    random: RefCell<fastrand::Rng>,
}

pub fn in_both_precisions(test: impl Fn(&Bench)) {
    test(&Bench::new(Precision::Single));
    test(&Bench::new(Precision::Double));
}

/// In both precisions, with operands that start their allocations, and with ones aligned only to a value.
pub fn at_any_alignment(test: impl Fn(&Bench)) {
    in_both_precisions(&test);
    for precision in [Precision::Single, Precision::Double] {
        let mut bench = Bench::new(precision);
        bench.misalignment = 1;
        test(&bench);
    }
}

pub fn on_gpu() -> bool {
    ferrule::backend::is_cuda().unwrap()
}

impl Bench {
    pub fn new(precision: Precision) -> Self {
        let (stream, random) = (StreamId::open(0).unwrap(), fastrand::Rng::with_seed(1).into());
        Self { stream, precision, misalignment: 0, allocations: RefCell::default(), random }
    }

    #[track_caller]
    pub fn run<R>(&self, body: impl FnOnce(&mut Call) -> Result<R>) -> R {
        self.stream.run(body).unwrap()
    }

    pub fn width(&self) -> usize {
        if self.precision == Precision::Single { 4 } else { 8 }
    }

    pub fn allocate(&self, bytes: usize) -> Ptr {
        let offset = self.misalignment * self.width();
        let pointer = self.run(|call| copy::allocate(call, (offset + bytes) as u64));
        self.allocations.borrow_mut().push(pointer);
        pointer.plus(offset as i64)
    }

    pub fn upload_raw<T: Pod>(&self, values: &[T]) -> Ptr {
        let pointer = self.allocate(size_of_val(values));
        self.run(|call| copy::upload(call, &values.to_vec(), pointer, size_of_val(values) as u64));
        pointer
    }

    pub fn download_raw<T: Pod>(&self, pointer: Ptr, len: usize) -> Vec<T> {
        let mut values = vec![T::zeroed(); len];
        self.run(|call| copy::download(call, pointer, &mut values, (len * size_of::<T>()) as u64));
        values
    }

    pub fn upload(&self, values: &[f64]) -> Ptr {
        let (pointer, len) = (self.allocate(values.len() * self.width()), values.len());
        self.run(|call| copy::host_to_device(call, self.precision, &values.to_vec(), pointer, len, Conversion::Auto));
        pointer
    }

    pub fn download(&self, pointer: Ptr, len: usize) -> Vec<f64> {
        let mut values = vec![0.0; len];
        self.run(|call| copy::device_to_host(call, self.precision, pointer, &mut values, len, Conversion::Auto));
        values
    }

    /// Small whole numbers, whose sums and products are exact in both precisions. A share of them is not zero.
    pub fn random(&self, rows: usize, columns: usize, share: f64) -> Grid {
        let mut random = self.random.borrow_mut();
        let mut cell =
            || if random.f64() < share { f64::from(random.choice([-3, -2, -1, 1, 2, 3]).unwrap()) } else { 0.0 };
        Grid { rows, columns, cells: (0..rows * columns).map(|_| cell()).collect() }
    }

    /// Returns the pointer and a padded leading dimension.
    pub fn place(&self, grid: &Grid) -> (Ptr, usize) {
        let ld = grid.rows + 2;
        let len = if grid.cells.is_empty() { 0 } else { ld * grid.columns - 2 };
        let cell = |at: usize| if at % ld < grid.rows { grid.at(at % ld, at / ld) } else { f64::NAN };
        (self.upload(&(0..len).map(cell).collect::<Vec<_>>()), ld)
    }

    /// Reads what `place` placed, and checks that the padding is untouched.
    pub fn fetch(&self, (pointer, ld): (Ptr, usize), rows: usize, columns: usize) -> Grid {
        let cells = self.download(pointer, if rows * columns == 0 { 0 } else { ld * (columns - 1) + rows });
        assert!(cells.iter().enumerate().all(|(at, cell)| at % ld < rows || cell.is_nan()));
        Grid::of(rows, columns, |row, column| cells[column * ld + row])
    }

    pub fn upload_csr(&self, matrix: &HostCsr<f64>, base: IndexBase) -> CsrPtr {
        let indices =
            |indices: &[i32]| self.upload_raw(&indices.iter().map(|at| at + base.offset()).collect::<Vec<_>>());
        let (row_pointers, column_indices) = (indices(&matrix.row_pointers), indices(&matrix.column_indices));
        let (rows, columns, values) = (matrix.rows, matrix.columns, self.upload(&matrix.values));
        CsrPtr { rows, columns, nnz: matrix.values.len(), base, values, row_pointers, column_indices }
    }

    /// Room for a sparse result, full of rubbish.
    pub fn csr_output(&self, (rows, columns): (usize, usize), nnz: usize, base: IndexBase) -> CsrPtr {
        let [values, row_pointers, column_indices] = [nnz * self.width(), (rows + 1) * 4, nnz * 4].map(|bytes| {
            let pointer = self.allocate(bytes);
            self.run(|call| copy::fill(call, pointer, 0xfb, bytes as u64));
            pointer
        });
        CsrPtr { rows, columns, nnz, base, values, row_pointers, column_indices }
    }

    pub fn download_csr(&self, matrix: CsrPtr) -> HostCsr<f64> {
        let CsrPtr { rows, columns, nnz, base, .. } = matrix;
        let indices =
            |pointer, len| self.download_raw::<i32>(pointer, len).iter().map(|at| at - base.offset()).collect();
        let (row_pointers, column_indices) =
            (indices(matrix.row_pointers, rows + 1), indices(matrix.column_indices, nnz));
        HostCsr { rows, columns, row_pointers, column_indices, values: self.download(matrix.values, nnz) }
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        let freed = self.allocations.take().into_iter().try_for_each(memory::free).and(self.stream.close());
        assert!(freed.is_ok() || std::thread::panicking(), "{freed:?}");
    }
}

/// A plain column-major matrix, the tests' reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<f64>,
}

impl Grid {
    pub fn of(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        Self { rows, columns, cells: (0..rows * columns).map(|at| cell(at % rows, at / rows)).collect() }
    }

    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[column * self.rows + row]
    }

    pub fn op(&self, op: Op) -> Self {
        if op == Op::Plain {
            self.clone()
        } else {
            Self::of(self.columns, self.rows, |row, column| self.at(column, row))
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        let cell = |row, column| (0..self.columns).map(|inner| self.at(row, inner) * other.at(inner, column)).sum();
        Self::of(self.rows, other.columns, cell)
    }

    /// alpha self + beta other.
    pub fn plus(&self, alpha: f64, beta: f64, other: &Self) -> Self {
        Self::of(self.rows, self.columns, |row, column| alpha * self.at(row, column) + beta * other.at(row, column))
    }

    pub fn abs(&self) -> Self {
        Self::of(self.rows, self.columns, |row, column| self.at(row, column).abs())
    }

    pub fn csr(&self) -> HostCsr<f64> {
        self.csr_over(self)
    }

    /// The cells at which `pattern` is not zero.
    pub fn csr_over(&self, pattern: &Self) -> HostCsr<f64> {
        let row = |row| {
            let columns = (0..self.columns).filter(|&column| pattern.at(row, column) != 0.0);
            columns.map(|column| (column, self.at(row, column))).collect()
        };
        csr_of(self.rows, self.columns, row)
    }

    #[track_caller]
    pub fn assert_near(&self, expected: &Self, precision: Precision) {
        let tolerance = if precision == Precision::Single { 1e-4 } else { 1e-12 };
        let scale = expected.cells.iter().fold(1.0, |most: f64, cell| most.max(cell.abs()));
        assert_eq!((self.rows, self.columns), (expected.rows, expected.columns));
        for (found, expected) in self.cells.iter().zip(&expected.cells) {
            assert!((found - expected).abs() <= tolerance * scale, "{found} should be {expected}");
        }
    }
}

pub fn csr_of(rows: usize, columns: usize, row: impl Fn(usize) -> BTreeMap<usize, f64>) -> HostCsr<f64> {
    let mut matrix = HostCsr { rows, columns, row_pointers: vec![0], column_indices: vec![], values: vec![] };
    for entries in (0..rows).map(row) {
        matrix.column_indices.extend(entries.keys().map(|&column| column as i32));
        matrix.values.extend(entries.values());
        matrix.row_pointers.push(matrix.values.len() as i32);
    }
    matrix
}
