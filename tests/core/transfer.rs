use crate::common::Bench;
use ferrule::memory::transfer::pinned_bytes;
use ferrule::ops::copy;
use ferrule::options::{Conversion, Precision};

/// On both sides of each change of path, and beyond one turn of the ring.
const LENGTHS: [usize; 9] = [0, 1, 4095, 4097, 65_536, 65_537, 700_001, 8_388_608, 9_000_003];

#[test]
fn bytes_make_a_round_trip_at_any_offset() {
    let (bench, mut random) = (Bench::new(Precision::Double), fastrand::Rng::with_seed(3));
    for len in LENGTHS.map(|len| 8 * len + len % 7) {
        let mut bytes = vec![0; len];
        random.fill(&mut bytes);
        let pointer = bench.allocate(len + 3).plus(3);
        bench.run(|call| copy::upload(call, &bytes, pointer, len as u64));
        assert!(bench.download_raw::<u8>(pointer, len) == bytes, "{len} bytes");
    }
    assert!(pinned_bytes() <= 128 << 20);
}

#[test]
fn both_places_convert_as_a_cast_does() {
    let (bench, mut random) = (Bench::new(Precision::Single), fastrand::Rng::with_seed(4));
    let edges = [f64::NAN, f64::INFINITY, -0.0, 1e-40, -1e-45, 7e-46, 1e-320, 3.4028235677973366e38, 1e300];
    let is_same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
    for (len, place) in LENGTHS.into_iter().flat_map(|len| [(len, Conversion::Host), (len, Conversion::Device)]) {
        let noise = std::iter::repeat_with(|| (random.f64() - 0.5) * 2_f64.powi(random.i32(-160..140)));
        let doubles: Vec<f64> = edges.into_iter().chain(noise).take(len).collect();
        let (pointer, mut widened) = (bench.allocate(4 * len), vec![1.0; len]);
        bench.run(|call| copy::host_to_device(call, Precision::Single, &doubles, pointer, len, place));
        bench.run(|call| copy::device_to_host(call, Precision::Single, pointer, &mut widened, len, place));
        for (at, float) in bench.download_raw::<f32>(pointer, len).into_iter().enumerate() {
            let cast = f64::from(doubles[at] as f32);
            assert!(is_same(float.into(), cast) && is_same(widened[at], cast), "{place:?}: {at} of {len}");
        }
    }
}
