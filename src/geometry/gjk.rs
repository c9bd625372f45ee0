//! Distance between convex shapes (Gilbert, Johnson and Keerthi 1988).
//!
//! Two cores meet where their Minkowski difference `a − b` holds the origin. A segment between
//! two of the difference's corners walks toward the origin until it can get no nearer, or until a
//! third corner encloses the origin, and then EPA takes over.

use super::{Convex, epa};
use glam::Vec2;

/// Lengths below this share of the coordinates in play are rounding noise.
pub(super) const NOISE: f32 = 1e-6;
/// Far more than shapes of the largest size need; it only stops a cycle made by rounding.
const MAX_ITERATIONS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Negative when the shapes overlap: minus the shortest move that parts them.
    pub distance: f32,
    /// The unit direction in which `b` leaves `a` fastest.
    pub normal: Vec2,
    /// Where the search ended, in the difference of the cores. Corners may repeat.
    pub simplex: [Vec2; 3],
}

pub(super) fn support(a: &Convex, b: &Convex, direction: Vec2) -> Vec2 {
    a.support(direction) - b.support(-direction)
}

pub fn separation(a: &Convex, b: &Convex) -> Separation {
    let first = support(a, b, (b.points[0] - a.points[0]).normalize_or(Vec2::X));
    let mut simplex = [first; 3];
    let (mut distance, mut normal) = toward_origin(first, first);
    let mut apart = true;
    for _ in 0..MAX_ITERATIONS {
        let [p, q, _] = simplex;
        let corner = support(a, b, normal);
        let noise = NOISE * (p.abs() + corner.abs()).element_sum();
        if distance <= noise {
            apart = false;
            break;
        }
        if (corner - p).dot(normal) <= noise {
            break;
        }
        let turns = [p.perp_dot(q), q.perp_dot(corner), corner.perp_dot(p)];
        if p != q && corner.dot(normal) > 0.0 && same_sign(turns) {
            simplex[2] = corner;
            apart = false;
            break;
        }
        let (with_p, with_q) = (toward_origin(p, corner), toward_origin(q, corner));
        // When the new corner itself is nearest the two tie, and either will do.
        let (kept, nearer) = if with_p.0 < with_q.0 {
            (p, with_p)
        } else {
            (q, with_q)
        };
        (distance, normal) = nearer;
        simplex = [kept, corner, corner];
    }
    if !apart {
        let depth;
        (depth, normal) = epa::shallowest_exit(a, b, [simplex[0], simplex[1]]);
        distance = -depth;
    }
    Separation {
        distance: distance - a.radius - b.radius,
        normal,
        simplex,
    }
}

fn same_sign(turns: [f32; 3]) -> bool {
    turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
}

/// Distance and unit direction from a segment to the origin.
fn toward_origin(p: Vec2, q: Vec2) -> (f32, Vec2) {
    let edge = q - p;
    let end = if p.dot(edge) >= 0.0 {
        p
    } else if q.dot(edge) <= 0.0 {
        q
    } else {
        // The edge's own normal stays exact however near the origin is.
        let normal = edge.perp().normalize_or(Vec2::Y);
        let height = -p.dot(normal);
        return (height.abs(), normal * height.signum());
    };
    (end.length(), -end.normalize_or(Vec2::Y))
}

/// The outline of `a − b`, counter-clockwise, for drawing.
pub fn difference_outline(a: &Convex, b: &Convex) -> Vec<Vec2> {
    const DIRECTIONS: usize = 720;
    let mut outline: Vec<Vec2> = Vec::new();
    for k in 0..DIRECTIONS {
        let angle = core::f32::consts::TAU * (k as f32 + 0.5) / DIRECTIONS as f32;
        let direction = super::Pose::new(Vec2::ZERO, angle).rotation;
        let point = support(a, b, direction) + direction * (a.radius + b.radius);
        if outline.last() != Some(&point) && outline.first() != Some(&point) {
            outline.push(point);
        }
    }
    outline
}
