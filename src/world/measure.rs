//! What can be read off a world. Nothing here changes it.

use super::World;
use glam::Vec3;

/// Time spent stepping, by a clock that the host supplies.
#[derive(Clone, Copy, Default)]
pub struct Timings {
    clock: Option<fn() -> f64>,
    /// Sorting and listing pairs.
    pub grid_ms: f64,
    pub total_ms: f64,
}

impl Timings {
    pub(super) fn now(&self) -> f64 {
        self.clock.map_or(0.0, |clock| clock())
    }
}

/// FNV-1a over 32-bit words.
pub(super) struct Hasher(u64);

impl Hasher {
    pub fn word(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    }

    /// Adding zero makes -0 and 0 alike.
    pub fn numbers(&mut self, numbers: &[f32]) {
        numbers
            .iter()
            .for_each(|number| self.word((number + 0.0).to_bits()));
    }
}

impl World {
    /// `clock` gives milliseconds.
    pub fn set_clock(&mut self, clock: fn() -> f64) {
        self.timings.clock = Some(clock);
    }

    pub fn timings(&self) -> Timings {
        self.timings
    }

    pub fn kinetic_energy(&self) -> f64 {
        let own = self.sum_by_mass(&|_, velocity| 0.5 * velocity.length_squared());
        own + self.solids_kinetic_energy()
    }

    /// Of gravity, from the lowest corner of the box.
    pub fn potential_energy(&self) -> f64 {
        let gravity = self.settings.gravity;
        let lowest = Vec3::select(gravity.cmpgt(Vec3::ZERO), self.settings.size, Vec3::ZERO);
        let own = self.sum_by_mass(&|position, _| gravity.dot(lowest - position));
        own + self.solids_potential_energy(lowest)
    }

    fn sum_by_mass(&self, quantity: &dyn Fn(Vec3, Vec3) -> f32) -> f64 {
        let particles = &self.particles;
        let of = |index| {
            f64::from(quantity(
                particles.position(index),
                particles.velocity(index),
            ))
        };
        let traits = particles.traits().iter().enumerate();
        traits.fold(0.0, |sum, (index, traits)| {
            sum + of(index) / f64::from(traits.inverse_mass)
        })
    }

    pub fn wall_impulse(&self) -> f64 {
        self.wall_impulse
    }

    /// Of the particles.
    pub fn rms_speed(&self) -> f32 {
        let count = self.particles.len();
        let square = |index| f64::from(self.particles.velocity(index).length_squared());
        ((0..count).fold(0.0, |sum, index| sum + square(index)) / count.max(1) as f64).sqrt() as f32
    }

    /// The share of the box that particles fill.
    pub fn packing(&self) -> f32 {
        let sides = &self.settings.size.to_array()[..self.settings.dimension];
        sides.iter().fold(self.particles.volume(), |share, &side| {
            share / f64::from(side)
        }) as f32
    }

    /// The pressure on each particle, in the store's order. A grain's comes from the overlaps of
    /// its resting contacts (the virial over its own volume).
    pub fn pressures(&self, pressures: &mut Vec<f32>) {
        let (particles, dimension) = (&self.particles, self.settings.dimension);
        pressures.clear();
        pressures.resize(particles.len(), 0.0);
        let frequency = self.pace.contact_frequency.min(self.rate() as f32);
        let batches = self
            .neighbours
            .strips()
            .iter()
            .flat_map(|strip| strip.contacts.batches());
        for (_, a, b) in batches.flat_map(|batch| batch.pairs()) {
            let (first, second) = (particles.traits()[a], particles.traits()[b]);
            let distance = particles.position(a).distance(particles.position(b));
            let overlap = (first.radius + second.radius - distance).max(0.0);
            let force =
                overlap * frequency * frequency / (first.inverse_mass + second.inverse_mass);
            for (index, radius) in [(a, first.radius), (b, second.radius)] {
                let volume = particles.material_of(index).volume(radius, dimension);
                pressures[index] += force * radius / (dimension as f32 * volume);
            }
        }
        self.fluid_pressures(pressures);
    }

    /// Identifies the state of everything that moves. It does not depend on the store's order.
    pub fn hash(&self) -> u64 {
        let fresh = || Hasher(0xcbf2_9ce4_8422_2325);
        let mut whole = fresh();
        self.hash_solids(&mut whole);
        self.particles
            .traits()
            .iter()
            .enumerate()
            .fold(whole.0, |sum, (index, traits)| {
                let mut own = fresh();
                own.word(traits.id);
                own.numbers(&[traits.radius]);
                own.numbers(&self.particles.position(index).to_array());
                own.numbers(&self.particles.velocity(index).to_array());
                sum.wrapping_add(own.0 ^ (own.0 >> 29))
            })
    }
}
