//! Soft bodies in the plane: jellies and balloons.

mod definition;

pub use definition::{SoftDef, SoftKind};
