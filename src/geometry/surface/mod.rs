//! Triangles as occluders: meshes and terrains, which share one walk and one triangle test.

mod mesh;
mod mesh_build;
mod placed;
mod probes;
mod section;
mod shadow;
mod surroundings;
mod terrain;
mod triangle;
mod walk;

use glam::Vec3;

use super::bounds::BoxRows;
use super::lanes::{LANES, Rows};
pub use mesh::Mesh;
pub use placed::Placed;
pub use terrain::{Grid, Patch, Terrain};

/// Marks a child as a pack of triangles rather than a node.
const PACK: u32 = 1 << 31;
/// Apart from that, an id has no more bits than this.
const ID_BITS: u32 = 28;

#[derive(Clone, Copy, Default)]
pub struct Node {
    boxes: BoxRows,
    /// 0 for none.
    children: [u32; LANES],
}

/// Up to eight triangles, by corner.
#[derive(Clone, Copy, Default)]
pub struct Pack {
    corners: [Rows; 3],
}

/// A tree of triangles, eight wide. A mesh stores its nodes and packs; a terrain makes them up in `spare` when asked.
pub trait Surface {
    /// The largest coordinate on each axis, without its sign.
    fn extents(&self) -> Vec3;
    fn root(&self) -> u32;
    fn node<'a>(&'a self, id: u32, spare: &'a mut Node) -> &'a Node;
    /// Lanes that hold no triangle repeat another, or have no area.
    fn pack<'a>(&'a self, id: u32, spare: &'a mut Pack) -> &'a Pack;
}
