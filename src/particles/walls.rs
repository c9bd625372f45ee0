//! Particles against the sides of the box.

use super::store::{nudge, read};
use super::{Material, Step, Surface, Touch, Traits};
use crate::math::Lanes;
use glam::Vec3;

/// A particle that could reach one wall before the next sort.
pub struct WallContact {
    /// Counted from the start of its strip.
    particle: u32,
    axis: u8,
    is_far_wall: bool,
    /// Where the particle's centre is, along the axis, when it touches.
    limit: f32,
    mass: f32,
    surface: Surface,
}

/// Lists the particles of a strip whose rims are within `margin` of a wall.
pub fn find<const D: usize>(
    contacts: &mut Vec<WallContact>,
    (motion, traits): (&[Lanes], &[Traits]),
    materials: &[Material],
    step: &Step,
    margin: f32,
) {
    contacts.clear();
    let size = step.size.extend(0.0).to_array();
    let far = Lanes::new(size);
    for (particle, (rows, traits)) in motion.chunks_exact(D - 1).zip(traits).enumerate() {
        let clearance = rows[0].min(far - rows[0]);
        let within = traits.radius + margin;
        let near_axes = clearance.lt(Lanes::splat(within)).bits() & ((1 << D) - 1);
        if near_axes == 0 {
            continue;
        }
        for (axis, (at, length)) in rows[0].to_array().into_iter().zip(size).enumerate().take(D) {
            // A particle wider than the box stays in its middle.
            let inset = traits.radius.min(0.5 * length);
            for (is_far_wall, distance, limit) in
                [(false, at, inset), (true, length - at, length - inset)]
            {
                if distance < within {
                    let material = &materials[traits.material as usize];
                    contacts.push(WallContact {
                        particle: particle as u32,
                        axis: axis as u8,
                        is_far_wall,
                        limit,
                        mass: 1.0 / traits.inverse_mass,
                        surface: material.surface.against(step.walls),
                    });
                }
            }
        }
    }
}

/// Keeps a strip's particles inside the box, and returns the normal impulse that took.
pub fn solve<const D: usize>(contacts: &[WallContact], motion: &mut [Lanes], step: &Step) -> f32 {
    let mut impulse = 0.0;
    for contact in contacts {
        let particle = contact.particle as usize;
        let inward = if contact.is_far_wall { -1.0 } else { 1.0 };
        let axis = Vec3::AXES[contact.axis as usize];
        let (position, velocity) = read(motion, D, particle);
        let touch = Touch {
            gap: inward * (position.dot(axis) - contact.limit),
            normal: inward * axis,
            velocity,
            kick: step.kick,
            surface: contact.surface,
        };
        if let Some(response) = touch.respond(step) {
            let boost = response.push * touch.normal + response.rub;
            nudge(motion, D, particle, response.shift * touch.normal, boost);
            impulse += contact.mass * response.push;
        }
    }
    impulse
}
