//! Sensing targets by their shapes. Most are settled eight at a time by their bounds; the rest get a closer look.

use glam::Vec3;

use super::candidates::Candidates;
use super::looker::{Looker, Sight};
use super::occluders::Nearby;
use super::{Sensor, Sighting, Workspace};
use crate::error::Result;
use crate::geometry::area::View;
use crate::geometry::bounds::{Beam, Bounds, Boxes};
use crate::geometry::lanes::*;
use crate::geometry::screen::Screen;
use crate::world::{HAS_SAMPLES, World};

/// Scanning this many gathered occluders costs about as much as a walk of the tree.
const MOST_GATHERED: usize = 192;

/// Turns the workspace's candidates into its sightings.
#[simd]
pub fn sense<S: Simd>(
    simd: S,
    world: &World,
    sensor: &Sensor,
    view: &View,
    margin: f32,
    workspace: &mut Workspace,
) -> Result {
    let Workspace { candidates, occluders, looker, sightings, .. } = workspace;
    let mut nearby = None;
    if sensor.line_of_sight && candidates.len() > 0 {
        let (bounds, most) = (span(simd, candidates, sensor.eye, margin), MOST_GATHERED.min(16 * candidates.len()));
        nearby = occluders.gather(simd, world, sensor.eye, sensor.occluder_mask, bounds, most)?;
        if nearby.is_some_and(|nearby| drop_screened(simd, candidates, nearby, bounds, sensor.eye, margin)) {
            // What is behind a floor needn't be tried on those that are left.
            let bounds = span(simd, candidates, sensor.eye, margin);
            nearby = occluders.gather(simd, world, sensor.eye, sensor.occluder_mask, bounds, most)?;
        }
    }
    sightings.try_reserve(candidates.len())?;
    let mut looker = Looker { world, sensor, view, nearby, buffers: looker };
    let mut all = candidates.iter(world);
    for first in (0..candidates.len()).step_by(LANES) {
        let (offset, half) =
            (candidates.positions(simd, first) - sensor.eye, outer_half(candidates.halves(simd, first), margin));
        let (touched, hidden) = match nearby {
            Some(nearby) => glance(simd, nearby, sensor.eye, offset, half),
            None => (if sensor.line_of_sight { !0 } else { 0 }, 0),
        };
        let plain = bits(view.excess(offset).simd_le(-half.length())) & !touched;
        for (lane, (target, distance)) in all.by_ref().take(LANES).enumerate() {
            let whole @ Sighting { body, position, .. } = Sighting::whole(&target, distance);
            if plain >> lane & 1 != 0 && target.key & HAS_SAMPLES == 0 {
                sightings.push(whole);
            } else if hidden >> lane & 1 == 0
                && let sight @ Sight::Seen { point, visibility, sample } = looker.sight(simd, body)?
                && sight.shows(sensor.min_visibility)
            {
                let point = position + (point - (position - sensor.eye));
                sightings.push(Sighting { point, visibility, sample, ..whole });
            }
        }
    }
    drop(all);
    candidates.clear();
    Ok(())
}

/// All that a closer look can aim at lies within this.
#[inline(always)]
fn outer_half<S: Simd>(half: Vec3s<S>, margin: f32) -> Vec3s<S> {
    half + (half.length() * 0.01 + margin)
}

/// The bounds of the eye and of all that it can aim at.
#[inline(always)]
fn span<S: Simd>(simd: S, candidates: &Candidates, eye: Vec3, margin: f32) -> Bounds {
    candidates.span(
        simd,
        eye,
        #[inline(always)]
        |positions, first| Boxes::padded(positions, outer_half(candidates.halves(simd, first), margin)),
    )
}

/// Drops those behind a floor or a long wall, which may be too thin for `glance`. Returns whether there were any.
#[simd]
fn drop_screened<S: Simd>(
    simd: S,
    candidates: &mut Candidates,
    nearby: &Nearby,
    span: Bounds,
    eye: Vec3,
    margin: f32,
) -> bool {
    let count = candidates.len();
    for wall in nearby.walls() {
        if let Some(screen) = Screen::new(wall, span) {
            candidates.retain_boxes(
                simd,
                #[inline(always)]
                |position, half| !screen.hides(position - eye, outer_half(half, margin)),
            );
        }
    }
    candidates.len() < count
}

/// Of eight boxes, those that an occluder may touch the view of, and those that one wall is sure to hide.
#[inline(always)]
fn glance<S: Simd>(simd: S, nearby: &Nearby, eye: Vec3, offset: Vec3s<S>, half: Vec3s<S>) -> (u32, u32) {
    let (outer, inner) = (Beam::new(offset, half), Beam::swallowed(offset, half));
    let (mut touched, mut hidden) = (mask(simd, 0), mask(simd, 0));
    for wall in nearby.walls() {
        touched |= outer.meets(Boxes::splat(simd, wall));
        hidden |= inner.meets(Boxes::splat(simd, wall));
    }
    for item in nearby.others() {
        touched |= outer.meets(Boxes::splat(simd, item.bounds_from(eye)));
    }
    (bits(touched), bits(hidden))
}
