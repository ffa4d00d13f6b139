//! Every routine of the core, below JNI. The JUnit tests cover the argument checks.

#[path = "../common/mod.rs"]
mod common;
mod convolution;
mod dense;
mod large_products;
mod sparse;
mod transfer;
