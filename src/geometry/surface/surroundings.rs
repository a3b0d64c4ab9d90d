//! The nodes around an eye. Every ray would go through them all, so they are opened once for all rays.

use fearless_simd::{mask32x8, u32x8};
use glam::Vec3;

use super::{Node, PACK, Surface};
use crate::geometry::bounds::{Bounds, Boxes};
use crate::geometry::lanes::*;
use crate::geometry::rays::slab;

const MOST_OPENED: usize = 6;
pub const MOST_CHILDREN: usize = MOST_OPENED * LANES;

/// Between them, the children of these nodes hold the whole surface.
#[derive(Default)]
pub struct Surroundings {
    /// Their boxes are scaled, widened, and offsets from the eye. A child that is itself here is taken out.
    nodes: [Node; MOST_OPENED],
    len: usize,
}

impl Surroundings {
    /// `width` must cover the rounding of the eye, of the surface's coordinates and of any ray that reaches it.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, surface: &impl Surface, eye: Vec3, scale: Vec3, width: f32) {
        let (mut ids, mut spare, mut count) = ([surface.root(); MOST_OPENED], Node::default(), 1);
        self.len = 0;
        while self.len < count {
            let (node, opened) = (surface.node(ids[self.len], &mut spare), &mut self.nodes[self.len]);
            let (one, other) = (node.boxes.min.load(simd) * scale - eye, node.boxes.max.load(simd) * scale - eye);
            let (min, max) = (one.min(other) - Vec3::splat(width), one.max(other) + Vec3::splat(width));
            (opened.boxes.min, opened.boxes.max, opened.children) = (min.store(), max.store(), node.children);
            self.len += 1;
            for lane in ones(Bounds::around(Vec3::ZERO, Vec3::ZERO).overlaps(Boxes { min, max })) {
                if count < MOST_OPENED && (1..PACK).contains(&opened.children[lane]) {
                    ids[count] = std::mem::take(&mut opened.children[lane]);
                    count += 1;
                }
            }
        }
    }

    /// Visits each child that eight rays may meet, with the lanes that do. A ray of negative reach meets none.
    #[inline(always)]
    pub fn meet<S: Simd>(&self, direction: Vec3s<S>, reach: Floats<S>, mut visit: impl FnMut(u32, mask32x8<S>)) {
        let (simd, ends, inverse) = (reach.simd, direction * reach, direction.inverse());
        let span = Boxes { min: ends.min(Vec3::ZERO), max: ends.max(Vec3::ZERO) }.union();
        let mut near = 0;
        for (index, node) in self.nodes[..self.len].iter().enumerate() {
            let exist = u32x8::load_array(simd, node.children).simd_ne(0);
            near |= u64::from(bits(span.meets(node.boxes.load(simd)) & exist)) << (index * LANES);
        }
        for (node, lane) in ones(near).map(|place| (&self.nodes[place / LANES], place % LANES)) {
            let (enter, leave) = slab(inverse, node.boxes.min.get(lane), node.boxes.max.get(lane));
            visit(node.children[lane], enter.max(0.0).simd_le(leave.min(reach)));
        }
    }
}
