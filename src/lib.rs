//! The native half of Ferrule.
