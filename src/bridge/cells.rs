//! Expressions arrive as `Steps.java` lists them: a head of four numbers, and then two for each step.

use super::declare::natives;
use super::handles::{self, Destination, Held};
use crate::backend::cells::{Fold, Leaf, Per};
use crate::backend::cuda::cells::never_await_compiler;
use crate::backend::cuda::{Card, has_machine_code};
use crate::backend::is_cuda;
use crate::error::{Result, refuse};
use crate::ops::matrix::Stored;
use crate::ops::matrix::expression::Expression;
use crate::options::{Coded, Function, Precision};
use smallvec::SmallVec;

/// The low byte of a step. Below these are the leaves, of which the first four have a matrix.
const NUMBER: u8 = Leaf::ColumnIndex as u8 + 1;
const STORE: u8 = NUMBER + 1;
const FIRST_FUNCTION: u8 = STORE + 1;

fn has_matrix(code: u8) -> bool {
    code <= Leaf::OneCell as u8 || code == STORE
}

/// Locks the expression's matrices and `into`, and hands `body` the expression and the step that is its value.
fn with_expression<R>(
    words: &[i64],
    into: Option<&Held>,
    body: impl FnOnce(&Expression, u8, Option<&Stored>) -> Result<R>,
) -> Result<R> {
    let Some((&[width, rows, columns, value], steps)) = words.split_first_chunk() else { refuse!("steps has no head") };
    let steps = steps.chunks_exact(2).map(|pair| (pair[0].to_le_bytes(), pair[1]));
    let named = steps.clone().filter(|([code, ..], _)| has_matrix(*code));
    let held = named.map(|([code, ..], id)| Ok((handles::find(id)?, code == STORE)));
    let held = held.chain(into.map(|into| Ok((Held::clone(into), true)))).collect::<Result<SmallVec<[_; 8]>>>()?;
    handles::with_all(&held, |matrices| {
        let precision = Precision::from_code(width as i32, "precision")?;
        let mut expression = Expression::new(precision, (rows as u32 as usize, columns as u32 as usize));
        let mut matrices = matrices.iter().copied();
        for ([code, arguments @ ..], slot) in steps {
            match (code, has_matrix(code).then(|| matrices.next()).flatten()) {
                (NUMBER, _) => expression.number(f64::from_bits(slot as u64)).map(drop),
                (STORE, Some(target)) => expression.store(arguments[0], target),
                (FIRST_FUNCTION.., _) => expression
                    .apply(Function::from_code((code - FIRST_FUNCTION).into(), "function")?, &arguments)
                    .map(drop),
                (_, matrix) => expression.leaf(Leaf::from_code(code.into(), "leaf")?, matrix).map(drop),
            }?;
        }
        body(&expression, value as u8, matrices.next())
    })
}

/// Returns the id of a new result, and else 0.
fn fill(
    words: &[i64],
    result: &Destination,
    routine: impl FnOnce(&Expression, u8, Option<&Stored>) -> Result<Stored>,
) -> Result<i64> {
    let made = with_expression(words, result.0.as_ref(), routine)?;
    if result.0.is_some() { Ok(0) } else { handles::register(Ok(made)) }
}

natives! {
    class CellNatives: "Expressions of cells. The caller keeps the matrices that the steps name reachable.";

    fn evaluate[call](steps: Vec<i64>, result: Destination) -> i64 {
        fill(&steps, &result, |expression, value, into| expression.evaluate(call, value, into))
    }
    fn reduce[call](steps: Vec<i64>, fold: Fold, per: Per, result: Destination) -> i64 {
        fill(&steps, &result, |expression, value, into| expression.reduce(call, value, fold, per, into))
    }
    fn spread[call](steps: Vec<i64>, fold: Fold, per: Per, result: Destination) -> i64 {
        fill(&steps, &result, |expression, value, into| expression.spread(call, value, fold, per, into))
    }
    fn total[call](steps: Vec<i64>, fold: Fold) -> f64 {
        with_expression(&steps, None, |expression, value, _| expression.total(call, value, fold))
    }
    fn driverCompilesKernels(ordinal: usize) -> bool {
        Ok(is_cuda()? && !has_machine_code(Card::of(ordinal)?)?)
    }
    fn neverAwaitCompiler() {
        never_await_compiler();
        Ok(())
    }
}
