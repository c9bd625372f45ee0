//! Splits a simple outline into convex parts: clip ears into triangles, then remove each diagonal
//! that leaves the union convex (Hertel and Mehlhorn 1983).

use super::Each;
use super::outline::corner_at;
use glam::Vec2;

/// `corners` must be tidy. Parts run counter-clockwise and share their corners exactly.
pub(super) fn convex_parts(corners: &[Vec2]) -> Vec<Vec<Vec2>> {
    if is_convex(corners) {
        return vec![corners.to_vec()];
    }
    let mut parts: Vec<Vec<Vec2>> = Vec::new();
    for triangle in triangles(corners) {
        let mut part = triangle.each(|i| corners[i]).to_vec();
        let mut k = 0;
        while k < parts.len() {
            if let Some(union) = convex_union(&part, &parts[k]) {
                part = union;
                parts.swap_remove(k);
            } else {
                k += 1;
            }
        }
        parts.push(part);
    }
    parts
}

/// Covers a simple, counter-clockwise outline with triangles of its corners' indices.
pub fn triangles(corners: &[Vec2]) -> Vec<[usize; 3]> {
    let mut triangles = Vec::new();
    let mut rest = corners.to_vec();
    let mut indices: Vec<usize> = (0..corners.len()).collect();
    while let Some(i) = best_ear(&rest) {
        triangles.push(corner_at(&indices, i));
        rest.remove(i);
        indices.remove(i);
    }
    triangles
}

fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - b)
}

fn is_convex(corners: &[Vec2]) -> bool {
    (0..corners.len()).all(|i| turn(corner_at(corners, i)) >= 0.0)
}

/// The ear with the shortest cut, which avoids long slivers.
fn best_ear(corners: &[Vec2]) -> Option<usize> {
    let (mut best, mut shortest) = (None, f32::INFINITY);
    for i in 0..corners.len() {
        let ear @ [a, b, c] = corner_at(corners, i);
        let cut = a.distance_squared(c);
        // Rounding may put a corner just off a line that it lies on.
        let slack = 1e-5 * cut;
        let blocks = |&p: &Vec2| {
            !ear.contains(&p)
                && turn([a, b, p]) >= 0.0
                && turn([b, c, p]) >= 0.0
                && turn([c, a, p]) >= -slack
        };
        if cut < shortest && turn(ear) > slack && !corners.iter().any(blocks) {
            (best, shortest) = (Some(i), cut);
        }
    }
    best
}

/// Two parts joined along the edge they share, if they share one and the result is convex.
fn convex_union(a: &[Vec2], b: &[Vec2]) -> Option<Vec<Vec2>> {
    for i in 0..a.len() {
        for j in 0..b.len() {
            if a[i] == b[(j + 1) % b.len()] && b[j] == a[(i + 1) % a.len()] {
                let mut union = Vec::new();
                for (part, start) in [(a, i), (b, j)] {
                    union.extend((1..part.len()).map(|k| part[(start + k) % part.len()]));
                }
                return is_convex(&union).then_some(union);
            }
        }
    }
    None
}
