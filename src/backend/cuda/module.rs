//! The embedded files of kernels. Each is loaded at its first use, and kept for each device.

use super::symbol::call;
use super::{Card, Gpu, MAX_DEVICES};
use crate::error::{Error, Result};
use cudarc::driver::sys::CUmodule;
use flate2::bufread::GzDecoder;
use parking_lot::Mutex;
use std::io::Read;
use std::ptr::null_mut;

/// The major compute capabilities for which build.rs makes machine code.
const ARCHITECTURES: [i32; 2] = [8, 9];

/// Its images are compressed.
pub struct Module {
    ptx: &'static [u8],
    machine_code: [&'static [u8]; ARCHITECTURES.len()],
    loaded: Mutex<[usize; MAX_DEVICES]>,
}

/// Otherwise the driver compiles PTX for this card, which takes seconds unless its cache has the result.
pub fn has_machine_code(card: Card) -> Result<bool> {
    Ok(architecture(card)?.is_some())
}

fn architecture(card: Card) -> Result<Option<usize>> {
    let major = card.capability()? / 10;
    Ok(option_env!("FERRULE_HAS_MACHINE_CODE").and(ARCHITECTURES.iter().position(|&each| each == major)))
}

impl Module {
    pub const fn new(ptx: &'static [u8], machine_code: [&'static [u8]; ARCHITECTURES.len()]) -> Self {
        Self { ptx, machine_code, loaded: Mutex::new([0; MAX_DEVICES]) }
    }

    pub(super) fn loaded_on(&self, gpu: &Gpu) -> Result<CUmodule> {
        let loaded = &mut self.loaded.lock()[gpu.ordinal];
        if *loaded == 0 {
            // A driver can be told to take nothing but PTX.
            *loaded = match architecture(gpu.card)?.map(|at| load(self.machine_code[at])) {
                Some(Ok(module)) => module,
                _ => load(self.ptx)?,
            } as usize;
            gpu.modules.lock().push(*loaded);
        }
        Ok(*loaded as CUmodule)
    }
}

fn load(packed: &[u8]) -> Result<CUmodule> {
    let (mut image, mut module) = (Vec::new(), null_mut());
    // The image is our own, so only memory can be lacking.
    let unpacked = GzDecoder::new(packed).chain(&[0][..]).read_to_end(&mut image);
    unpacked.map_err(|_| Error::HostOutOfMemory { requested: image.len() + packed.len() })?;
    // SAFETY: the image is whole and ends in a zero byte, and the driver copies it.
    unsafe { call!(driver::cuModuleLoadData(&mut module, image.as_ptr().cast())) }?;
    Ok(module)
}

/// The module made from `kernels/NAME.cu`.
macro_rules! module {
    ($name:literal) => {
        $crate::backend::cuda::module::Module::new(
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".ptx.gz")),
            [
                include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".sm_80.gz")),
                include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".sm_90.gz")),
            ],
        )
    };
}
pub(super) use module;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_image_is_of_its_kind() {
        static MOVES: Module = module!("moves");
        let unpack = |packed| {
            let mut image = Vec::new();
            GzDecoder::new(packed).read_to_end(&mut image).unwrap();
            image
        };
        assert_eq!(unpack(MOVES.ptx), include_bytes!("../../../kernels/ptx/moves.ptx"));
        for (packed, major) in MOVES.machine_code.into_iter().zip(ARCHITECTURES) {
            assert_eq!(!packed.is_empty(), option_env!("FERRULE_HAS_MACHINE_CODE").is_some());
            // The first byte of an ELF header's flags names the architecture.
            assert!(packed.is_empty() || unpack(packed)[48] == 10 * major as u8);
        }
    }
}
