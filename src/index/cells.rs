//! Which part a position belongs to: a k-d tree with one part in each cell. Walks never use it.

use glam::Vec3;

use crate::error::{Result, TryGrow};
use crate::geometry::bounds::Bounds;

#[derive(Clone, Copy)]
enum Content {
    Part(u32),
    /// The two halves are cells `lower` and `lower + 1`.
    Halves {
        axis: u8,
        at: f32,
        lower: u32,
        parts: u32,
    },
}

#[derive(Clone, Copy)]
struct Cell {
    parent: u32,
    content: Content,
}

#[derive(Default)]
pub struct Cells {
    /// The first is all of space.
    cells: Vec<Cell>,
    of_part: Vec<Option<u32>>,
    unused_pairs: Vec<u32>,
}

impl Cells {
    /// Makes room for `parts`, so that nothing else here allocates.
    pub fn reserve(&mut self, parts: usize) -> Result {
        self.cells.try_reserve(2 * parts - self.cells.len())?;
        self.unused_pairs.try_reserve(parts)?;
        self.of_part.try_lengthen(parts, None)
    }

    pub fn start(&mut self, part: u32) {
        self.cells.push(Cell { parent: 0, content: Content::Part(part) });
        self.of_part[part as usize] = Some(0);
    }

    /// Positions on a border go either way by their `key`, so that a crowd on one spot spreads over its parts.
    pub fn find(&self, position: Vec3, key: u32) -> Option<u32> {
        match self.cells.get(self.around(position, key, 0) as usize)?.content {
            Content::Part(part) => Some(part),
            Content::Halves { .. } => None,
        }
    }

    /// The largest cell around a position that is undivided, or has no more than `most_parts`.
    #[inline]
    pub fn around(&self, position: Vec3, key: u32, most_parts: u32) -> u32 {
        let (mut cell, mut coin, position) = (0, key.wrapping_mul(0x9e37_79b9), position.to_array());
        while let Some(&Cell { content: Content::Halves { axis, at, lower, parts }, .. }) =
            self.cells.get(cell as usize)
            && parts > most_parts
        {
            let along = position[usize::from(axis)];
            coin = coin.rotate_left(1);
            cell = lower + (u32::from(along > at) | u32::from(along == at) & coin);
        }
        cell
    }

    pub fn has_cell(&self, part: u32) -> bool {
        self.of_part[part as usize].is_some()
    }

    pub fn bounds(&self, part: u32) -> Bounds {
        let Some(mut cell) = self.of_part[part as usize] else { return Bounds::EMPTY };
        let mut bounds = Bounds::ALL;
        while cell != 0 {
            let parent = self.cells[cell as usize].parent;
            if let Content::Halves { axis, at, lower, .. } = self.cells[parent as usize].content {
                let axis = usize::from(axis);
                if cell == lower {
                    bounds.max[axis] = bounds.max[axis].min(at);
                } else {
                    bounds.min[axis] = bounds.min[axis].max(at);
                }
            }
            cell = parent;
        }
        bounds
    }

    /// Gives `upper` what lies past `at` in `part`'s cell.
    pub fn split(&mut self, part: u32, axis: usize, at: f32, upper: u32) {
        let Some(parent) = self.of_part[part as usize] else { return };
        let lower = self.unused_pairs.pop().unwrap_or_else(|| {
            self.cells.extend([self.cells[0]; 2]);
            self.cells.len() as u32 - 2
        });
        self.cells[parent as usize].content = Content::Halves { axis: axis as u8, at, lower, parts: 2 };
        for (cell, part) in [(lower, part), (lower + 1, upper)] {
            self.cells[cell as usize].parent = parent;
            self.fill(cell, Content::Part(part));
        }
        self.balance_above(parent);
    }

    /// Gives `part`'s cell to its neighbour, unless it is the only one.
    pub fn give_up(&mut self, part: u32) {
        let Some(cell) = self.of_part[part as usize].take_if(|cell| *cell != 0) else { return };
        let parent = self.cells[cell as usize].parent;
        if let Content::Halves { lower, .. } = self.cells[parent as usize].content {
            let neighbour = if cell == lower { lower + 1 } else { lower };
            self.fill(parent, self.cells[neighbour as usize].content);
            self.unused_pairs.push(lower);
            self.balance_above(parent);
        }
    }

    /// Bodies that come in order along a line would make a chain of cuts. Two cuts on one axis can change places.
    fn balance_above(&mut self, mut cell: u32) {
        while cell != 0 {
            let heavy = cell;
            cell = self.cells[cell as usize].parent;
            let Content::Halves { axis, at, lower, .. } = self.cells[cell as usize].content else { return };
            let (side, parts) = (heavy - lower, self.parts(lower) + self.parts(lower + 1));
            let light = lower + 1 - side;
            let mut top = Content::Halves { axis, at, lower, parts };
            if let Content::Halves { axis: next_axis, at: next_at, lower: next, .. } =
                self.cells[heavy as usize].content
                && next_axis == axis
                && self.parts(next + side) > self.parts(light)
            {
                let [near, middle, far] =
                    [light, next + 1 - side, next + side].map(|cell| self.cells[cell as usize].content);
                let sunk = Content::Halves { axis, at, lower: next, parts: parts - self.parts(next + side) };
                for (cell, content) in [(next + 1 - side, near), (next + side, middle), (light, sunk), (heavy, far)] {
                    self.fill(cell, content);
                }
                top = Content::Halves { axis, at: next_at, lower, parts };
            }
            self.cells[cell as usize].content = top;
        }
    }

    fn parts(&self, cell: u32) -> u32 {
        match self.cells[cell as usize].content {
            Content::Part(_) => 1,
            Content::Halves { parts, .. } => parts,
        }
    }

    fn fill(&mut self, cell: u32, content: Content) {
        self.cells[cell as usize].content = content;
        match content {
            Content::Part(part) => self.of_part[part as usize] = Some(cell),
            Content::Halves { lower, .. } => {
                self.cells[lower as usize].parent = cell;
                self.cells[lower as usize + 1].parent = cell;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_in_order_along_a_line_make_a_shallow_tree() {
        const PARTS: u32 = 4096;
        let mut cells = Cells::default();
        cells.reserve(PARTS as usize).unwrap();
        cells.start(0);
        for part in 1..PARTS {
            cells.split(part - 1, 0, part as f32, part);
        }
        for part in 0..PARTS {
            assert_eq!(cells.find(Vec3::X * (part as f32 + 0.5), 0), Some(part));
            let up = |&cell: &u32| (cell != 0).then(|| cells.cells[cell as usize].parent);
            let depth = std::iter::successors(cells.of_part[part as usize], up).count();
            assert!(depth <= 2 * PARTS.ilog2() as usize, "{depth}");
        }
    }
}
