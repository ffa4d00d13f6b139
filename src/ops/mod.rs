//! The routines. Each checks its arguments once, settles the empty cases, and hands the rest to a back end.
//!
//! Messages name arguments as the Java API does. The bridge adds the routine's name.

pub mod batched;
pub mod blas;
pub mod copy;
pub mod dense;
pub mod factor;
pub mod indices;
pub mod matrix;
pub mod operand;
pub mod pattern;
pub mod product;
pub mod qr;
pub mod rows;
pub mod sparse;
