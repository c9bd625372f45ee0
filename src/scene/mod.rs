//! Reads a scene file and builds its world. A bad scene is refused whole, with the place and cause.
//!
//! This code runs once and every embed downloads it, so helpers are kept out of line.

mod build;
mod error;
mod fill;
mod format;
pub mod limits;
mod particles;
mod reader;
#[cfg(test)]
mod schema;
mod solids;
mod space;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use error::SceneError;
use error::{Result, refuse};
use format::Scene;
use reader::Read;
use text::Cursor;
pub use text::strict_json;

use crate::world::World;

pub fn load(text: &str) -> Result<World> {
    if text.len() > limits::FILE_BYTES {
        return refuse(
            "",
            format_args!(
                "the file is over the limit of {} MB",
                limits::FILE_BYTES >> 20
            ),
        );
    }
    let placed_by_path = |error: SceneError| {
        let offset = text::locate(text, error.path());
        error.placed(text, offset)
    };
    // First, because a newer file's unknown keys are not the user's mistake.
    check_version(text).map_err(placed_by_path)?;
    let (mut cursor, mut scene) = (Cursor::new(text), Scene::default());
    read(&mut cursor, &mut scene).map_err(|error| error.placed(text, cursor.blamed))?;
    build::world(&scene).map_err(placed_by_path)
}

fn read(cursor: &mut Cursor, scene: &mut Scene) -> Result<()> {
    if cursor.peek().is_empty() {
        return refuse(
            "",
            r#"is empty; the least a scene needs is { "version": 1, "size": [4, 3] }"#,
        );
    }
    scene.read(cursor)?;
    cursor.expect("", "nothing after the scene's closing }")
}

fn check_version(text: &str) -> Result<()> {
    let (mut cursor, known) = (Cursor::new(text), limits::VERSION);
    match cursor.enter("version").and_then(|_| cursor.number().ok()) {
        Some(version) if version as u32 > known => refuse(
            "version",
            format_args!(
                "this scene is version {}, newer than this copy of Jostle, which reads version {known}; update Jostle",
                version as u32
            ),
        ),
        Some(version) if version != f64::from(known) => {
            refuse("version", format_args!("must be {known}"))
        }
        // Reading the whole scene reports a version that is missing or is not a number.
        _ => Ok(()),
    }
}
