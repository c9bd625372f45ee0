//! Where the step meets the fluid.

use super::World;
use super::pace::Demand;
use crate::particles::Step;

#[derive(Clone, Default)]
pub struct Fluid {}

impl Fluid {
    pub fn snapshot_bytes(&self) -> usize {
        0
    }
}

impl World {
    /// Called several times a step, so it must be cheap.
    pub(super) fn fluid_demand(&self) -> Demand {
        Demand::default()
    }

    pub(super) fn solve_fluid(&mut self, _step: &Step) {}

    pub(super) fn fluid_pressures(&self, _pressures: &mut [f32]) {}
}
