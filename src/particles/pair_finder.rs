//! Lists each pair of nearby particles once, testing four candidates at a time.

use super::Slot;
use super::grid::{Grid, ROW_CUTS};
use crate::math::{Indices, Lanes, WideVector};
use std::array::from_fn;
use std::ops::Range;

/// Numbers that a search may read or write past the last real one.
pub const OVERRUN: usize = 8;

/// For each mask of hits, the slots of its set lanes, moved to the front.
static HIT_SLOTS: [Indices; 16] = {
    let mut table = [Indices::new([0; 4]); 16];
    let mut mask = 0;
    while mask < 16 {
        let (mut slots, mut found, mut lane) = ([0; 4], 0, 0);
        while lane < 4 {
            if mask >> lane & 1 == 1 {
                slots[found] = lane * Slot::STRIDE;
                found += 1;
            }
            lane += 1;
        }
        table[mask] = Indices::new(slots);
        mask += 1;
    }
    table
};

/// Pairs of slots, as two columns of which the first `len` entries count.
#[derive(Default)]
pub struct PairList {
    first: Vec<u32>,
    second: Vec<u32>,
    len: usize,
}

impl PairList {
    pub fn columns(&self) -> (&[Slot], &[Slot]) {
        let slots = |column| Slot::from_raw(column);
        (
            slots(&self.first[..self.len]),
            slots(&self.second[..self.len]),
        )
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, first: Slot, second: Slot) {
        self.make_room(self.len + 1);
        (self.first[self.len], self.second[self.len]) = (first.raw(), second.raw());
        self.len += 1;
    }

    /// Keeps the pairs that `keep` accepts, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(Slot, Slot) -> bool) {
        let mut kept = 0;
        for pair in 0..self.len {
            let (first, second) = self.columns();
            let stays = keep(first[pair], second[pair]);
            (self.first[kept], self.second[kept]) = (self.first[pair], self.second[pair]);
            kept += usize::from(stays);
        }
        self.len = kept;
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if len > self.first.len() {
            self.grow(len + len / 4);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        for column in [&mut self.first, &mut self.second] {
            column.reserve_exact(len - column.len());
            column.resize(len, 0);
        }
    }
}

/// The sorted particles, one column a quantity, each padded by `OVERRUN`.
pub struct Search<'a> {
    pub grid: &'a Grid,
    pub coordinates: &'a [Vec<f32>; 3],
    /// Each particle's reach plus half the skin.
    pub reaches: &'a [f32],
    /// A clump of particles at one point would pair every one with every other. Past these
    /// limits, which no honest packing meets, the rest wait for the clump to spread.
    pub most_candidates: usize,
    pub most_pairs: usize,
}

impl Search<'_> {
    /// Pairs each of `particles` with those after it, in its own row and the rows ahead.
    pub fn find<const D: usize>(&self, particles: Range<usize>, pairs: &mut PairList) {
        let grid = self.grid;
        let (row, sheet) = (grid.stride(1), grid.stride(2));
        let rows_ahead = [row, sheet.wrapping_sub(row), sheet, sheet + row];
        let rows_ahead = &rows_ahead[..if D == 2 { 1 } else { 4 }];
        let padded = grid.order.len() + OVERRUN;
        let columns: [&[f32]; D] = from_fn(|axis| &self.coordinates[axis][..padded]);
        let reaches = &self.reaches[..padded];
        let starts = &grid.starts[..];
        let room = (rows_ahead.len() + 1) * (self.most_candidates + 4) + OVERRUN;
        let mut len = 0;
        for particle in particles {
            pairs.make_room(len + room);
            let mut probe = Probe {
                columns,
                reaches,
                at: WideVector(columns.map(|column| Lanes::splat(column[particle]))),
                reach: Lanes::splat(reaches[particle]),
                slot: Indices::splat(particle as u32 * Slot::STRIDE),
                first: &mut pairs.first,
                second: &mut pairs.second,
                len,
            };
            let key = grid.keys[grid.order[particle] as usize] as usize;
            let run = |start: usize, last_key: usize| {
                start..(starts[last_key + 1] as usize).min(start + self.most_candidates)
            };
            probe.scan::<1>(run(particle + 1, key + ROW_CUTS));
            for ahead in rows_ahead {
                let start = starts[key + ahead - ROW_CUTS] as usize;
                probe.scan::<2>(run(start, key + ahead + ROW_CUTS));
            }
            len = probe.len.min(len + self.most_pairs);
        }
        pairs.len = len;
    }
}

/// One particle's search.
struct Probe<'a, const D: usize> {
    columns: [&'a [f32]; D],
    reaches: &'a [f32],
    at: WideVector<D>,
    reach: Lanes,
    slot: Indices,
    first: &'a mut [u32],
    second: &'a mut [u32],
    len: usize,
}

impl<const D: usize> Probe<'_, D> {
    /// The first `USUAL` tests run even on a shorter run: that costs less than a missed branch.
    #[inline(always)]
    fn scan<const USUAL: usize>(&mut self, run: Range<usize>) {
        let mut start = run.start;
        loop {
            let length = (run.end - start).min(4 * USUAL);
            let in_run = (1u32 << length) - 1;
            for test in 0..USUAL {
                self.test(start + 4 * test, in_run >> (4 * test));
            }
            start += 4 * USUAL;
            if start >= run.end {
                return;
            }
        }
    }

    #[inline(always)]
    fn test(&mut self, start: usize, in_run: u32) {
        debug_assert!(start + 4 <= self.reaches.len() && self.len + 4 <= self.first.len());
        // SAFETY: a run lies within the sorted particles, a scan passes its end by under
        // `OVERRUN`, and every column is padded by that much.
        let load = |column: &[f32]| unsafe {
            Lanes::new(
                column
                    .as_ptr()
                    .add(start)
                    .cast::<[f32; 4]>()
                    .read_unaligned(),
            )
        };
        let offset = WideVector(self.columns.map(load)) - self.at;
        let reach = load(self.reaches) + self.reach;
        let hits = offset.dot(offset).lt(reach * reach).bits() & in_run & 15;
        let others = Indices::splat(start as u32 * Slot::STRIDE) + HIT_SLOTS[hits as usize];
        // SAFETY: `find` made room for every candidate of this particle, and four more.
        let store = |column: &mut [u32], slots: Indices| unsafe {
            column
                .as_mut_ptr()
                .add(self.len)
                .cast::<[u32; 4]>()
                .write_unaligned(slots.to_array());
        };
        store(self.first, self.slot);
        store(self.second, others);
        self.len += hits.count_ones() as usize;
    }
}
