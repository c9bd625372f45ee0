//! A slab of the world: the unit of work for one thread.

use super::advance::Drift;
use super::batches::{self, Batch};
use super::contacts::Contacts;
use super::pair_finder::Pair;
use super::walls::WallContact;
use super::{Kind, Particles};
use std::ops::Range;

/// Whole layers of the grid, and the pairs that begin in them. Those reach into the next strip
/// and no further, so strips two apart can be solved at once.
#[derive(Default)]
pub struct Strip {
    pub particles: Range<usize>,
    pub contacts: Contacts,
    /// Pairs of fluid particles.
    pub fluid: Vec<Batch>,
    /// Pairs of a fluid particle, first, and a grain.
    pub wet: Vec<Batch>,
    pub(super) walls: Vec<WallContact>,
    pub(super) scratch: [Vec<Pair>; 2],
    pub(super) drift: Drift,
    pub(super) wall_impulse: f32,
}

impl Strip {
    /// The strip's part of the store's motion.
    pub(super) fn rows<const D: usize>(&self) -> Range<usize> {
        self.particles.start * (D - 1)..self.particles.end * (D - 1)
    }

    /// Moves the pairs that involve fluid out of the found list, into batches of their own.
    pub(super) fn set_fluid_aside(&mut self, particles: &Particles) {
        let [found, aside] = &mut self.scratch;
        let is_fluid = |slot: super::Slot| particles.material_of(slot.index()).kind == Kind::Fluid;
        aside.clear();
        if !particles.census().has_grains {
            batches::pack(found, &mut self.fluid);
            self.wet.clear();
            found.clear();
            return;
        }
        found.retain(|&[a, b]| {
            let both = is_fluid(a) && is_fluid(b);
            if both {
                aside.push([a, b]);
            }
            !both
        });
        batches::pack(aside, &mut self.fluid);
        aside.clear();
        found.retain(|&[a, b]| {
            match (is_fluid(a), is_fluid(b)) {
                (true, _) => aside.push([a, b]),
                (_, true) => aside.push([b, a]),
                _ => return true,
            }
            false
        });
        batches::pack(aside, &mut self.wet);
    }
}
