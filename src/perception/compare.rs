//! Matching what a watcher sees now with the contacts that it has.

use super::Workspace;
use super::contact::{Key, Level, Member};
use super::glimpse::Glimpse;
use super::places::Places;
use super::seen::{Seen, Track};
use super::table::Table;
use super::watcher::{Watcher, Zone};
use crate::error::{Result, TryGrow};
use crate::geometry::area::Area;
use crate::geometry::lanes::prefetch;
use crate::query::{self, Found, Sighting};
use crate::world::World;

/// A target that is in sight and wasn't.
pub struct Newcomer {
    pub key: Key,
    /// Taken when it is admitted.
    pub glimpse: Option<Glimpse>,
}

/// What a comparison leaves to be done.
#[derive(Default)]
pub struct Changes {
    /// The time since the look before.
    pub elapsed: f32,
    pub newcomers: Vec<Newcomer>,
    pub missed: Places,
    /// The contacts whose awareness has left its level.
    pub stirred: Places,
}

impl Watcher {
    /// With nothing to choose between, points go straight from the query to their contacts.
    #[inline(always)]
    fn only_zone_of_points(&self) -> Option<&Zone> {
        let [zone] = &self.zones[..] else { return None };
        (self.sensor.is_by_points() && !self.sensor.is_selective()).then_some(zone)
    }

    /// The area that a look first asks the tree for.
    #[inline(always)]
    pub fn scouted_area(&self) -> &Area {
        self.only_zone_of_points().map_or(&self.zones[0].kept, |zone| &zone.area)
    }

    /// Brings the contacts that are still in sight up to date, and returns whether any may have just gone out of
    /// sight. `place` is the watcher's in the workspace's scouts.
    #[inline]
    pub fn compare(&mut self, world: &World, place: usize, workspace: &mut Workspace) -> Result<bool> {
        let elapsed = workspace.changes[place].elapsed;
        self.seen.looks = self.seen.looks.wrapping_add(1);
        let mut steady = 0;
        if self.only_zone_of_points().is_some() {
            steady = self.glimpse_points(world, elapsed, place, workspace)?;
        } else {
            self.glimpse_all(world, Some(place), workspace)?;
            self.sensor.select(world, &mut workspace.glimpses);
        }
        let Workspace { glimpses, table, changes, .. } = workspace;
        let changes = &mut changes[place];
        changes.newcomers.clear();
        changes.missed.reset(self.seen.len())?;
        changes.stirred.reset(self.seen.len())?;
        let returned = if glimpses.is_empty() { 0 } else { self.follow(world, elapsed, glimpses, table, changes)? };
        let matched = steady + glimpses.len() - changes.newcomers.len();
        Ok(std::mem::replace(&mut self.seen.in_sight, matched) > matched - returned)
    }

    /// Follows the steady points and returns their number. The rest become the workspace's glimpses.
    #[inline(always)]
    fn glimpse_points(
        &mut self,
        world: &World,
        elapsed: f32,
        place: usize,
        workspace: &mut Workspace,
    ) -> Result<usize> {
        let Workspace { scouts, query, table, glimpses, unsteady, .. } = workspace;
        let Self { sensor, settings, zones, seen, .. } = self;
        let (zone, leads) = (&zones[0], scouts.leads(place));
        let found = if settings.keeps() {
            let areas = [&zone.area, &zone.kept];
            query::sense_keeping(world, sensor, areas, leads, &seen.tracks, |track| track.key.body(), query)?
        } else {
            query::sense_all(world, sensor, &zone.area, leads, query)?
        };
        table.fill(&seen.tracks, |track| track.key)?;
        unsteady.reset(found.len())?;
        if settings.remembers() {
            let (rate, per_second, ranges) =
                (zone.rates(world, settings), settings.per_second(elapsed), settings.level_ranges());
            follow_steady(seen, table, found, unsteady, move |track, sighting| {
                let awareness = (track.awareness + rate(sighting) * elapsed).min(1.0);
                let Some(per_second) = per_second.filter(|_| ranges[track.level as usize].contains(&awareness)) else {
                    return false;
                };
                (track.awareness, track.velocity) = (awareness, (sighting.position - track.position) * per_second);
                true
            });
        } else {
            follow_steady(seen, table, found, unsteady, |track, _| track.level == Level::Calm);
        }
        glimpses.clear();
        if unsteady.len() > 0 {
            let rate = zone.rates(world, settings);
            let sightings = unsteady.iter().map(found.point_at());
            glimpses.try_extend(sightings.map(|sighting| Glimpse { sighting, rate: rate(&sighting), zone: 0 }))?;
        }
        Ok(found.len() - glimpses.len())
    }

    /// Returns how many contacts have come back in sight.
    fn follow(
        &mut self,
        world: &World,
        elapsed: f32,
        glimpses: &[Glimpse],
        table: &Table,
        changes: &mut Changes,
    ) -> Result<usize> {
        let Self { sensor, settings, seen, .. } = self;
        changes.newcomers.try_reserve(glimpses.len())?;
        let (per_second, mut returned) = (settings.per_second(elapsed), 0);
        for &glimpse @ Glimpse { sighting, rate, .. } in glimpses {
            let key = if sensor.one_per_group { Key::of(world, sensor, sighting.body) } else { Key(sighting.name.id) };
            let Some(index) = table.find(&seen.tracks, |track| track.key, key) else {
                prefetch(world.label(sighting.body));
                changes.newcomers.push(Newcomer { key, glimpse: Some(glimpse) });
                continue;
            };
            let track = &mut seen.tracks[index];
            let mut was_in_sight = track.visibility > 0.0;
            returned += usize::from(!was_in_sight);
            let has_detail = key.is_group() || sighting.point != sighting.position || sighting.sample.is_some();
            if has_detail {
                let detail = &mut seen.details[index];
                if !track.has_detail {
                    *detail = track.implied();
                }
                (detail.point, detail.sample) = (sighting.point, sighting.sample);
                if detail.member.body != sighting.body {
                    (detail.member, was_in_sight) = (Member::of(world, sighting.body), false);
                }
            }
            if let Some(per_second) = per_second.filter(|_| was_in_sight) {
                track.velocity = (sighting.position - track.position) * per_second;
            }
            (track.position, track.distance) = (sighting.position, sighting.distance);
            (track.visibility, track.look, track.has_detail) = (sighting.visibility, seen.looks, has_detail);
            track.awareness = (track.awareness + rate * elapsed).min(1.0);
            changes.stirred.add_if(settings.level(track.awareness) != track.level, index);
        }
        Ok(returned)
    }
}

/// A short loop for what most sightings are: a point that was in sight, and stays at its level. `rouse` updates what
/// depends on the settings, or declines.
#[inline(never)]
fn follow_steady(
    seen: &mut Seen,
    table: &Table,
    found: Found,
    unsteady: &mut Places,
    rouse: impl Fn(&mut Track, &Sighting) -> bool,
) {
    let (tracks, look) = (&mut seen.tracks[..], seen.looks);
    for (place, sighting) in found.points().enumerate() {
        let key = Key(sighting.name.id);
        if let Some(track) = tracks.get_mut(table.guess(key))
            && track.key == key
            && track.visibility.to_bits() == 1_f32.to_bits()
            && !track.has_detail
            && rouse(track, &sighting)
        {
            (track.position, track.distance, track.look) = (sighting.position, sighting.distance, look);
        } else {
            unsteady.add_if(true, place);
        }
    }
}
