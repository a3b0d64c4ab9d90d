//! Between the C structs and the library's own. Whatever comes in is checked here, so the layers below trust it.

mod bodies;
mod party;
mod results;
mod sensors;
mod values;

pub use bodies::*;
pub use party::Party;
pub use results::*;
pub use sensors::*;
pub use values::*;
