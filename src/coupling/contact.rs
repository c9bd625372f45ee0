//! A point against an edge.
//!
//! Where both sides can move, the contact is a stiff, damped spring that starts each step from its
//! last impulse. That memory is what lets a light body carry a heap, and friction hold without creep.

use super::parties::Spot;
use super::surfaces::{Near, Surfaces};
use super::{Coupling, Parties};
use crate::geometry::Each;
use crate::particles::{Step, Surface, Touch};
use glam::{Vec2, Vec3};

/// The share of its impulse that an overlapping contact keeps; the rest is its give.
const FIRMNESS: f32 = 0.9;
/// The share of an overlap that a step undoes.
const PULL: f32 = 0.25;
/// Overlap that a contact was born with is undone by this share of the point's radius a step.
const EASING: f32 = 0.1;

/// A point that may touch an edge before the lists are made again.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// A particle's index, or a vertex.
    pub point: u32,
    /// What names the point from one list to the next.
    pub id: u32,
    pub edge: u32,
    pub is_particle: bool,
    /// Whether the edge's inner side is none of this point's business.
    pub is_one_sided: bool,
    /// Where the point began the step.
    pub before: Vec2,
    /// The last step's impulses, along the normal and across it.
    pub pushed: f32,
    pub rubbed: f32,
    /// Overlap that came from being placed, not from a load, and so must not turn into speed.
    pub excused: f32,
}

impl Candidate {
    #[inline]
    pub fn position(&self, parties: &Parties, surfaces: &Surfaces) -> Vec2 {
        if self.is_particle {
            parties.particles.position(self.point as usize).truncate()
        } else {
            surfaces.points[self.point as usize]
        }
    }

    #[inline]
    pub fn radius(&self, parties: &Parties, surfaces: &Surfaces) -> f32 {
        if self.is_particle {
            parties.particles.traits()[self.point as usize].radius_to_surfaces()
        } else {
            surfaces.solid_of(self.point as usize).radius
        }
    }

    /// The point's spot and the edge's.
    pub fn spots(&self, parties: &Parties, surfaces: &Surfaces, near: Near) -> [Spot; 2] {
        let facing = Near {
            normal: -near.normal,
            share: 0.0,
            ..near
        };
        let point = if self.is_particle {
            Spot::Particle(self.point)
        } else {
            parties.spot_on(surfaces, self.point as usize, facing)
        };
        [point, parties.spot_on(surfaces, self.edge as usize, near)]
    }
}

/// A candidate that may need an impulse in this step.
pub(super) struct Contact {
    candidate: u32,
    is_particle: bool,
    spots: [Spot; 2],
    normal: Vec2,
    gap: f32,
    /// The speed at which the two should part; negative while a gap is left to close.
    parting: f32,
    firmness: f32,
    /// Along the normal and across it.
    masses: [f32; 2],
    surface: Surface,
}

impl Coupling {
    /// Finds this step's contacts between things that can both move, and repeats their impulses.
    pub fn warm_start(&mut self, parties: &mut Parties, step: &Step) {
        let ratio = if self.dt > 0.0 {
            step.dt / self.dt
        } else {
            0.0
        };
        self.dt = step.dt;
        self.contacts.clear();
        for list in [
            &mut self.vertices[..],
            &mut self.particles[..self.first_fixed],
        ] {
            for (index, candidate) in list.iter_mut().enumerate() {
                let contact = Contact::new(index, candidate, parties, &self.surfaces, step);
                let kept = if contact.is_some() { ratio } else { 0.0 };
                candidate.pushed *= kept;
                candidate.rubbed *= kept;
                self.contacts.extend(contact);
            }
        }
        for contact in &self.contacts {
            let list = if contact.is_particle {
                &self.particles
            } else {
                &self.vertices
            };
            let Candidate { pushed, rubbed, .. } = list[contact.candidate as usize];
            if pushed > 0.0 {
                parties.exchange(
                    contact.spots,
                    contact.normal.rotate(Vec2::new(pushed, rubbed)),
                );
            }
        }
    }

    /// Particles come last, because a grain has less room to spare than a skin has.
    pub fn solve(&mut self, parties: &mut Parties, step: &Step) {
        for contact in &self.contacts {
            let list = if contact.is_particle {
                &mut self.particles
            } else {
                &mut self.vertices
            };
            let candidate = &mut list[contact.candidate as usize];
            if candidate.pushed > 0.0 || !contact.bounce(parties, step) {
                contact.solve(candidate, parties);
            }
        }
    }
}

impl Contact {
    #[inline]
    fn new(
        index: usize,
        candidate: &mut Candidate,
        parties: &mut Parties,
        surfaces: &Surfaces,
        step: &Step,
    ) -> Option<Self> {
        let near = surfaces.locate(candidate, candidate.position(parties, surfaces))?;
        let (solid, radius) = (
            surfaces.solid_of(candidate.edge as usize),
            candidate.radius(parties, surfaces),
        );
        // The smaller of two radii is the one at stake, unless it is a bare corner's or edge's.
        let room = match radius.min(solid.radius) {
            smaller if smaller > 0.0 && !candidate.is_particle => 2.0 * smaller,
            _ if radius > 0.0 => radius,
            _ => solid.radius,
        };
        let (gap, normal) = (near.distance - radius, near.normal);
        let own_speed = if candidate.is_particle {
            parties
                .velocity(Spot::Particle(candidate.point))
                .abs()
                .element_sum()
        } else {
            surfaces.solid_of(candidate.point as usize).speed
        };
        let is_out_of_reach = |closing: f32| gap - 2.0 * closing.max(0.0) * step.dt > 0.3 * room;
        // The bounds on speeds rule most candidates out before anything is looked up.
        let spots = (candidate.pushed > 0.0 || !is_out_of_reach(own_speed + solid.speed))
            .then(|| candidate.spots(parties, surfaces, near));
        let Some(spots) = spots.filter(|&[point, edge]| {
            candidate.pushed > 0.0
                || !is_out_of_reach(normal.dot(parties.velocity(edge) - parties.velocity(point)))
        }) else {
            candidate.excused = 0.0;
            return None;
        };

        let overlap = (-gap).max(0.0);
        candidate.excused = candidate.excused.min(overlap);
        let held = (overlap - candidate.excused).min(room);
        let is_own_skin = !candidate.is_particle
            && surfaces.solid_of(candidate.point as usize).owner == solid.owner;
        if overlap > held && !is_own_skin {
            parties.part(spots, normal * (overlap - held).min(EASING * room));
        }
        let responses = spots.each(|spot| parties.response(spot, normal));
        let across = spots.each(|spot| parties.response(spot, normal.perp()));
        let mass = 1.0 / (responses[0] + responses[1]);
        let mut pull = PULL / step.dt;
        let surface = if candidate.is_particle {
            // What holds a light grain from behind has no memory, so this contact's does not help
            // it. It has to be as stiff as one between grains.
            let lightness = responses[0] * mass;
            pull += (step.stiffness - pull).max(0.0) * lightness * lightness;
            parties.surface_between(candidate.point as usize, solid.surface)
        } else {
            // A soft body's bounce comes from its springs.
            let both = surfaces
                .solid_of(candidate.point as usize)
                .surface
                .against(solid.surface);
            Surface {
                restitution: 0.0,
                ..both
            }
        };
        Some(Self {
            candidate: index as u32,
            is_particle: candidate.is_particle,
            spots,
            normal,
            gap,
            parting: if gap > 0.0 {
                -gap / step.dt
            } else {
                held * pull
            },
            firmness: if gap > 0.0 { 1.0 } else { FIRMNESS },
            masses: [mass, 1.0 / (across[0] + across[1])],
            surface,
        })
    }

    #[inline]
    fn velocity(&self, parties: &Parties) -> Vec2 {
        parties.velocity(self.spots[0]) - parties.velocity(self.spots[1])
    }

    /// Returns whether the two met fast enough to bounce.
    fn bounce(&self, parties: &mut Parties, step: &Step) -> bool {
        if self.surface.restitution == 0.0 {
            return false;
        }
        let touch = Touch {
            gap: self.gap,
            normal: self.normal.extend(0.0),
            velocity: self.velocity(parties).extend(0.0),
            kick: Vec3::ZERO,
            surface: self.surface,
        };
        let approach = -touch.velocity.dot(touch.normal);
        let is_bounce = |push: f32| approach > 0.0 && push > approach * 1.001;
        let Some(response) = touch
            .respond(step)
            .filter(|response| is_bounce(response.push))
        else {
            // A perfectly elastic pair never rests, and answering its overlap would heat it.
            return self.surface.restitution >= 1.0;
        };
        let rub = response.rub.truncate() * self.masses[0].min(self.masses[1]);
        parties.exchange(
            self.spots,
            self.normal * (response.push * self.masses[0]) + rub,
        );
        parties.shift(self.spots[0], self.normal * response.shift);
        true
    }

    #[inline]
    fn solve(&self, memory: &mut Candidate, parties: &mut Parties) {
        let velocity = self.velocity(parties);
        let wanted = memory.pushed + self.masses[0] * (self.parting - velocity.dot(self.normal));
        let pushed = if wanted > 0.0 {
            self.firmness * wanted
        } else {
            0.0
        };
        let to_stop = memory.rubbed - self.masses[1] * self.normal.perp_dot(velocity);
        let grip = self.surface.friction * pushed;
        let rubbed = if to_stop.abs() <= grip {
            to_stop
        } else {
            grip.copysign(to_stop)
        };
        let change = Vec2::new(pushed - memory.pushed, rubbed - memory.rubbed);
        if change != Vec2::ZERO {
            parties.exchange(self.spots, self.normal.rotate(change));
        }
        (memory.pushed, memory.rubbed) = (pushed, rubbed);
    }
}
