//! Turns a normal into contact points. One point cannot hold a stack, so where two edges face each
//! other, one is clipped to the other's extent and both ends are kept.

use super::{Convex, Each};
use glam::Vec2;

/// An edge whose normal has at least this cosine with the contact's is the face that touches.
const FACING: f32 = 0.9995;

#[derive(Clone, Copy, Debug, Default)]
pub struct ManifoldPoint {
    /// Midway between the two surfaces.
    pub position: Vec2,
    /// Negative when overlapping.
    pub gap: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Manifold {
    /// From `a` to `b`.
    pub normal: Vec2,
    /// Ordered along `normal.perp()`, whichever shape gave the face, so that a point keeps its
    /// place from one call to the next.
    pub points: [ManifoldPoint; 2],
    pub count: usize,
}

pub fn manifold(a: &Convex, b: &Convex, normal: Vec2) -> Manifold {
    if a.points.len() > 1 && b.points.len() > 1 {
        let (edge_a, edge_b) = (a.edge_facing(normal), b.edge_facing(-normal));
        let facing_a = a.normals[edge_a].dot(normal);
        let facing_b = -b.normals[edge_b].dot(normal);
        let clipped = if facing_a >= facing_b && facing_a > FACING {
            clip(a, edge_a, b)
        } else if facing_b > FACING {
            clip(b, edge_b, a).map(|from_b| Manifold {
                normal: -from_b.normal,
                points: [from_b.points[1], from_b.points[0]],
                count: 2,
            })
        } else {
            None
        };
        if let Some(manifold) = clipped {
            return manifold;
        }
    }
    let gap = a.gap_along(b, normal);
    let position = if b.points.len() == 1 {
        b.points[0] - normal * (b.radius + 0.5 * gap)
    } else {
        a.support(normal) + normal * (a.radius + 0.5 * gap)
    };
    Manifold {
        normal,
        points: [ManifoldPoint { position, gap }; 2],
        count: 1,
    }
}

/// The part of `incident`'s nearest edge that lies over edge `face` of `reference`.
fn clip(reference: &Convex, face: usize, incident: &Convex) -> Option<Manifold> {
    let normal = reference.normals[face];
    let tangent = normal.perp();
    let start = reference.points[face];
    let length = (reference.points[reference.next(face)] - start).dot(tangent);

    // Of the two edges at the deepest corner, take the one that lies flatter.
    let deepest = incident.corner_toward(-normal);
    let before = deepest.checked_sub(1).unwrap_or(incident.points.len() - 1);
    let flatter = incident.normals[before].dot(normal) < incident.normals[deepest].dot(normal);
    let edge = if flatter { before } else { deepest };
    // Facing edges run opposite ways.
    let ends = [incident.next(edge), edge].each(|i| incident.points[i] - start);
    let [low, high] = ends.each(|end| end.dot(tangent));
    if high < 0.0 || low > length {
        return None;
    }
    let at = |along: f32| ends[0] + (ends[1] - ends[0]) * ((along - low) / (high - low));
    let clipped = [
        if low < 0.0 { at(0.0) } else { ends[0] },
        if high > length { at(length) } else { ends[1] },
    ];
    let points = clipped.each(|point| {
        let gap = point.dot(normal);
        ManifoldPoint {
            position: start + point - normal * (0.5 * gap),
            gap,
        }
    });
    Some(Manifold {
        normal,
        points,
        count: 2,
    })
}
