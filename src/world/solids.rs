//! Where the step meets bodies and soft bodies.

use super::World;
use super::measure::Hasher;
use super::pace::Demand;
use crate::particles::Step;
use glam::Vec3;

#[derive(Clone, Default)]
pub struct Solids {}

impl Solids {
    pub fn snapshot_bytes(&self) -> usize {
        0
    }
}

impl World {
    /// Called several times a step, so it must be cheap.
    pub(super) fn solids_demand(&self) -> Demand {
        Demand::default()
    }

    pub(super) fn prepare_solids(&mut self, _step: &Step) {}

    pub(super) fn solve_solids(&mut self, _step: &Step) {}

    pub(super) fn advance_solids(&mut self, _step: &Step) {}

    pub(super) fn is_clear_of_solids(&self, _place: Vec3, _radius: f32) -> bool {
        true
    }

    pub(super) fn is_way_clear_of_solids(&self, _from: Vec3, _to: Vec3, _radius: f32) -> bool {
        true
    }

    pub(super) fn grab_solid(&mut self, _hand: usize, _point: Vec3, _reach: f32) -> bool {
        false
    }

    pub(super) fn drag_solid(&mut self, _hand: usize, _point: Vec3) {}

    pub(super) fn release_solid(&mut self, _hand: usize, _velocity: Vec3) {}

    pub(super) fn solids_kinetic_energy(&self) -> f64 {
        0.0
    }

    pub(super) fn solids_potential_energy(&self, _lowest_corner: Vec3) -> f64 {
        0.0
    }

    pub(super) fn hash_solids(&self, _hasher: &mut Hasher) {}
}
