//! Copies of pitched rows between any two kinds of memory, and fills by words.

use super::copy;
use crate::backend::{Moves, Rows, dispatch, host};
use crate::csr::zeros;
use crate::error::{Result, refuse};
use crate::memory::transfer::{self, HostMemory, Recoding};
use crate::memory::{Call, Ptr};

pub enum Place<H> {
    Device(Ptr),
    Host(H),
}

/// One side of a copy that is not empty.
#[derive(Clone, Copy)]
struct Side {
    name: &'static str,
    width: usize,
    pitch: usize,
    /// The last row needs no padding.
    extent: usize,
}

impl Side {
    fn new(name: &'static str, pitch: u64, width: usize, height: usize) -> Result<Self> {
        let pitch = if height == 1 { width } else { pitch as usize };
        if pitch < width {
            refuse!("the rows of {name} are {pitch} bytes apart, but {width} bytes long");
        }
        Ok(Self { name, width, pitch, extent: pitch.saturating_mul(height - 1).saturating_add(width) })
    }

    fn is_packed(self) -> bool {
        self.pitch == self.width
    }
}

#[rustfmt::skip]
pub fn copy_rows<H: HostMemory>(
    call: &mut Call, source: Place<H>, source_pitch: u64, destination: Place<H>, destination_pitch: u64,
    width: u64, height: u64,
) -> Result<()> {
    let (width, height) = (width as usize, height as usize);
    if width == 0 || height == 0 {
        return Ok(());
    }
    let from = Side::new("source", source_pitch, width, height)?;
    let to = Side::new("destination", destination_pitch, width, height)?;
    for (place, side) in [(&source, from), (&destination, to)] {
        if let Place::Host(memory) = place {
            copy::require_room(side.name, memory, side.extent)?;
        }
    }
    let queue = call.queue();
    match (source, destination) {
        (Place::Device(source), Place::Device(target)) if from.is_packed() && to.is_packed() => {
            copy::copy(call, source, target, to.extent as u64)
        }
        (Place::Device(source), Place::Device(target)) => {
            let target = Rows { data: call.write(to.name, target, to.extent)?, pitch: to.pitch };
            let source = Rows { data: call.read(from.name, source, from.extent)?, pitch: from.pitch };
            dispatch!(call.copy_rows(source, target, width, height))
        }
        (Place::Host(source), Place::Device(target)) => {
            let target = Rows { data: call.write(to.name, target, to.extent)?, pitch: to.pitch };
            let data = if to.is_packed() { target.data } else { call.temporary(width * height)? };
            match from.is_packed() {
                true => transfer::upload(queue, &source, data, Recoding::None),
                false => transfer::upload(queue, &pack(&source, from, height)?, data, Recoding::None),
            }?;
            let packed = Rows { data, pitch: width };
            if to.is_packed() { Ok(()) } else { dispatch!(call.copy_rows(packed, target, width, height)) }
        }
        (Place::Device(source), Place::Host(mut target)) => {
            let source = Rows { data: call.read(from.name, source, from.extent)?, pitch: from.pitch };
            let data = if from.is_packed() { source.data } else { call.temporary(width * height)? };
            if !from.is_packed() {
                dispatch!(call.copy_rows(source, Rows { data, pitch: width }, width, height))?;
            }
            if to.is_packed() {
                return transfer::download(queue, data, &mut target, Recoding::None);
            }
            let mut packed = zeros::<u8>(data.len())?;
            transfer::download(queue, data, &mut packed, Recoding::None)?;
            unpack(&packed, &mut target, to)
        }
        // JNI lends one array at a time, and the two may be the same.
        (Place::Host(source), Place::Host(mut target)) => unpack(&pack(&source, from, height)?, &mut target, to),
    }
}

fn pack(source: &dyn HostMemory, side: Side, height: usize) -> Result<Vec<u8>> {
    let mut packed = zeros(side.width * height)?;
    source.read(&mut |rows| {
        host::copy_rows(&rows[..side.extent], side.pitch, &mut packed, side.width, side.width);
        Ok(())
    })?;
    Ok(packed)
}

fn unpack(packed: &[u8], target: &mut dyn HostMemory, side: Side) -> Result<()> {
    target.write(&mut |rows| {
        host::copy_rows(packed, side.width, &mut rows[..side.extent], side.pitch, side.width);
        Ok(())
    })
}

/// Sets `count` words of `width` bytes to the low bytes of `value`.
pub fn fill_words(call: &mut Call, destination: Ptr, width: usize, value: i32, count: u64) -> Result<()> {
    match width {
        _ if count == 0 => Ok(()),
        1 => copy::fill(call, destination, value as u8, count),
        2 => {
            let target = call.write("destination", destination, count as usize)?;
            dispatch!(call.fill_u16(target, value as u16))
        }
        4 => {
            let target = call.write("destination", destination, count as usize)?;
            dispatch!(call.fill_u32(target, value as u32))
        }
        _ => refuse!("a word has 1, 2 or 4 bytes, not {width}"),
    }
}
