//! The copies and conversions of `recode`, with stores that pass the cache by. Every x86-64 has SSE2.

use super::recode;
use std::arch::x86_64::{
    __m128i, _MM_HINT_T1, _mm_castpd_si128, _mm_castps_si128, _mm_castsi128_ps, _mm_cvtpd_ps, _mm_cvtps_pd,
    _mm_loadl_epi64, _mm_loadu_pd, _mm_loadu_si128, _mm_movelh_ps, _mm_prefetch, _mm_sfence, _mm_stream_si128,
};

const LINE_BYTES: usize = 64;
/// The processor's own prefetching stops at the end of each page.
const PREFETCH_BYTES: usize = 4096;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([__m128i; 4]);

pub fn copy(source: &[u8], target: &mut [u8]) {
    // SAFETY: reads its 16 bytes.
    stream(source, target, recode::copy, |bytes: &[u8; 16]| unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) });
}

/// `floats` is aligned to a float.
pub fn narrow(doubles: &[u8], floats: &mut [u8]) {
    // SAFETY: reads its 32 bytes.
    stream(doubles, floats, recode::narrow, |four: &[u8; 32]| unsafe {
        let [low, high] = [0, 16].map(|at| _mm_cvtpd_ps(_mm_loadu_pd(four[at..].as_ptr().cast())));
        _mm_castps_si128(_mm_movelh_ps(low, high))
    });
}

pub fn widen(floats: &[u8], doubles: &mut [u8]) {
    if !doubles.as_ptr().cast::<f64>().is_aligned() {
        return recode::widen(floats, doubles);
    }
    // SAFETY: reads its 8 bytes.
    stream(floats, doubles, recode::widen, |two: &[u8; 8]| unsafe {
        _mm_castpd_si128(_mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64(two.as_ptr().cast()))))
    });
}

/// `load` makes 16 bytes of the target from `N` of the source, and `plainly` does the parts of lines at both ends.
fn stream<const N: usize>(
    source: &[u8],
    target: &mut [u8],
    plainly: impl Fn(&[u8], &mut [u8]),
    load: impl Fn(&[u8; N]) -> __m128i,
) {
    // SAFETY: any bytes are a line.
    let (head, lines, tail) = unsafe { target.align_to_mut::<Line>() };
    let (for_head, rest) = source.split_at(head.len() * N / 16);
    let (for_lines, for_tail) = rest.split_at(lines.len() * 4 * N);
    plainly(for_head, head);
    plainly(for_tail, tail);
    // SAFETY: lines are aligned, a prefetch may name any address, and the fence makes the stores visible.
    unsafe {
        for (line, parts) in lines.iter_mut().zip(for_lines.as_chunks::<N>().0.as_chunks::<4>().0) {
            for at in (0..4 * N).step_by(LINE_BYTES) {
                _mm_prefetch::<_MM_HINT_T1>(parts.as_ptr().wrapping_byte_add(PREFETCH_BYTES + at).cast());
            }
            line.0.iter_mut().zip(parts).for_each(|(cell, part)| _mm_stream_si128(cell, load(part)));
        }
        _mm_sfence();
    }
}
