//! Rays against a placed mesh or terrain.

use glam::{DVec3, Mat3, Quat, Vec3};

use super::shadow::Shadows;
use super::triangle::Triangle;
use super::walk::Walk;
use super::{Pack, Surface};
use crate::geometry::lanes::*;
use crate::geometry::rays::{Impact, Rays};

/// How many times its slack the eye and its rays are raised, so that a floor hides nothing on it or along it.
const LIFT: f32 = 3.0;

/// A surface as one eye meets it. Its own frame here is turned and scaled, so lengths are still metres.
pub struct Placed<'a, T> {
    pub(super) surface: &'a T,
    pub(super) axes: Mat3,
    pub(super) scale: Vec3,
    pub(super) eye: DVec3,
    /// How close to a triangle a ray is blocked: 0.1 mm, or more where floats are coarser.
    pub(super) slack: f32,
    /// Covers that, and the rounding of its coordinates and the eye's.
    pub(super) width: f32,
}

impl<'a, T: Surface> Placed<'a, T> {
    #[inline(always)]
    pub fn new(surface: &'a T, position: Vec3, rotation: Quat, scale: Vec3, eye: Vec3) -> Self {
        let magnitude = eye.abs().max(position.abs()).max((eye - position).abs()).max_element();
        let slack = (magnitude * f32::EPSILON * 0.5).max(1e-4);
        let (axes, magnitude) = (Mat3::from_quat(rotation), (surface.extents() * scale).abs().max_element());
        let lifted = eye.as_dvec3() - position.as_dvec3() + DVec3::Y * f64::from(LIFT * slack);
        let eye = axes.as_dmat3().transpose() * lifted;
        let width = 2.0 * slack + 1e-6 * (eye.as_vec3().abs().max_element() + magnitude);
        Self { surface, axes, scale, eye, slack, width }
    }

    /// How close to the raised eye a triangle counts as passing through it.
    #[inline(always)]
    pub(super) fn at_eye(&self) -> f64 {
        f64::from((LIFT + 2.0) * self.slack)
    }

    /// Closes the `tested` rays that it blocks.
    #[simd]
    pub fn shade<S: Simd>(&self, simd: S, blocks: &mut [Rays]) {
        let mut walk = Walk::new();
        if blocks.len() > 1 {
            walk.look_around(simd, self);
        }
        for block in 0..blocks.len() {
            let live = blocks[block].tested & blocks[block].open;
            if live == 0 {
                continue;
            }
            let (direction, reach) = (blocks[block].direction, blocks[block].reach);
            walk.trace(
                simd,
                self,
                &direction,
                reach,
                live,
                #[inline(always)]
                |ray, pack, near| {
                    let (direction, reach) = (direction.get(ray), reach[ray]);
                    let shadows = self.shadows(simd, pack);
                    let (directions, reaches) = (Vec3s::splat(simd, direction), Floats::splat(simd, reach));
                    let blocker = ones(bits(shadows.cover(directions, reaches))).next().or_else(|| {
                        let mut unsure = ones(near & !bits(shadows.are_beyond(directions, reaches)));
                        unsure.find(|&lane| self.crossing(pack, lane, direction, reach).is_some())
                    });
                    if let Some(lane) = blocker {
                        blocks[block].open &= !(1 << ray);
                        shadows.of_lane(lane).cast(&mut blocks[block..]);
                    }
                    blocks[block].open
                },
            );
        }
    }

    /// Where it first blocks the first of `rays`.
    pub fn impact(&self, rays: &Rays) -> Option<Impact> {
        let mut first: Option<(f64, [f64; 3])> = None;
        Walk::new().trace(baseline(), self, &rays.direction, rays.reach, 1, |_, pack, near| {
            for hit in ones(near).filter_map(|lane| self.crossing(pack, lane, rays.direction.get(0), rays.reach[0])) {
                // A tie goes by the normal, not by the tree's shape.
                first = first.filter(|first| *first <= hit).or(Some(hit));
            }
            1
        });
        let (share, normal) = first?;
        Some(Impact { distance: share as f32 * rays.reach[0], normal: self.axes * -DVec3::from(normal).as_vec3() })
    }

    /// In the world's frame.
    #[inline(always)]
    fn shadows<S: Simd>(&self, simd: S, pack: &Pack) -> Shadows<S> {
        let mut corners = [Vec3s::splat(simd, Vec3::ZERO); 3];
        for (corner, rows) in corners.iter_mut().zip(&pack.corners) {
            *corner = (rows.load(simd) * self.scale - self.eye.as_vec3()).out_of_frame(&self.axes);
        }
        Shadows::new(corners, self.width, self.at_eye() as f32)
    }

    /// The share of a ray's reach at which a triangle blocks it, if it does, and the triangle's normal.
    #[inline(never)]
    fn crossing(&self, pack: &Pack, lane: usize, direction: Vec3, reach: f32) -> Option<(f64, [f64; 3])> {
        let corner = |i: usize| pack.corners[i].get(lane).as_dvec3() * self.scale.as_dvec3() - self.eye;
        let triangle = Triangle::new([corner(0), corner(1), corner(2)])?;
        let end = (self.axes.transpose() * direction * reach).as_dvec3();
        Some((triangle.blocks(end, self.slack.into(), self.at_eye())?, triangle.normal.to_array()))
    }
}
