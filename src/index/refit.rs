//! Bringing bounds up to date, from the changed leaves to the root.

use std::mem;

use fearless_simd::u32x8;

use super::order::arrange;
use super::{Item, Node, Tree};
use crate::geometry::bounds::{Bounds, Boxes};
use crate::geometry::lanes::*;

/// The bounds and the layers of everything in a leaf or a node.
#[inline(always)]
fn summary<S: Simd>(boxes: Boxes<S>, layers: &[u32; LANES]) -> (Bounds, u32) {
    let filled = u32x8::load_array_ref(boxes.min.simd(), layers).simd_ne(0);
    (boxes.only(filled).union(), layers.iter().fold(0, |all, layers| all | layers))
}

impl Node {
    #[inline(always)]
    fn summary<S: Simd>(&self, simd: S) -> (Bounds, u32) {
        summary(self.boxes.load(simd), &self.layers)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, (bounds, layers): (Bounds, u32)) {
        self.boxes.set(lane, bounds);
        self.layers[lane] = layers;
    }
}

impl Tree {
    /// The number of top nodes over this many parts.
    pub(super) fn top_len(parts: usize) -> usize {
        let depth = if parts > 1 { (parts - 1).ilog(LANES) + 1 } else { 0 };
        (LANES.pow(depth) - 1) / (LANES - 1)
    }

    #[simd]
    pub(super) fn refit<S: Simd>(&mut self, simd: S, centers: Option<&[[f32; 4]]>) {
        while let Some(index) = self.changed.pop() {
            if let Some(centers) = centers {
                self.follow(simd, index as usize, centers);
            }
            let (index, part) = (index as usize, &mut self.parts[index as usize]);
            if part.wear >= part.len as f32 && !mem::replace(&mut part.is_queued, true) {
                self.worn.push_back(index as u32);
            }
            let changed = mem::take(&mut part.changed).to_le_bytes();
            let twigs = || (index * LANES..).zip(changed).filter(|&(_, leaves)| leaves != 0);
            for (twig, leaves) in twigs() {
                for lane in ones(leaves) {
                    let leaf = &self.leaves[twig * LANES + lane];
                    self.twigs[twig].set(lane, summary(leaf.boxes(simd), &leaf.layers));
                }
            }
            for (twig, _) in twigs() {
                self.branches[index].set(twig % LANES, self.twigs[twig].summary(simd));
            }
            (part.bounds, part.layers) = self.branches[index].summary(simd);
            if !self.is_top_stale {
                self.refit_above(simd, index);
            }
        }
        if mem::take(&mut self.is_top_stale) {
            self.rank_parts();
            for rank in 0..self.ranked.len() {
                self.refit_above(simd, self.ranked[rank] as usize);
            }
        }
    }

    #[simd]
    fn refit_above<S: Simd>(&mut self, simd: S, part: usize) {
        let part = &self.parts[part];
        let (mut child, mut content) = (self.top.len() + part.rank, (part.bounds, part.layers));
        while let Some(place) = child.checked_sub(1) {
            let node = &mut self.top[place / LANES];
            node.set(place % LANES, content);
            (child, content) = (place / LANES, node.summary(simd));
        }
    }

    /// Lays out an empty top tree over the parts that are in use.
    fn rank_parts(&mut self) {
        self.scratch.clear();
        for (key, part) in (0..).zip(&self.parts).filter(|&(key, part)| part.len > 0 || self.cells.has_cell(key)) {
            self.scratch.push(Item {
                center: part.bounds.center(),
                half: part.bounds.size() * 0.5,
                layers: part.layers,
                key,
                ..Item::default()
            });
        }
        arrange(&mut self.scratch);
        self.ranked.clear();
        for (rank, item) in self.scratch.iter().enumerate() {
            self.parts[item.key as usize].rank = rank;
            self.ranked.push(item.key);
        }
        self.top.clear();
        self.top.resize(Self::top_len(self.ranked.len()), Node::default());
    }
}
