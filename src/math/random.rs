//! Seeded random numbers that are the same on every target.

use glam::Vec3;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Uniform from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Uniform between -1 and 1.
    pub fn signed(&mut self) -> f32 {
        2.0 * self.unit() - 1.0
    }

    /// A whole number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Uniform within the unit disc (z = 0) or ball.
    pub fn in_ball(&mut self, dimension: usize) -> Vec3 {
        loop {
            let mut point = Vec3::ZERO;
            for axis in 0..dimension {
                point[axis] = self.signed();
            }
            if (1e-6..=1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    /// A unit vector, every direction equally likely.
    pub fn direction(&mut self, dimension: usize) -> Vec3 {
        self.in_ball(dimension).normalize()
    }
}
