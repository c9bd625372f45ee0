//! How much a neighbour or a surface adds to a particle's crowding, which is 1 at rest.

use crate::math::Lanes;

/// The kernel's radius, in spacings. At 2, the lattice of a filled region is an elastic solid in
/// which oil cannot rise. What lies beyond `Material::reach` falls within the pair list's skin.
const SUPPORT_2D: f32 = 2.3;
const SUPPORT_3D: f32 = 2.15;
/// The crowding of a filled region. Particles that have flowed pack this much closer.
const FILLED: f32 = 1.005;
/// The distance at which a surface stops counting, in spacings.
pub const SURFACE_REACH: f32 = 1.0;
/// A surface counts for more than the particles that it replaces, or the layer on it is too dense.
const SURFACE_SHARE: f32 = 1.15;

/// Wendland's C2 function of `q`, the distance over the support, and its slope over `-q`.
#[inline(always)]
pub fn wendland(q: Lanes) -> (Lanes, Lanes) {
    let rest = (Lanes::ONE - q).max(Lanes::ZERO);
    let cube = rest * rest * rest;
    (
        cube * rest * (Lanes::ONE + Lanes::splat(4.0) * q),
        Lanes::splat(20.0) * cube,
    )
}

/// The kernel's scale, taken from the lattice on which regions are filled.
#[derive(Clone, Copy, Default)]
pub struct Kernel {
    /// The distance at which two particles stop acting on each other, in spacings.
    pub support: f32,
    /// A particle's part in its own crowding, and the factor on every neighbour's weight.
    pub own: f32,
    /// The crowding that a wall cuts off from the layer next to it.
    beyond_wall: f32,
}

impl Kernel {
    pub fn new(dimension: usize) -> Self {
        let support = if dimension == 2 {
            SUPPORT_2D
        } else {
            SUPPORT_3D
        };
        let (mut all, mut beyond_wall) = (0.0, 0.0);
        for site in 0..5i32.pow(dimension as u32) {
            let (x, y) = (site % 5 - 2, site / 5 % 5 - 2);
            let z = if dimension == 3 { site / 25 - 2 } else { 0 };
            let distance = ((x * x + y * y + z * z) as f32).sqrt();
            let weight = wendland(Lanes::splat(distance / support)).0.to_array()[0];
            all += weight;
            beyond_wall += if y < 0 { weight } else { 0.0 };
        }
        Self {
            support,
            own: FILLED / all,
            beyond_wall: beyond_wall / all,
        }
    }

    /// The crowding from a flat surface `distance` spacings from a particle's centre, and how
    /// fast that falls with distance. It stands for the mirror image of the particle's layer.
    #[inline(always)]
    pub fn surface(&self, distance: Lanes) -> (Lanes, Lanes) {
        let depth = Lanes::splat(SURFACE_REACH) - distance;
        // The hard contact deals with anything nearer than a radius.
        let depth = (depth * Lanes::splat(1.0 / (SURFACE_REACH - 0.5)))
            .max(Lanes::ZERO)
            .min(Lanes::ONE);
        let cube = depth * depth * depth * Lanes::splat(self.beyond_wall * SURFACE_SHARE);
        (
            cube * depth,
            cube * Lanes::splat(4.0 / (SURFACE_REACH - 0.5)),
        )
    }
}
