//! Pairs packed four to a batch, and the gather and scatter that serve them.

use super::pair_finder::PairList;
use crate::math::{Lanes, WideVector};
use std::array::from_fn;
use std::marker::PhantomData;

/// A sorted particle, as its byte offset in an array of 16-byte rows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Slot(u32);

impl Slot {
    pub(super) const STRIDE: u32 = size_of::<Lanes>() as u32;

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 / Self::STRIDE) as usize
    }

    pub(super) fn raw(self) -> u32 {
        self.0
    }

    pub(super) fn from_raw(column: &[u32]) -> &[Self] {
        // SAFETY: `Slot` is a transparent `u32`.
        unsafe { std::slice::from_raw_parts(column.as_ptr().cast(), column.len()) }
    }
}

/// Up to four pairs with no particle in two of them. A spare lane pairs a particle with itself,
/// which at zero distance gives zero push.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Batch {
    pub first: [Slot; 4],
    pub second: [Slot; 4],
}

impl Batch {
    /// The lane and the two particles of each real pair.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..4)
            .map(|lane| (lane, self.first[lane].index(), self.second[lane].index()))
            .filter(|(_, first, second)| first != second)
    }

    fn holds(&self, slot: Slot) -> bool {
        self.first.contains(&slot) || self.second.contains(&slot)
    }

    /// A quick proof that no particle repeats: each lane's pair lies wholly before the next's.
    #[inline(always)]
    fn is_staggered(&self) -> bool {
        let top = |lane: usize| self.first[lane].0.max(self.second[lane].0);
        let bottom = |lane: usize| self.first[lane].0.min(self.second[lane].0);
        (top(0) < bottom(1)) & (top(1) < bottom(2)) & (top(2) < bottom(3))
    }

    fn has_repeat(&self) -> bool {
        let shares = |a: usize, b: usize| {
            let (first, second) = (self.first, self.second);
            (first[a] == first[b])
                | (first[a] == second[b])
                | (second[a] == first[b])
                | (second[a] == second[b])
        };
        shares(0, 1) | shares(0, 2) | shares(0, 3) | shares(1, 2) | shares(1, 3) | shares(2, 3)
    }
}

/// How many batches go by before one takes up where another left off. Neighbours in a pair list
/// share a particle, and the later would wait for the earlier one's store.
const INTERLEAVE: usize = 8;

/// Takes the lanes from far-apart stretches of the list, which seldom share a particle.
pub fn pack(pairs: &PairList, batches: &mut Vec<Batch>) {
    let (first, second) = pairs.columns();
    let stretch = first.len() / (4 * INTERLEAVE);
    let quarter = stretch * INTERLEAVE;
    batches.clear();
    reserve(batches, quarter + 4 * INTERLEAVE);
    let firsts: [&[Slot]; 4] = from_fn(|lane| &first[lane * quarter..][..quarter]);
    let seconds: [&[Slot]; 4] = from_fn(|lane| &second[lane * quarter..][..quarter]);
    let mut loose = Loose::default();
    for along in 0..stretch {
        for pair in (along..quarter).step_by(stretch) {
            let batch = Batch {
                first: firsts.map(|column| column[pair]),
                second: seconds.map(|column| column[pair]),
            };
            if batch.is_staggered() || !batch.has_repeat() {
                batches.push(batch);
            } else {
                (0..4).for_each(|lane| loose.add(batch.first[lane], batch.second[lane], batches));
            }
        }
    }
    for pair in 4 * quarter..first.len() {
        loose.add(first[pair], second[pair], batches);
    }
}

/// Like `reserve`, but with little to spare, as these lists are most of the engine's memory.
pub fn reserve<T>(list: &mut Vec<T>, len: usize) {
    if len > list.capacity() {
        list.reserve_exact(len + len / 4 - list.len());
    }
}

/// Finds a place for each pair that the quick packing left over.
#[derive(Default)]
struct Loose {
    /// Batches with lanes to spare: their places in the list, and how many lanes are taken.
    open: [(usize, usize); 4],
    oldest: usize,
}

impl Loose {
    #[inline(never)]
    fn add(&mut self, first: Slot, second: Slot, batches: &mut Vec<Batch>) {
        for (place, taken) in &mut self.open {
            if (1..4).contains(taken)
                && !batches[*place].holds(first)
                && !batches[*place].holds(second)
            {
                batches[*place].first[*taken] = first;
                batches[*place].second[*taken] = second;
                *taken += 1;
                return;
            }
        }
        self.open[self.oldest] = (batches.len(), 1);
        self.oldest = (self.oldest + 1) % self.open.len();
        batches.push(Batch {
            first: [first; 4],
            second: [second, first, first, first],
        });
    }
}

/// A per-particle array during a sweep over the strips. Only `Neighbours::sweep` makes one: it
/// checks that the array covers every slot in the batches, and that strips which share particles
/// do not run together.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    start: *mut Lanes,
    borrow: PhantomData<&'a mut [Lanes]>,
}

// SAFETY: strips that run together touch different particles.
unsafe impl Sync for Rows<'_> {}

impl<'a> Rows<'a> {
    /// # Safety
    /// `rows` must cover every slot that is used with the result, at the width it is used with,
    /// and no two threads may use one slot at once.
    pub(super) unsafe fn new(rows: &'a mut [Lanes]) -> Self {
        Self {
            start: rows.as_mut_ptr(),
            borrow: PhantomData,
        }
    }

    /// Row `row` of a particle that has `width` of them.
    #[inline(always)]
    fn at(self, slot: Slot, width: usize, row: usize) -> *mut Lanes {
        // SAFETY: in bounds by the promise made to `new`.
        unsafe { self.start.byte_add(slot.0 as usize * width).add(row) }
    }

    #[inline(always)]
    fn load(self, slot: Slot, width: usize, row: usize) -> Lanes {
        // SAFETY: see `new`.
        unsafe { *self.at(slot, width, row) }
    }

    #[inline(always)]
    fn add(self, slot: Slot, width: usize, row: usize, change: Lanes) {
        // SAFETY: see `new`.
        unsafe { *self.at(slot, width, row) += change }
    }

    /// The four quantities of four particles, in an array with one row a particle.
    #[inline(always)]
    pub fn gather(self, slots: [Slot; 4]) -> [Lanes; 4] {
        Lanes::transpose(slots.map(|slot| self.load(slot, 1, 0)))
    }

    /// Adds to the four quantities of four particles, in an array with one row a particle.
    #[inline(always)]
    pub fn scatter_add(self, slots: [Slot; 4], changes: [Lanes; 4]) {
        for (slot, change) in slots.into_iter().zip(Lanes::transpose(changes)) {
            self.add(slot, 1, 0, change);
        }
    }

    /// From the store's motion: the second particles' positions and velocities less the first's.
    /// Subtracting before transposing halves the shuffles.
    #[inline(always)]
    pub fn relative_motion<const D: usize>(self, batch: &Batch) -> (WideVector<D>, WideVector<D>) {
        let difference = |row| {
            let load = |slot| self.load(slot, D - 1, row);
            Lanes::transpose(from_fn(|lane| {
                load(batch.second[lane]) - load(batch.first[lane])
            }))
        };
        let (upper, lower) = (difference(0), difference(D - 2));
        let velocity_from = if D == 2 { 2 } else { 0 };
        (
            WideVector(from_fn(|axis| upper[axis])),
            WideVector(from_fn(|axis| lower[velocity_from + axis])),
        )
    }

    /// Changes the store's motion: the second particles gain `shift` and `boost` and the first
    /// lose them. With `shares`, they are changes in relative motion, and each first particle
    /// takes its share of them.
    #[inline(always)]
    pub fn push_apart<const D: usize>(
        self,
        batch: &Batch,
        (shift, boost): (WideVector<D>, WideVector<D>),
        shares: Option<&[f32; 4]>,
    ) {
        let padded =
            |vector: WideVector<D>| from_fn(|axis| *vector.0.get(axis).unwrap_or(&Lanes::ZERO));
        let columns = if D == 2 {
            [[shift.0[0], shift.0[1], boost.0[0], boost.0[1]]; 2]
        } else {
            [padded(shift), padded(boost)]
        };
        let changes = columns.map(Lanes::transpose);
        for lane in 0..4 {
            let (first, second) = (batch.first[lane], batch.second[lane]);
            for (row, changes) in changes.iter().enumerate().take(D - 1) {
                let change = changes[lane];
                let (lost, gained) = shares.map_or((change, change), |shares| {
                    let lost = change * Lanes::splat(shares[lane]);
                    (lost, change - lost)
                });
                // SAFETY: see `new`.
                unsafe { *self.at(first, D - 1, row) -= lost };
                self.add(second, D - 1, row, gained);
            }
        }
    }
}
