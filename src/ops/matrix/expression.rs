//! Expressions of dense matrices, cell by cell, and the folds that may end them.

use super::Stored;
use super::cells::fill;
use crate::backend::cells::{
    Expressions, Fold, Folding, Leaf, MOST_STEPS, Outcome, Per, Program, SOFTMAX_STEPS, Slot, Step, Sweep,
};
use crate::backend::{Out, dispatch};
use crate::error::{Result, refuse};
use crate::memory::Call;
use crate::options::{Function, Precision};
use crate::real::{Real, with_real};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
enum Operand<'m> {
    None,
    Number(f64),
    Matrix(&'m Stored),
}

/// Each method that adds a step gives its number, by which later steps name it.
#[derive(Clone)]
pub struct Expression<'m> {
    precision: Precision,
    shape: (usize, usize),
    steps: SmallVec<[Step; 16]>,
    operands: SmallVec<[Operand<'m>; 16]>,
}

impl<'m> Expression<'m> {
    pub fn new(precision: Precision, shape: (usize, usize)) -> Self {
        Self { precision, shape, steps: SmallVec::new(), operands: SmallVec::new() }
    }

    /// A matrix with as many values as the leaf asks for, or none for a cell's own index.
    pub fn leaf(&mut self, leaf: Leaf, matrix: Option<&'m Stored>) -> Result<u8> {
        let (rows, columns) = self.shape;
        let len = match leaf {
            Leaf::EveryCell => Some(rows * columns),
            Leaf::OneRow => Some(columns),
            Leaf::OneColumn => Some(rows),
            Leaf::OneCell => Some(1),
            Leaf::RowIndex | Leaf::ColumnIndex => None,
        };
        if matrix.map(Stored::stored) != len {
            refuse!("an operand of a {rows} x {columns} expression lacks the values for {leaf:?}");
        }
        self.push(Step::Leaf(leaf), matrix.map_or(Operand::None, Operand::Matrix))
    }

    pub fn number(&mut self, value: f64) -> Result<u8> {
        self.push(Step::Number, Operand::Number(value))
    }

    /// Arguments beyond the function's own are ignored.
    pub fn apply(&mut self, function: Function, arguments: &[u8]) -> Result<u8> {
        let arguments = [0, 1, 2].map(|at| arguments[if at < function.arity() { at } else { 0 }]);
        self.push(Step::Apply(function, arguments), Operand::None)
    }

    /// Has each run write a step's values to a matrix. Nothing but other stores may follow.
    pub fn store(&mut self, step: u8, target: &'m Stored) -> Result<()> {
        self.push(Step::Store(step), Operand::Matrix(target)).map(drop)
    }

    fn push(&mut self, step: Step, operand: Operand<'m>) -> Result<u8> {
        step.arguments().iter().try_for_each(|&argument| self.require_value(argument))?;
        if self.steps.len() == MOST_STEPS || self.has_stores() && !matches!(step, Step::Store(_)) {
            refuse!("an expression has at most {MOST_STEPS} steps, of which the stores are the last");
        }
        self.steps.push(step);
        self.operands.push(operand);
        Ok(self.steps.len() as u8 - 1)
    }

    fn has_stores(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Store(_)))
    }

    fn require_value(&self, step: u8) -> Result<()> {
        if self.steps.get(step as usize).is_none_or(|step| matches!(step, Step::Store(_))) {
            refuse!("step {step} of the expression has no value");
        }
        Ok(())
    }

    /// Claims the operands, after the caller has claimed its own output, and runs `body` unless there are no cells.
    fn run<'a, T: Real>(
        &self,
        call: &mut Call<'a>,
        value: u8,
        body: impl FnOnce(&mut Call<'a>, Program<T>) -> Result<()>,
    ) -> Result<()> {
        self.require_value(value)?;
        let mut slots = SmallVec::<[Slot<T>; 16]>::from_elem(Slot::None, self.steps.len());
        // Backwards, since outputs are claimed first.
        for ((step, &operand), slot) in self.steps.iter().zip(&self.operands).zip(&mut slots).rev() {
            *slot = match (step, operand) {
                (_, Operand::None) => Slot::None,
                (_, Operand::Number(number)) => Slot::Number(T::of(number)),
                (Step::Store(_), Operand::Matrix(target)) => {
                    Slot::Written(Stored::dense_result(call, self.precision, self.shape, Some(target))?.write(call)?)
                }
                (_, Operand::Matrix(matrix)) => {
                    matrix.require_dense("an operand", call, self.precision)?;
                    let is_own_cell = *step == Step::Leaf(Leaf::EveryCell);
                    Slot::Read(if is_own_cell { matrix.read_in_place(call)? } else { matrix.read(call)? })
                }
            };
        }
        let (rows, columns) = self.shape;
        if rows * columns == 0 {
            Ok(())
        } else {
            body(call, Program { steps: &self.steps, slots: &slots, value, rows, columns })
        }
    }

    fn fold<T: Real>(&self, call: &mut Call, value: u8, folding: Folding, outcome: Outcome<T>) -> Result<()> {
        self.run(call, value, |call, program| dispatch!(call.fold(program, folding, outcome)))
    }

    /// The values of a step.
    pub fn evaluate(&self, call: &mut Call, value: u8, into: Option<&Stored>) -> Result<Stored> {
        let result = Stored::dense_result(call, self.precision, self.shape, into)?;
        let mut whole = Expression::new(self.precision, self.shape);
        whole.steps.extend_from_slice(&self.steps);
        whole.operands.extend_from_slice(&self.operands);
        whole.store(value, &result)?;
        with_real!(self.precision, T => whole.run::<T>(call, value, |call, program| dispatch!(call.evaluate(program))))?;
        drop(whole);
        Ok(result)
    }

    /// What a line of no values gives. As in NumPy, it has no extreme.
    fn of_nothing(&self, fold: Fold, per: Per) -> Result<Option<f64>> {
        let (rows, columns) = self.shape;
        Ok(Some(match fold {
            _ if per.lines(rows, columns).1 > 0 => return Ok(None),
            Fold::Sum | Fold::Count | Fold::Any | Fold::Norm => 0.0,
            Fold::Product | Fold::All => 1.0,
            Fold::Mean => f64::NAN,
            Fold::LogSumExp => f64::NEG_INFINITY,
            _ => refuse!("a {rows} x {columns} matrix has no values to take a minimum or maximum of"),
        }))
    }

    /// One result for each line: indices for `ArgMin` and `ArgMax`, which for a whole matrix are a row and a column.
    pub fn reduce(&self, call: &mut Call, value: u8, fold: Fold, per: Per, into: Option<&Stored>) -> Result<Stored> {
        let ((rows, columns), folding) = (self.shape, Folding { fold, sweep: Sweep::Reduce, per });
        let (of_nothing, (lines, length)) = (self.of_nothing(fold, per)?, per.lines(rows, columns));
        let shape = if per == Per::Row { (lines, 1) } else { (1, lines) };
        if matches!(fold, Fold::ArgMin | Fold::ArgMax) {
            let (shape, bound) = if per == Per::Matrix { ((1, 2), rows.max(columns)) } else { (shape, length) };
            let result = Stored::index_result(call, shape, bound, into)?;
            let (indices, is_place) = (result.write::<i32>(call)?, per == Per::Matrix);
            with_real!(self.precision, T => {
                self.fold::<T>(call, value, folding, if is_place { Outcome::Place(indices) } else { Outcome::Indices(indices) })?
            });
            return Ok(result);
        }
        let result = Stored::dense_result(call, self.precision, shape, into)?;
        with_real!(self.precision, T => {
            let values = result.write::<T>(call)?;
            self.fold(call, value, folding, Outcome::Values(values))?
        });
        call.next_step();
        of_nothing.map_or(Ok(()), |value| fill(call, &result, value)).map(|()| result)
    }

    /// The fold of all values, on the host. An index counts cells row by row.
    pub fn total(&self, call: &mut Call, value: u8, fold: Fold) -> Result<f64> {
        call.queue().require_immediate("bringing a value to the host")?;
        let folding = Folding { fold, sweep: Sweep::Reduce, per: Per::Matrix };
        let (of_nothing, total): (_, Out<f64>) = (self.of_nothing(fold, Per::Matrix)?, call.temporary(1)?);
        with_real!(self.precision, T => self.fold::<T>(call, value, folding, Outcome::Doubles(total)))?;
        of_nothing.map_or_else(|| Ok(call.queue().read(*total)?[0]), Ok)
    }

    /// A result for each cell: a running fold, or with `LogSumExp` a softmax.
    pub fn spread(&self, call: &mut Call, value: u8, fold: Fold, per: Per, into: Option<&Stored>) -> Result<Stored> {
        let sweep = match fold {
            Fold::LogSumExp => Sweep::Softmax,
            Fold::Sum | Fold::Product | Fold::Min | Fold::Max => Sweep::Running,
            _ => refuse!("there is no running {fold:?}"),
        };
        let result = Stored::dense_result(call, self.precision, self.shape, into)?;
        if self.has_stores() || self.steps.len() + SOFTMAX_STEPS > MOST_STEPS {
            // A sweep may go through the cells twice, and with more steps. It must not store twice.
            let values = self.evaluate(call, value, None)?;
            let mut plain = Expression::new(self.precision, self.shape);
            let value = plain.leaf(Leaf::EveryCell, Some(&values))?;
            call.next_step();
            return plain.spread(call, value, fold, per, Some(&result));
        }
        with_real!(self.precision, T => {
            let cells = result.write::<T>(call)?;
            self.fold(call, value, Folding { fold, sweep, per }, Outcome::Values(cells))?
        });
        Ok(result)
    }
}
