//! Lengths by the processor's own square root. With its `libm` feature, glam's take a software
//! routine in wasm that gives the same bits and costs some sixty instructions.

use glam::Vec2;

pub trait Norm {
    fn norm(self) -> f32;
    fn norm_to(self, other: Vec2) -> f32;
    /// The unit vector, or `fallback` if there is no direction.
    fn unit_or(self, fallback: Vec2) -> Vec2;
    /// Shortened, if need be, to a length of `most`.
    fn at_most(self, most: f32) -> Vec2;
}

impl Norm for Vec2 {
    #[inline]
    fn norm(self) -> f32 {
        self.length_squared().sqrt()
    }

    #[inline]
    fn norm_to(self, other: Vec2) -> f32 {
        (self - other).norm()
    }

    #[inline]
    fn unit_or(self, fallback: Vec2) -> Vec2 {
        let norm = self.norm();
        if norm > 0.0 { self / norm } else { fallback }
    }

    #[inline]
    fn at_most(self, most: f32) -> Vec2 {
        if self.length_squared() > most * most {
            self * (most / self.norm())
        } else {
            self
        }
    }
}
