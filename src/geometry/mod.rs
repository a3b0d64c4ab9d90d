//! Areas, solids and surfaces, and the tests between them. Nothing here knows of bodies or worlds.
//!
//! Tests work on offsets from the eye, which keeps their precision far from the origin. Every platform must get the
//! same bits, so there is no fused multiply-add, no approximate reciprocal, no NaN and no trigonometry but `libm`'s.

pub mod area;
pub mod bounds;
pub mod lanes;
pub mod outline;
pub mod rays;
pub mod screen;
pub mod solid;
pub mod surface;
