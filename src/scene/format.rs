//! The scene file, version 1, key for key. The doc comments below become the JSON Schema's.
//! Keys that only the page uses are read here too, so that one reader checks the whole file.

use super::error::Result;
use super::reader;
use super::text::Cursor;
use super::values::*;

reader::records! {
    /// A Jostle scene. Units are metres, seconds, kilograms and radians; x is right and y is up.
    Scene {
        required {
            /// The format's version: 1.
            version: Count,
            /// The box runs from the origin to here. Three numbers make a 3D world.
            size: Vector,
        }
        optional {
            /// Where editors find this schema.
            schema as "$schema": Text,
            title: Text,
            /// One line for a gallery.
            description: Text,
            /// Default: 9.81 downward.
            gravity: Option<Vector>,
            /// Whether a phone's sensors drive gravity. Default: false.
            tilt: bool,
            /// Fixes every random choice. Default: 1.
            seed: Option<Seed>,
            /// Solver steps a second. Left out, the engine chooses.
            rate: Option<StepRate>,
            /// Velocities decay as exp(-drag * t). Default: 0.
            drag: Magnitude,
            walls: Walls,
            /// Kinds of grain and fluid, by name.
            materials: Materials,
            particles: Vec<Group>,
            emitters: Vec<Emitter>,
            drains: Vec<Drain>,
            gates: Vec<Gate>,
            bodies: Vec<Body>,
            pins: Vec<Pin>,
            springs: Vec<Spring>,
            soft: Vec<SoftBody>,
            view: View,
            /// Live charts to show.
            charts: Vec<Chart>,
            /// Sliders that an embed shows.
            controls: Vec<Control>,
        }
    }

    Walls {
        required {}
        optional {
            /// Default: 0.
            restitution: Restitution,
            /// Default: 0.5.
            friction: Option<Friction>,
        }
    }

    Material {
        required {
            radius: Length,
        }
        optional {
            /// Default: grain.
            kind: MaterialKind,
            /// Grains' radii are uniform within this share of `radius`, either way. Default: 0.
            spread: Spread,
            /// Default: 1000.
            density: Option<Density>,
            /// Normal speed after a hit over that before. Default: 0.
            restitution: Restitution,
            /// Default: 0.
            friction: Friction,
            /// Fluid only, in pascal seconds. Default: water's, 0.001.
            viscosity: Option<Magnitude>,
            /// Fluid only: how strongly it holds together.
            cohesion: Option<Share>,
            /// A colour, or a list from which each particle's id picks.
            color: Palette,
        }
    }

    /// Particles in a `region`, or at listed `positions`.
    Group {
        required {
            material: Name,
        }
        optional {
            region: Option<Region>,
            /// How many to spread through the region. Left out, it is filled.
            count: Option<Count>,
            /// Starting speed, in random directions.
            speed: Option<Magnitude>,
            positions: Option<Vec<Vector>>,
            /// One for each position.
            velocities: Option<Vec<Vector>>,
            /// One for each position, in place of the material's.
            radii: Option<Vec<Length>>,
        }
    }

    Region {
        required {
            min: Vector,
            max: Vector,
        }
        optional {}
    }

    /// A steady source of particles.
    Emitter {
        required {
            material: Name,
            position: Vector,
            /// Particles a second.
            rate: Frequency,
        }
        optional {
            velocity: Option<Vector>,
            /// Added to `velocity`, in a random direction.
            speed: Magnitude,
            /// Of the mouth. Default: wide enough for the rate.
            width: Option<Distance>,
            /// It stops after this many.
            count: Option<Count>,
        }
    }

    /// Removes the particles that enter it.
    Drain {
        required {
            region: Region,
        }
        optional {}
    }

    /// A line that counts the particles crossing it. 2D only.
    Gate {
        required {
            from: Vector,
            to: Vector,
        }
        optional {
            name: Text,
        }
    }

    /// A rigid body: one of `box`, `circle`, `polygon` and `line`. 2D only.
    Body {
        required {}
        optional {
            name: Option<Name>,
            /// Width and height, centred on `position`.
            rectangle as "box": Option<Vector>,
            /// A radius, centred on `position`.
            circle: Option<Length>,
            /// Corners about `position`, in order either way round.
            polygon: Option<Vec<Vector>>,
            /// Of the shape's own origin. Default: the world's origin.
            position: Option<Vector>,
            /// Counter-clockwise. Default: 0.
            angle: Signed,
            velocity: Option<Vector>,
            /// Radians a second, counter-clockwise. Default: 0.
            spin: Signed,
            /// Default: 1000.
            density: Option<Density>,
            /// Default: 0.
            restitution: Restitution,
            /// Default: 0.5.
            friction: Option<Friction>,
            color: Color,
            /// The points of a thin wall, which is always fixed.
            line: Option<Vec<Vector>>,
            /// A fixed body stays in place, turning steadily if it has `spin`. Default: false.
            fixed: Option<bool>,
        }
    }

    /// A hinge. One name pins that body to the world; two pin them together.
    Pin {
        required {
            bodies: Vec<Name>,
            /// A point in the world.
            position: Vector,
        }
        optional {}
    }

    /// A spring or rod from one body to another, or to the world.
    Spring {
        required {
            bodies: Vec<Name>,
            /// The end on the first body, as a point in the world.
            from: Vector,
            /// The end on the second body or the world, as a point in the world.
            to: Vector,
        }
        optional {
            /// At rest. Default: the distance between the ends.
            length: Option<Distance>,
            /// In hertz. Left out, it is a rigid rod.
            frequency: Option<Frequency>,
            /// 1 is critical. Default: 0.1.
            damping: Option<Multiple>,
        }
    }

    /// A soft body: one of `box`, `circle` and `polygon`. 2D only.
    SoftBody {
        required {
            kind: SoftKind,
        }
        optional {
            name: Option<Name>,
            /// Width and height, centred on `position`.
            rectangle as "box": Option<Vector>,
            /// A radius, centred on `position`.
            circle: Option<Length>,
            /// Corners about `position`, in order either way round.
            polygon: Option<Vec<Vector>>,
            /// Of the shape's own origin. Default: the world's origin.
            position: Option<Vector>,
            /// Counter-clockwise. Default: 0.
            angle: Signed,
            velocity: Option<Vector>,
            /// Radians a second, counter-clockwise. Default: 0.
            spin: Signed,
            /// Default: 1000.
            density: Option<Density>,
            /// Default: 0.
            restitution: Restitution,
            /// Default: 0.5.
            friction: Option<Friction>,
            color: Color,
            /// Default: 0.5.
            stiffness: Option<Share>,
            /// Default: 0.3.
            damping: Option<Share>,
            /// Of a balloon's gas, relative to the usual. Default: 1.
            pressure: Option<Pressure>,
            /// Its present shape, as `save()` writes it.
            nodes: Option<Nodes>,
        }
    }

    Nodes {
        required {
            positions: Vec<Vector>,
            velocities: Vec<Vector>,
        }
        optional {}
    }

    /// How the page first shows the scene.
    View {
        required {}
        optional {
            /// Default: material.
            color_by as "colorBy": ColorBy,
            /// Draws fluid as a liquid, not as particles. Default: true.
            surface: bool,
            /// Shows the grid, contacts and springs. Default: false.
            debug: bool,
            /// `gjk` shows how the first two bodies' distance is found; bodies then float, and may overlap.
            overlay: Option<Overlay>,
            /// What a touch does. Default: grab.
            tool: Tool,
            pour: Option<Pour>,
        }
    }

    /// What the pour tool pours.
    Pour {
        required {}
        optional {
            material: Option<Name>,
            /// Particles a second.
            rate: Option<Frequency>,
            speed: Option<Magnitude>,
        }
    }
}

reader::choices! {
    MaterialKind { Grain = "grain", Fluid = "fluid" }
    SoftKind { Jelly = "jelly", Balloon = "balloon" }
    ColorBy { Material = "material", Speed = "speed", Velocity = "velocity", Pressure = "pressure" }
    Overlay { Gjk = "gjk" }
    Tool { Grab = "grab", Pour = "pour", Stir = "stir" }
    Chart { Energy = "energy", Speeds = "speeds", Pressure = "pressure", Flow = "flow" }
    Control { Gravity = "gravity", Restitution = "restitution", Drag = "drag" }
}
