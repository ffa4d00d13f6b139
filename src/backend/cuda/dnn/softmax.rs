//! Softmax. cuDNN's writes its output with the input's strides, and mistakes some layouts with gaps or of five
//! dimensions, all without a word. So any but the two usual layouts go through packed copies.

use super::layers::layer;
use super::{Layout, Tensor, scalar};
use crate::backend::Buffer;
use crate::backend::cuda::CudaEngine;
use crate::backend::cuda::symbol::untyped;
use crate::error::Result;

const ASSIGN: [f64; 2] = [1.0, 0.0];

fn is_channels_last(layout: &Layout) -> bool {
    let &[_, c, h, w] = &layout.sizes[..] else { return false };
    layout.strides == [h * w * c, 1, w * c, c]
}

impl CudaEngine {
    pub fn softmax(&mut self, [algorithm, mode]: [i32; 2], blend: [f64; 2], x: Tensor, y: Tensor) -> Result<()> {
        // SAFETY: checked views of one layout.
        self.in_one_layout(blend, [x], y, |engine, blend, [x], y| unsafe {
            layer!(engine, cudnnSoftmaxForward(algorithm, mode), blend, [x], y)
        })
    }

    /// `inputs` is y and dy.
    pub fn softmax_gradient(
        &mut self,
        [algorithm, mode]: [i32; 2],
        blend: [f64; 2],
        inputs: [Tensor; 2],
        dx: Tensor,
    ) -> Result<()> {
        // SAFETY: checked views of one layout.
        self.in_one_layout(blend, inputs, dx, |engine, blend, [y, dy], dx| unsafe {
            layer!(engine, cudnnSoftmaxBackward(algorithm, mode), blend, [y, dy], dx)
        })
    }

    /// The tensors have the same sizes.
    fn in_one_layout<const N: usize>(
        &mut self,
        blend: [f64; 2],
        inputs: [Tensor; N],
        output: Tensor,
        run: impl FnOnce(&mut Self, [f64; 2], [Tensor; N], Tensor) -> Result<()>,
    ) -> Result<()> {
        let is_understood = output.layout.is_packed() || is_channels_last(output.layout);
        if is_understood && inputs.iter().all(|input| input.layout == output.layout) {
            return run(self, blend, inputs, output);
        }
        let layout = Layout::packed(output.layout.element, output.layout.sizes.clone());
        let cells = layout.sizes[0] as usize * layout.strides[0] as usize;
        let allocate = |_| Buffer::new(&self.queue, cells * layout.element.bytes());
        let buffers = (0..=N).map(allocate).collect::<Result<Vec<_>>>()?;
        let copy = |at: usize| Tensor { layout: &layout, data: buffers[at].span() };
        (0..N).try_for_each(|at| self.rearrange(ASSIGN, inputs[at], copy(at)))?;
        run(self, ASSIGN, std::array::from_fn(copy), copy(N))?;
        self.rearrange(blend, copy(N), output)
    }

    fn rearrange(&mut self, blend: [f64; 2], from: Tensor, to: Tensor) -> Result<()> {
        // SAFETY: checked views of the same sizes.
        unsafe { layer!(self, cudnnTransformTensor(), blend, [from], to) }
    }
}
