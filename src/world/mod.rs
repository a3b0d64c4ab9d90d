//! Bodies, their ids, and the two trees that find them. Each change is whole or not made at all.

mod body;
mod slots;

use std::mem;

use glam::{Quat, Vec3};

use crate::error::{Error, Result, TryBox, TryGrow};
use crate::geometry::lanes::Vectors;
use crate::geometry::surface::Terrain;
use crate::index::{BODY_BITS, Item, Name, Tree};
use body::Figure;
pub use body::{Body, Instance, Label, Placement, Shape, Spot};
pub use slots::{Slots, index_of};

/// Marks the key of an unrotated box that no sensor or target is exempt from. Its item says all there is to know.
pub const PLAIN_WALL: u32 = 1 << BODY_BITS;
/// Marks the key of a target that has its own sample points.
pub const HAS_SAMPLES: u32 = 1 << BODY_BITS;

#[derive(Default)]
pub struct World {
    /// A body's fields lie apart, so that what a frame reads of many bodies fits in the cache.
    ids: Slots<()>,
    spots: Vec<Spot>,
    labels: Vec<Label>,
    figures: Vec<Figure>,
    pub targets: Tree,
    pub occluders: Tree,
    pub vectors: Vectors,
    /// The newest `Label::life`.
    pub last_life: u32,
    /// How many times a body has been removed, switched off or moved to another group.
    pub identity_changes: u64,
}

impl World {
    pub fn new(vectors: Vectors) -> Self {
        Self { vectors, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub fn find(&self, id: u64) -> Result<u32> {
        self.ids.find("the body", id)
    }

    #[inline(always)]
    pub fn id(&self, body: u32) -> u64 {
        self.ids.id(body)
    }

    #[inline(always)]
    pub fn tag(&self, body: u32) -> u64 {
        self.figures[body as usize].tag
    }

    #[inline(always)]
    pub fn position(&self, body: u32) -> Vec3 {
        Vec3::from_slice(&self.spots[body as usize])
    }

    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    #[inline(always)]
    pub fn label(&self, body: u32) -> &Label {
        &self.labels[body as usize]
    }

    #[inline(always)]
    pub fn placement(&self, body: u32) -> Placement<'_> {
        let Figure { rotation, ref shape, ref samples, .. } = self.figures[body as usize];
        let samples = samples.as_deref().map_or(&[][..], Vec::as_slice);
        Placement { position: self.position(body), rotation, shape, samples }
    }

    pub fn reserve(&mut self, count: usize) -> Result {
        let more = self.ids.reserve(count)?.saturating_sub(self.labels.len());
        self.spots.try_reserve(more)?;
        self.labels.try_reserve(more)?;
        Ok(self.figures.try_reserve(more)?)
    }

    pub fn add(&mut self, new: Body) -> Result<u64> {
        self.reserve(1)?;
        let body = self.ids.next_index();
        let id = self.ids.insert(())?;
        if body as usize == self.labels.len() {
            self.spots.push([0.0; 4]);
            self.labels.push(Label::default());
            self.figures.push(Figure::default());
        }
        self.replace(body, new).inspect_err(|_| self.remove(body))?;
        Ok(id)
    }

    pub fn replace(&mut self, body: u32, mut new: Body) -> Result {
        self.exchange(body, &mut new);
        self.relabel(body, new.label, new.is_enabled).inspect_err(|_| self.exchange(body, &mut new))
    }

    /// Swaps all but a body's label with `other`.
    fn exchange(&mut self, body: u32, other: &mut Body) {
        let figure = &mut self.figures[body as usize];
        mem::swap(&mut self.spots[body as usize], &mut other.spot);
        mem::swap(&mut figure.tag, &mut other.tag);
        mem::swap(&mut figure.rotation, &mut other.rotation);
        other.shape.iter_mut().for_each(|shape| mem::swap(&mut figure.shape, shape));
    }

    pub fn enable(&mut self, body: u32, is_enabled: bool) -> Result {
        self.relabel(body, self.labels[body as usize], is_enabled)
    }

    pub fn remove(&mut self, body: u32) {
        self.targets.remove(body);
        self.occluders.remove(body);
        self.identity_changes += 1;
        self.ids.remove(body);
        self.labels[body as usize] = Label::default();
        self.figures[body as usize] = Figure::default();
    }

    #[inline(always)]
    pub fn move_to(&mut self, body: u32, position: Vec3, rotation: Option<Quat>) -> Result {
        // By bits, so that a leaf's copy never differs even in the sign of a zero.
        let has_moved = self.position(body).to_array().map(f32::to_bits) != position.to_array().map(f32::to_bits);
        position.write_to_slice(&mut self.spots[body as usize]);
        let has_turned = rotation
            .is_some_and(|rotation| mem::replace(&mut self.figures[body as usize].rotation, rotation) != rotation);
        if has_turned || has_moved && self.occluders.contains(body) {
            return self.reindex(body);
        }
        if has_moved {
            self.targets.mark_moved(body);
        }
        Ok(())
    }

    pub fn set_samples(&mut self, body: u32, points: impl ExactSizeIterator<Item = Vec3>) -> Result {
        let samples = &mut self.figures[body as usize].samples;
        if points.len() == 0 {
            *samples = None;
        } else {
            let samples: &mut Vec<Vec3> = match samples {
                Some(samples) => samples,
                None => samples.insert(TryBox::new(Vec::new())?),
            };
            samples.try_reserve(points.len().saturating_sub(samples.len()))?;
            samples.clear();
            samples.try_extend(points)?;
        }
        self.reindex(body)
    }

    pub fn edit_terrain<E: From<Error>>(
        &mut self,
        body: u32,
        edit: impl FnOnce(&mut Terrain) -> Result<(), E>,
    ) -> Result<(), E> {
        let Shape::Terrain(terrain) = &mut self.figures[body as usize].shape else {
            return Err(Error::invalid("the body", "is not a terrain").into());
        };
        edit(terrain)?;
        Ok(self.reindex(body)?)
    }

    /// Ends a batch of changes. It must come before the next query.
    pub fn settle(&mut self) {
        self.targets.settle(self.vectors, &self.spots);
        self.occluders.settle(self.vectors, &self.spots);
    }

    /// Gives a body its label, and its place in each tree. On failure neither has changed.
    fn relabel(&mut self, body: u32, label: Label, is_enabled: bool) -> Result {
        let items = self.items(body, &label).map(|item| item.filter(|_| is_enabled));
        for (tree, item) in [&mut self.targets, &mut self.occluders].into_iter().zip(&items) {
            item.iter().try_for_each(|item| tree.reserve(item))?;
        }
        for (tree, item) in [&mut self.targets, &mut self.occluders].into_iter().zip(items) {
            match item {
                Some(item) => tree.set(item)?,
                None => tree.remove(body),
            }
        }
        let mut life = self.labels[body as usize].life;
        if is_enabled && life == 0 {
            self.last_life = self.last_life.wrapping_add(1).max(1);
            life = self.last_life;
        } else if !is_enabled && life != 0 {
            self.identity_changes += 1;
            life = 0;
        }
        if label.group != self.labels[body as usize].group {
            self.identity_changes += 1;
        }
        self.labels[body as usize] = Label { life, ..label };
        Ok(())
    }

    /// Follows a change of a body's placement.
    fn reindex(&mut self, body: u32) -> Result {
        let label = &self.labels[body as usize];
        let [target, occluder] = self.items(body, label).map(|item| item.filter(|_| label.life != 0));
        target.into_iter().try_for_each(|item| self.targets.set(item))?;
        occluder.into_iter().try_for_each(|item| self.occluders.set(item))
    }

    /// A body's items as a target and as an occluder.
    #[inline]
    fn items(&self, body: u32, label: &Label) -> [Option<Item>; 2] {
        let placement = self.placement(body);
        let (center, half) = placement.extents();
        let name = Name { id: self.id(body), tag: self.tag(body) };
        let item = Item { center, half, layers: 1 << label.layer, key: body, name };
        let samples = placement.samples.iter().map(|&point| (placement.rotation * point).abs() * 1.0001);
        let target_key = if placement.samples.is_empty() { body } else { body | HAS_SAMPLES };
        let is_plain = placement.is_aligned_box() && label.group == 0 && !label.is_target;
        [
            label.is_target.then(|| Item { half: samples.fold(half, Vec3::max), key: target_key, ..item }),
            label.is_occluder.then_some(Item { key: if is_plain { body | PLAIN_WALL } else { body }, ..item }),
        ]
    }
}
