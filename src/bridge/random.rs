use super::declare::natives;
use crate::memory::Ptr;
use crate::options::{Distribution, GeneratorSetting, Precision};
use crate::vendor::random;

natives! {
    class RandomNatives: "cuRAND's generators.";

    fn createGenerator[call](kind: i32) -> u64 = random::create;
    fn destroyGenerator(generator: u64) = random::destroy;
    fn setGenerator(generator: u64, setting: GeneratorSetting, value: i64) = random::set;
    fn generate[call](precision: Precision, generator: u64, distribution: Distribution, output: Ptr, count: u64,
        first: f64, second: f64) = random::generate;
}
