//! The box, and the checks that a point or region makes sense in it.

use glam::Vec3;

use super::error::{Result, Rounded, SceneError, refuse};
use super::format::Region;
use super::values::Vector;

#[derive(Clone, Copy)]
pub struct Space {
    pub dimension: usize,
    /// z is 0 in 2D.
    pub size: Vec3,
}

impl Space {
    pub fn new(size: Vector) -> Result<Self> {
        Ok(Self {
            dimension: size.axes.into(),
            size: extent("size", size)?,
        })
    }

    #[inline(never)]
    pub fn vector(self, key: &str, vector: Vector) -> Result<Vec3> {
        if usize::from(vector.axes) != self.dimension {
            return refuse(
                key,
                format_args!("must have {} numbers, as `size` does", self.dimension),
            );
        }
        Ok(vector.value)
    }

    #[inline(never)]
    pub fn vector_or_zero(self, key: &str, vector: Option<Vector>) -> Result<Vec3> {
        vector.map_or(Ok(Vec3::ZERO), |vector| self.vector(key, vector))
    }

    /// A point in the box, or no more than `margin` outside it.
    #[inline(never)]
    pub fn point(self, key: &str, point: Vector, margin: f32) -> Result<Vec3> {
        let point = self.vector(key, point)?;
        for axis in 0..self.dimension {
            if point[axis] < -margin || point[axis] > self.size[axis] + margin {
                let (name, side) = (["x", "y", "z"][axis], Rounded(self.size[axis]));
                return refuse(
                    key,
                    format_args!("is outside the box: {name} must be from 0 to {side}"),
                );
            }
        }
        Ok(point)
    }

    /// The least and greatest corners of the value of a `region` key.
    #[inline(never)]
    pub fn region(self, region: &Region) -> Result<(Vec3, Vec3)> {
        // A corner computed as a sum may miss the wall by a rounding error.
        let margin = 1e-6 * self.size.max_element();
        let min = self.point("region.min", region.min, margin)?;
        let max = self.point("region.max", region.max, margin)?;
        if (0..self.dimension).any(|axis| min[axis] >= max[axis]) {
            return refuse(
                "region",
                "each number in `max` must be greater than the one in `min`",
            );
        }
        Ok((min, max))
    }

    /// Refuses a list of things that exist only in the plane.
    #[inline(never)]
    pub fn require_plane(self, key: &str, count: usize) -> Result<()> {
        if count > 0 && self.dimension == 3 {
            return refuse(
                key,
                "only a 2D scene can have these, and a `size` of three numbers is 3D",
            );
        }
        Ok(())
    }
}

/// The sides of a box.
#[inline(never)]
pub fn extent(key: &str, sides: Vector) -> Result<Vec3> {
    for axis in 0..sides.axes.into() {
        if !(1e-6..=1e6).contains(&sides.value[axis]) {
            return Err(SceneError::at("", &"must be from 1e-6 to 1e6 metres")
                .under_index(axis)
                .under(key));
        }
    }
    Ok(sides.value)
}

#[inline(never)]
pub fn at_most(key: &str, count: usize, limit: usize) -> Result<()> {
    if count > limit {
        return refuse(key, format_args!("has {count}, and the limit is {limit}"));
    }
    Ok(())
}
