//! Nudges freshly scattered grains apart until none overlaps. Unlike a lattice, the result is
//! disordered; unlike dropping grains at random, it reaches dense packings with mixed sizes.

use std::collections::VecDeque;

use glam::Vec3;

use super::{Ball, Layout};

/// Visits to a grain, on average, before a fill is given up.
const VISITS_EACH: usize = 40;
/// Small fills are hemmed in by their edges, and can afford to try for longer. Each further fill
/// gets a smaller share, so that a scene of many hopeless ones still loads promptly.
const SPARE_VISITS: usize = 400_000;
/// Pushing past the point of touching leaves room for the next push, and converges far sooner.
const OVERSHOOT: f32 = 1.6;
/// Added to each push, as a share of the distance between touching centres.
const CLEARANCE: f32 = 0.02;
/// A grain stopped this often by things that cannot move is in a pocket too small for it.
const PATIENCE: u8 = 40;

/// The grains that may overlap another.
struct Pending {
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

impl Pending {
    #[inline(never)]
    fn add(&mut self, grain: usize) {
        if !std::mem::replace(&mut self.is_queued[grain], true) {
            self.queue.push_back(grain as u32);
        }
    }

    fn take(&mut self) -> Option<usize> {
        let grain = self.queue.pop_front()? as usize;
        self.is_queued[grain] = false;
        Some(grain)
    }
}

impl Layout {
    /// Separates the grains from `first` on. False if they would not fit.
    pub(super) fn relax(&mut self, first: usize) -> bool {
        let count = self.homes.len();
        let fill = self.fills[self.fills.len() - 1];
        self.crowd.index(fill.radius * (1.0 + fill.spread));
        let mut pending = Pending {
            queue: VecDeque::new(),
            is_queued: vec![false; count],
        };
        (first..count).for_each(|grain| pending.add(grain));
        let mut setbacks = vec![0; count];
        let mut touching = Vec::new();

        for _ in 0..VISITS_EACH * (count - first) + SPARE_VISITS / self.fills.len() {
            let Some(grain) = pending.take() else {
                return true;
            };
            self.crowd.overlapping(self.balls()[grain], &mut touching);
            let mut was_stopped = false;
            for &other in touching.iter().filter(|&&other| other != grain) {
                let push = self.push_apart(grain, other);
                let gave_way = self.shift(other, -push);
                if gave_way {
                    pending.add(other);
                }
                was_stopped |= !(self.shift(grain, push) && gave_way);
                pending.add(grain);
            }
            setbacks[grain] += u8::from(was_stopped);
            if setbacks[grain] == PATIENCE {
                setbacks[grain] = 0;
                self.reseat(grain);
            }
        }
        false
    }

    /// The move that `grain` makes; `other` makes the opposite.
    fn push_apart(&mut self, grain: usize, other: usize) -> Vec3 {
        let (one, two) = (self.balls()[grain], self.balls()[other]);
        let (offset, reach) = (one.centre - two.centre, one.radius + two.radius);
        let depth = (reach - offset.length()).max(0.0);
        // A little wander frees grains that are lined up against an edge.
        let wander = self.random.in_ball(self.fills[0].dimension);
        let direction = (offset + 0.1 * reach * wander).normalize_or_zero();
        // Less than a radius, so that no grain hops over a line.
        direction
            * (0.5 * (OVERSHOOT * depth + CLEARANCE * reach)).min(0.9 * one.radius.min(two.radius))
    }

    /// False if the ball may not move, or a body is in the way.
    #[inline(never)]
    fn shift(&mut self, index: usize, by: Vec3) -> bool {
        let Some(home) = self.homes[index] else {
            return false;
        };
        let Ball { centre, radius } = self.balls()[index];
        let centre = self.fills[usize::from(home)].confine(Ball {
            centre: centre + by,
            radius,
        });
        let is_free = !self.obstacles.block(centre, radius);
        if is_free {
            self.crowd.move_to(index, centre);
        }
        is_free
    }

    fn reseat(&mut self, grain: usize) {
        let Some(home) = self.homes[grain] else {
            return;
        };
        for _ in 0..PATIENCE {
            let share = self.point_in_cell();
            let seat = self.fills[usize::from(home)].grain_at(share, self.balls()[grain].radius);
            if self.has_room(seat, 0.0) {
                return self.crowd.move_to(grain, seat.centre);
            }
        }
    }

    /// Removes the grains from `first` on that still overlap something.
    pub(super) fn thin_out(&mut self, first: usize) {
        for grain in (first..self.homes.len()).rev() {
            self.crowd
                .overlapping(self.crowd.balls()[grain], &mut self.found);
            if self.found.iter().any(|&other| other != grain) {
                self.crowd.swap_remove(grain);
                self.homes.pop();
            }
        }
    }
}
