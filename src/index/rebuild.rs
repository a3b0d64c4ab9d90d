//! Packing worn parts again, splitting full ones and dissolving sparse ones.

use std::mem;

use super::order::{arrange, cut};
use super::{Item, Leaf, Node, PART_ITEMS, PART_LEAVES, Part, Tree};
use crate::error::{Result, TryGrow};
use crate::geometry::bounds::Bounds;
use crate::geometry::lanes::{LANES, Vectors, on_vectors};

/// A full part with more holes than this is packed again rather than split.
const RECLAIMABLE: usize = PART_ITEMS / 8;
const SPARSE: usize = PART_ITEMS / 8;
/// A part is worn when its items have moved this share of a leaf's width, on average.
const DRIFT: f32 = 0.25;
/// Leaves narrower than this gain nothing from being kept tight: sensors reach much farther.
const LEAST_LEAF_WIDTH: f32 = 4.0;

impl Part {
    const NEW: Self = Self {
        len: 0,
        used: 0,
        changed: 0,
        wear: 0.0,
        wear_per_metre: 0.0,
        is_queued: false,
        rank: 0,
        bounds: Bounds::EMPTY,
        layers: 0,
    };
}

impl Tree {
    /// Ends a batch of changes: refits, and packs as many worn parts as the changes have paid for.
    ///
    /// If any body was marked as moved, the first three of each body's `centers` must be its centre.
    pub fn settle(&mut self, vectors: Vectors, centers: &[[f32; 4]]) {
        // Only the first refit reads centres: packing moves no body.
        let centers = self.finish_marks().then_some(centers);
        if self.changed.is_empty() {
            return;
        }
        on_vectors!(vectors, simd => self.refit(simd, centers));
        while let Some(&part) = self.worn.front()
            && self.credit >= self.parts[part as usize].len as f32
        {
            self.worn.pop_front();
            self.credit -= self.parts[part as usize].len as f32;
            self.renew(part);
        }
        self.credit = self.credit.min(PART_ITEMS as f32);
        on_vectors!(vectors, simd => self.refit(simd, None));
    }

    fn renew(&mut self, part: u32) {
        let Part { len, used, .. } = self.parts[part as usize];
        if len < SPARSE {
            self.cells.give_up(part);
        }
        let cell = self.cells.bounds(part);
        for slot in (part as usize * PART_ITEMS..).take(used) {
            let item = self.get(slot);
            if item.layers != 0 && !cell.contains(item.center) {
                self.rehouse(slot, 1.0);
            }
        }
        self.repack(part, None);
        self.parts[part as usize].is_queued = false;
        if self.parts[part as usize].len == 0 && !self.cells.has_cell(part) {
            // It counts as queued while unused, so that it is never renewed and freed a second time.
            self.parts[part as usize].is_queued = true;
            self.unused.push(part);
            self.is_top_stale = true;
        }
    }

    pub(super) fn part_with_room(&mut self, item: &Item) -> Result<u32> {
        loop {
            let Some(part) = self.cells.find(item.center, item.key) else {
                let first = self.new_part()?;
                self.cells.start(first);
                continue;
            };
            let Part { len, used, .. } = self.parts[part as usize];
            if used < PART_ITEMS {
                return Ok(part);
            }
            let upper = (used - len < RECLAIMABLE).then(|| self.new_part()).transpose()?;
            self.repack(part, upper);
        }
    }

    /// Puts a part's items in order, after giving half of them and of its cell to `upper`.
    fn repack(&mut self, part: u32, upper: Option<u32>) {
        let mut items = mem::take(&mut self.scratch);
        items.clear();
        let first = part as usize * PART_ITEMS;
        for slot in first..first + self.parts[part as usize].used {
            let leaf = &mut self.leaves[slot / LANES];
            items.extend(Some(leaf.get(slot % LANES)).filter(|item| item.layers != 0));
            leaf.layers[slot % LANES] = 0;
        }
        if let Some(upper) = upper {
            let middle = items.len() / 2;
            let axis = cut(&mut items, middle);
            self.cells.split(part, axis, items[middle].center[axis], upper);
            self.fill(upper, &mut items[middle..]);
            items.truncate(middle);
        }
        self.fill(part, &mut items);
        self.scratch = items;
    }

    fn fill(&mut self, part: u32, items: &mut [Item]) {
        arrange(items);
        let first = part as usize * PART_ITEMS;
        for (slot, item) in (first..).zip(items.iter()) {
            self.leaves[slot / LANES].set(slot % LANES, *item);
            self.slots[item.body() as usize] = slot as u32;
        }
        self.touch(first, 0.0);
        let state = &mut self.parts[part as usize];
        (state.len, state.used, state.changed) = (items.len(), items.len(), u64::MAX);
        state.wear = 0.0;
        state.wear_per_metre = 1.0 / (DRIFT * typical_leaf_width(items).max(LEAST_LEAF_WIDTH));
    }

    /// An empty part. Everything that grows with the number of parts is reserved here, and nowhere else.
    fn new_part(&mut self) -> Result<u32> {
        self.is_top_stale = true;
        if let Some(part) = self.unused.pop() {
            self.parts[part as usize].is_queued = false;
            return Ok(part);
        }
        let count = self.parts.len() + 1;
        if self.leaves.len() == self.leaves.capacity() {
            // They are most of a world's memory, so they grow by a quarter rather than double.
            self.leaves.try_reserve_exact(count.div_ceil(4) * PART_LEAVES)?;
        }
        self.moved.try_reserve_exact(self.leaves.capacity().saturating_sub(self.moved.len()))?;
        self.leaves.try_lengthen(count * PART_LEAVES, Leaf::default())?;
        self.twigs.try_lengthen(count * LANES, Node::default())?;
        self.branches.try_lengthen(count, Node::default())?;
        self.cells.reserve(count)?;
        self.top.try_reserve(Self::top_len(count).saturating_sub(self.top.len()))?;
        self.scratch.try_reserve(count.max(PART_ITEMS).saturating_sub(self.scratch.len()))?;
        self.worn.try_reserve(count - self.worn.len())?;
        for list in [&mut self.ranked, &mut self.changed, &mut self.unused] {
            list.try_reserve(count - list.len())?;
        }
        self.parts.try_push(Part::NEW)?;
        Ok(count as u32 - 1)
    }
}

/// The median, which a few bodies parked far away don't disturb.
fn typical_leaf_width(items: &[Item]) -> f32 {
    let mut widths = [0.0; PART_LEAVES];
    for (width, leaf) in widths.iter_mut().zip(items.chunks(LANES)) {
        *width = Bounds::of_points(leaf.iter().map(|item| item.center)).size().max_element();
    }
    let count = items.len().div_ceil(LANES).max(1);
    *widths[..count].select_nth_unstable_by((count - 1) / 2, f32::total_cmp).1
}
