//! A batch's sensors, converted and scouted for a party at a time.

use super::sensors::{area, eye};
use crate::error::{Error, Result, TryGrow};
use crate::ffi::types::*;
use crate::geometry::area::Area;
use crate::geometry::lanes::prefetch;
use crate::index::Leads;
use crate::query::{PARTY, Scouts, Sensor};
use crate::world::World;

#[derive(Default)]
struct Member {
    sensor: Sensor,
    /// Its place in `Party::areas`.
    area: usize,
    fault: Option<Error>,
}

#[derive(Default)]
pub struct Party {
    members: [Member; PARTY],
    scouts: Scouts,
    /// How many of the batch have been given out.
    turn: usize,
    /// Neighbouring sensors mostly share one, and so do successive calls.
    areas: Vec<(SlArea, Area)>,
}

impl Party {
    pub fn begin(&mut self) {
        self.turn = 0;
    }

    /// The batch's next sensor. `sensor_at` gives that of any turn.
    #[inline(always)]
    pub fn next<'a>(
        &mut self,
        world: &World,
        sensor_at: impl Fn(usize) -> Option<&'a SlSensor>,
    ) -> Result<(&Sensor, &Area, Option<Leads<'_>>)> {
        let (turn, place) = (self.turn, self.turn % PARTY);
        self.turn += 1;
        if place == 0 {
            self.assemble(world, (turn..).map_while(&sensor_at));
        }
        if let Some(later) = sensor_at(turn + PARTY) {
            // It may lie across three cache lines.
            prefetch(later);
            prefetch(&later.reserved);
        }
        let (sensor, area) = self.members[place].parts(&self.areas)?;
        Ok((sensor, area, self.scouts.leads(place)))
    }

    /// Lets go of the batch's polygons, which may be released before the next.
    pub fn end(&mut self) {
        self.areas.retain(|(given, _)| given.kind != SL_AREA_POLYGON);
    }

    #[inline(always)]
    fn assemble<'a>(&mut self, world: &World, sensors: impl Iterator<Item = &'a SlSensor>) {
        let (Self { members, scouts, areas, .. }, mut count) = (self, 0);
        areas.drain(..areas.len().saturating_sub(1));
        for (member, given) in members.iter_mut().zip(sensors) {
            member.fault = member.convert(given, areas).err();
            count += 1;
        }
        scouts.scout(world, members[..count].iter().map(|member| member.parts(areas).ok()));
    }
}

impl Member {
    #[inline(always)]
    fn convert(&mut self, given: &SlSensor, areas: &mut Vec<(SlArea, Area)>) -> Result {
        self.sensor = eye(given)?;
        if areas.last().is_none_or(|(last, _)| *last != given.area) {
            areas.try_push((given.area, area(&given.area)?))?;
        }
        self.area = areas.len() - 1;
        Ok(())
    }

    #[inline(always)]
    fn parts<'a>(&'a self, areas: &'a [(SlArea, Area)]) -> Result<(&'a Sensor, &'a Area)> {
        self.fault.map_or_else(|| Ok((&self.sensor, &areas[self.area].1)), Err)
    }
}
