//! Checks a scene's bodies, joints and soft bodies, and turns them into the engine's definitions.

use glam::Vec2;

use super::error::{Result, SceneError, each, refuse};
use super::fill::Obstacles;
use super::format::{self, Body, Nodes, Overlay, Scene, SoftBody};
use super::limits;
use super::space::{Space, at_most, extent};
use super::values::{Length, Name, Vector};
use crate::geometry::{Bounds, Pose, Shape, ShapeError};
use crate::rigid::{BodyDef, Mobility, PinDef, SpringDef};
use crate::soft::{SoftDef, SoftKind};
use crate::world::World;

const SPRING_DAMPING: f32 = 0.1;

#[derive(Default)]
pub struct Solids {
    pub bodies: Vec<BodyDef>,
    pub pins: Vec<PinDef>,
    pub springs: Vec<SpringDef>,
    pub soft: Vec<SoftDef>,
}

impl Solids {
    pub fn new(scene: &Scene, space: Space) -> Result<Self> {
        check_counts(scene, space)?;
        let are_ghosts = scene.view.overlay == Some(Overlay::Gjk);
        if are_ghosts && scene.bodies.len() < 2 {
            return refuse("view.overlay", "needs two bodies to show");
        }
        let mut solids = Self::default();
        each("bodies", &scene.bodies, |body| {
            solids.bodies.push(body_from(body, space, are_ghosts)?);
            Ok(())
        })?;
        each("pins", &scene.pins, |pin| {
            let (body, other) = joined(&pin.bodies, &scene.bodies)?;
            solids.pins.push(PinDef {
                body,
                other,
                position: near_point(space, "position", pin.position)?,
            });
            Ok(())
        })?;
        each("springs", &scene.springs, |spring| {
            let (body, other) = joined(&spring.bodies, &scene.bodies)?;
            solids.springs.push(SpringDef {
                body,
                other,
                from: near_point(space, "from", spring.from)?,
                to: near_point(space, "to", spring.to)?,
                length: spring.length.map(|length| length.0),
                frequency: spring.frequency.map(|frequency| frequency.0),
                damping: spring.damping.map_or(SPRING_DAMPING, |damping| damping.0),
            });
            Ok(())
        })?;
        each("soft", &scene.soft, |soft| {
            solids.soft.push(soft_from(soft, space)?);
            Ok(())
        })?;
        Ok(solids)
    }

    pub fn add_to(&self, world: &mut World, scene: &Scene, space: Space) -> Result<()> {
        self.bodies.iter().for_each(|body| world.add_body(body));
        self.pins.iter().for_each(|pin| world.add_pin(pin));
        self.springs
            .iter()
            .for_each(|spring| world.add_spring(spring));
        for (index, (def, soft)) in self.soft.iter().zip(&scene.soft).enumerate() {
            add_soft(world, def, soft.nodes.as_ref(), space)
                .map_err(|error| error.under("nodes").under_index(index).under("soft"))?;
        }
        Ok(())
    }

    /// What particles of radius up to `reach` must be placed around.
    pub fn obstacles(&self, space: Space, reach: f32) -> Obstacles {
        let mut obstacles = Obstacles::new(space.size.truncate(), reach);
        for body in self
            .bodies
            .iter()
            .filter(|body| body.mobility != Mobility::Ghost)
        {
            obstacles.add(body.shape.clone(), Pose::new(body.position, body.angle));
        }
        for soft in &self.soft {
            obstacles.add(soft.shape.clone(), Pose::new(soft.position, soft.angle));
        }
        obstacles
    }
}

fn add_soft(world: &mut World, def: &SoftDef, nodes: Option<&Nodes>, space: Space) -> Result<()> {
    let added = match nodes {
        None => world.add_soft(def, None),
        Some(nodes) => {
            let positions = near_points(space, "positions", &nodes.positions)?;
            each("velocities", &nodes.velocities, |&velocity| {
                space.vector("", velocity).map(drop)
            })?;
            world.add_soft(def, Some([&positions, &flattened(&nodes.velocities)]))
        }
    };
    added.or_else(|count| {
        refuse("", format_args!("this shape has {count} nodes; list a position and velocity for each, or remove `nodes`"))
    })
}

fn check_counts(scene: &Scene, space: Space) -> Result<()> {
    for (key, count, limit) in [
        ("bodies", scene.bodies.len(), limits::BODIES),
        ("soft", scene.soft.len(), limits::FIXTURES),
        ("pins", scene.pins.len(), limits::BODIES),
        ("springs", scene.springs.len(), limits::BODIES),
    ] {
        space.require_plane(key, count)?;
        at_most(key, count, limit)?;
    }
    let outlines = scene
        .bodies
        .iter()
        .flat_map(|body| [&body.polygon, &body.line]);
    let corners: usize = outlines.flatten().map(Vec::len).sum();
    if corners > limits::CORNERS {
        return refuse(
            "bodies",
            format_args!(
                "has {corners} corners in all, and the limit is {}",
                limits::CORNERS
            ),
        );
    }
    Ok(())
}

/// Things may reach outside the box, but not so far that `f32` loses the box's own detail.
#[inline(never)]
fn near_point(space: Space, key: &str, point: Vector) -> Result<Vec2> {
    let point = space.vector(key, point)?;
    if point.abs().max_element() > limits::REACH as f32 * space.size.max_element() {
        return refuse(
            key,
            format_args!(
                "must be within {} times the box's longest side",
                limits::REACH
            ),
        );
    }
    Ok(point.truncate())
}

#[inline(never)]
fn near_points(space: Space, key: &str, points: &[Vector]) -> Result<Vec<Vec2>> {
    each(key, points, |&point| near_point(space, "", point).map(drop))?;
    Ok(flattened(points))
}

#[inline(never)]
fn flattened(vectors: &[Vector]) -> Vec<Vec2> {
    vectors
        .iter()
        .map(|vector| vector.value.truncate())
        .collect()
}

/// The keys of which a solid has exactly one.
struct ShapeKeys<'a> {
    rectangle: Option<Vector>,
    circle: Option<Length>,
    polygon: Option<&'a [Vector]>,
    line: Option<&'a [Vector]>,
}

impl ShapeKeys<'_> {
    #[inline(never)]
    fn shape(&self, space: Space, choices: &str) -> Result<Shape> {
        let outline =
            |key,
             points: &[Vector],
             build: fn(&[Vec2]) -> std::result::Result<Shape, ShapeError>| {
                build(&near_points(space, key, points)?).or_else(|fault| refuse(key, fault))
            };
        let (key, shape) = match (self.rectangle, self.circle, self.polygon, self.line) {
            (Some(sides), None, None, None) => {
                space.vector("box", sides)?;
                ("box", Shape::rectangle(extent("box", sides)?.truncate()))
            }
            (None, Some(Length(radius)), None, None) => ("circle", Shape::Circle(radius)),
            (None, None, Some(corners), None) => {
                ("polygon", outline("polygon", corners, Shape::polygon)?)
            }
            (None, None, None, Some(points)) => ("line", outline("line", points, Shape::line)?),
            _ => return refuse("", format_args!("needs exactly one shape: {choices}")),
        };
        let (width, side) = (
            shape.bounds().size().max_element(),
            space.size.max_element(),
        );
        if width * (limits::BOX_DIAMETERS as f32) < side
            || width > 2.0 * limits::REACH as f32 * side
        {
            let (least, most) = (limits::BOX_DIAMETERS, 2 * limits::REACH);
            return refuse(
                key,
                format_args!(
                    "must be from 1/{least} to {most} times the box's longest side across"
                ),
            );
        }
        Ok(shape)
    }
}

/// Something that moves must start at least partly in the box, and be able to fit there.
#[inline(never)]
fn check_placement(shape: &Shape, pose: Pose, space: Space) -> Result<()> {
    let bounds = match shape {
        Shape::Circle(radius) => Bounds::around(&[pose.position]).grown(*radius),
        Shape::Polygon(points) | Shape::Line(points) => {
            let corners: Vec<_> = points.iter().map(|&corner| pose.to_world(corner)).collect();
            Bounds::around(&corners)
        }
    };
    let size = space.size.truncate();
    if bounds.max.cmplt(Vec2::ZERO).any() || bounds.min.cmpgt(size).any() {
        return refuse("position", "puts it wholly outside the box");
    }
    // The slack lets a body that was wedged when saved reopen.
    if bounds.size().cmpgt(1.05 * size).any() {
        return refuse("", "is too large to move in the box");
    }
    Ok(())
}

#[inline(never)]
fn position_from(position: Option<Vector>, space: Space) -> Result<Vec2> {
    position.map_or(Ok(Vec2::ZERO), |position| {
        near_point(space, "position", position)
    })
}

fn body_from(body: &Body, space: Space, is_ghost: bool) -> Result<BodyDef> {
    let keys = ShapeKeys {
        rectangle: body.rectangle,
        circle: body.circle,
        polygon: body.polygon.as_deref(),
        line: body.line.as_deref(),
    };
    let shape = keys.shape(space, "box, circle, polygon or line")?;
    let plain = BodyDef::new(shape, position_from(body.position, space)?);
    let velocity = space.vector_or_zero("velocity", body.velocity)?.truncate();
    let is_line = body.line.is_some();
    let mobility = match (body.fixed.unwrap_or(is_line), is_ghost) {
        (false, _) if is_line => {
            return refuse(
                "fixed",
                "a line is always fixed; use a thin box for one that moves",
            );
        }
        (true, _) if velocity != Vec2::ZERO => {
            return refuse("velocity", "a fixed body can only spin");
        }
        (true, _) => Mobility::Fixed,
        (false, true) => Mobility::Ghost,
        (false, false) => Mobility::Free,
    };
    if mobility == Mobility::Free {
        check_placement(&plain.shape, Pose::new(plain.position, body.angle.0), space)?;
    }
    Ok(BodyDef {
        angle: body.angle.0,
        velocity,
        spin: body.spin.0,
        density: body.density.map_or(plain.density, |density| density.0),
        restitution: body.restitution.0,
        friction: body.friction.map_or(plain.friction, |friction| friction.0),
        mobility,
        ..plain
    })
}

fn soft_from(soft: &SoftBody, space: Space) -> Result<SoftDef> {
    let keys = ShapeKeys {
        rectangle: soft.rectangle,
        circle: soft.circle,
        polygon: soft.polygon.as_deref(),
        line: None,
    };
    let kind = match soft.kind {
        format::SoftKind::Jelly if soft.pressure.is_some() => {
            return refuse("pressure", "only a balloon has one");
        }
        format::SoftKind::Jelly => SoftKind::Jelly,
        format::SoftKind::Balloon => SoftKind::Balloon,
    };
    let shape = keys.shape(space, "box, circle or polygon")?;
    let plain = SoftDef::new(kind, shape, position_from(soft.position, space)?);
    check_placement(&plain.shape, Pose::new(plain.position, soft.angle.0), space)?;
    Ok(SoftDef {
        angle: soft.angle.0,
        velocity: space.vector_or_zero("velocity", soft.velocity)?.truncate(),
        spin: soft.spin.0,
        density: soft.density.map_or(plain.density, |density| density.0),
        restitution: soft.restitution.0,
        friction: soft.friction.map_or(plain.friction, |friction| friction.0),
        stiffness: soft
            .stiffness
            .map_or(plain.stiffness, |stiffness| stiffness.0),
        damping: soft.damping.map_or(plain.damping, |damping| damping.0),
        pressure: soft.pressure.map_or(plain.pressure, |pressure| pressure.0),
        ..plain
    })
}

/// The one or two bodies that a joint names.
#[inline(never)]
fn joined(names: &[Name], bodies: &[Body]) -> Result<(usize, Option<usize>)> {
    let find = |slot: usize| {
        find_body(&names[slot], bodies).map_err(|error| error.under_index(slot).under("bodies"))
    };
    match names {
        [_] => Ok((find(0)?, None)),
        [one, other] if one != other => Ok((find(0)?, Some(find(1)?))),
        _ => refuse(
            "bodies",
            "must name one body, to join it to the world, or two different ones",
        ),
    }
}

#[inline(never)]
fn find_body(name: &Name, bodies: &[Body]) -> Result<usize> {
    let mut matches = (0..bodies.len()).filter(|&index| bodies[index].name.as_ref() == Some(name));
    match (matches.next(), matches.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => refuse(
            "",
            format_args!("more than one body is named \"{}\"", name.0),
        ),
        (None, _) => {
            let known: Vec<_> = bodies
                .iter()
                .filter_map(|body| Some(body.name.as_ref()?.0.as_str()))
                .collect();
            Err(SceneError::unknown("body name", &name.0, &known))
        }
    }
}
