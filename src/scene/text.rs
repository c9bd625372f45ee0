//! Walks JSON as people type it, with comments and trailing commas.

use super::error::{Result, SceneError, refuse, shortened};

/// A place in the text. A token is a bracket, comma or colon, a quoted text, or a bare word.
pub struct Cursor<'a> {
    text: &'a str,
    /// The bytes of the next token, which is empty at the end of the text.
    start: usize,
    end: usize,
    /// Where the token that an error is about starts.
    pub blamed: usize,
}

const PUNCTUATION: &[u8] = b"{}[],:";

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self {
            text,
            start: 0,
            end: 0,
            blamed: 0,
        };
        cursor.take();
        cursor
    }

    /// The next token, left in place.
    #[inline(never)]
    pub fn peek(&mut self) -> &'a str {
        self.blamed = self.start;
        self.text.get(self.start..self.end).unwrap_or_default()
    }

    #[inline(never)]
    pub fn take(&mut self) -> &'a str {
        let (token, bytes) = (self.peek(), self.text.as_bytes());
        self.start = self.end;
        while let length @ 1.. = blank_length(&bytes[self.start..]) {
            self.start += length;
        }
        self.end = self.start + token_length(&bytes[self.start..]);
        token
    }

    /// The error for a next token that is not what the format wants.
    #[inline(never)]
    pub fn mismatch(&mut self, wanted: &str) -> SceneError {
        let token = self.peek();
        let (kind, remark) = match token.as_bytes() {
            [] => return SceneError::at("", &"the text ends early; is a } or ] missing?"),
            b"{" => ("an object ", ""),
            b"[" => ("a list ", ""),
            b"NaN" | b"Infinity" | b"-Infinity" => ("", ", which is not finite"),
            b"null" => ("", ", which is also how JSON writes NaN and Infinity"),
            [b'"', .., b'"'] => ("the text ", ""),
            [b'"', ..] => ("", " with no closing quote"),
            [b'/' | b'#', ..] => ("", "; comments follow //, or lie between /* and */"),
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] if number_from(token).is_none() => {
                ("", "; numbers are written like 0.5, -2 or 1e-3")
            }
            [b'}' | b']' | b',' | b':' | b'0'..=b'9' | b'-', ..] => ("", ""),
            _ => (
                "",
                "; a scene is JSON, with keys and text in plain double quotes (\")",
            ),
        };
        let token = shortened(token);
        SceneError::at(
            "",
            &format_args!("expected {wanted}, found {kind}{token}{remark}"),
        )
    }

    /// Consumes `token`, which the error calls `name`.
    #[inline(never)]
    pub fn expect(&mut self, token: &str, name: &str) -> Result<()> {
        if self.peek() != token {
            return Err(self.mismatch(name));
        }
        self.take();
        Ok(())
    }

    #[inline(never)]
    pub fn string(&mut self, name: &str) -> Result<String> {
        let Some(quoted) = self
            .peek()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        else {
            return Err(self.mismatch(name));
        };
        self.take();
        match unescaped(quoted) {
            Some(text) => Ok(text),
            None => refuse(
                "",
                "inside quotes, write a backslash as \\\\ and a tab as \\t",
            ),
        }
    }

    #[inline(never)]
    pub fn number(&mut self) -> Result<f64> {
        let number = number_from(self.peek()).ok_or_else(|| self.mismatch("a number"))?;
        self.take();
        Ok(number)
    }

    /// Steps to the next item of a list or object, or past `close` when there is none.
    #[inline(never)]
    pub fn has_item(&mut self, close: &str, is_first: bool) -> Result<bool> {
        if !is_first && self.peek() != close {
            self.expect(
                ",",
                if close == "}" {
                    "a comma or }"
                } else {
                    "a comma or ]"
                },
            )?;
        }
        let has_item = self.peek() != close;
        if !has_item {
            self.take();
        }
        Ok(has_item)
    }

    fn skip_value(&mut self) {
        let mut depth = 0;
        loop {
            depth += match self.take() {
                "{" | "[" => 1,
                "}" | "]" | "" => -1,
                _ => 0,
            };
            if depth <= 0 {
                return;
            }
        }
    }

    /// Enters the item that `path` starts with, and returns the rest of the path.
    #[inline(never)]
    pub fn enter<'p>(&mut self, path: &'p str) -> Option<&'p str> {
        let close = match self.take() {
            "{" => "}",
            "[" => "]",
            _ => return None,
        };
        let mut index = 0usize;
        while self.has_item(close, index == 0).ok()? && !self.peek().is_empty() {
            let step = if close == "}" {
                let key = self.string("").ok()?;
                self.take();
                key
            } else {
                format!("[{index}]")
            };
            match path.strip_prefix(&*step) {
                Some(rest) if rest.is_empty() || rest.starts_with('[') => return Some(rest),
                Some(rest) if rest.starts_with('.') => return rest.get(1..),
                _ => self.skip_value(),
            }
            index += 1;
        }
        None
    }
}

/// The length of the space or comment that `bytes` starts with, if any.
fn blank_length(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t' | b'\n' | b'\r', ..] => 1,
        // A no-break space and a byte-order mark, which come with pasted text.
        [0xc2, 0xa0, ..] => 2,
        [0xef, 0xbb, 0xbf, ..] => 3,
        [b'/', b'/', ..] => bytes
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .count(),
        [b'/', b'*', rest @ ..] => rest
            .windows(2)
            .position(|pair| pair == b"*/")
            .map_or(0, |at| at + 4),
        _ => 0,
    }
}

fn token_length(bytes: &[u8]) -> usize {
    let Some(&first) = bytes.first() else {
        return 0;
    };
    let mut length = 1;
    while length < bytes.len() && !PUNCTUATION.contains(&first) {
        match bytes[length] {
            b'\n' | b'\r' => break,
            b'"' if first == b'"' => return length + 1,
            b'\\' if first == b'"' => length += 1,
            _ if first == b'"' => {}
            b',' | b':' | b']' | b'}' | b'/' => break,
            _ if blank_length(&bytes[length..]) > 0 => break,
            _ => {}
        }
        length += 1;
    }
    length.min(bytes.len())
}

/// `None` if JSON does not allow the text between quotes.
fn unescaped(quoted: &str) -> Option<String> {
    let (mut letters, mut text, mut high_half) = (quoted.chars(), String::new(), 0);
    while let Some(letter) = letters.next() {
        let code = match letter {
            '\0'..' ' => return None,
            '\\' => match letters.next()? {
                'u' => {
                    (0..4).try_fold(0, |code, _| Some(16 * code + letters.next()?.to_digit(16)?))?
                }
                short => b"\"\\/\x08\x0c\n\r\t"
                    ["\"\\/bfnrt".chars().position(|one| one == short)?]
                .into(),
            },
            _ => letter.into(),
        };
        match code {
            0xd800..0xdc00 => high_half = code - 0xd800,
            0xdc00..0xe000 => text.push(char::from_u32(
                0x1_0000 + (high_half << 10) + code - 0xdc00,
            )?),
            _ => text.push(char::from_u32(code)?),
        }
    }
    Some(text)
}

/// Splits off the digits that `bytes` starts with. `None` if there are none.
fn digits(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let count = bytes
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    bytes.split_at_checked(count).filter(|_| count > 0)
}

/// Converts a JSON number to within a few units in the last place of an `f64`, which is exact once
/// narrowed to the `f32` that it was printed from. `str::parse` would add 12 KB of tables.
#[inline(never)]
fn number_from(token: &str) -> Option<f64> {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let (whole, rest) =
        digits(unsigned.as_bytes()).filter(|(whole, _)| !matches!(whole, [b'0', _, ..]))?;
    let (fraction, rest) = match rest {
        [b'.', rest @ ..] => digits(rest)?,
        _ => (&[][..], rest),
    };
    let (sign, (exponent, rest)) = match rest {
        [b'e' | b'E', b'-', rest @ ..] => (-1, digits(rest)?),
        [b'e' | b'E', b'+', rest @ ..] | [b'e' | b'E', rest @ ..] => (1, digits(rest)?),
        _ => (0, (&[][..], rest)),
    };
    let exponent = exponent.iter().fold(0, |sum, digit| {
        (10 * sum + i32::from(digit - b'0')).min(100_000_000)
    });
    let (mut mantissa, mut power) = (0u64, sign * exponent - fraction.len() as i32);
    for digit in whole.iter().chain(fraction) {
        if mantissa < u64::MAX / 10 - 1 {
            mantissa = 10 * mantissa + u64::from(digit - b'0');
        } else {
            power += 1;
        }
    }
    let scale = (0..power.abs().min(300)).fold(1.0, |scale, _| scale * 10.0);
    let size = if power < 0 {
        mantissa as f64 / scale
    } else {
        mantissa as f64 * scale
    };
    // Subtracting, unlike negating, reads "-0" as 0, as JavaScript writes it.
    rest.is_empty().then_some(if token.starts_with('-') {
        0.0 - size
    } else {
        size
    })
}

/// The offset of the value at `path`, or of the nearest enclosing value that exists.
pub fn locate(text: &str, mut path: &str) -> usize {
    let mut cursor = Cursor::new(text);
    let mut offset = cursor.start;
    while !path.is_empty()
        && let Some(rest) = cursor.enter(path)
    {
        (offset, path) = (cursor.start, rest);
    }
    offset
}

/// Rewrites a scene that has been read without error as JSON that any parser accepts.
pub fn strict_json(text: &str) -> String {
    let (mut cursor, mut json) = (Cursor::new(text), String::new());
    while !cursor.peek().is_empty() {
        let token = cursor.take();
        if token != "," || !matches!(cursor.peek(), "}" | "]") {
            json.push_str(token);
        }
    }
    json
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::seeded;
    use proptest::num::f32::{NORMAL, SUBNORMAL};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn printed_floats_read_back_exactly(x in NORMAL | SUBNORMAL) {
            let wide = f64::from(x);
            for text in [format!("{x}"), format!("{x:e}"), format!("{wide}"), format!("{x:.30E}")] {
                prop_assert_eq!(number_from(&text).map(|read| read as f32), Some(x), "{}", text);
            }
        }

        #[test]
        fn numbers_are_those_of_serde_json(text in r"[-+0-9.]{1,5}([eE][-+]?[0-9]?)?") {
            let expected = serde_json::from_str::<f64>(&text).ok();
            prop_assert_eq!(number_from(&text).map(|x| x as f32), expected.map(|x| x as f32));
        }

        #[test]
        fn texts_are_those_of_serde_json(
            text in r#""([a/é😀\t]|\\["\\/bfnrtx]|\\u0[0-9a-g]{3}|\\ud83d\\ude00){0,5}""#,
        ) {
            prop_assert_eq!(Cursor::new(&text).string("").ok(), serde_json::from_str(&text).ok());
        }
    }

    #[test]
    fn paths_are_found_past_comments_and_similar_keys() {
        let text = r#"{ "ab": [1], /* a */ "a": [[2], { "b": 3 }], }"#;
        assert_eq!(&text[locate(text, "a[1].b")..], "3 }], }");
        assert!(text[locate(text, "a[1].missing")..].starts_with("{ \"b\""));
    }

    #[test]
    fn strict_json_drops_comments_and_trailing_commas_only() {
        let text = "{ \"a\": \"//,]\", // note\r\n \"b\": [1/* x */, ], }";
        assert_eq!(strict_json(text), r#"{"a":"//,]","b":[1]}"#);
    }
}
