//! Sine and cosine. The platform's differ between targets, and libm's are 1% of an embed's download.

use glam::Vec2;
use std::f64::consts::TAU;

/// The unit vector at `angle` from the x axis.
pub fn direction(angle: f64) -> Vec2 {
    let angle = angle - TAU * (angle / TAU + 0.5).floor();
    // The series of e^(i angle), by Horner's rule. Within half a turn, 20 terms leave under 1e-9.
    let (mut cos, mut sin) = (1.0, 0.0);
    for term in (1..=20).rev() {
        let share = angle / f64::from(term);
        (cos, sin) = (1.0 - sin * share, cos * share);
    }
    Vec2::new(cos as f32, sin as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_platform() {
        assert_eq!(direction(0.0), Vec2::X);
        for step in -20_000..20_000 {
            let angle = f64::from(step) * 0.0137;
            let expected = Vec2::new(angle.cos() as f32, angle.sin() as f32);
            assert!(direction(angle).abs_diff_eq(expected, 1e-7), "{angle}");
        }
    }
}
