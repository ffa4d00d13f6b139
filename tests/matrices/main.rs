//! The matrix classes' routines against plain references, at shapes that reach every path of every kernel.

mod algebra;
mod cells;
mod huge;
mod noise;
mod patterns;
mod statistics;
mod support;
