//! Reads a scene file and builds its world. A bad scene is refused whole, with the place and cause.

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

use serde::Deserialize;

pub use error::SceneError;
use error::{Result, refuse};
use format::Scene;
use text::Cursor;

use crate::world::World;

pub fn load(text: &str) -> Result<World> {
    let text = without_mark(text);
    let scene = read(text)?;
    build::world(&scene).map_err(|error| {
        let offset = text::locate(text, error.path());
        error.placed(text, offset)
    })
}

/// Rewrites a scene that `load` accepts as JSON that any parser accepts.
pub fn strict_json(text: &str) -> String {
    text::strict_json(without_mark(text))
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn read(text: &str) -> Result<Scene> {
    if text.len() > limits::FILE_BYTES {
        return refuse(
            "",
            format_args!(
                "the file is over the limit of {} MB",
                limits::FILE_BYTES >> 20
            ),
        );
    }
    // First, because a newer file's unknown keys are not the user's mistake.
    check_version(text)?;
    let mut cursor = Cursor::new(text);
    let mut read_all = || {
        if text.trim().is_empty() {
            return refuse(
                "",
                "is empty; the least a scene needs is { \"version\": 1, \"size\": [4, 3] }",
            );
        }
        let scene = Scene::deserialize(&mut cursor)?;
        match cursor.scan()? {
            Some(extra) => Err(text::mismatch(
                "nothing after the scene's closing }",
                &extra,
            )),
            None => Ok(scene),
        }
    };
    read_all().map_err(|error| error.placed(text, cursor.offset()))
}

fn check_version(text: &str) -> Result<()> {
    let mut cursor = Cursor::new(text);
    // Reading the whole scene reports a version that is missing or is not a number.
    let Some(version) = cursor.enter("version").and_then(|_| cursor.number().ok()) else {
        return Ok(());
    };
    let (known, number) = (limits::VERSION, version as u32);
    let error = if version == f64::from(known) {
        return Ok(());
    } else if number > known {
        SceneError::new(format_args!(
            "this scene is version {number}, newer than this copy of Jostle, which reads version {known}; update Jostle"
        ))
    } else {
        SceneError::new(format_args!("must be {known}"))
    };
    Err(error.under("version").placed(text, cursor.offset()))
}
