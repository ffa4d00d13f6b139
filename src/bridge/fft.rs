use super::declare::natives;
use crate::memory::Ptr;
use crate::options::Transform;
use crate::vendor::fft::{self, Geometry, Side};

natives! {
    class FftNatives: "cuFFT's plans. An empty embedding stands for none.";

    fn version() -> i32 = fft::version;
    fn property(property: i32) -> i32 = fft::property;
    fn create[call]() -> [u64; 2] = fft::create;
    fn destroy(plan: u64) = fft::destroy;
    fn setAutoAllocation(plan: u64, isAutomatic: bool) = fft::set_auto_allocation;
    fn setWorkArea(plan: u64, workArea: Ptr) = fft::set_work_area;
    fn workBytes(plan: u64) -> u64 = fft::work_bytes;
    fn describe(plan: u64, makes: bool, n: Vec<i64>, inembed: Vec<i64>, istride: i64, idist: i64, onembed: Vec<i64>,
        ostride: i64, odist: i64, transform: Transform, batch: i64) -> u64 {
        let input = Side { embedding: inembed, stride: istride, distance: idist };
        let output = Side { embedding: onembed, stride: ostride, distance: odist };
        fft::describe(plan, &Geometry { transform, sizes: n, sides: [input, output], batch }, makes)
    }
    fn execute[call](plan: u64, transform: Transform, idata: Ptr, odata: Ptr, direction: i32) = fft::execute;
}
