//! Frees what has been placed, or crushed, inside a solid. Nothing here gives anything speed.

use super::surfaces::{Owner, Solid, Surfaces, is_behind};
use super::{Coupling, Parties};
use crate::geometry::{Bounds, Norm, Pose, outline, share_along};
use crate::particles::{Neighbours, Step};
use glam::{Vec2, Vec3};

/// A skin that overlaps a solid by less than this many node spacings is dented to fit;
const SHALLOW: f32 = 0.5;
/// one that is in deeper, or was placed there, slides out whole, by this many a step.
const SLIDE: f32 = 0.05;

impl Surfaces {
    /// If `point` is inside `solid`: the nearest edge that lies in `room`, and the way to it.
    fn way_out(&self, solid: &Solid, point: Vec2, room: Bounds) -> Option<(usize, Vec2)> {
        if !solid.is_closed || !outline::contains(self.outline(solid), point) {
            return None;
        }
        let (mut best, mut shortest) = (None, f32::MAX);
        for edge in solid.vertices.clone() {
            let [from, to] = self.ends(edge);
            let exit = from.lerp(to, share_along(from, to, point));
            if exit.distance_squared(point) < shortest && room.contains(exit) {
                (best, shortest) = (Some((edge, exit - point)), exit.distance_squared(point));
            }
        }
        best
    }

    /// If an edge of `knife` passes through the skin `cut`: the way from that edge to `centre`.
    fn cut_through(&self, knife: usize, cut: usize, centre: Vec2) -> Option<Vec2> {
        let skin = self.outline(&self.solids[cut]);
        self.solids[knife].vertices.clone().find_map(|edge| {
            let [from, to] = self.ends(edge);
            let crosses =
                outline::edges(skin).any(|other| outline::segments_cross((from, to), other));
            let side = if is_behind(from, to, centre) {
                -1.0
            } else {
                1.0
            };
            crosses.then(|| self.outward(edge) * side)
        })
    }

    fn outward(&self, edge: usize) -> Vec2 {
        let [from, to] = self.ends(edge);
        (from - to).perp().unit_or(Vec2::Y)
    }
}

impl Coupling {
    /// Puts each particle that is inside a solid on its surface. Returns whether there were any.
    pub(super) fn evict(
        &mut self,
        parties: &mut Parties,
        neighbours: &Neighbours,
        step: &Step,
    ) -> bool {
        let (particles, exits) = (&*parties.particles, &mut self.scratch.exits);
        let whole_box = Bounds {
            min: Vec2::ZERO,
            max: step.size.truncate(),
        };
        exits.clear();
        for solid in self.surfaces.solids.iter().filter(|solid| solid.is_closed) {
            let bounds = Bounds::around(self.surfaces.outline(solid));
            let (low, high) = (bounds.min.extend(0.0), bounds.max.extend(0.0));
            neighbours.for_each_near(particles, low, high, &mut |index| {
                let point = particles.position(index).truncate();
                if !bounds.contains(point) {
                    return;
                }
                let radius = particles.traits()[index].radius;
                let room = whole_box.grown(-radius);
                if let Some((edge, way)) = self.surfaces.way_out(solid, point, room) {
                    exits.push((index, way + self.surfaces.outward(edge) * radius));
                }
            });
        }
        for &(index, way) in exits.iter() {
            let point = parties.particles.position(index).truncate();
            let way = (point + way).max(whole_box.min).min(whole_box.max) - point;
            parties.particles.nudge(index, way.extend(0.0), Vec3::ZERO);
        }
        !exits.is_empty()
    }

    /// Works a skin, `second`, out of the solid `first`. Returns false while it is sliding out,
    /// when contacts would make no sense. The moves show in the surfaces at the end of the step.
    pub(super) fn untangle(
        &mut self,
        first: usize,
        second: usize,
        parties: &mut Parties,
        was_sliding: bool,
    ) -> bool {
        let (surfaces, exits) = (&self.surfaces, &mut self.scratch.buried);
        let Owner::Skin(skin) = surfaces.solids[second].owner else {
            return true;
        };
        let spacing = parties.soft[skin].spacing;
        let (mut deepest, mut away) = (0.0f32, Vec2::ZERO);
        exits.clear();
        for (host, visitor, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            let bounds = self.scratch.bounds[host];
            for vertex in surfaces.solids[visitor].vertices.clone() {
                let point = surfaces.points[vertex];
                if bounds.contains(point)
                    && let Some((edge, way)) =
                        surfaces.way_out(&surfaces.solids[host], point, bounds)
                {
                    deepest = deepest.max(way.norm());
                    away += way * sign;
                    exits.push((vertex, edge, way));
                }
            }
        }
        let mut is_sliding = deepest >= SHALLOW * spacing;
        if was_sliding {
            let centre = parties.soft[skin].centre().0;
            let across = surfaces.cut_through(first, second, centre);
            // Two copies on one spot have no vertex inside each other and no edges that cross.
            let is_twin = matches!(surfaces.solids[first].owner, Owner::Skin(other)
                if parties.soft[other].centre().0.norm_to(centre) < SLIDE * spacing);
            is_sliding |= deepest > 0.0 || across.is_some() || is_twin;
            if deepest == 0.0 {
                away = across.unwrap_or(away);
            }
        }
        if is_sliding {
            if let Owner::Skin(other) = surfaces.solids[first].owner {
                let apart = parties.soft[skin].centre().0 - parties.soft[other].centre().0;
                away = apart.unit_or(Pose::new(Vec2::ZERO, (first + 2 * second) as f32).rotation);
                parties.soft[other].shift(away * (-SLIDE * spacing));
            }
            parties.soft[skin].shift(away.unit_or(Vec2::Y) * (SLIDE * spacing));
        }
        for &(vertex, edge, way) in exits.iter().filter(|_| !is_sliding) {
            let way = way + surfaces.outward(edge) * (0.1 * SLIDE * spacing);
            let mut dent = |vertex: usize, by: Vec2| {
                let solid = surfaces.solid_of(vertex);
                let Owner::Skin(index) = solid.owner else {
                    return false;
                };
                parties.soft[index].nodes[vertex - solid.vertices.start].position += by;
                true
            };
            if !dent(vertex, way) {
                dent(edge, -way);
                dent(surfaces.links[edge].next as usize, -way);
            }
        }
        self.surfaces.is_unsettled |= is_sliding || deepest > 0.0;
        !is_sliding
    }
}
