//! What a scene says about a soft body.

use crate::geometry::Shape;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoftKind {
    Jelly,
    Balloon,
}

#[derive(Clone, Debug)]
pub struct SoftDef {
    pub kind: SoftKind,
    /// The rest shape: a circle or a polygon.
    pub shape: Shape,
    pub position: Vec2,
    pub angle: f32,
    pub velocity: Vec2,
    pub spin: f32,
    pub density: f32,
    pub restitution: f32,
    pub friction: f32,
    /// 0 to 1.
    pub stiffness: f32,
    /// 0 to 1.
    pub damping: f32,
    /// Of a balloon's gas, relative to the default; within [`Self::PRESSURES`].
    pub pressure: f32,
}

impl SoftDef {
    pub const PRESSURES: [f32; 2] = [0.1, 4.0];

    /// A soft body at rest, with the defaults of the scene format.
    pub fn new(kind: SoftKind, shape: Shape, position: Vec2) -> Self {
        Self {
            kind,
            shape,
            position,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            density: 1000.0,
            restitution: 0.0,
            friction: 0.5,
            stiffness: 0.5,
            damping: 0.3,
            pressure: 1.0,
        }
    }
}
