//! Why a scene was refused, and the wording that several refusals share.

use std::fmt;

/// A fault in a scene, and where it is.
#[derive(Debug)]
pub struct SceneError(Box<Fault>);

// Boxed, so that the many `Result`s of the reader stay one word wide.
#[derive(Debug)]
struct Fault {
    path: String,
    reason: String,
    place: Option<(usize, usize)>,
}

pub type Result<T> = std::result::Result<T, SceneError>;

impl SceneError {
    pub(super) fn new(reason: impl fmt::Display) -> Self {
        Self::from_reason(reason.to_string())
    }

    fn from_reason(reason: String) -> Self {
        Self(Box::new(Fault {
            path: String::new(),
            reason,
            place: None,
        }))
    }

    /// Such as `materials.sand.radius`; empty for the scene as a whole.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The line and column in the text, from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.place
    }

    /// Prefixes the path with a key, as the error passes outward.
    pub(super) fn under(mut self, key: &str) -> Self {
        let path = &self.0.path;
        let dot = if key.is_empty() || path.is_empty() || path.starts_with('[') {
            ""
        } else {
            "."
        };
        self.0.path = format!("{key}{dot}{path}");
        self
    }

    pub(super) fn under_index(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }

    pub(super) fn placed(mut self, text: &str, offset: usize) -> Self {
        let (mut line, mut column, mut previous) = (1, 1, ' ');
        for (_, letter) in text.char_indices().take_while(|&(at, _)| at < offset) {
            match letter {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = letter;
        }
        self.0.place = Some((line, column));
        self
    }

    /// A name that is not among `known`. `what` is its kind: "key", "material" and so on.
    pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        let name = shortened(name);
        let tidied = name.trim().to_ascii_lowercase();
        let nearest = known
            .iter()
            .map(|word| {
                (
                    strsim::osa_distance(&tidied, &shortened(word).to_ascii_lowercase()),
                    word,
                )
            })
            .min_by_key(|&(distance, _)| distance);
        let advice = match nearest {
            None => "the scene has none".to_owned(),
            Some((0, word)) => format!("did you mean \"{word}\"? Letter case and spaces matter"),
            Some((distance, word)) if 3 * distance <= word.len().max(3) => {
                format!("did you mean \"{word}\"?")
            }
            Some((_, word)) => {
                let listed = &known[..known.len().min(24)];
                format!("the nearest is \"{word}\", of: {}", listed.join(", "))
            }
        };
        Self::new(format_args!("unknown {what} \"{name}\"; {advice}"))
    }
}

/// An error at `key`, relative to the value being checked.
pub(super) fn refuse<T>(key: &str, reason: impl fmt::Display) -> Result<T> {
    Err(SceneError::new(reason).under(key))
}

/// Visits the list at `key`, and gives an item's error its path.
pub(super) fn each<T>(
    key: &str,
    items: &[T],
    mut visit: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    for (index, item) in items.iter().enumerate() {
        visit(item).map_err(|error| error.under_index(index).under(key))?;
    }
    Ok(())
}

/// The start of a user's text, short enough to quote.
pub(super) fn shortened(text: &str) -> &str {
    text.char_indices()
        .nth(40)
        .map_or(text, |(end, _)| &text[..end])
}

/// Prints a non-negative number to four figures. Rust's own float printing is 10 KB of wasm.
pub(super) struct Rounded(pub f32);

impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut scaled, mut decimals) = (f64::from(self.0), 0);
        while scaled < 1000.0 && decimals < 9 {
            (scaled, decimals) = (scaled * 10.0, decimals + 1);
        }
        let mut digits = (scaled + 0.5) as u32;
        while decimals > 0 && digits.is_multiple_of(10) {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        let unit = 10u32.pow(decimals);
        match decimals as usize {
            0 => write!(out, "{digits}"),
            width => write!(out, "{}.{:0width$}", digits / unit, digits % unit),
        }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.path(), self.reason())
    }
}

impl std::error::Error for SceneError {}

impl serde::de::Error for SceneError {
    fn custom<T: fmt::Display>(reason: T) -> Self {
        Self::new(reason)
    }

    // The reader checks types itself. Serde's wording for this would bring in float printing.
    fn invalid_type(_: serde::de::Unexpected, _: &dyn serde::de::Expected) -> Self {
        Self::new("has the wrong type")
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown("choice", variant, expected)
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown("key", field, expected)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("is required, but missing").under(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new("is given twice; remove one").under(field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_to_four_figures() {
        let printed =
            [0.0, 0.000_012_5, 0.1, 2.5, 6553.6, 131_072.0].map(|x| Rounded(x).to_string());
        assert_eq!(printed, ["0", "0.0000125", "0.1", "2.5", "6554", "131072"]);
    }

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\r\nb\rc\néx";
        assert_eq!(
            SceneError::new("").placed(text, text.len() - 1).place(),
            Some((4, 2))
        );
    }
}
