//! Shapes as scenes describe them, about their own origin.

use super::{AreaMoments, Bounds, Convex, outline, split};
use core::fmt;
use glam::Vec2;

pub const MAX_CORNERS: usize = 256;
pub const MAX_LINE_POINTS: usize = 4096;

/// Build one with the constructors below, which check and tidy it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Circle(f32),
    /// Counter-clockwise, simple, with no repeated or collinear corner. It may be concave.
    Polygon(Vec<Vec2>),
    /// An open chain with no thickness.
    Line(Vec<Vec2>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeError {
    TooFewCorners,
    TooManyCorners,
    Flat,
    SelfCrossing,
    LineTooShort,
    LineTooLong,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooFewCorners => f.write_str("a polygon needs at least 3 corners"),
            Self::TooManyCorners => write!(f, "a polygon may have at most {MAX_CORNERS} corners"),
            Self::Flat => f.write_str("the polygon is flat: its corners must enclose an area"),
            Self::SelfCrossing => f.write_str(
                "the outline crosses or touches itself: list the corners in order around it",
            ),
            Self::LineTooShort => f.write_str("a line needs at least 2 different points"),
            Self::LineTooLong => write!(f, "a line may have at most {MAX_LINE_POINTS} points"),
        }
    }
}

impl Shape {
    /// A box of this width and height, centred on the origin.
    pub fn rectangle(size: Vec2) -> Self {
        let half = 0.5 * size;
        let across = Vec2::new(half.x, -half.y);
        Self::Polygon(vec![-half, across, half, -across])
    }

    /// Accepts finite points in either winding, repeated and collinear ones included.
    pub fn polygon(points: &[Vec2]) -> Result<Self, ShapeError> {
        if points.len() > MAX_CORNERS {
            return Err(ShapeError::TooManyCorners);
        }
        outline::tidy(points).map(Self::Polygon)
    }

    /// Accepts finite points, repeated ones included.
    pub fn line(points: &[Vec2]) -> Result<Self, ShapeError> {
        if points.len() > MAX_LINE_POINTS {
            return Err(ShapeError::LineTooLong);
        }
        let mut kept = points.to_vec();
        if !points.is_empty() {
            let tolerance = outline::tolerance(points);
            kept.dedup_by(|a, b| a.distance(*b) <= tolerance);
        }
        if kept.len() < 2 {
            return Err(ShapeError::LineTooShort);
        }
        Ok(Self::Line(kept))
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Circle(radius) => Bounds::default().grown(*radius),
            Self::Polygon(points) | Self::Line(points) => Bounds::around(points),
        }
    }

    /// Distance from a point in the shape's own axes, negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Circle(radius) => point.length() - radius,
            Self::Polygon(corners) => outline::signed_distance(corners, point),
            Self::Line(points) => points
                .windows(2)
                .map(|ends| outline::distance_to_segment(ends[0], ends[1], point))
                .fold(f32::MAX, f32::min),
        }
    }

    /// All zero for a line.
    pub fn moments(&self) -> AreaMoments {
        match self {
            Self::Circle(radius) => AreaMoments::of_circle(*radius),
            Self::Polygon(corners) => AreaMoments::of_outline(corners),
            Self::Line(_) => AreaMoments::default(),
        }
    }

    pub fn pieces(&self) -> Vec<Convex> {
        let (cores, radius) = match self {
            Self::Circle(radius) => (vec![vec![Vec2::ZERO]], *radius),
            Self::Polygon(corners) => (split::convex_parts(corners), 0.0),
            Self::Line(points) => (points.windows(2).map(<[Vec2]>::to_vec).collect(), 0.0),
        };
        cores
            .into_iter()
            .map(|core| Convex::new(core, radius))
            .collect()
    }
}
