//! Checked views of device memory.
//!
//! A view is made only from a claim or a buffer, which vouches that it is aligned, in bounds and alive, and it must
//! not outlast the call that made it. The back ends' `unsafe` blocks rely on that.

use crate::options::{IndexBase, Op};
use std::marker::PhantomData;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Span<T> {
    address: usize,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Copy> Span<T> {
    pub const EMPTY: Self = Self { address: 0, len: 0, element: PhantomData };

    /// # Safety
    /// `len` aligned values at `address` must stay allocated for as long as the span is used.
    pub unsafe fn new(address: usize, len: usize) -> Self {
        Self { address, len, element: PhantomData }
    }

    pub fn address(self) -> usize {
        self.address
    }

    pub fn len(self) -> usize {
        self.len
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The address as a pointer to whatever a library's function declares.
    pub fn pointer<U>(self) -> *mut U {
        self.address as *mut U
    }

    pub fn part(self, start: usize, len: usize) -> Self {
        assert!(start + len <= self.len, "part {start}+{len} of a span of {}", self.len);
        Self { address: self.address + start * size_of::<T>(), len, element: PhantomData }
    }

    pub fn bytes(self) -> Span<u8> {
        self.cast()
    }

    /// The same memory as values of another type, for which it must be aligned.
    pub fn cast<U>(self) -> Span<U> {
        assert!(self.address.is_multiple_of(align_of::<U>()));
        Span { address: self.address, len: self.len * size_of::<T>() / size_of::<U>(), element: PhantomData }
    }
}

/// A negative stride starts at the end of `data`, as in BLAS.
#[derive(Clone, Copy, Debug)]
pub struct Vector<T> {
    pub data: Span<T>,
    pub len: usize,
    pub stride: i32,
}

impl<T: Copy> Vector<T> {
    pub fn contiguous(data: Span<T>) -> Self {
        Self { data, len: data.len(), stride: 1 }
    }

    /// The same cells as one row, in the order of their addresses.
    pub fn cells(self) -> Matrix<T> {
        Matrix { data: self.data, rows: 1, columns: self.len, ld: self.stride.unsigned_abs() as usize, op: Op::Plain }
    }
}

/// Column-major. `rows` and `columns` are as stored, and the routine is to use op(matrix).
#[derive(Clone, Copy, Debug)]
pub struct Matrix<T> {
    pub data: Span<T>,
    pub rows: usize,
    pub columns: usize,
    pub ld: usize,
    pub op: Op,
}

impl<T: Copy> Matrix<T> {
    /// The start of `data`, with no gaps between the columns.
    pub fn packed(data: Span<T>, rows: usize, columns: usize) -> Self {
        Self { data: data.part(0, rows * columns), rows, columns, ld: rows, op: Op::Plain }
    }

    pub fn transposed(self) -> Self {
        Self { op: self.op.flipped(), ..self }
    }

    /// Some rows and columns of op(matrix).
    pub fn block(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let ((down, across), (height, width)) = (self.strides(), self.op.shape(rows.len(), columns.len()));
        let data = match height == 0 || width == 0 {
            true => Span::EMPTY,
            false => self.data.part(rows.start * down + columns.start * across, (width - 1) * self.ld + height),
        };
        Self { data, rows: height, columns: width, ..self }
    }

    /// The shape after `op`.
    pub fn shape(self) -> (usize, usize) {
        self.op.shape(self.rows, self.columns)
    }

    /// How far apart the rows and the columns of op(matrix) are.
    pub fn strides(self) -> (usize, usize) {
        self.op.shape(1, self.ld)
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.columns == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub rows: usize,
    pub columns: usize,
    pub base: IndexBase,
    pub row_pointers: Span<i32>,
    pub column_indices: Span<i32>,
    /// Never shared by two patterns, nor kept when the indices change, so that plans can be cached under it.
    pub identity: Option<u64>,
}

impl Pattern {
    pub fn nnz(self) -> usize {
        self.column_indices.len()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Csr<T> {
    pub pattern: Pattern,
    pub values: Span<T>,
}

impl<T: Copy> Csr<T> {
    /// The same arrays, cut to their first `nnz` entries. Absent values stay absent.
    pub fn with_nnz(self, nnz: usize) -> Self {
        let pattern = Pattern { column_indices: self.pattern.column_indices.part(0, nnz), ..self.pattern };
        Self { pattern, values: if self.values.is_empty() { self.values } else { self.values.part(0, nnz) } }
    }
}
