//! The space behind triangles, in 32 bits. It settles only what is plain, by more than any rounding, so that
//! `Triangle::blocks` would say the same.

use fearless_simd::mask32x8;

use crate::geometry::lanes::*;
use crate::geometry::rays::Rays;

/// Far more than the rounding of a few operations, as a share of what they work on.
const SURE: f32 = 1e-5;

/// The shadows of eight triangles, or one triangle's in every lane.
pub struct Shadows<S: Simd> {
    /// The inward normals of the planes through the eye and each edge. No normal here has unit length.
    sides: [Vec3s<S>; 3],
    /// Pointing away from the eye.
    normal: Vec3s<S>,
    /// What a direction's product with any of the four may be off by.
    doubt: Floats<S>,
    /// A point's product with `normal` is below the first if it is plainly in front, and above the second behind.
    front: Floats<S>,
    back: Floats<S>,
}

impl<S: Simd> Shadows<S> {
    /// The corners are offsets from the eye, whose rounding `width` must cover eight times. A triangle whose plane may
    /// come within `at_eye` of the eye settles nothing.
    #[inline(always)]
    pub fn new([a, b, c]: [Vec3s<S>; 3], width: f32, at_eye: f32) -> Self {
        let (one, two) = (b - a, c - a);
        let size = one.abs().element_sum() + two.abs().element_sum();
        let farthest = a.abs().element_sum() + size;
        let doubt = size * (farthest * SURE + width);
        let normal = one.cross(two);
        let distance = normal.dot(a);
        let sign = Floats::splat(a.simd(), 1.0).copysign(distance);
        let (normal, first, last) = (normal * sign, a.cross(one) * sign, two.cross(a) * sign);
        let front = distance.abs() - doubt * farthest - size * size * at_eye;
        let back = front.simd_gt(0.0).select(distance.abs() + doubt * farthest, Floats::splat(a.simd(), f32::INFINITY));
        Self { sides: [first, normal - first - last, last], normal, doubt, front, back }
    }

    #[inline(always)]
    pub fn of_lane(&self, lane: usize) -> Self {
        let simd = self.normal.simd();
        let [a, b, c] = self.sides;
        Self {
            sides: [Vec3s::splat(simd, a.get(lane)), Vec3s::splat(simd, b.get(lane)), Vec3s::splat(simd, c.get(lane))],
            normal: Vec3s::splat(simd, self.normal.get(lane)),
            doubt: Floats::splat(simd, self.doubt[lane]),
            front: Floats::splat(simd, self.front[lane]),
            back: Floats::splat(simd, self.back[lane]),
        }
    }

    /// Where a ray plainly ends in the shadow.
    #[inline(always)]
    pub fn cover(&self, direction: Vec3s<S>, reach: Floats<S>) -> mask32x8<S> {
        let within = direction.dot(self.sides[0]).min(direction.dot(self.sides[1])).min(direction.dot(self.sides[2]));
        within.simd_gt(self.doubt) & ((direction.dot(self.normal) - self.doubt) * reach).simd_gt(self.back)
    }

    /// Where a ray plainly ends before the triangle's plane.
    #[inline(always)]
    pub fn are_beyond(&self, direction: Vec3s<S>, reach: Floats<S>) -> mask32x8<S> {
        ((direction.dot(self.normal) + self.doubt) * reach).max(0.0).simd_lt(self.front)
    }

    /// Closes the rays in one triangle's shadow: neighbouring targets are mostly hidden alike.
    #[inline(always)]
    pub fn cast(&self, blocks: &mut [Rays]) {
        /// After a run of this many blocks outside it, the rest are likely to be outside it too.
        const RUN: usize = 6;
        let simd = self.normal.simd();
        for run in blocks.chunks_mut(RUN) {
            let mut any = 0;
            for rays in run {
                let covered = self.cover(rays.direction.load(simd), Floats::load_array(simd, rays.reach));
                let covered = bits(covered) & rays.open & rays.tested;
                rays.open &= !covered;
                any |= covered;
            }
            if any == 0 {
                return;
            }
        }
    }
}
