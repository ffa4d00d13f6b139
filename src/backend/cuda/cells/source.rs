//! The CUDA source of one expression's kernel. No text of a user's goes into it.

use crate::backend::cells::{Fold, Folding, Leaf, Per, Step, Sweep};

pub const KERNEL_NAME: &str = "expression";

macro_rules! headers {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/kernels/", $name)))),+]
    };
}
#[rustfmt::skip]
pub const HEADERS: [(&str, &str); 9] = headers!(
    "common.cuh", "tile.cuh", "cell_math.cuh", "cell_functions.cuh", "cell_source.cuh", "cell_folds.cuh",
    "cell_sweeps.cuh", "cell_look_back.cuh", "cell_spreads.cuh"
);

/// All that a kernel is compiled for. Shapes, addresses and numbers are its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form {
    pub steps: Vec<Step>,
    pub value: u8,
    pub folding: Option<Folding>,
    pub is_double: bool,
    pub is_aligned: bool,
}

impl Form {
    fn count(&self, is_counted: impl Fn(&Step) -> bool) -> usize {
        self.steps.iter().filter(|&step| is_counted(step)).count()
    }

    fn packs(&self) -> usize {
        self.count(|step| matches!(step, Step::Leaf(Leaf::EveryCell | Leaf::OneRow)))
    }

    fn raises(&self) -> bool {
        self.folding.is_some_and(|folding| folding.fold == Fold::LogSumExp)
    }

    /// Whether arithmetic, and not memory, may limit a reduction.
    fn is_heavy(&self) -> bool {
        self.packs() == 1 && (self.raises() || self.count(|step| matches!(step, Step::Apply(..))) > 3)
    }

    /// How many packs a thread fetches at once: fewer where their registers, or the code, would be too much.
    fn loads(&self) -> usize {
        match self.packs() {
            0..=2 => 4,
            3..=5 => 2,
            _ => 1,
        }
    }

    /// The header and the name of the sweep, and how many of its blocks a multiprocessor should have registers for.
    fn sweep(&self) -> (&str, &str, usize) {
        let is_plain = self.steps.len() == 1 && self.is_aligned;
        match self.folding.map(|folding| (folding.sweep, folding.per)) {
            None => ("sweeps", "tiles", 3),
            Some((Sweep::Reduce, Per::Column)) => ("sweeps", "columns", if is_plain && self.raises() { 3 } else { 2 }),
            Some((Sweep::Reduce, _)) => ("sweeps", "rows", if is_plain && self.raises() { 4 } else { 3 }),
            Some(_) => ("spreads", "spread", if is_plain { 5 } else { 3 }),
        }
    }

    pub fn source(&self) -> String {
        let [mut packs, mut prefetches, mut fetches, mut formula, mut stored, mut stores] =
            [const { String::new() }; 6];
        for (at, step) in self.steps.iter().enumerate() {
            formula += &match *step {
                Step::Leaf(leaf) => {
                    packs += &format!("Cells<T> pack{at};");
                    fetches += &format!("pack{at} = load<T, IS_ALIGNED>(job, {}, job.slots[{at}], spot);", leaf.code());
                    if leaf == Leaf::EveryCell {
                        prefetches += &format!("prefetch_cell<T>(job.slots[{at}], spot);");
                    }
                    format!("T x{at} = pack{at}.at[c];")
                }
                Step::Number => format!("T x{at} = number<T>(job.slots[{at}]);"),
                Step::Apply(function, [x, y, z]) => format!("T x{at} = {function:?}(x{x}, x{y}, x{z});"),
                Step::Store(step) => {
                    stored += &format!("Cells<T> stored{at};");
                    stores += &format!("store<T, IS_ALIGNED>(job.slots[{at}], spot, stored{at});");
                    format!("stored{at}.at[c] = x{step};")
                }
            };
        }
        let (fold, per) = self.folding.map_or((0, 0), |folding| (folding.fold.code(), folding.per.code()));
        let (header, way, blocks) = self.sweep();
        let (Self { value, is_aligned, .. }, is_heavy) = (self, self.is_heavy());
        let (element, count, loads) = (if self.is_double { "double" } else { "float" }, self.steps.len(), self.loads());
        format!(
            r#"#include "cell_{header}.cuh"
            struct Source {{
                using T = {element};
                struct Job : Layout {{ u64 slots[{count}]; }};
                static constexpr int LOADS = {loads};
                static constexpr bool IS_HEAVY = {is_heavy}, IS_ALIGNED = {is_aligned};
                {packs}
                __device__ static int fold(const Job&) {{ return {fold}; }}
                __device__ static int per(const Job&) {{ return {per}; }}
                __device__ static void prefetch(const Job& job, Spot spot) {{ {prefetches} }}
                __device__ __forceinline__ void fetch(const Job& job, Spot spot) {{ {fetches} }}
                __device__ __forceinline__ Cells<T> evaluate(const Job& job, Spot spot) const {{
                    Cells<T> values; {stored}
                    UNROLLED(c, PACKED<T>) {{ {formula} values.at[c] = x{value}; }}
                    {stores}
                    return values;
                }}
            }};
            ROOMY_KERNEL({blocks}) {KERNEL_NAME}(const __grid_constant__ Source::Job job) {{
                sweep_{way}<Source>(job);
            }}
            "#
        )
    }
}
