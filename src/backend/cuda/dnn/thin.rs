//! Convolutions with small filters, by our own kernels. cuDNN's are made for many channels, and take several times as
//! long on a network's first layer.

use super::{Convolution, Pass};
use crate::backend::cuda::CudaEngine;
use crate::backend::cuda::kernel::{Argument, BLOCK_THREADS, Kernel, WARP_THREADS, kernel, launch};
use crate::backend::cuda::module::{Module, module};
use crate::backend::{Buffer, Span};
use crate::error::Result;
use crate::real::with_real;
use smallvec::SmallVec;

static CONVOLVE: Module = module!("convolve");

/// These four are as in convolve.cu.
const MOST_TAPS: i32 = 32;
const FORWARD_FILTERS: usize = 16;
const TILE_FILTERS: usize = 32;
const TILE_PIXELS: usize = 64;
/// The blocks of a gradient: enough to fill a large device, and the same on each, so that the result is too.
const GRADIENT_BLOCKS: usize = 512;

const NCHW: i32 = 0;
const FLIPPED: i32 = 0;

impl Convolution {
    pub fn is_thin(&self) -> bool {
        self.pass != Pass::Data
            && self.groups == 1
            && self.x.element.precision().is_some()
            && self.filter_format == NCHW
            && self.filter_sizes.len() == 4
            && self.filter_sizes[1..].iter().product::<i32>() <= MOST_TAPS
            && self.x.is_packed()
            && self.y.is_packed()
    }
}

impl CudaEngine {
    pub(super) fn convolve_thin(&mut self, problem: &Convolution, blend: [f64; 2], data: [Span<u8>; 3]) -> Result<()> {
        let ([alpha, beta], [x, w, y], sizes) = (blend, data, &problem.y.sizes);
        let (filters, pixels) = (sizes[1] as usize, (sizes[0] * sizes[2] * sizes[3]) as usize);
        with_real!(problem.x.element.precision().expect("a thin problem is of reals"), T => {
            if problem.pass == Pass::Forward {
                let blocks = pixels.div_ceil(BLOCK_THREADS) * filters.div_ceil(FORWARD_FILTERS);
                let first = [alpha.slot(), x.slot(), w.slot(), beta.slot(), y.slot()];
                // SAFETY: checked views of the problem's shapes.
                return unsafe { self.launch_on_shape(kernel!(CONVOLVE, "forward", T), blocks, &first, problem) };
            }
            let (groups, weights) = (filters.div_ceil(TILE_FILTERS), w.cast::<T>().len());
            let shares = GRADIENT_BLOCKS.div_ceil(groups).min(pixels.div_ceil(TILE_PIXELS));
            let buffer = Buffer::of::<T>(&self.queue, weights * shares)?;
            let parts = buffer.span::<T>();
            // SAFETY: checked views of the problem's shapes, and a part for each weight and share.
            unsafe {
                let first = [x.slot(), y.slot(), shares.slot(), parts.slot()];
                self.launch_on_shape(kernel!(CONVOLVE, "sum_shares", T), groups * shares, &first, problem)?;
                launch!(self, kernel!(CONVOLVE, "join_shares", T), weights.div_ceil(BLOCK_THREADS / WARP_THREADS);
                    parts, shares, weights, alpha, beta, w)
            }
        })
    }

    /// # Safety
    /// The kernel takes the `first` arguments and then the fields of `Shape`, and may access what they describe.
    unsafe fn launch_on_shape(&self, kernel: &Kernel, blocks: usize, first: &[u64], of: &Convolution) -> Result<()> {
        let (filter, is_flipped) = (&of.filter_sizes, [i32::from(of.mode == FLIPPED)]);
        let shape: [&[i32]; 8] = [
            &of.x.sizes,
            &filter[..1],
            &filter[2..],
            &of.y.sizes[2..],
            &of.padding,
            &of.strides,
            &of.dilations,
            &is_flipped,
        ];
        let mut arguments = SmallVec::<[u64; 24]>::from_slice(first);
        arguments.extend(shape.into_iter().flatten().map(|number| number.slot()));
        // SAFETY: the caller's promise.
        unsafe { kernel.launch(self.gpu, self.queue.raw, blocks, &mut arguments) }
    }
}
