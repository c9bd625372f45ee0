//! The particles placed so far, in a hashed grid that they can move through one at a time.

use glam::{IVec3, Vec3};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

pub struct Crowd {
    balls: Vec<Ball>,
    /// Each slot's first ball. Balls are linked in only once a fill needs to search.
    first: Vec<u32>,
    next: Vec<u32>,
    cells_per_metre: f32,
    dimension: usize,
}

impl Crowd {
    pub fn new(dimension: usize) -> Self {
        Self {
            balls: Vec::new(),
            first: Vec::new(),
            next: Vec::new(),
            cells_per_metre: 0.0,
            dimension,
        }
    }

    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// Searches do not see it until the next `index`.
    #[inline(never)]
    pub fn push(&mut self, ball: Ball) {
        self.balls.push(ball);
    }

    /// Makes every ball findable by others of up to `radius`.
    #[inline(never)]
    pub fn index(&mut self, radius: f32) {
        let largest = self
            .balls
            .iter()
            .fold(radius, |largest, ball| largest.max(ball.radius));
        let slots = (2 * self.balls.len()).next_power_of_two();
        if slots != self.first.len() || 0.5 / largest != self.cells_per_metre {
            self.cells_per_metre = 0.5 / largest;
            self.first = vec![NONE; slots];
            self.next.clear();
        }
        for ball in self.next.len()..self.balls.len() {
            self.next.push(NONE);
            self.link(ball);
        }
    }

    fn cell(&self, point: Vec3) -> IVec3 {
        (point * self.cells_per_metre).as_ivec3()
    }

    /// Rows stay contiguous, and start at scattered slots.
    fn slot(&self, cell: IVec3) -> usize {
        let row = cell
            .y
            .wrapping_mul(0x3779_B1ED)
            .wrapping_add(cell.z.wrapping_mul(0x05EB_CA6B));
        row.wrapping_add(cell.x) as usize & (self.first.len() - 1)
    }

    #[inline(never)]
    fn slot_of(&self, ball: usize) -> usize {
        self.slot(self.cell(self.balls[ball].centre))
    }

    #[inline(never)]
    fn link(&mut self, ball: usize) {
        let slot = self.slot_of(ball);
        self.next[ball] = std::mem::replace(&mut self.first[slot], ball as u32);
    }

    #[inline(never)]
    fn unlink(&mut self, ball: usize) {
        let (slot, after) = (self.slot_of(ball), self.next[ball]);
        let mut link = &mut self.first[slot];
        while *link != ball as u32 {
            let before = *link as usize;
            link = &mut self.next[before];
        }
        *link = after;
    }

    #[inline(never)]
    pub fn move_to(&mut self, ball: usize, centre: Vec3) {
        self.unlink(ball);
        self.balls[ball].centre = centre;
        self.link(ball);
    }

    /// Removes a ball by putting the last in its place.
    pub fn swap_remove(&mut self, ball: usize) {
        let last = self.balls.len() - 1;
        self.unlink(last);
        if ball != last {
            self.unlink(ball);
            self.balls[ball] = self.balls[last];
            self.link(ball);
        }
        self.balls.pop();
        self.next.pop();
    }

    /// Replaces `found` with the balls that overlap `probe`, which may itself be one of them.
    #[inline(never)]
    pub fn overlapping(&self, probe: Ball, found: &mut Vec<usize>) {
        found.clear();
        let cell = self.cell(probe.centre);
        let depth = self.dimension as i32 - 2;
        for z in -depth..depth + 1 {
            for y in -1..2 {
                let row = self.slot(cell + IVec3::new(-1, y, z));
                for slot in row..row + 3 {
                    let mut next = self.first[slot & (self.first.len() - 1)];
                    while next != NONE {
                        let other = self.balls[next as usize];
                        let reach = probe.radius + other.radius;
                        if probe.centre.distance_squared(other.centre) < reach * reach {
                            found.push(next as usize);
                        }
                        next = self.next[next as usize];
                    }
                }
            }
        }
    }
}
