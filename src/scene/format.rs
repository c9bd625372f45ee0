//! The scene file, version 1, key for key. The doc comments below become the JSON Schema's.

// Keys that only the page uses are read here too, so that one reader checks the whole file.
#![allow(dead_code)]

use serde::Deserialize;

use super::values::*;

/// A Jostle scene. Units are metres, seconds, kilograms and radians; x is right and y is up.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// Where editors find this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The format's version: 1.
    pub version: Count,
    pub title: Option<String>,
    /// One line for a gallery.
    pub description: Option<String>,
    /// The box runs from the origin to here. Three numbers make a 3D world.
    pub size: Vector,
    /// Default: 9.81 downward.
    pub gravity: Option<Vector>,
    /// Whether a phone's sensors drive gravity. Default: false.
    pub tilt: Option<bool>,
    /// Fixes every random choice. Default: 1.
    pub seed: Option<Seed>,
    /// Solver steps a second. Left out, the engine chooses.
    pub rate: Option<StepRate>,
    /// Velocities decay as exp(-drag * t). Default: 0.
    #[serde(default)]
    pub drag: Magnitude,
    #[serde(default)]
    pub walls: Walls,
    /// Kinds of grain and fluid, by name.
    #[serde(default)]
    pub materials: Materials,
    #[serde(default)]
    pub particles: Vec<Group>,
    #[serde(default)]
    pub emitters: Vec<Emitter>,
    #[serde(default)]
    pub drains: Vec<Drain>,
    #[serde(default)]
    pub gates: Vec<Gate>,
    #[serde(default)]
    pub bodies: Vec<Body>,
    #[serde(default)]
    pub pins: Vec<Pin>,
    #[serde(default)]
    pub springs: Vec<Spring>,
    #[serde(default)]
    pub soft: Vec<SoftBody>,
    #[serde(default)]
    pub view: View,
    /// Live charts to show.
    #[serde(default)]
    pub charts: Vec<Chart>,
    /// Sliders that an embed shows.
    #[serde(default)]
    pub controls: Vec<Control>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Walls {
    /// Default: 0.
    #[serde(default)]
    pub restitution: Restitution,
    /// Default: 0.5.
    pub friction: Option<Friction>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Material {
    /// Default: grain.
    pub kind: Option<MaterialKind>,
    pub radius: Length,
    /// Grains' radii are uniform within this share of `radius`, either way. Default: 0.
    #[serde(default)]
    pub spread: Spread,
    /// Default: 1000.
    pub density: Option<Density>,
    /// Normal speed after a hit over that before. Default: 0.
    #[serde(default)]
    pub restitution: Restitution,
    /// Default: 0.
    #[serde(default)]
    pub friction: Friction,
    /// Fluid only, in pascal seconds. Default: water's, 0.001.
    pub viscosity: Option<Magnitude>,
    /// Fluid only: how strongly it holds together.
    pub cohesion: Option<Share>,
    /// A colour, or a list from which each particle's id picks.
    pub color: Option<Palette>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MaterialKind {
    Grain,
    Fluid,
}

/// Particles in a `region`, or at listed `positions`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub material: Name,
    pub region: Option<Region>,
    /// How many to spread through the region. Left out, it is filled.
    pub count: Option<Count>,
    /// Starting speed, in random directions.
    pub speed: Option<Magnitude>,
    pub positions: Option<Vec<Vector>>,
    /// One for each position.
    pub velocities: Option<Vec<Vector>>,
    /// One for each position, in place of the material's.
    pub radii: Option<Vec<Length>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub min: Vector,
    pub max: Vector,
}

/// A steady source of particles.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Emitter {
    pub material: Name,
    pub position: Vector,
    /// Particles a second.
    pub rate: Frequency,
    pub velocity: Option<Vector>,
    /// Added to `velocity`, in a random direction.
    #[serde(default)]
    pub speed: Magnitude,
    /// Of the mouth. Default: wide enough for the rate.
    pub width: Option<Distance>,
    /// It stops after this many.
    pub count: Option<Count>,
}

/// Removes the particles that enter it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Drain {
    pub region: Region,
}

/// A line that counts the particles crossing it. 2D only.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub name: Option<Name>,
    pub from: Vector,
    pub to: Vector,
}

/// A rigid body: one of `box`, `circle`, `polygon` and `line`. 2D only.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub name: Option<Name>,
    /// Width and height, centred on `position`.
    #[serde(rename = "box")]
    pub rectangle: Option<Vector>,
    /// A radius, centred on `position`.
    pub circle: Option<Length>,
    /// Corners about `position`, in order either way round.
    pub polygon: Option<Vec<Vector>>,
    /// Of the shape's own origin. Default: the world's origin.
    pub position: Option<Vector>,
    /// Counter-clockwise. Default: 0.
    #[serde(default)]
    pub angle: Signed,
    pub velocity: Option<Vector>,
    /// Radians a second, counter-clockwise. Default: 0.
    #[serde(default)]
    pub spin: Signed,
    /// Default: 1000.
    pub density: Option<Density>,
    /// Default: 0.
    #[serde(default)]
    pub restitution: Restitution,
    /// Default: 0.5.
    pub friction: Option<Friction>,
    pub color: Option<Color>,
    /// The points of a thin wall, which is always fixed.
    pub line: Option<Vec<Vector>>,
    /// A fixed body stays in place, turning steadily if it has `spin`. Default: false.
    pub fixed: Option<bool>,
}

/// A hinge. One name pins that body to the world; two pin them together.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub bodies: Vec<Name>,
    /// A point in the world.
    pub position: Vector,
}

/// A spring or rod from one body to another, or to the world.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Spring {
    pub bodies: Vec<Name>,
    /// The end on the first body, as a point in the world.
    pub from: Vector,
    /// The end on the second body or the world, as a point in the world.
    pub to: Vector,
    /// At rest. Default: the distance between the ends.
    pub length: Option<Distance>,
    /// In hertz. Left out, it is a rigid rod.
    pub frequency: Option<Frequency>,
    /// 1 is critical. Default: 0.1.
    pub damping: Option<Multiple>,
}

/// A soft body: one of `box`, `circle` and `polygon`. 2D only.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SoftBody {
    pub kind: SoftKind,
    pub name: Option<Name>,
    /// Width and height, centred on `position`.
    #[serde(rename = "box")]
    pub rectangle: Option<Vector>,
    /// A radius, centred on `position`.
    pub circle: Option<Length>,
    /// Corners about `position`, in order either way round.
    pub polygon: Option<Vec<Vector>>,
    /// Of the shape's own origin. Default: the world's origin.
    pub position: Option<Vector>,
    /// Counter-clockwise. Default: 0.
    #[serde(default)]
    pub angle: Signed,
    pub velocity: Option<Vector>,
    /// Radians a second, counter-clockwise. Default: 0.
    #[serde(default)]
    pub spin: Signed,
    /// Default: 1000.
    pub density: Option<Density>,
    /// Default: 0.
    #[serde(default)]
    pub restitution: Restitution,
    /// Default: 0.5.
    pub friction: Option<Friction>,
    pub color: Option<Color>,
    /// Default: 0.5.
    pub stiffness: Option<Share>,
    /// Default: 0.3.
    pub damping: Option<Share>,
    /// Of a balloon's gas, relative to the usual. Default: 1.
    pub pressure: Option<Pressure>,
    /// Its present shape, as `save()` writes it.
    pub nodes: Option<Nodes>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SoftKind {
    Jelly,
    Balloon,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Nodes {
    pub positions: Vec<Vector>,
    pub velocities: Vec<Vector>,
}

/// How the page first shows the scene.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct View {
    /// Default: material.
    #[serde(rename = "colorBy")]
    pub color_by: Option<ColorBy>,
    /// Draws fluid as a liquid, not as particles. Default: true.
    pub surface: Option<bool>,
    /// Shows the grid, contacts and springs. Default: false.
    pub debug: Option<bool>,
    /// `gjk` shows how the first two bodies' distance is found; bodies then float, and may overlap.
    pub overlay: Option<Overlay>,
    /// What a touch does. Default: grab.
    pub tool: Option<Tool>,
    pub pour: Option<Pour>,
}

/// What the pour tool pours.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pour {
    pub material: Option<Name>,
    /// Particles a second.
    pub rate: Option<Frequency>,
    pub speed: Option<Magnitude>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ColorBy {
    Material,
    Speed,
    Velocity,
    Pressure,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Gjk,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Grab,
    Pour,
    Stir,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    Energy,
    Speeds,
    Pressure,
    Flow,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Control {
    Gravity,
    Restitution,
    Drag,
}
