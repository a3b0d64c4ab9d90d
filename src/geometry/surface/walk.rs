//! Finding the triangles that may block rays.
//!
//! One ray's walk is a chain of loads and unpredictable branches. So eight rays walk together, in batches of tests that
//! don't depend on one another and whose results are pushed without a branch.

use std::hint::select_unpredictable;

use fearless_simd::u32x8;

use super::mesh_build::MAX_DEPTH;
use super::probes::Probes;
use super::surroundings::{MOST_CHILDREN, Surroundings};
use super::{ID_BITS, Node, PACK, Pack, Placed, Surface};
use crate::geometry::lanes::*;

/// Nodes are tested this many at a time.
const NODE_BATCH: usize = 16;
/// Packs are tested when this many are waiting.
const PACK_BATCH: usize = 16;
/// The most tasks that a walk starts with.
const FIRST_TASKS: usize = MOST_CHILDREN * LANES;
/// Past this many waiting nodes they are tested singly, which bounds their number by the tree's depth.
const ROOMY: usize = FIRST_TASKS - NODE_BATCH * LANES;

/// Room for walks from one eye. A task is a node's or a pack's id, with its ray above `ID_BITS`.
pub struct Walk {
    surroundings: Option<Surroundings>,
    nodes: [u32; FIRST_TASKS + (MAX_DEPTH + 1) * LANES],
    packs: [u32; FIRST_TASKS + LANES],
    /// For each node of a batch, the children that its ray meets, and that ray's bits.
    met: [([u32; LANES], u32); NODE_BATCH],
    node: Node,
    pack: Pack,
}

#[inline(always)]
fn id_and_ray(task: u32) -> (u32, usize) {
    (task & ((1 << ID_BITS) - 1), (task >> ID_BITS) as usize % LANES)
}

impl Walk {
    #[inline(always)]
    pub fn new() -> Self {
        let (surroundings, met, node, pack) = Default::default();
        Self { surroundings, nodes: [0; _], packs: [0; _], met, node, pack }
    }

    /// Makes the walks from this eye shorter, which pays for more than a few rays.
    #[inline(always)]
    pub fn look_around<S: Simd>(&mut self, simd: S, placed: &Placed<impl Surface>) {
        self.surroundings.insert(Surroundings::default()).open(
            simd,
            placed.surface,
            placed.eye.as_vec3(),
            placed.scale,
            3.0 * placed.width,
        );
    }

    /// Reports each pack that may block one of the `live` rays: the ray, and a bit for each triangle that may.
    /// `report` returns the rays that still matter.
    #[inline(always)]
    pub fn trace<S: Simd>(
        &mut self,
        simd: S,
        placed: &Placed<impl Surface>,
        direction: &Rows,
        reach: [f32; LANES],
        live: u32,
        mut report: impl FnMut(usize, &Pack, u32) -> u32,
    ) {
        let Self { surroundings, nodes, packs, met, node, pack } = self;
        let (direction, reach) = (direction.load(simd).into_frame(&placed.axes), Floats::load_array(simd, reach));
        let mut probes = Probes::new(direction, reach, placed.eye.as_vec3(), placed.scale, placed.width);
        let mut live = live & bits(reach.simd_gt(0.0));
        let (mut waiting_nodes, mut waiting_packs) = (0, 0);
        let rays = numbers(simd, first_lanes(LANES)) << ID_BITS;
        match surroundings {
            None => waiting_nodes = push(nodes, 0, rays | placed.surface.root(), mask(simd, live)),
            Some(surroundings) => surroundings.meet(
                direction,
                mask(simd, live).select(reach, Floats::splat(simd, -1.0)),
                #[inline(always)]
                |child, lanes| {
                    let as_node = (push(nodes, waiting_nodes, rays | child, lanes), waiting_packs);
                    let as_pack = (waiting_nodes, push(packs, waiting_packs, rays | child, lanes));
                    (waiting_nodes, waiting_packs) = select_unpredictable(child & PACK == 0, as_node, as_pack);
                },
            ),
        }
        while waiting_nodes + waiting_packs > 0 && live != 0 {
            while waiting_nodes > 0 && waiting_packs < PACK_BATCH {
                let count = if waiting_nodes > ROOMY { 1 } else { waiting_nodes.min(NODE_BATCH) };
                waiting_nodes -= count;
                for (&task, met) in nodes[waiting_nodes..].iter().zip(&mut met[..count]) {
                    let (id, ray) = id_and_ray(task);
                    let node = placed.surface.node(id, node);
                    let children = u32x8::load_array(simd, node.children);
                    *met =
                        (probes.meets(simd, ray, node).select(children, u32x8::splat(simd, 0)).to_array(), task - id);
                }
                for &(children, ray) in &met[..count] {
                    // `PACK` is the sign bit.
                    let children = u32x8::load_array(simd, children);
                    waiting_nodes = push(nodes, waiting_nodes, children | ray, children.cast_signed().simd_gt(0));
                    waiting_packs = push(packs, waiting_packs, children | ray, children.cast_signed().simd_lt(0));
                }
            }
            for &task in &packs[..std::mem::take(&mut waiting_packs)] {
                let (id, ray) = id_and_ray(task);
                if live >> ray & 1 == 0 {
                    continue;
                }
                let pack = placed.surface.pack(id, pack);
                let near = probes.nears(simd, ray, pack);
                if near != 0 {
                    let left = report(ray, pack, near);
                    ones(live & !left).for_each(|ray| probes.retire(ray));
                    live &= left;
                }
            }
        }
    }
}
