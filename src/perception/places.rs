//! A choice of places in a list, made with no branch to mispredict.

use crate::error::{Result, TryGrow};

#[derive(Default)]
pub struct Places {
    room: Vec<u32>,
    len: usize,
}

impl Places {
    /// Empties it, with room for `offers` calls of `add_if`.
    #[inline(always)]
    pub fn reset(&mut self, offers: usize) -> Result {
        self.len = 0;
        self.room.try_lengthen(offers, 0)
    }

    #[inline(always)]
    pub fn add_if(&mut self, is_chosen: bool, place: usize) {
        self.room[self.len] = place as u32;
        self.len += usize::from(is_chosen);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.room[..self.len].iter().map(|&place| place as usize)
    }
}
