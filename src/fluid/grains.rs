//! Fluid against grains. A grain is a small, curved shore with a hard contact behind it.

use super::law::{Law, is_real, volume};
use super::pairs::{Pass, State};
use super::shore::Shore;
use crate::math::{Lanes, WideVector};
use crate::particles::Batch;

/// How much less a grain crowds than a flat wall, in 2D and 3D. Fitted so that a grain
/// displaces about its own volume.
const CURVATURE_2D: f32 = 0.5;
const CURVATURE_3D: f32 = 1.0;
/// Scales the count of fluid particles that push a grain along one line, with a margin.
const SHARERS: f32 = 3.0;
/// The hard contact keeps a fluid particle's centre this many of its radii from a grain.
const CLEARANCE: f32 = 0.8;
/// The share of an overlap that one step removes.
const EASING: f32 = 0.5;

/// Four pairs of a fluid particle and a grain.
struct WetPairs<const D: usize> {
    fluid: State,
    grain: State,
    /// Between their centres.
    distance: Lanes,
    /// Unit, toward the grain.
    normal: WideVector<D>,
    /// The grain's, relative to the fluid.
    velocity: WideVector<D>,
}

impl<const D: usize> WetPairs<D> {
    #[inline(always)]
    fn gather(pass: Pass, batch: &Batch) -> Self {
        let (fluid, grain) = (pass.state(batch.first), pass.state(batch.second));
        let (offset, velocity) = pass.motion.relative_motion::<D>(batch);
        let distance = offset.dot(offset).sqrt();
        let normal = offset * (Lanes::ONE / distance.max(fluid.radius * Lanes::splat(0.01)));
        Self {
            fluid,
            grain,
            distance,
            normal,
            velocity,
        }
    }

    /// With its normal and velocity reversed, so that its impulse is the grain's.
    #[inline(always)]
    fn shore(&self) -> Shore<D> {
        let size = self.grain.radius / self.fluid.radius;
        let curvature = if D == 2 { CURVATURE_2D } else { CURVATURE_3D };
        let bulk = volume::<D>(size);
        let flatness = bulk / (bulk + Lanes::splat(curvature));
        // In proportion to the fluid particles that fit round the grain.
        let around = volume::<D>(size + Lanes::ONE) / (size + Lanes::ONE);
        let facing = Lanes::splat(SHARERS) * around * flatness * flatness;
        Shore {
            distance: self.distance - self.grain.radius,
            normal: self.normal,
            velocity: self.velocity,
            mobility: self.grain.inverse_mass * facing,
            flatness: is_real(self.distance).keep(flatness),
        }
    }
}

impl Pass<'_> {
    #[inline(never)]
    pub fn crowd_by_grains<const D: usize>(self, batches: &[Batch], law: Law) {
        for batch in batches {
            let pairs = WetPairs::<D>::gather(self, batch);
            let crowding = pairs.shore().crowding(&law, pairs.fluid.radius);
            self.sums.scatter_add(batch.first, [crowding; 4]);
        }
    }

    #[inline(never)]
    pub fn push_grains<const D: usize>(self, batches: &[Batch], law: Law) {
        for batch in batches {
            let pairs = WetPairs::<D>::gather(self, batch);
            self.exchange(batch, pairs.shore().impulse(&law, pairs.fluid));
        }
    }

    /// An inelastic contact, solved pair by pair, which holds whatever the masses.
    #[inline(never)]
    pub fn keep_out_of_grains<const D: usize>(self, batches: &[Batch], law: Law) {
        let rate = Lanes::ONE / law.dt;
        for batch in batches {
            let WetPairs {
                fluid,
                grain,
                distance,
                normal,
                velocity,
            } = WetPairs::<D>::gather(self, batch);
            let overlap = grain.radius + fluid.radius * Lanes::splat(CLEARANCE) - distance;
            let boost = (overlap.min(Lanes::ZERO) * rate - normal.dot(velocity)).max(Lanes::ZERO);
            let shift = overlap.max(Lanes::ZERO) * Lanes::splat(EASING);
            let shares =
                (fluid.inverse_mass / (fluid.inverse_mass + grain.inverse_mass)).to_array();
            self.motion
                .push_apart(batch, (normal * shift, normal * boost), Some(&shares));
        }
    }
}
