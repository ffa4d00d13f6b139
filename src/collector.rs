//! The last resort in a shortage: to have Java free the objects that nothing can reach.

use std::sync::OnceLock;

/// Set by the bridge. It frees memory but allocates none, and takes no lock that a call in progress holds.
pub static COLLECT: OnceLock<fn() -> bool> = OnceLock::new();

/// Tells whether a collection ran, after which another attempt may succeed.
pub fn collect() -> bool {
    COLLECT.get().is_some_and(|collect| collect())
}
