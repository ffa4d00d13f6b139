//! Expressions of cells. An interpreting kernel serves each at once, and one that is compiled for it takes over.

mod compiler;
mod interpreter;
mod layout;
mod source;

pub use compiler::{compile, forget_kernels, never_await_compiler};
pub use source::Form;

use super::kernel::{BLOCK_THREADS, Kernel, PACK_BYTES, kernel};
use super::module::{Module, module};
use super::{CudaEngine, UserFunction};
use crate::backend::cells::{
    Expressions, Fold, Folding, Leaf, Outcome, Per, Program, SOFTMAX_STEPS, Slot, Step, Sweep,
};
use crate::backend::moves::Moves;
use crate::backend::{Buffer, Out};
use crate::error::Result;
use crate::options::Function;
use crate::real::Real;
use compiler::{Need, kernel_for};
use interpreter::Interpreted;
use layout::{Layout, Work};
use smallvec::SmallVec;

static TILES_SINGLE: Module = module!("tiles_single");
static TILES_DOUBLE: Module = module!("tiles_double");
static FOLDS_SINGLE: Module = module!("folds_single");
static FOLDS_DOUBLE: Module = module!("folds_double");
static PARTS: Module = module!("cell_parts");

/// Room for a `State` of kernels/cell_folds.cuh.
type Part = [u64; 3];
/// Each half of a word of kernels/cell_look_back.cuh.
const NOT_POSTED: u32 = u32::MAX;
/// The outcome of a log-sum-exp that a softmax goes on from.
const SHIFTS_AND_SCALES: usize = 4;

fn bits_of<T: Real>(slot: Slot<T>) -> u64 {
    match slot {
        Slot::None => 0,
        Slot::Number(number) if T::IS_DOUBLE => number.widen().to_bits(),
        Slot::Number(number) => (number.widen() as f32).to_bits().into(),
        Slot::Read(span) => span.address() as u64,
        Slot::Written(span) => span.address() as u64,
    }
}

/// Whether every pack that the kernel moves is whole and aligned. `result` is where a sweep writes packs, or 0.
fn is_aligned<T: Real>(program: &Program<T>, per: Option<Per>, result: usize) -> bool {
    let (mut bits, mut keeps_to_rows) = (result, matches!(per, Some(Per::Row | Per::Column)));
    for (step, &slot) in program.steps.iter().zip(program.slots) {
        if matches!(step, Step::Leaf(Leaf::EveryCell | Leaf::OneRow) | Step::Store(_)) {
            bits |= bits_of(slot) as usize;
        }
        keeps_to_rows |= matches!(step, Step::Leaf(leaf) if !matches!(leaf, Leaf::EveryCell | Leaf::OneCell));
    }
    let run = if keeps_to_rows { program.columns } else { program.cells() };
    (bits | (run * size_of::<T>())).is_multiple_of(PACK_BYTES)
}

fn interpreting_kernel<T: Real>(folding: Option<Folding>) -> &'static Kernel {
    match (folding.map(|folding| (folding.sweep, folding.per)), T::IS_DOUBLE) {
        (None, false) => kernel!(TILES_SINGLE, "tiles"),
        (None, true) => kernel!(TILES_DOUBLE, "tiles"),
        (Some((Sweep::Reduce, Per::Column)), false) => kernel!(FOLDS_SINGLE, "columns"),
        (Some((Sweep::Reduce, Per::Column)), true) => kernel!(FOLDS_DOUBLE, "columns"),
        (Some((Sweep::Reduce, _)), false) => kernel!(FOLDS_SINGLE, "rows"),
        (Some((Sweep::Reduce, _)), true) => kernel!(FOLDS_DOUBLE, "rows"),
        (Some(_), false) => kernel!(FOLDS_SINGLE, "spread"),
        (Some(_), true) => kernel!(FOLDS_DOUBLE, "spread"),
    }
}

#[allow(clippy::large_enum_variant)] // There is one, on the stack.
enum Runner {
    Compiled(UserFunction),
    Interpreted(&'static Kernel, Interpreted),
}

impl CudaEngine {
    fn work<T>(&self, &Program { rows, columns, .. }: &Program<T>) -> Work {
        Work { rows, columns, packed: PACK_BYTES / size_of::<T>(), multiprocessors: self.gpu.multiprocessors }
    }

    fn runner<T: Real>(&self, program: &Program<T>, folding: Option<Folding>, result: usize) -> Result<Runner> {
        let (per, value, is_double) = (folding.map(|folding| folding.per), program.value, T::IS_DOUBLE);
        let is_aligned = is_aligned(program, per, result);
        let form = || Form { steps: program.steps.to_vec(), value, folding, is_double, is_aligned };
        let mut need = if self.queue.is_recording() { Need::Now } else { Need::IfWorthIt };
        loop {
            if let Some(function) = kernel_for(self.gpu, form(), program.cells(), need)? {
                return Ok(Runner::Compiled(function));
            }
            match Interpreted::of(program) {
                Some(interpreted) => return Ok(Runner::Interpreted(interpreting_kernel::<T>(folding), interpreted)),
                None => need = Need::Always,
            }
        }
    }

    fn run<T: Real>(&self, runner: &mut Runner, program: &Program<T>, (layout, blocks): (Layout, usize)) -> Result<()> {
        // SAFETY: each kernel gets the one parameter that it declares, whose spans the program's shape stays within.
        unsafe {
            match runner {
                Runner::Compiled(function) => {
                    let mut words =
                        SmallVec::<[i64; 64]>::from_slice(bytemuck::cast_slice(std::slice::from_ref(&layout)));
                    words.extend(program.slots.iter().map(|&slot| bits_of(slot) as i64));
                    let shape = [blocks as u32, 1, 1, BLOCK_THREADS as u32, 1, 1, 0];
                    function.launch(self.queue.raw, shape, &mut [words.as_ptr() as usize], false)
                }
                Runner::Interpreted(kernel, interpreted) => {
                    interpreted.layout = layout;
                    kernel.launch_with(self.gpu, self.queue.raw, blocks, interpreted)
                }
            }
        }
    }
}

impl CudaEngine {
    /// `results` are a code of `Outcome` in kernels/cell_folds.cuh, and its addresses.
    fn reduce<T: Real>(&mut self, program: Program<T>, folding: Folding, results: [usize; 3]) -> Result<()> {
        let (mut layout, blocks) = self.work(&program).folded(folding);
        [layout.outcome, layout.result, layout.scales] = results;
        let mut runner = self.runner(&program, Some(folding), 0)?;
        if layout.segments == 1 {
            return self.run(&mut runner, &program, (layout, blocks));
        }
        let lines = folding.per.lines(program.rows, program.columns).0;
        let parts = Buffer::of::<Part>(&self.queue, lines * layout.segments)?;
        layout.parts = parts.span::<Part>().address();
        self.run(&mut runner, &program, (layout, blocks))?;
        let (joining, blocks) = layout.joining(lines);
        // SAFETY: a part for each segment of each line, and a result for each line.
        unsafe { kernel!(PARTS, "join", T).launch_with(self.gpu, self.queue.raw, blocks, &joining) }
    }

    fn spread<T: Real>(&mut self, program: Program<T>, folding: Folding, target: Out<T>) -> Result<()> {
        let work = self.work(&program);
        let (mut layout, blocks) = work.folded(folding);
        if folding.sweep == Sweep::Softmax && !work.holds(&layout, folding.per) {
            return self.softmax_in_two_passes(program, folding.per, target);
        }
        layout.result = target.address();
        let mut runner = self.runner(&program, Some(folding), layout.result)?;
        if layout.segments == 1 {
            return self.run(&mut runner, &program, (layout, blocks));
        }
        let posts = Buffer::of::<u64>(&self.queue, work.post_words(&layout, blocks))?;
        self.fill_u32(posts.out(), NOT_POSTED)?;
        layout.parts = posts.span::<u64>().address();
        self.run(&mut runner, &program, (layout, blocks))
    }

    fn softmax_in_two_passes<T: Real>(&mut self, program: Program<T>, per: Per, target: Out<T>) -> Result<()> {
        let lines = per.lines(program.rows, program.columns).0;
        let (shifts, scales) = (Buffer::of::<T>(&self.queue, lines)?, Buffer::of::<T>(&self.queue, lines)?);
        let (shifts, scales) = (shifts.span::<T>(), scales.span::<T>());
        let folding = Folding { fold: Fold::LogSumExp, sweep: Sweep::Reduce, per };
        self.reduce(program, folding, [SHIFTS_AND_SCALES, shifts.address(), scales.address()])?;

        let of_line = Step::Leaf([Leaf::OneColumn, Leaf::OneRow, Leaf::OneCell][per as usize]);
        let at = program.steps.len() as u8;
        let more: [_; SOFTMAX_STEPS] = [
            (of_line, Slot::Read(shifts)),
            (of_line, Slot::Read(scales)),
            (Step::Apply(Function::Minus, [program.value, at, program.value]), Slot::None),
            (Step::Apply(Function::Exp, [at + 2; 3]), Slot::None),
            (Step::Apply(Function::Times, [at + 3, at + 1, at + 3]), Slot::None),
            (Step::Store(at + 4), Slot::Written(target)),
        ];
        let own = program.steps.iter().copied().zip(program.slots.iter().copied());
        let (steps, slots): (Vec<_>, Vec<_>) = own.chain(more).unzip();
        self.evaluate(Program { steps: &steps, slots: &slots, value: at + 4, ..program })
    }
}

impl Expressions for CudaEngine {
    fn evaluate<T: Real>(&mut self, program: Program<T>) -> Result<()> {
        let tiles = self.work(&program).tiles(program.steps.contains(&Step::Leaf(Leaf::OneRow)));
        self.run(&mut self.runner(&program, None, 0)?, &program, tiles)
    }

    fn fold<T: Real>(&mut self, program: Program<T>, folding: Folding, outcome: Outcome<T>) -> Result<()> {
        let is_lone_column = folding.per == Per::Column && program.columns == 1;
        let folding = Folding { per: if is_lone_column { Per::Matrix } else { folding.per }, ..folding };
        let (code, address) = match outcome {
            Outcome::Values(target) if folding.sweep != Sweep::Reduce => return self.spread(program, folding, target),
            Outcome::Values(results) => (0, results.address()),
            Outcome::Doubles(results) => (1, results.address()),
            Outcome::Indices(results) => (2, results.address()),
            Outcome::Place(pair) => (3, pair.address()),
        };
        self.reduce(program, folding, [code, address, 0])
    }
}
