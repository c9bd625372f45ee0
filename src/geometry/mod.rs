//! Plane geometry: the shapes of scenes, and the convex pieces that collide.

mod bounds;
mod convex;
mod mass;
pub mod outline;
mod pose;
mod shape;
mod split;

pub use bounds::Bounds;
pub use convex::{Convex, Nearest, share_along};
pub use mass::AreaMoments;
pub use pose::Pose;
pub use shape::{MAX_CORNERS, MAX_LINE_POINTS, Piece, Shape, ShapeError};
