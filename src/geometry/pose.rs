//! Where a shape is and how it is turned.

use crate::math::direction;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// Cosine and sine of the angle.
    pub rotation: Vec2,
}

impl Pose {
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self {
            position,
            rotation: direction(f64::from(angle)),
        }
    }

    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.position + self.rotation.rotate(local)
    }

    pub fn to_local(self, world: Vec2) -> Vec2 {
        self.unturn(world - self.position)
    }

    /// A world direction in the shape's axes.
    pub fn unturn(self, direction: Vec2) -> Vec2 {
        Vec2::new(
            self.rotation.dot(direction),
            self.rotation.perp_dot(direction),
        )
    }
}
