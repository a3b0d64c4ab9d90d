//! Matching what a watcher sees now with the contacts that it has.

use super::Workspace;
use super::contact::{Key, Level, Member};
use super::glimpse::Glimpse;
use super::seen::Seen;
use super::table::Table;
use super::watcher::{Settings, Watcher, Zone};
use crate::error::Result;
use crate::geometry::area::Area;
use crate::geometry::lanes::prefetch;
use crate::query::{self, Sensor};
use crate::world::World;

/// A target that is in sight and wasn't.
pub struct Newcomer {
    pub key: Key,
    /// Taken when it is admitted.
    pub glimpse: Option<Glimpse>,
}

/// What a comparison leaves to be done. Contacts are named by their places.
#[derive(Default)]
pub struct Changes {
    pub newcomers: Vec<Newcomer>,
    pub missed: Vec<usize>,
    /// Those whose awareness has left its level.
    pub stirred: Vec<usize>,
}

impl Changes {
    /// Empties them, with room for all that can come of this many contacts and glimpses.
    #[inline]
    fn reset(&mut self, contacts: usize, glimpses: usize) -> Result {
        self.newcomers.clear();
        self.newcomers.try_reserve(glimpses)?;
        for list in [&mut self.missed, &mut self.stirred] {
            list.clear();
            list.try_reserve(contacts)?;
        }
        Ok(())
    }
}

struct Comparison<'a> {
    world: &'a World,
    sensor: &'a Sensor,
    settings: Settings,
    elapsed: f32,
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
    pub fn compare(&mut self, world: &World, elapsed: f32, place: usize, workspace: &mut Workspace) -> Result<bool> {
        let (sensor, settings) = (&self.sensor, self.settings);
        let Some(zone) = self.only_zone_of_points() else {
            self.glimpse_all(world, Some(place), workspace)?;
            let Workspace { glimpses, table, changes, .. } = workspace;
            sensor.select(world, glimpses);
            let comparison = Comparison { world, sensor, settings, elapsed };
            return comparison.run::<false, true>(&mut self.seen, table, glimpses.iter().copied(), changes);
        };
        let Workspace { scouts, query, table, changes, .. } = workspace;
        let (tracks, leads) = (&self.seen.tracks[..], scouts.leads(place));
        let found = if settings.keeps() {
            query::sense_keeping(
                world,
                sensor,
                [&zone.area, &zone.kept],
                leads,
                tracks,
                |track| track.key.body(),
                query,
            )?
        } else {
            query::sense_all(world, sensor, &zone.area, leads, query)?
        };
        table.fill(&self.seen.tracks, |track| track.key)?;
        let comparison = Comparison { world, sensor, settings, elapsed };
        if settings.remembers() {
            let rate = zone.rates(world, &settings);
            let glimpses = found.points().map(move |sighting| Glimpse { sighting, rate: rate(&sighting), zone: 0 });
            comparison.run::<true, true>(&mut self.seen, table, glimpses, changes)
        } else {
            let glimpses = found.points().map(|sighting| Glimpse { sighting, rate: 0.0, zone: 0 });
            comparison.run::<true, false>(&mut self.seen, table, glimpses, changes)
        }
    }
}

impl Comparison<'_> {
    /// The constants only leave out work: `ARE_POINTS` where each target is one body's position, and not `MAY_REMEMBER`
    /// where the settings have no memory or awareness.
    #[inline(never)]
    fn run<const ARE_POINTS: bool, const MAY_REMEMBER: bool>(
        self,
        seen: &mut Seen,
        table: &Table,
        glimpses: impl ExactSizeIterator<Item = Glimpse>,
        changes: &mut Changes,
    ) -> Result<bool> {
        let Self { world, sensor, settings, elapsed } = self;
        changes.reset(seen.len(), glimpses.len())?;
        seen.looks = seen.looks.wrapping_add(1);
        let (tracks, look, count, mut returned) = (&mut seen.tracks[..], seen.looks, glimpses.len(), 0);
        let ranges = settings.level_ranges();
        let per_second = (MAY_REMEMBER && settings.remembers() && elapsed > 1e-9).then(|| elapsed.recip());
        for glimpse @ Glimpse { sighting, rate, .. } in glimpses {
            let key = if ARE_POINTS { Key(sighting.name.id) } else { Key::of(world, sensor, sighting.body) };
            let Some(index) = table.find(tracks, |track| track.key, key) else {
                prefetch(world.label(sighting.body));
                changes.newcomers.push(Newcomer { key, glimpse: Some(glimpse) });
                continue;
            };
            let track = &mut tracks[index];
            let mut was_in_sight = track.visibility > 0.0;
            returned += usize::from(!was_in_sight);
            if !ARE_POINTS {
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
            (track.visibility, track.look, track.has_detail) = (sighting.visibility, look, !ARE_POINTS);
            let is_level_right = if MAY_REMEMBER {
                track.awareness = (track.awareness + rate * elapsed).min(1.0);
                ranges[track.level as usize].contains(&track.awareness)
            } else {
                track.level == Level::Calm
            };
            if !is_level_right {
                changes.stirred.push(index);
            }
        }
        let matched = count - changes.newcomers.len();
        Ok(std::mem::replace(&mut seen.in_sight, matched) > matched - returned)
    }
}
