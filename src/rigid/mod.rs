//! Rigid bodies in the plane.

mod definition;

pub use definition::{BodyDef, Mobility, PinDef, SpringDef};
