//! The C interface: blittable structs and `extern "C"` functions. It checks input and holds no logic.
#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "all functions share one pointer contract, in the crate's docs")]

mod boundary;
mod convert;
mod functions;
mod types;
mod workspace;

pub use functions::*;
pub use types::*;
