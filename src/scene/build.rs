//! Builds the world that a scene describes. Everything cheap is checked before any fill is tried.

use glam::Vec3;

use super::error::{Result, each, refuse};
use super::fill::Layout;
use super::format::{self, Scene};
use super::solids::Solids;
use super::space::{Space, at_most};
use super::{limits, particles};
use crate::math::Random;
use crate::world::{Emitter, Kind, Material, Region, Settings, Surface, World};

const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
const WALL_FRICTION: f32 = 0.5;
const DENSITY: f32 = 1000.0;
const WATER_VISCOSITY: f32 = 0.001;
const COHESION: f32 = 0.1;

pub fn world(scene: &Scene) -> Result<World> {
    let space = Space::new(scene.size)?;
    let settings = settings(scene, space)?;
    let largest_radius = particles::check(scene, space)?;
    let solids = Solids::new(scene, space)?;
    check_view(scene)?;

    let materials = scene.materials.0.iter().map(|(_, one)| material(one));
    let mut world = World::new(settings, materials.collect());
    add_fixtures(scene, space, &mut world)?;
    solids.add_to(&mut world, scene, space)?;
    let obstacles = solids.obstacles(space, largest_radius);
    let layout = Layout::new(space.dimension, obstacles, Random::new(settings.seed));
    particles::lay_out(scene, space, layout, &mut world)?;
    world.start();
    Ok(world)
}

fn settings(scene: &Scene, space: Space) -> Result<Settings> {
    Ok(Settings {
        dimension: space.dimension,
        size: space.size,
        gravity: scene
            .gravity
            .map_or(Ok(GRAVITY), |gravity| space.vector("gravity", gravity))?,
        seed: scene.seed.map_or(1, |seed| seed.0),
        rate: scene.rate.map(|rate| rate.0),
        drag: scene.drag.0,
        walls: Surface {
            restitution: scene.walls.restitution.0,
            friction: scene
                .walls
                .friction
                .map_or(WALL_FRICTION, |friction| friction.0),
        },
    })
}

fn material(given: &format::Material) -> Material {
    Material {
        kind: if given.is_fluid() {
            Kind::Fluid
        } else {
            Kind::Grain
        },
        radius: given.radius.0,
        spread: given.spread.0,
        density: given.density.map_or(DENSITY, |density| density.0),
        surface: Surface {
            restitution: given.restitution.0,
            friction: given.friction.0,
        },
        viscosity: given
            .viscosity
            .map_or(WATER_VISCOSITY, |viscosity| viscosity.0),
        cohesion: given.cohesion.map_or(COHESION, |cohesion| cohesion.0),
    }
}

fn check_view(scene: &Scene) -> Result<()> {
    if let Some(name) = scene
        .view
        .pour
        .as_ref()
        .and_then(|pour| pour.material.as_ref())
    {
        scene
            .materials
            .find(name)
            .map_err(|error| error.under("view.pour"))?;
    }
    Ok(())
}

fn add_fixtures(scene: &Scene, space: Space, world: &mut World) -> Result<()> {
    at_most("emitters", scene.emitters.len(), limits::FIXTURES)?;
    each("emitters", &scene.emitters, |emitter| {
        let (material, _) = scene.materials.find(&emitter.material)?;
        let position = space.point("position", emitter.position, 0.0)?;
        world.add_emitter(Emitter {
            velocity: space.vector_or_zero("velocity", emitter.velocity)?,
            speed: emitter.speed.0,
            width: emitter.width.map(|width| width.0),
            remaining: emitter.count.map(|count| count.0),
            ..Emitter::new(material, position, emitter.rate.0)
        });
        Ok(())
    })?;

    at_most("drains", scene.drains.len(), limits::FIXTURES)?;
    each("drains", &scene.drains, |drain| {
        let (min, max) = space.region(&drain.region)?;
        world.add_drain(Region { min, max });
        Ok(())
    })?;

    space.require_plane("gates", scene.gates.len())?;
    at_most("gates", scene.gates.len(), limits::FIXTURES)?;
    each("gates", &scene.gates, |gate| {
        let (from, to) = (
            space.point("from", gate.from, 0.0)?,
            space.point("to", gate.to, 0.0)?,
        );
        if from == to {
            return refuse("to", "must differ from `from`");
        }
        world.add_gate(from.truncate(), to.truncate());
        Ok(())
    })
}
