//! The one kind of thing that collides: a convex core, rounded by a radius.

use glam::Vec2;

/// One point is a circle, two are a segment, more are a counter-clockwise polygon.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub points: &'a [Vec2],
    /// `normals[i]` points out of the edge that starts at `points[i]`.
    pub normals: &'a [Vec2],
    pub radius: f32,
}

/// A point's place relative to a surface.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// Negative inside.
    pub distance: f32,
    /// Out of the surface, toward the point.
    pub normal: Vec2,
}

/// How far along `from..to` the point nearest to `point` lies, from 0 to 1.
pub fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let edge = to - from;
    let (along, whole) = ((point - from).dot(edge), edge.length_squared());
    if along <= 0.0 {
        0.0
    } else if along >= whole {
        1.0
    } else {
        along / whole
    }
}

impl Convex<'_> {
    /// The index after `i`, around the outline.
    pub fn next(&self, i: usize) -> usize {
        if i + 1 == self.points.len() { 0 } else { i + 1 }
    }

    /// The corner furthest along `direction`.
    pub fn support(&self, direction: Vec2) -> usize {
        let (mut best, mut furthest) = (0, f32::NEG_INFINITY);
        for (i, point) in self.points.iter().enumerate() {
            let reach = point.dot(direction);
            if reach > furthest {
                (best, furthest) = (i, reach);
            }
        }
        best
    }

    pub fn nearest(&self, point: Vec2) -> Nearest {
        let (mut face, mut height) = (0, f32::NEG_INFINITY);
        for (i, (corner, normal)) in self.points.iter().zip(self.normals).enumerate() {
            let above = (point - *corner).dot(*normal);
            if above > height {
                (face, height) = (i, above);
            }
        }
        let mut normal = self.normals[face];
        if height > 0.0 || self.points.len() < 3 {
            // Past either end of the highest face, a corner is nearest.
            let (from, to) = (self.points[face], self.points[self.next(face)]);
            let beyond = if (point - from).dot(to - from) <= 0.0 {
                Some(point - from)
            } else {
                ((point - to).dot(to - from) >= 0.0).then(|| point - to)
            };
            if let Some(offset) = beyond {
                height = offset.length();
                if height > 0.0 {
                    normal = offset / height;
                }
            }
        }
        Nearest {
            distance: height - self.radius,
            normal,
        }
    }
}
