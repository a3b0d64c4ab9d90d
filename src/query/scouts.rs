//! Finding the leaves of targets that sensors may reach: for a party of them at once, which is quicker, or for one.

use std::ops::ControlFlow;

use super::Sensor;
use crate::error::{Result, TryGrow};
use crate::geometry::area::{Area, View};
use crate::geometry::bounds::Bounds;
use crate::geometry::lanes::*;
use crate::index::{Leads, SEEKERS, Search, Seeker};
use crate::world::World;

/// How many sensors can be scouted for at once.
pub const PARTY: usize = SEEKERS;

#[derive(Default)]
pub struct Scouts {
    search: Search,
    /// A bit for each of the party that the search was for.
    served: u32,
}

impl Scouts {
    /// Any of the party may be left out, to find its own way. The leads hold until the world changes.
    #[inline(always)]
    pub fn scout<'a>(&mut self, world: &World, party: impl Iterator<Item = Option<(&'a Sensor, &'a Area)>>) {
        on_vectors!(world.vectors, simd => self.search(simd, world, party));
    }

    #[simd]
    fn search<'a, S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        party: impl Iterator<Item = Option<(&'a Sensor, &'a Area)>>,
    ) {
        let mut chosen = 0;
        for (place, (seeker, member)) in self.search.seekers.iter_mut().zip(party).enumerate() {
            if let Some((sensor, area)) = member
                && let Ok(view) = sensor.view(area)
                && !view.is_slender()
            {
                *seeker = Seeker { bounds: reach(simd, sensor, &view), layers: sensor.target_mask };
                chosen |= 1 << place;
            }
        }
        self.served = world.targets.search(simd, &mut self.search, chosen).map_or(0, |()| chosen);
    }

    #[inline(always)]
    pub fn leads(&self, place: usize) -> Option<Leads<'_>> {
        (self.served >> place & 1 != 0).then(|| self.search.leads(place))
    }
}

/// Walks the tree for one sensor, and culls by the area itself where that pays.
#[simd]
pub fn scout_alone<'a, S: Simd>(
    simd: S,
    world: &World,
    sensor: &Sensor,
    view: &View,
    leaves: &'a mut Vec<u32>,
) -> Result<Leads<'a>> {
    let (bounds, is_slender, margin) = (reach(simd, sensor, view), view.is_slender(), sensor.allowance());
    leaves.clear();
    let walk = world.targets.walk(
        simd,
        sensor.target_mask,
        #[inline(always)]
        |boxes| {
            let near = bounds.overlaps(boxes.load(simd));
            if is_slender { near & view.may_touch(simd, boxes, margin.unwrap_or(0.0)) } else { near }
        },
        |leaf, _| leaves.try_push(leaf as u32).map_or_else(ControlFlow::Break, ControlFlow::Continue),
    );
    walk.break_value().map_or(Ok(Leads::new(leaves)), Err)
}

#[inline(always)]
fn reach<S: Simd>(simd: S, sensor: &Sensor, view: &View) -> Bounds {
    view.bounds(simd).grown(sensor.allowance().unwrap_or(0.0))
}
