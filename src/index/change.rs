//! Adding, moving and removing items. `settle` must follow before the next walk.

use super::{Item, PART_ITEMS, PART_LEAVES, Tree, body_of};
use crate::error::{Result, TryGrow};
use crate::geometry::lanes::*;

const ABSENT: u32 = u32::MAX;
/// A part is packed again when its wear per item reaches 1. An added item waits in an unordered leaf until then.
const ADDED_WEAR: f32 = 16.0;
const REMOVED_WEAR: f32 = 4.0;
/// Even the smallest steps add up, in a world of any scale.
const LEAST_MOVE_WEAR: f32 = 1.0 / 256.0;
/// Wear pays for a little more packing than it causes, so that the queue drains without bursts.
const CREDIT_PER_WEAR: f32 = 1.25;

impl Tree {
    #[inline(always)]
    pub fn slot(&self, body: u32) -> Option<usize> {
        self.slots.get(body as usize).filter(|&&slot| slot != ABSENT).map(|&slot| slot as usize)
    }

    #[inline(always)]
    pub fn contains(&self, body: u32) -> bool {
        self.slot(body).is_some()
    }

    /// Makes sure that `set` can take this item.
    pub fn reserve(&mut self, item: &Item) -> Result {
        if !self.contains(item.body()) {
            self.slots.try_lengthen(item.body() as usize + 1, ABSENT)?;
            self.part_with_room(item)?;
        }
        Ok(())
    }

    /// Replaces the item of the same body, or adds it. Adding can fail only without `reserve`.
    #[inline]
    pub fn set(&mut self, item: Item) -> Result {
        let Some(slot) = self.slot(item.body()) else {
            let part = self.part_with_room(&item)?;
            self.append(part, item, ADDED_WEAR);
            return Ok(());
        };
        let leaf = &mut self.leaves[slot / LANES];
        let metres = (item.center - leaf.center.get(slot % LANES)).abs().element_sum();
        leaf.set(slot % LANES, item);
        let wear = metres * self.parts[slot / PART_ITEMS].wear_per_metre + LEAST_MOVE_WEAR;
        if wear < ADDED_WEAR {
            self.touch(slot, wear);
        } else {
            self.touch(slot, 0.0);
            self.rehouse(slot, ADDED_WEAR);
        }
        Ok(())
    }

    /// Has `settle` read a body's centre anew, if it has an item. Reading centres leaf by leaf is much quicker than
    /// writing them body by body.
    #[inline(always)]
    pub fn mark_moved(&mut self, body: u32) {
        if !self.has_all_moved && self.contains(body) {
            self.has_all_moved = self.moved.len() == self.moved.capacity();
            if !self.has_all_moved {
                self.moved.push(body);
            }
        }
    }

    /// Returns whether there were any.
    pub(super) fn finish_marks(&mut self) -> bool {
        if std::mem::take(&mut self.has_all_moved) {
            self.moved.clear();
            for part in 0..self.parts.len() {
                (part * PART_ITEMS..).take(self.parts[part].used).step_by(LANES).for_each(|slot| self.mark(slot));
            }
            return true;
        }
        let has_any = !self.moved.is_empty();
        while let Some(body) = self.moved.pop() {
            self.slot(body).into_iter().for_each(|slot| self.mark(slot));
        }
        has_any
    }

    /// Reads the centres of a part's changed leaves, and rehouses the items that have jumped.
    #[simd]
    pub(super) fn follow<S: Simd>(&mut self, simd: S, index: usize, centers: &[[f32; 4]]) {
        let (part, zero) = (self.parts[index], Floats::splat(simd, 0.0));
        let (mut total, mut jumpers, mut jumped) = (zero, [0; PART_ITEMS], 0);
        for leaf in ones(part.changed) {
            // The refit that follows needs the halves.
            if let Some(later) = self.leaves.get(index * PART_LEAVES + leaf + LANES) {
                prefetch(&later.layers);
                prefetch(&later.keys);
                prefetch(&later.half);
            }
            let leaf = &mut self.leaves[index * PART_LEAVES + leaf];
            let center = Vec3s::gather(simd, |lane| &centers[body_of(leaf.keys[lane]) as usize]);
            let step = (center - leaf.center.load(simd)).abs();
            leaf.center = center.store();
            let metres = step.element_sum();
            let wear = metres * part.wear_per_metre + LEAST_MOVE_WEAR;
            let (moved, is_near) = (metres.simd_gt(0.0) & leaf.on_layers(simd, !0), wear.simd_lt(ADDED_WEAR));
            total += (moved & is_near).select(wear, zero);
            for lane in ones(bits(moved & !is_near)) {
                jumpers[jumped] = body_of(leaf.keys[lane]);
                jumped += 1;
            }
        }
        self.wear(index, total.to_array().iter().sum());
        for &body in &jumpers[..jumped] {
            self.rehouse(self.slots[body as usize] as usize, ADDED_WEAR);
        }
    }

    pub fn remove(&mut self, body: u32) {
        if let Some(slot) = self.slot(body) {
            self.vacate(slot);
            self.slots[body as usize] = ABSENT;
        }
    }

    /// Moves an item to the part that owns its position. Without the memory for that it stays, which is only slower.
    #[cold]
    pub(super) fn rehouse(&mut self, slot: usize, wear: f32) {
        let item = self.get(slot);
        if let Ok(part) = self.part_with_room(&item) {
            // Making room may have moved it.
            self.vacate(self.slots[item.body() as usize] as usize);
            self.append(part, item, wear);
        }
    }

    fn vacate(&mut self, slot: usize) {
        self.leaves[slot / LANES].layers[slot % LANES] = 0;
        self.parts[slot / PART_ITEMS].len -= 1;
        self.touch(slot, REMOVED_WEAR);
    }

    #[inline]
    pub(super) fn append(&mut self, part: u32, item: Item, wear: f32) {
        let state = &mut self.parts[part as usize];
        let slot = part as usize * PART_ITEMS + state.used;
        state.used += 1;
        state.len += 1;
        self.leaves[slot / LANES].set(slot % LANES, item);
        self.slots[item.body() as usize] = slot as u32;
        self.touch(slot, wear);
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, slot: usize, wear: f32) {
        self.mark(slot);
        self.wear(slot / PART_ITEMS, wear);
    }

    #[inline(always)]
    fn mark(&mut self, slot: usize) {
        let part = &mut self.parts[slot / PART_ITEMS];
        if part.changed == 0 {
            self.changed.push((slot / PART_ITEMS) as u32);
        }
        part.changed |= 1 << (slot / LANES % PART_LEAVES);
    }

    #[inline(always)]
    fn wear(&mut self, part: usize, wear: f32) {
        self.parts[part].wear += wear;
        self.credit += wear * CREDIT_PER_WEAR;
    }
}
