//! Our geometry against parry2d and against closed forms.

use glam::{Vec2, vec2};
use jostle::geometry::{
    Bounds, Convex, Pose, Shape, ShapeError, Sweep, manifold, outline, separation,
};
use jostle::math::Random;
use parry2d::math::{Pose as ParryPose, Vector};
use parry2d::shape::SharedShape;
use std::f32::consts::TAU;

fn oracle_shape(convex: &Convex) -> SharedShape {
    let points: Vec<_> = convex
        .points
        .iter()
        .map(|point| Vector::new(point.x, point.y))
        .collect();
    match points[..] {
        [_] => SharedShape::ball(convex.radius),
        [a, b] => SharedShape::segment(a, b),
        _ => SharedShape::convex_polyline_unmodified(points).unwrap(),
    }
}

/// parry2d's signed distance and normal. It gives none for a few pairs that only just touch.
fn oracle(a: &Convex, b: &Convex) -> Option<(f32, Vec2)> {
    let [pose_a, pose_b] = [a, b].map(|convex| match convex.points[..] {
        [centre] => ParryPose::translation(centre.x, centre.y),
        _ => ParryPose::identity(),
    });
    let found = parry2d::query::contact(
        &pose_a,
        &*oracle_shape(a),
        &pose_b,
        &*oracle_shape(b),
        100.0,
    );
    let found = found.unwrap()?;
    Some((found.dist, vec2(found.normal1.x, found.normal1.y)))
}

fn around(random: &mut Random, count: usize, radius: impl Fn(&mut Random) -> f32) -> Vec<Vec2> {
    let corner = |k: usize| {
        Vec2::from_angle(TAU * (k as f32 + 0.4 * random.unit()) / count as f32) * radius(random)
    };
    (0..count).map(corner).collect()
}

/// A circle, a segment, or a polygon that may be a sliver.
fn random_convex(random: &mut Random) -> Convex {
    let pose = Pose::new(random.in_ball(2).truncate() * 1.5, 4.0 * random.signed());
    let count = [1, 2, 3, 4, 5, 8, 24][random.below(7)];
    let squash = vec2(1.0, [1.0, 0.5, 0.01][random.below(3)]);
    let points = around(random, count, |_| 1.0)
        .into_iter()
        .map(|point| pose.to_world(point * squash));
    Convex::new(
        points.collect(),
        if count == 1 { 0.1 + random.unit() } else { 0.0 },
    )
}

fn moved(convex: &Convex, by: Vec2) -> Convex {
    Convex::new(
        convex.points.iter().map(|&point| point + by).collect(),
        convex.radius,
    )
}

/// The widest gap along any edge's normal or any line between two corners, which is exact.
fn brute_force(a: &Convex, b: &Convex) -> f32 {
    let faces = a
        .normals
        .iter()
        .copied()
        .chain(b.normals.iter().map(|&normal| -normal));
    let between = a
        .points
        .iter()
        .flat_map(|&from| b.points.iter().map(move |&to| to - from));
    let axes = faces.chain(between.filter_map(Vec2::try_normalize));
    axes.map(|axis| a.gap_along(b, axis))
        .fold(f32::MIN, f32::max)
}

#[test]
fn distance_depth_and_normal_agree_with_parry() {
    const CASES: usize = 20_000;
    let mut random = Random::new(1);
    let (mut overlapping, mut same_normal) = (0, 0);
    for case in 0..CASES {
        let a = random_convex(&mut random);
        let mut b = random_convex(&mut random);
        if case % 4 == 0 {
            let first = separation(&a, &b);
            b = moved(&b, first.normal * -first.distance);
            assert!(brute_force(&a, &b).abs() < 2e-5, "case {case} should touch");
        }
        let ours = separation(&a, &b);
        let Some((distance, normal)) = oracle(&a, &b) else {
            assert!(ours.distance.abs() < 1e-4, "case {case}: {ours:?}");
            continue;
        };
        // parry2d stops within a few thousandths; the exact answer is the stricter judge.
        let within = 2e-3 * (1.0 + distance.abs());
        assert!(
            (ours.distance - distance).abs() < within,
            "case {case}: {ours:?} against {distance}"
        );
        assert!(
            (ours.distance - brute_force(&a, &b)).abs() < 2e-5,
            "case {case}: {ours:?}"
        );
        // Where normals differ, ours must part the shapes at least as well.
        let gap = a.gap_along(&b, ours.normal);
        assert!(
            gap > a.gap_along(&b, normal).max(ours.distance) - 1e-4,
            "case {case}: {ours:?} {gap} against {normal}"
        );
        overlapping += usize::from(distance < -within);
        same_normal += usize::from(case % 4 != 0 && ours.normal.distance(normal) < 0.01);
    }
    assert!(overlapping > CASES / 10, "{overlapping}");
    assert!(same_normal > CASES * 3 / 4 * 99 / 100, "{same_normal}");
}

#[test]
fn degenerate_pairs_have_the_exact_answer_at_any_scale() {
    for scale in [1.0 / 4096.0, 1.0, 4096.0] {
        let square = Shape::rectangle(Vec2::splat(scale)).pieces().remove(0);
        let segment = Convex::new(vec![vec2(-scale, 0.0), vec2(scale, 0.0)], 0.0);
        let disc = Convex::new(vec![Vec2::ZERO], scale);
        for (a, b, offset, distance) in [
            (&square, &square, Vec2::ZERO, -1.0),
            (&square, &square, Vec2::X, 0.0),
            (&square, &square, Vec2::ONE, 0.0),
            (&square, &square, vec2(4.0, 5.0), 5.0),
            (&square, &segment, vec2(0.0, 0.5), 0.0),
            (&square, &disc, Vec2::splat(0.5), -1.0),
            (&segment, &segment, Vec2::X, 0.0),
            (&segment, &segment, vec2(3.0, 0.0), 1.0),
            (&segment, &disc, Vec2::ZERO, -1.0),
            (&disc, &disc, Vec2::ZERO, -2.0),
        ] {
            let b = moved(b, offset * scale);
            let found = separation(a, &b);
            assert!(
                (found.distance / scale - distance).abs() < 1e-6,
                "{offset} {found:?}"
            );
            assert!(
                (a.gap_along(&b, found.normal) / scale - distance).abs() < 1e-6,
                "{offset} {found:?}"
            );
            assert!(found.normal.is_normalized());
        }
    }
}

#[test]
fn facing_edges_are_clipped_to_what_they_share() {
    let square = Shape::rectangle(Vec2::ONE).pieces().remove(0);
    let found = manifold(&square, &moved(&square, vec2(0.25, 0.875)), Vec2::Y);
    assert_eq!(found.count, 2);
    assert_eq!(
        found.points.map(|point| point.position),
        [vec2(0.5, 0.4375), vec2(-0.25, 0.4375)]
    );
    assert_eq!(found.points.map(|point| point.gap), [-0.125; 2]);
}

#[test]
fn concave_outlines_split_into_convex_parts_with_the_same_mass() {
    let mut random = Random::new(3);
    for case in 0..1000 {
        let count = 4 + random.below(30);
        let mut corners = around(&mut random, count, |random| 0.2 + random.unit());
        if case % 2 == 0 {
            // On a grid, many corners line up.
            corners
                .iter_mut()
                .for_each(|corner| *corner = (*corner * 5.0).round() * 0.1);
            corners.reverse();
        }
        let Ok(shape) = Shape::polygon(&corners) else {
            assert_eq!(case % 2, 0);
            continue;
        };
        let parts = shape.pieces();
        for part in &parts {
            let is_inside = |(corner, normal): (&Vec2, &Vec2)| {
                part.points
                    .iter()
                    .all(|point| (point - corner).dot(*normal) < 1e-5)
            };
            assert!(
                part.points.iter().zip(&part.normals).all(is_inside),
                "case {case}"
            );
        }
        let whole: parry2d::mass_properties::MassProperties = parts
            .iter()
            .map(|part| oracle_shape(part).mass_properties(1.0))
            .sum();
        let ours = shape.moments();
        assert!((ours.area / whole.mass() - 1.0).abs() < 1e-4, "case {case}");
        assert!(
            ours.centroid
                .distance(vec2(whole.local_com.x, whole.local_com.y))
                < 1e-4,
            "case {case}"
        );
        assert!(
            (ours.area * ours.gyration_squared / whole.principal_inertia() - 1.0).abs() < 1e-3,
            "case {case}"
        );
    }
}

#[test]
fn outlines_are_tidied_or_refused_with_the_cause() {
    let polygon = |points: &[(f32, f32)]| {
        Shape::polygon(&points.iter().map(|&point| point.into()).collect::<Vec<_>>())
    };
    let untidy = [
        (0.0, 0.0),
        (0.0, 0.0),
        (0.1, 0.1),
        (0.3, 0.3),
        (0.3, 0.0),
        (0.1, 0.0),
        (0.0, 0.0),
    ];
    let Ok(Shape::Polygon(corners)) = polygon(&untidy) else {
        panic!("refused");
    };
    assert_eq!(corners.len(), 3);
    assert!(outline::area(&corners) > 0.0);

    let bow_tie = [(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)];
    let pinched = [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (1.0, 0.0), (0.0, 1.0)];
    assert_eq!(polygon(&bow_tie), Err(ShapeError::SelfCrossing));
    assert_eq!(polygon(&pinched), Err(ShapeError::SelfCrossing));
    assert_eq!(
        polygon(&[(0.1, 0.1), (0.2, 0.2), (0.7, 0.7)]),
        Err(ShapeError::Flat)
    );
    assert_eq!(polygon(&[(1.0, 1.0); 5]), Err(ShapeError::Flat));
    assert_eq!(polygon(&bow_tie[..2]), Err(ShapeError::TooFewCorners));
    assert_eq!(polygon(&[(0.0, 0.0); 257]), Err(ShapeError::TooManyCorners));
    assert_eq!(Shape::line(&[Vec2::ONE; 3]), Err(ShapeError::LineTooShort));
}

#[test]
fn the_sweep_finds_what_brute_force_does() {
    let (mut random, mut sweep) = (Random::new(4), Sweep::default());
    for _ in 0..20 {
        let bounds: Vec<_> = (0..200)
            .map(|_| Bounds::around(&[random.in_ball(2).truncate()]).grown(0.1 * random.unit()))
            .collect();
        let mut found = Vec::new();
        sweep.overlaps(&bounds, &mut |i, j| found.push((i, j)));
        found.sort();
        let all = (0..200).flat_map(|i| (i + 1..200).map(move |j| (i, j)));
        assert_eq!(
            found,
            all.filter(|&(i, j)| bounds[i].overlaps(bounds[j]))
                .collect::<Vec<_>>()
        );
    }
}
