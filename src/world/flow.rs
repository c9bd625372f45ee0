//! Drains, which remove particles, and gates, which count them.

use super::World;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub from: Vec2,
    pub to: Vec2,
    /// Net crossings up to the last sort, positive toward the right of someone walking from
    /// `from` to `to`: downward, for a gate drawn from left to right.
    pub count: i32,
}

impl World {
    pub fn add_drain(&mut self, region: Region) {
        self.drains.push(region);
    }

    pub fn add_gate(&mut self, from: Vec2, to: Vec2) {
        self.gates.push(Gate { from, to, count: 0 });
    }

    pub fn gate_counts(&self) -> impl Iterator<Item = i32> {
        self.gates
            .iter()
            .map(|gate| gate.count + self.crossings_since_sort(gate))
    }

    /// Must run before each sort, which forgets where the particles were.
    pub(super) fn count_crossings(&mut self) {
        for index in 0..self.gates.len() {
            self.gates[index].count += self.crossings_since_sort(&self.gates[index]);
        }
    }

    fn crossings_since_sort(&self, gate: &Gate) -> i32 {
        let along = gate.to - gate.from;
        let moved = self.neighbours.drift().furthest();
        let low = gate.from.min(gate.to).extend(0.0) - moved;
        let high = gate.from.max(gate.to).extend(0.0) + moved;
        let mut net = 0;
        self.neighbours
            .for_each_near(&self.particles, low, high, &mut |index| {
                let Some(before) = self
                    .neighbours
                    .sorted_position(self.settings.dimension, index)
                else {
                    return;
                };
                let before = before.truncate() - gate.from;
                let now = self.particles.position(index).truncate() - gate.from;
                let (was_left, is_left) = (along.perp_dot(before), along.perp_dot(now));
                if (was_left > 0.0) != (is_left > 0.0) {
                    let crossing = before.lerp(now, was_left / (was_left - is_left));
                    if (0.0..=along.length_squared()).contains(&crossing.dot(along)) {
                        net += if was_left > 0.0 { 1 } else { -1 };
                    }
                }
            });
        net
    }

    pub(super) fn drain(&mut self) {
        if self.drains.is_empty() {
            return;
        }
        let drains = std::mem::take(&mut self.drains);
        self.remove_where(&|position, _| {
            let holds =
                |drain: &Region| position.cmpge(drain.min).all() && position.cmple(drain.max).all();
            drains.iter().any(holds)
        });
        self.drains = drains;
    }

    /// Removes the particles for whose position and id `goes` is true, and returns how many.
    pub(super) fn remove_where(&mut self, goes: &dyn Fn(Vec3, u32) -> bool) -> usize {
        let mut removed = 0;
        for index in 0..self.particles.len() {
            if goes(
                self.particles.position(index),
                self.particles.traits()[index].id,
            ) {
                self.particles.remove(index);
                removed += 1;
            }
        }
        if removed > 0 {
            self.sort_now();
        }
        removed
    }
}
