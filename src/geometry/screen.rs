//! A quick test for the boxes that a floor or a long wall is sure to hide.

use fearless_simd::mask32x8;
use glam::Vec3;

use super::bounds::{Bounds, FAR};
use super::lanes::*;

/// The broad face that a wall turns to the eye. All positions are offsets from the eye.
pub struct Screen {
    /// Along an axis, away from the eye.
    normal: Vec3,
    distance: f32,
    /// Endless along the normal.
    face: Bounds,
}

impl Screen {
    /// None unless the wall is likely to hide much of `span`: it is broad both ways, and `span` goes on behind it.
    #[inline(always)]
    pub fn new(wall: Bounds, span: Bounds) -> Option<Self> {
        let size = wall.size();
        if size.cmpge(Vec3::splat(0.3 * span.size().max_element())).bitmask().count_ones() < 2 {
            return None;
        }
        let axis = size.min_position();
        let (along, distance) = (Vec3::AXES[axis], wall.min[axis].max(-wall.max[axis]));
        let face = Bounds { min: wall.min - along * FAR, max: wall.max + along * FAR };
        let divides = span.min[axis] < wall.min[axis] && wall.max[axis] < span.max[axis];
        (distance > 0.0 && divides).then(|| Self { normal: along * wall.min[axis].signum(), distance, face })
    }

    /// The boxes to which every segment from the eye passes through the face.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, offset: Vec3s<S>, half: Vec3s<S>) -> mask32x8<S> {
        let half = half + offset.abs().max_element() * 2e-6;
        let (depth, thickness) = (offset.dot(self.normal), half.dot(self.normal.abs()));
        let (near, far) = (depth - thickness, depth + thickness);
        // The shares of the way at which the segments cross the face's plane.
        let (first, last) = (self.distance / far.max(self.distance), self.distance / near.max(self.distance));
        let (low, high) = (offset - half, offset + half);
        let below = (low * first).min(low * last) - self.face.min;
        let above = (high * first).max(high * last) - self.face.max;
        near.simd_gt(self.distance) & below.min_element().simd_gt(0.0) & above.max_element().simd_lt(0.0)
    }
}
