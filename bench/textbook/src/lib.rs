//! Equal frictionless discs in a box, solved the two ways that tutorials teach. The benchmark sets
//! them beside Jostle's solver; the product does not use them.

mod grid;

use glam::Vec2;
use grid::Grid;

pub struct Discs {
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    previous: Vec<Vec2>,
    grid: Grid,
    size: Vec2,
    radius: f32,
    gravity: Vec2,
    restitution: f32,
}

/// Moves two discs apart by half their overlap each. Returns the normal if they overlapped.
fn separate(positions: &mut [Vec2], a: usize, b: usize, diameter: f32) -> Option<Vec2> {
    let offset = positions[b] - positions[a];
    let squared = offset.length_squared();
    if squared >= diameter * diameter || squared == 0.0 {
        return None;
    }
    let distance = squared.sqrt();
    let normal = offset / distance;
    let push = 0.5 * (diameter - distance) * normal;
    positions[a] -= push;
    positions[b] += push;
    Some(normal)
}

/// Position Verlet: velocity is whatever the last step's movement was, corrections included.
#[unsafe(no_mangle)]
pub extern "C" fn verlet(discs: &mut Discs, dt: f32) {
    discs.previous.copy_from_slice(&discs.positions);
    for (position, velocity) in discs.positions.iter_mut().zip(&discs.velocities) {
        *position += (*velocity + discs.gravity * dt) * dt;
    }
    discs.grid.fill(&discs.positions);
    discs.grid.for_each_pair(|a, b| {
        separate(&mut discs.positions, a, b, 2.0 * discs.radius);
    });
    let (low, high) = (Vec2::splat(discs.radius), discs.size - discs.radius);
    for i in 0..discs.positions.len() {
        discs.positions[i] = discs.positions[i].clamp(low, high);
        discs.velocities[i] = (discs.positions[i] - discs.previous[i]) / dt;
    }
}

/// Semi-implicit Euler: overlaps are corrected in position, and approaching discs take an impulse.
#[unsafe(no_mangle)]
pub extern "C" fn euler(discs: &mut Discs, dt: f32) {
    for (position, velocity) in discs.positions.iter_mut().zip(&mut discs.velocities) {
        *velocity += discs.gravity * dt;
        *position += *velocity * dt;
    }
    discs.grid.fill(&discs.positions);
    discs.grid.for_each_pair(|a, b| {
        if let Some(normal) = separate(&mut discs.positions, a, b, 2.0 * discs.radius) {
            let approach = (discs.velocities[a] - discs.velocities[b]).dot(normal);
            if approach > 0.0 {
                let impulse = 0.5 * (1.0 + discs.restitution) * approach * normal;
                discs.velocities[a] -= impulse;
                discs.velocities[b] += impulse;
            }
        }
    });
    let (low, high) = (Vec2::splat(discs.radius), discs.size - discs.radius);
    for (position, velocity) in discs.positions.iter_mut().zip(&mut discs.velocities) {
        let inside = position.clamp(low, high);
        let leaving = ((*position - inside) * *velocity).cmpgt(Vec2::ZERO);
        *velocity = Vec2::select(leaving, -discs.restitution * *velocity, *velocity);
        *position = inside;
    }
}

/// Every disc starts at the origin, at rest: the caller writes the real state into wasm memory.
#[unsafe(no_mangle)]
pub extern "C" fn create(
    count: usize,
    width: f32,
    height: f32,
    radius: f32,
    gravity: f32,
    restitution: f32,
) -> Box<Discs> {
    let size = Vec2::new(width, height);
    Box::new(Discs {
        positions: vec![Vec2::ZERO; count],
        velocities: vec![Vec2::ZERO; count],
        previous: vec![Vec2::ZERO; count],
        grid: Grid::new(size, 2.0 * radius, count),
        size,
        radius,
        gravity: Vec2::new(0.0, -gravity),
        restitution,
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn positions(discs: &mut Discs) -> *mut Vec2 {
    discs.positions.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn velocities(discs: &mut Discs) -> *mut Vec2 {
    discs.velocities.as_mut_ptr()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head_on(restitution: f32) -> Box<Discs> {
        let mut discs = create(2, 10.0, 10.0, 0.5, 0.0, restitution);
        discs.positions = vec![Vec2::new(4.0, 5.0), Vec2::new(6.0, 5.0)];
        discs.velocities = vec![Vec2::X, Vec2::NEG_X];
        discs
    }

    #[test]
    fn euler_bounces_by_the_restitution() {
        let mut discs = head_on(0.5);
        (0..100).for_each(|_| euler(&mut discs, 0.01));
        assert!(discs.velocities[0].abs_diff_eq(Vec2::new(-0.5, 0.0), 1e-5));
        assert!(discs.velocities[1].abs_diff_eq(Vec2::new(0.5, 0.0), 1e-5));
    }

    #[test]
    fn verlet_stops_a_head_on_pair_in_contact() {
        let mut discs = head_on(0.0);
        (0..100).for_each(|_| verlet(&mut discs, 0.01));
        let gap = discs.positions[0].distance(discs.positions[1]) - 1.0;
        assert!(gap.abs() < 1e-3, "gap {gap}");
    }
}
