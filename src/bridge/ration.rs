use super::declare::natives;
use crate::backend;

natives! {
    class RationNatives: "Makes the calling thread run short of memory. Only the tests have this class.";

    fn rationAllocations(count: i32) {
        backend::ration_allocations(count.try_into().ok());
        Ok(())
    }
}
