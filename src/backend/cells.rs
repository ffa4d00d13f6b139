//! Expressions of cells, which run as one pass over row-major matrices, with a fold at their end if they have one.

use super::matrices::Grid;
use super::{Out, Span};
use crate::error::{Result, refuse};
use crate::options::{Coded, Direction, Function, options};
use crate::real::Real;

/// What the parameters of one kernel hold.
pub const MOST_STEPS: usize = 200;
/// The program of a softmax leaves room for so many more.
pub const SOFTMAX_STEPS: usize = 6;

// The kernels number all of these in the same way.
options! {
    /// Where a cell finds its value: in a matrix that is repeated as far as needed, or in its own place.
    Leaf { EveryCell = 0, OneRow = 1, OneColumn = 2, OneCell = 3, RowIndex = 4, ColumnIndex = 5 }
    Fold {
        Sum = 0, Mean = 1, Product = 2, Count = 3, Any = 4, All = 5, Norm = 6, LogSumExp = 7, Min = 8, Max = 9,
        ArgMin = 10, ArgMax = 11
    }
    /// One result for each line, or one for each cell: its share of the line's exponentials, or the fold so far.
    Sweep { Reduce = 0, Softmax = 1, Running = 2 }
    /// The lines of a fold.
    Per { Row = 0, Column = 1, Matrix = 2 }
}

impl Per {
    /// How many lines a matrix has, and their length.
    pub fn lines(self, rows: usize, columns: usize) -> (usize, usize) {
        match self {
            Self::Row => (rows, columns),
            Self::Column => (columns, rows),
            Self::Matrix => (1, rows * columns),
        }
    }
}

/// An argument is the number of an earlier step. Stores come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Leaf(Leaf),
    Number,
    /// Arguments beyond the function's own repeat the first.
    Apply(Function, [u8; 3]),
    Store(u8),
}

impl Step {
    pub fn arguments(&self) -> &[u8] {
        match self {
            Self::Apply(_, arguments) => arguments,
            Self::Store(argument) => std::slice::from_ref(argument),
            _ => &[],
        }
    }
}

/// What a step needs that may differ from call to call without a new kernel.
#[derive(Clone, Copy)]
pub enum Slot<'a, T> {
    None,
    Number(T),
    Read(Span<'a, T>),
    Written(Out<'a, T>),
}

/// Each span has the length that its step needs for this shape. One that is written may be that of an `EveryCell`.
#[derive(Clone, Copy)]
pub struct Program<'a, T> {
    pub steps: &'a [Step],
    pub slots: &'a [Slot<'a, T>],
    /// The step that a fold takes.
    pub value: u8,
    pub rows: usize,
    pub columns: usize,
}

impl<T> Program<'_, T> {
    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }
}

/// Where the results of a fold go. Only `Sweep::Reduce` has a choice.
#[derive(Clone, Copy)]
pub enum Outcome<'a, T> {
    Values(Out<'a, T>),
    /// These hold any count or index exactly.
    Doubles(Out<'a, f64>),
    Indices(Out<'a, i32>),
    /// The row and the column of one index.
    Place(Out<'a, i32>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Folding {
    pub fold: Fold,
    pub sweep: Sweep,
    pub per: Per,
}

pub trait Expressions {
    /// Makes the program's stores.
    fn evaluate<T: Real>(&mut self, program: Program<T>) -> Result<()>;
    /// Only with `Sweep::Reduce` may the program have stores. With the others, the outcome may be an `EveryCell`'s.
    fn fold<T: Real>(&mut self, program: Program<T>, folding: Folding, outcome: Outcome<T>) -> Result<()>;

    /// Writes the function of each cell and of a second operand.
    fn combine<T: Real>(&mut self, function: Function, a: Grid<T>, b: (Step, Slot<T>), target: Out<T>) -> Result<()> {
        let steps = &[Step::Leaf(Leaf::EveryCell), b.0, Step::Apply(function, [0, 1, 0]), Step::Store(2)];
        let slots = &[Slot::Read(a.cells), b.1, Slot::None, Slot::Written(target)];
        self.evaluate(Program { steps, slots, value: 2, rows: a.rows, columns: a.columns })
    }

    /// As `combine`, with the value that a vector has for the cell's row or column.
    #[rustfmt::skip]
    fn broadcast<T: Real>(
        &mut self, per: Direction, function: Function, a: Grid<T>, vector: Span<T>, target: Out<T>,
    ) -> Result<()> {
        let leaf = if per == Direction::Row { Leaf::OneColumn } else { Leaf::OneRow };
        self.combine(function, a, (Step::Leaf(leaf), Slot::Read(vector)), target)
    }
}
