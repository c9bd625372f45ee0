//! Four vectors of `D` dimensions side by side, so that a law written once serves 2D and 3D.

use super::Lanes;
use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub struct WideVector<const D: usize>(pub [Lanes; D]);

impl<const D: usize> WideVector<D> {
    pub const ZERO: Self = Self([Lanes::ZERO; D]);

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum += self.0[axis] * other.0[axis];
        }
        sum
    }
}

impl<const D: usize> Add for WideVector<D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<const D: usize> Sub for WideVector<D> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl<const D: usize> Mul<Lanes> for WideVector<D> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Lanes) -> Self {
        Self(from_fn(|axis| self.0[axis] * scale))
    }
}
