//! The occluders that may stand between one eye and its targets.

use std::ops::ControlFlow;

use fearless_simd::u32x8;
use glam::Vec3;

use super::columns::Columns;
use crate::error::{Result, TryGrow};
use crate::geometry::bounds::{Beam, Bounds, Boxes};
use crate::geometry::lanes::*;
use crate::geometry::solid::wall_boxes;
use crate::index::{Item, Leaf};
use crate::world::{PLAIN_WALL, World};

/// A sensor's occluders, gathered once to be tried on all its targets.
#[derive(Default)]
pub struct Nearby {
    /// Plain walls as they block, by the offsets of their lowest and highest corners. None contains the eye.
    walls: Columns<6>,
    /// The first `other_count` of these, eight to a leaf.
    others: Vec<Leaf>,
    other_count: usize,
}

impl Nearby {
    /// Gathers the occluders on `layers` that overlap `bounds`. It gives up when they are more than `most`, for then a
    /// walk of the tree for each target is cheaper.
    #[simd]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        eye: Vec3,
        layers: u32,
        bounds: Bounds,
        most: usize,
    ) -> Result<Option<&Self>> {
        (self.walls.len, self.other_count) = (0, 0);
        self.walls.reserve(most / LANES + 2)?;
        self.others.try_lengthen(most / LANES + 2, Leaf::default())?;
        let walk = world.occluders.walk(
            simd,
            layers,
            #[inline(always)]
            |boxes| bounds.overlaps(boxes.load(simd)),
            #[inline(always)]
            |_, leaf| {
                let near = bounds.overlaps(leaf.boxes(simd)) & bits(leaf.on_layers(simd, layers));
                let others = bits((u32x8::load_array(simd, leaf.keys) & PLAIN_WALL).simd_eq(0));
                let Boxes { min, max } = wall_boxes(eye, leaf.center.load(simd), leaf.half.load(simd));
                let off_eye = min.max_element().simd_gt(0.0) | max.min_element().simd_lt(0.0);
                self.walls.append(mask(simd, near & !others) & off_eye, [min.x, min.y, min.z, max.x, max.y, max.z]);
                for lane in ones(near & others) {
                    self.others[self.other_count / LANES].set(self.other_count % LANES, leaf.get(lane));
                    self.other_count += 1;
                }
                if self.walls.len + self.other_count > most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        Ok(walk.is_continue().then_some(self))
    }

    #[inline(always)]
    pub fn walls(&self) -> impl Iterator<Item = Bounds> {
        let [a, b, c, x, y, z] = self.walls.first_columns();
        (0..self.walls.len).map(|i| Bounds { min: Vec3::new(a[i], b[i], c[i]), max: Vec3::new(x[i], y[i], z[i]) })
    }

    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = Item> {
        (0..self.other_count).map(|i| self.others[i / LANES].get(i % LANES))
    }

    /// Visits the walls that a beam touches.
    #[inline(always)]
    pub fn walls_in<S: Simd>(&self, simd: S, beam: &Beam<S>, mut visit: impl FnMut(Bounds) -> Result) -> Result {
        for first in (0..self.walls.len).step_by(LANES) {
            let (min, max) = (self.walls.vectors(simd, 0, first), self.walls.vectors(simd, 3, first));
            for lane in ones(bits(beam.meets(Boxes { min, max })) & first_lanes(self.walls.len - first)) {
                visit(Bounds { min: min.get(lane), max: max.get(lane) })?;
            }
        }
        Ok(())
    }

    /// Visits the other occluders whose bounds a beam touches.
    #[inline(always)]
    pub fn others_in<S: Simd>(
        &self,
        simd: S,
        eye: Vec3,
        beam: &Beam<S>,
        mut visit: impl FnMut(Item) -> Result,
    ) -> Result {
        for (leaf, first) in self.others.iter().zip((0..self.other_count).step_by(LANES)) {
            for lane in ones(bits(beam.meets(leaf.boxes(simd).seen_from(eye))) & first_lanes(self.other_count - first))
            {
                visit(leaf.get(lane))?;
            }
        }
        Ok(())
    }
}

/// Visits each occluder on `layers` whose bounds a beam touches, by a walk of the tree.
#[inline(always)]
pub fn walk_beam<S: Simd, B>(
    simd: S,
    world: &World,
    eye: Vec3,
    layers: u32,
    beam: &Beam<S>,
    mut visit: impl FnMut(Item) -> ControlFlow<B>,
) -> ControlFlow<B> {
    world.occluders.walk(
        simd,
        layers,
        #[inline(always)]
        |boxes| bits(beam.meets(boxes.load(simd).seen_from(eye))),
        #[inline(always)]
        |_, leaf| {
            for lane in ones(bits(beam.meets(leaf.boxes(simd).seen_from(eye)) & leaf.on_layers(simd, layers))) {
                visit(leaf.get(lane))?;
            }
            ControlFlow::Continue(())
        },
    )
}
