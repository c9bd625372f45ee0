//! Checks a scene's materials and groups of particles, and lays the particles out.

use glam::Vec3;

use super::error::{Result, Rounded, SceneError, each, refuse};
use super::fill::{Ball, Fill, Layout};
use super::format::{Group, Material, MaterialKind, Scene};
use super::space::Space;
use super::values::{Length, Materials, Name};
use super::{limits, reader};
use crate::world::World;

impl Material {
    pub fn is_fluid(&self) -> bool {
        self.kind == MaterialKind::Fluid
    }

    fn check_kind(&self) -> Result<()> {
        let for_fluid = "only a material of kind \"fluid\" has one";
        match self.is_fluid() {
            true if self.spread.0 > 0.0 => refuse(
                "spread",
                "must be 0 for a fluid, whose particles are all one size",
            ),
            false if self.viscosity.is_some() => refuse("viscosity", for_fluid),
            false if self.cohesion.is_some() => refuse("cohesion", for_fluid),
            _ => Ok(()),
        }
    }
}

impl Materials {
    /// The index and description of the material that a `material` key names.
    #[inline(never)]
    pub fn find(&self, name: &Name) -> Result<(usize, &Material)> {
        let known: Vec<_> = self.0.iter().map(|(name, _)| name.0.as_str()).collect();
        let index = reader::position("material", &name.0, &known)
            .map_err(|error| error.under("material"))?;
        Ok((index, &self.0[index].1))
    }
}

/// The smallest and largest radius met so far.
struct Sizes {
    space: Space,
    least: f32,
    most: f32,
}

impl Sizes {
    #[inline(never)]
    fn include(&mut self, radius: f32) -> Result<()> {
        // So that a figure typed at the very limit passes.
        const ROUNDING: f32 = 1.0001;
        (self.least, self.most) = (self.least.min(radius), self.most.max(radius));
        let sides = self.space.size;
        let shortest = if self.space.dimension == 2 {
            sides.x.min(sides.y)
        } else {
            sides.min_element()
        };
        let (least, most) = (Rounded(self.least), Rounded(self.most));
        if 2.0 * radius > ROUNDING * shortest {
            return refuse(
                "",
                format_args!(
                    "a radius of {most} does not fit in the box, whose shortest side is {}",
                    Rounded(shortest)
                ),
            );
        }
        if sides.max_element() > ROUNDING * limits::BOX_DIAMETERS as f32 * 2.0 * radius {
            let limit = limits::BOX_DIAMETERS;
            return refuse(
                "",
                format_args!(
                    "a radius of {least} is too small for this `size`: the limit is {limit} diameters a side"
                ),
            );
        }
        if self.most > ROUNDING * limits::RADIUS_RATIO as f32 * self.least {
            let limit = limits::RADIUS_RATIO;
            return refuse(
                "",
                format_args!(
                    "radii run from {least} to {most}, spread included; the limit is {limit} to 1"
                ),
            );
        }
        Ok(())
    }
}

/// Checks everything that needs no layout, so that a scene past a limit is refused at once.
/// Returns the largest radius.
#[inline(never)]
pub fn check(scene: &Scene, space: Space) -> Result<f32> {
    let mut sizes = Sizes {
        space,
        least: f32::MAX,
        most: 0.0,
    };
    for (Name(name), material) in &scene.materials.0 {
        let mut check = || {
            material.check_kind()?;
            for sign in [-1.0, 1.0] {
                let radius = material.radius.0 * (1.0 + sign * material.spread.0);
                sizes
                    .include(radius)
                    .map_err(|error| error.under("radius"))?;
            }
            Ok(())
        };
        check().map_err(|error: SceneError| error.under(name).under("materials"))?;
    }

    let (mut total, mut regions) = (0usize, 0);
    each("particles", &scene.particles, |group| {
        let (_, material) = scene.materials.find(&group.material)?;
        let fill = fill_of(group, material, space)?;
        let (key, count) = match fill {
            Some(fill) => (
                if fill.count.is_some() {
                    "count"
                } else {
                    "region"
                },
                fill.most(),
            ),
            None => ("positions", check_listed(group, material, &mut sizes)?),
        };
        total = total.saturating_add(count);
        if total > limits::PARTICLES {
            return refuse(
                key,
                format_args!(
                    "takes the scene past the limit of {} particles",
                    limits::PARTICLES
                ),
            );
        }
        regions += usize::from(fill.is_some());
        if regions > limits::FIXTURES {
            return refuse(
                "region",
                format_args!(
                    "takes the scene past the limit of {} regions",
                    limits::FIXTURES
                ),
            );
        }
        fill.map_or(Ok(()), |fill| fill.check())
    })?;
    Ok(sizes.most)
}

/// `None` for a group that lists its positions.
#[inline(never)]
fn fill_of(group: &Group, material: &Material, space: Space) -> Result<Option<Fill>> {
    let Some(region) = &group.region else {
        return match (
            &group.positions,
            group.count,
            &group.velocities,
            group.speed,
        ) {
            (None, ..) => refuse("", "needs either `region` or `positions`"),
            (_, Some(_), ..) => refuse("count", "goes with `region`, not with `positions`"),
            (.., Some(_), Some(_)) => refuse("speed", "give either `speed` or `velocities`"),
            _ => Ok(None),
        };
    };
    if group.positions.is_some() || group.velocities.is_some() || group.radii.is_some() {
        return refuse(
            "",
            "has a `region`, so it cannot also list `positions`, `velocities` or `radii`",
        );
    }
    let (min, max) = space.region(region)?;
    Ok(Some(Fill {
        dimension: space.dimension,
        min,
        max,
        radius: material.radius.0,
        spread: material.spread.0,
        is_fluid: material.is_fluid(),
        count: group.count.map(|count| count.0 as usize),
    }))
}

fn check_listed(group: &Group, material: &Material, sizes: &mut Sizes) -> Result<usize> {
    let (space, positions) = (sizes.space, group.positions.as_deref().unwrap_or_default());
    let lengths = [
        ("velocities", group.velocities.as_ref().map(Vec::len)),
        ("radii", group.radii.as_ref().map(Vec::len)),
    ];
    for (key, length) in lengths {
        if let Some(length) = length.filter(|&length| length != positions.len()) {
            return refuse(
                key,
                format_args!(
                    "has {length}, and needs one for each of the {} positions",
                    positions.len()
                ),
            );
        }
    }
    each("positions", positions, |&position| {
        space.point("", position, material.radius.0).map(drop)
    })?;
    each(
        "velocities",
        group.velocities.as_deref().unwrap_or_default(),
        |&velocity| space.vector("", velocity).map(drop),
    )?;
    each(
        "radii",
        group.radii.as_deref().unwrap_or_default(),
        |&Length(radius)| sizes.include(radius),
    )?;
    Ok(positions.len())
}

/// Places the particles of a checked scene, then adds them to the world. A later fill may shift
/// an earlier one's grains, so none is final until all are.
#[inline(never)]
pub fn lay_out(scene: &Scene, space: Space, mut layout: Layout, world: &mut World) -> Result<()> {
    let mut runs = Vec::new();
    each("particles", &scene.particles, |group| {
        let (index, material) = scene.materials.find(&group.material)?;
        let first = layout.balls().len();
        if let Some(fill) = fill_of(group, material, space)? {
            layout.fill(&fill)?;
        }
        for (i, position) in group.positions.iter().flatten().enumerate() {
            let radius = match &group.radii {
                Some(radii) => radii[i].0,
                None => material.radius.0 * (1.0 + material.spread.0 * layout.random.signed()),
            };
            layout.place(Ball {
                centre: position.value,
                radius,
            });
        }
        runs.push((index, first..layout.balls().len()));
        Ok(())
    })?;

    world.reserve(layout.balls().len());
    for (group, (material, run)) in scene.particles.iter().zip(runs) {
        for (i, ball) in run.enumerate() {
            let velocity = match group.speed {
                Some(speed) => speed.0 * layout.random.direction(space.dimension),
                None => group
                    .velocities
                    .as_ref()
                    .map_or(Vec3::ZERO, |velocities| velocities[i].value),
            };
            let Ball { centre, radius } = layout.balls()[ball];
            world.add_particle(material, centre, velocity, radius);
        }
    }
    Ok(())
}
