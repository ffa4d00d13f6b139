//! Convolutions and their two gradients.

use super::Access::{Read, Write};
use super::{engine, expect, extent, packed, precision_of, short_strides, split, tensor, window_places};
use crate::backend::Span;
use crate::backend::cuda::dnn::{Convolution, Layout, Pass};
use crate::error::{Result, refuse};
use crate::memory::{Call, Ptr};
use crate::real::with_real;

const MOST_DIMENSIONS: usize = 3;

/// `filter` is the data type, the format and the sizes. `convolution` is the mode, the type of the arithmetic, the
/// padding, the strides and the dilations. The result's `y` is the packed layout of the right sizes.
pub fn forward_problem(x: Layout, filter: &[i32], convolution: &[i32]) -> Result<Convolution> {
    let ([data_type, filter_format], [filter_sizes]) = split("the filter", filter)?;
    let ([mode, arithmetic], [padding, strides, dilations]) = split("the convolution", convolution)?;
    let w = packed("the filter", precision_of("the filter", data_type)?, filter_sizes)?;
    if w.precision != x.precision || precision_of("the convolution", arithmetic)? != x.precision {
        refuse!("x is {:?}, and the filter and the convolution must be too", x.precision);
    }
    if w.sizes[1] != x.sizes[1] || w.sizes.len() != dilations.len() + 2 || !(0..=1).contains(&filter_format) {
        let (found, sizes, rank) = (&w.sizes, &x.sizes, dilations.len());
        refuse!("a filter of {found:?} in format {filter_format} does not fit x of {sizes:?} and {rank} strides");
    }
    let span =
        |(&size, &dilation): (&i32, &i32)| if dilation < 1 { 0 } else { i64::from(size - 1) * i64::from(dilation) + 1 };
    let spans: Vec<i64> = w.sizes[2..].iter().zip(&dilations).map(span).collect();
    let sizes = [&[x.sizes[0], w.sizes[0]], &window_places(&x, &spans, &padding, &strides)?[..]].concat();
    let strides = short_strides(&x, &padding, &strides);
    let (pass, y) = (Pass::Forward, packed("y", x.precision, sizes)?);
    Ok(Convolution { pass, x, y, filter_format, filter_sizes: w.sizes, mode, padding, strides, dilations })
}

/// `pass` is the place of the result among x, w and y.
pub fn problem(pass: i32, x: Layout, filter: &[i32], convolution: &[i32], y: Layout) -> Result<Convolution> {
    let Some(&pass) = [Pass::Data, Pass::Filter, Pass::Forward].get(pass as usize) else { refuse!("pass is {pass}") };
    let problem = forward_problem(x, filter, convolution)?;
    if problem.strides.len() > MOST_DIMENSIONS {
        refuse!("cuDNN has no algorithm for a window of {} dimensions", problem.strides.len());
    }
    expect("y", &y, problem.y.precision, &problem.y.sizes)?;
    Ok(Convolution { pass, y, ..problem })
}

fn filter_of(problem: &Convolution) -> Result<Layout> {
    packed("w", problem.x.precision, problem.filter_sizes.clone())
}

/// The number, the time in milliseconds and the determinism of each usable algorithm, the best first.
pub fn algorithms(call: &mut Call, problem: &Convolution, is_timed: bool) -> Result<Vec<f64>> {
    let found = if is_timed {
        let mut zeros = |layout: &Layout| -> Result<Span<u8>> {
            let cells = with_real!(layout.precision, T => call.temporary::<T>(extent(layout))?.bytes());
            call.queue().fill(cells, 0).map(|()| cells)
        };
        let data = [zeros(&problem.x)?, zeros(&filter_of(problem)?)?, zeros(&problem.y)?];
        engine(call)?.time_convolution(problem, data)?
    } else {
        engine(call)?.convolution_algorithms(problem)?
    };
    Ok(found.iter().flat_map(|one| [one.algorithm.into(), one.milliseconds.into(), one.determinism.into()]).collect())
}

/// A gradient keeps to the caller's algorithm where it can, since not all of them are deterministic. All forward ones
/// are, so there the best is taken.
pub fn convolve(
    call: &mut Call,
    problem: &Convolution,
    algorithm: i32,
    blend: [f64; 2],
    pointers: [Ptr; 3],
) -> Result<()> {
    let w = filter_of(problem)?;
    let (operands, result) = ([("x", &problem.x), ("w", &w), ("y", &problem.y)], problem.pass as usize);
    let mut data = [Span::EMPTY; 3];
    for at in [result, (result + 1) % 3, (result + 2) % 3] {
        let (name, layout) = operands[at];
        data[at] = tensor(call, if at == result { Write } else { Read }, name, layout, pointers[at])?.data;
    }
    engine(call)?.convolve(problem, Some(algorithm).filter(|_| problem.pass != Pass::Forward), blend, data)
}
