//! The routines. Each checks its arguments once, settles the empty cases, and hands the rest to a back end.
//!
//! Messages name arguments as the Java API does. The bridge adds the routine's name.

pub mod batched;
pub mod blas;
pub mod copy;
pub mod dense;
pub mod dnn;
pub mod event;
pub mod factor;
pub mod indices;
pub mod matrix;
pub mod module;
pub mod operand;
pub mod pattern;
pub mod product;
mod ptx;
pub mod qr;
pub mod random;
pub mod rows;
pub mod runtime;
pub mod sparse;
