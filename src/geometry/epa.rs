//! Depth of overlap by the expanding polytope algorithm (van den Bergen 2001).
//!
//! A polygon inside the Minkowski difference grows at its edge nearest the origin, until that edge
//! lies on the difference's own boundary. Distances are signed, so the polygon need not hold the
//! origin at first, and shapes that only touch need no special case.

use super::Convex;
use super::gjk::{NOISE, support};
use glam::Vec2;

/// Only near-concentric shapes with many corners fill this; they get the best exit seen.
const MAX_EDGES: usize = 40;

#[derive(Clone, Copy)]
struct Edge {
    from: Vec2,
    to: Vec2,
    normal: Vec2,
    distance: f32,
}

impl Edge {
    fn new(from: Vec2, to: Vec2) -> Self {
        let normal = (from - to).perp().normalize_or(Vec2::Y);
        Self {
            from,
            to,
            normal,
            distance: from.dot(normal),
        }
    }
}

/// How far, and which way, `b` must move for the cores to part. `start` is two corners of `a − b`.
pub(super) fn shallowest_exit(a: &Convex, b: &Convex, mut start: [Vec2; 2]) -> (f32, Vec2) {
    for axis in [Vec2::X, Vec2::Y] {
        if start[0] == start[1] {
            start = [support(a, b, axis), support(a, b, -axis)];
        }
    }
    let mut edges = [Edge::new(start[0], start[1]); MAX_EDGES];
    edges[1] = Edge::new(start[1], start[0]);
    let mut best = (f32::MAX, Vec2::Y);
    for count in 2..MAX_EDGES {
        let mut nearest = 0;
        for i in 1..count {
            if edges[i].distance < edges[nearest].distance {
                nearest = i;
            }
        }
        let edge = edges[nearest];
        let corner = support(a, b, edge.normal);
        let depth = corner.dot(edge.normal);
        let noise = NOISE * (edge.from.abs() + corner.abs()).element_sum();
        if depth - edge.distance <= noise {
            return (depth, edge.normal);
        }
        if depth < best.0 {
            best = (depth, edge.normal);
        }
        edges[nearest] = Edge::new(edge.from, corner);
        edges[count] = Edge::new(corner, edge.to);
    }
    best
}
