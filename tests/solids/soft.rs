use crate::support::*;

const KINDS: [SoftKind; 2] = [SoftKind::Jelly, SoftKind::Balloon];

fn usual(kind: SoftKind, size: f32, position: Vec2) -> SoftDef {
    let shape = match kind {
        SoftKind::Jelly => Shape::rectangle(Vec2::splat(size)),
        SoftKind::Balloon => Shape::Circle(0.5 * size),
    };
    SoftDef::new(kind, shape, position)
}

fn soft_world(size: Vec2, gravity: f32, defs: &[SoftDef]) -> World {
    let mut world = world_of(size, gravity, &[]);
    defs.iter()
        .for_each(|def| world.add_soft(def, None).unwrap());
    world
}

fn area(world: &World, index: usize) -> f32 {
    outline::area(&skin(&world.soft_bodies()[index]))
}

fn star() -> Shape {
    let corner = |k: usize| Vec2::from_angle(k as f32 * 0.6283) * [0.5, 0.2][k % 2];
    Shape::polygon(&(0..10).map(corner).collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_defaults_hold_their_shape_at_any_scale() {
    for kind in KINDS {
        for size in [0.004, 0.4, 40.0] {
            let def = usual(kind, size, vec2(2.0, 2.0) * size);
            let mut world =
                soft_world(Vec2::splat(4.0 * size), GRAVITY, std::slice::from_ref(&def));
            run(&mut world, 14.0 * f64::from(size).sqrt());
            let body = &world.soft_bodies()[0];
            assert_near(area(&world, 0) / def.shape.moments().area, 1.0, 0.03);
            assert_near(body.centre().0.y / size, 0.48, 0.03);
            // A balloon may still be rocking on its skin's facets.
            assert_near(body.fastest() / size.sqrt(), 0.0, 0.2);
        }
    }
}

#[test]
fn every_setting_survives_a_hard_throw() {
    for kind in KINDS {
        for corner in 0..8 {
            let def = SoftDef {
                stiffness: (corner & 1) as f32,
                damping: (corner >> 1 & 1) as f32,
                pressure: SoftDef::PRESSURES[corner >> 2],
                velocity: vec2(12.0, -15.0),
                spin: 10.0,
                ..usual(kind, 0.5, vec2(1.5, 1.5))
            };
            let mut world = soft_world(Vec2::splat(3.0), GRAVITY, std::slice::from_ref(&def));
            watch(&mut world, 6.0, |world| {
                assert!(area(world, 0) > 0.0, "{def:?}")
            });
            let body = &world.soft_bodies()[0];
            assert!(!outline::crosses_itself(&skin(body)), "{def:?}");
            assert!(body.fastest() < 10.0, "{} {def:?}", body.fastest());
            if kind == SoftKind::Jelly {
                assert_near(area(&world, 0), 0.25, 0.015);
            }
        }
    }
}

#[test]
fn any_outline_can_be_filled() {
    let sliver = Shape::rectangle(vec2(1.0, 0.02));
    let oval = (0..200).map(|k| Vec2::from_angle(k as f32 * 0.0314) * vec2(0.5, 0.2));
    for shape in [
        star(),
        sliver,
        Shape::polygon(&oval.collect::<Vec<_>>()).unwrap(),
    ] {
        for kind in KINDS {
            let def = SoftDef::new(kind, shape.clone(), vec2(1.0, 1.0));
            let mut world = soft_world(Vec2::splat(2.0), GRAVITY, &[def]);
            run(&mut world, 4.0);
            assert_near(area(&world, 0) / shape.moments().area, 1.0, 0.04);
            assert!(!outline::crosses_itself(&skin(&world.soft_bodies()[0])));
            assert!(world.rate() < 6000.0, "{} {kind:?}", world.rate());
        }
    }
}

#[test]
fn a_collision_conserves_momentum_and_angular_momentum() {
    let jelly = SoftDef {
        velocity: vec2(3.0, 0.0),
        ..usual(SoftKind::Jelly, 0.5, vec2(9.0, 10.2))
    };
    let balloon = usual(SoftKind::Balloon, 0.5, Vec2::splat(10.0));
    let mut world = soft_world(Vec2::splat(20.0), 0.0, &[jelly, balloon]);
    let momenta = |world: &World| {
        let nodes = world.soft_bodies().iter().flat_map(|body| &body.nodes);
        let own = |node: &jostle::soft::Node| {
            node.velocity
                .extend((node.position - 10.0).perp_dot(node.velocity))
                / node.inverse_mass
        };
        nodes.map(own).sum::<glam::Vec3>()
    };
    let before = momenta(&world);
    run(&mut world, 1.0);
    assert!(world.soft_bodies()[1].centre().1.x > 1.0);
    assert_near(
        momenta(&world).truncate().distance(before.truncate()),
        0.0,
        1e-3 * before.x,
    );
    assert_near(momenta(&world).z, before.z, 0.01 * before.z.abs());
}

#[test]
fn spikes_lines_and_pebbles_stay_outside_a_skin() {
    let spike = Shape::polygon(&[vec2(-0.1, 0.0), vec2(0.1, 0.0), vec2(0.0, 0.6)]).unwrap();
    let obstacles = [
        (
            BodyDef {
                mobility: Mobility::Fixed,
                ..BodyDef::new(spike, vec2(1.03, 0.0))
            },
            vec2(0.0, 0.6),
        ),
        (line(&[vec2(1.03, 0.0), vec2(1.03, 0.6)]), vec2(1.03, 0.6)),
        (
            BodyDef {
                velocity: vec2(0.0, 15.0),
                density: 8000.0,
                ..ball(0.02, vec2(1.03, 0.1))
            },
            Vec2::ZERO,
        ),
    ];
    for kind in KINDS {
        for (obstacle, tip) in &obstacles {
            let mut world =
                soft_world(vec2(2.0, 3.0), GRAVITY, &[usual(kind, 0.5, vec2(1.0, 2.0))]);
            world.add_body(obstacle);
            watch(&mut world, 3.0, |world| {
                let tip = state(world, 0).position + *tip;
                assert!(
                    !outline::contains(&skin(&world.soft_bodies()[0]), tip),
                    "{kind:?} {obstacle:?}"
                );
            });
        }
    }
}

#[test]
fn soft_bodies_placed_on_each_other_come_apart_calmly() {
    for offset in [0.0, 0.2, 0.48] {
        let defs = [0, 1].map(|k| usual(KINDS[k], 0.5, vec2(3.0 + offset * k as f32, 3.0)));
        let mut world = soft_world(Vec2::splat(6.0), 0.0, &defs);
        run(&mut world, 1.0);
        let [a, b] = world.soft_bodies() else {
            unreachable!()
        };
        assert!(a.outline().all(|at| !outline::contains(&skin(b), at)));
        assert!(a.centre().1.length() < 0.5, "{}", a.centre().1);
    }
}

#[test]
fn a_soft_body_placed_in_a_body_or_across_a_line_slides_out() {
    let middle = Vec2::splat(3.0);
    let wire = line(&[vec2(0.0, 3.1), vec2(6.0, 2.9)]);
    for obstacle in [block(Vec2::splat(0.5), middle), ball(1.0, middle), wire] {
        for kind in KINDS {
            let mut world = soft_world(Vec2::splat(6.0), 0.0, &[usual(kind, 0.5, middle + 0.02)]);
            world.add_body(&obstacle);
            run(&mut world, 1.0);
            let body = &world.soft_bodies()[0];
            assert!(
                distance(&world, 0, &obstacle, body.centre().0) > 0.24,
                "{kind:?} {obstacle:?}"
            );
            assert_near(body.fastest(), 0.0, 0.3);
        }
    }
}

#[test]
fn copies_of_a_jelly_on_one_spot_come_apart() {
    let defs = vec![usual(SoftKind::Jelly, 0.5, Vec2::splat(3.0)); 3];
    let mut world = soft_world(Vec2::splat(6.0), 0.0, &defs);
    run(&mut world, 1.0);
    let centres: Vec<_> = world
        .soft_bodies()
        .iter()
        .map(|body| body.centre().0)
        .collect();
    assert!(outline::edges(&centres).all(|(a, b)| a.distance(b) > 0.49));
}

#[test]
fn a_hand_lifts_and_throws_a_soft_body() {
    for kind in KINDS {
        let mut world = soft_world(
            vec2(6.0, 3.0),
            GRAVITY,
            &[usual(kind, 0.4, vec2(1.0, 0.21))],
        );
        assert!(world.grab(0, glam::vec3(1.0, 0.3, 0.0), 0.0));
        world.drag_to(0, glam::vec3(1.0, 2.0, 0.0));
        run(&mut world, 1.5);
        assert_near(world.soft_bodies()[0].centre().0.y, 1.9, 0.05);
        for frame in 1..=20 {
            world.drag_to(0, glam::vec3(1.0 + 0.05 * frame as f32, 2.0, 0.0));
            run(&mut world, 1.0 / 60.0);
        }
        world.release(0);
        assert_near(world.soft_bodies()[0].centre().1.x, 3.0, 0.1);
    }
}
