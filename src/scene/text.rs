//! Walks JSON as people type it, with comments and trailing commas.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::error::{Result, SceneError, shortened};

const NO_EXTENSIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// A place in the text, with one token of look-ahead.
pub struct Cursor<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    peeked: Option<Token<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            scanner: Scanner::new(text, &NO_EXTENSIONS),
            peeked: None,
        }
    }

    /// The byte at which the last token seen starts.
    pub fn offset(&self) -> usize {
        self.scanner.token_start()
    }

    /// The next token that is not a comment, or `None` at the end.
    pub fn scan(&mut self) -> Result<Option<Token<'a>>> {
        if self.peeked.is_some() {
            return Ok(self.peeked.take());
        }
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(_) => return Err(self.unreadable()),
            }
        }
    }

    fn unreadable(&self) -> SceneError {
        let rest = &self.text[self.offset()..];
        let advice = match rest.chars().next() {
            Some('\'' | '‘' | '’' | '“' | '”' | '„' | '«') => {
                "text needs plain double quotes (\")"
            }
            Some('"') => "the text lacks its closing quote, or has a stray backslash",
            Some('/' | '#') => "comments are // to the end of the line, or /* between these */",
            Some('0'..='9' | '-' | '+' | '.' | '−') => "numbers are written like 0.5, -2 or 1e-3",
            _ => "a scene is JSON, with keys and text in double quotes",
        };
        let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
        SceneError::new(format_args!("cannot read `{}`: {advice}", shortened(line)))
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.scan()?
            .ok_or_else(|| SceneError::new("the text ends early; is a } or ] missing?"))
    }

    pub fn peek(&mut self) -> Result<&Token<'a>> {
        let token = self.next()?;
        Ok(self.peeked.insert(token))
    }

    /// Consumes `token`, which the error calls `name`.
    pub fn expect(&mut self, token: &Token, name: &str) -> Result<()> {
        let found = self.next()?;
        if found == *token {
            Ok(())
        } else {
            Err(mismatch(name, &found))
        }
    }

    pub fn string(&mut self, name: &str) -> Result<Cow<'a, str>> {
        match self.next()? {
            Token::String(text) => Ok(text),
            found => Err(mismatch(name, &found)),
        }
    }

    pub fn number(&mut self) -> Result<f64> {
        match self.next()? {
            Token::Number(digits) => Ok(number_from(digits)),
            found => Err(mismatch("a number", &found)),
        }
    }

    /// Steps to the next item of a list or object, or past `close` when there is none.
    pub fn has_item(&mut self, close: &Token, is_first: bool) -> Result<bool> {
        if !is_first && self.peek()? != close {
            let wanted = if *close == Token::CloseBrace {
                "a comma or }"
            } else {
                "a comma or ]"
            };
            self.expect(&Token::Comma, wanted)?;
        }
        let has_item = self.peek()? != close;
        if !has_item {
            self.peeked = None;
        }
        Ok(has_item)
    }

    fn skip_value(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.next()? {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    /// Enters the item that `path` starts with, and returns the rest of the path.
    pub fn enter<'p>(&mut self, path: &'p str) -> Option<&'p str> {
        let close = match self.next().ok()? {
            Token::OpenBrace => Token::CloseBrace,
            Token::OpenBracket => Token::CloseBracket,
            _ => return None,
        };
        let mut index = 0usize;
        while self.has_item(&close, index == 0).ok()? {
            let step = if close == Token::CloseBrace {
                let key = self.string("").ok()?;
                self.next().ok()?;
                key
            } else {
                format!("[{index}]").into()
            };
            match path.strip_prefix(&*step) {
                Some(rest) if rest.is_empty() || rest.starts_with('[') => return Some(rest),
                Some(rest) if rest.starts_with('.') => return Some(&rest[1..]),
                _ => self.skip_value().ok()?,
            }
            index += 1;
        }
        None
    }
}

/// The offset of the value at `path`, or of the nearest enclosing value that exists.
pub fn locate(text: &str, path: &str) -> usize {
    let mut cursor = Cursor::new(text);
    let (mut offset, mut rest) = (0, Some(path));
    while let Some(path) = rest.filter(|_| cursor.peek().is_ok()) {
        offset = cursor.offset();
        rest = if path.is_empty() {
            None
        } else {
            cursor.enter(path)
        };
    }
    offset
}

/// Rewrites a scene that has been read without error as JSON that any parser accepts.
pub fn strict_json(text: &str) -> String {
    let mut cursor = Cursor::new(text);
    let mut json = String::new();
    while let Ok(Some(token)) = cursor.scan() {
        if matches!(token, Token::CloseBrace | Token::CloseBracket) && json.ends_with(',') {
            json.pop();
        }
        for letter in text[cursor.offset()..cursor.scanner.token_end()].chars() {
            // Tabs and line ends typed inside quotes.
            json.push(if letter < ' ' { ' ' } else { letter });
        }
    }
    json
}

pub fn mismatch(wanted: &str, found: &Token) -> SceneError {
    let (before, text, after) = match found {
        Token::OpenBrace => ("an object", "", ""),
        Token::OpenBracket => ("a list", "", ""),
        Token::Null => (
            "null (which is also how JSON writes NaN and Infinity)",
            "",
            "",
        ),
        Token::String(text) => ("the text \"", &**text, "\""),
        other => ("`", other.as_str(), "`"),
    };
    SceneError::new(format_args!(
        "expected {wanted}, found {before}{}{after}",
        shortened(text)
    ))
}

/// Converts a JSON number to within a few units in the last place of an `f64`, which is exact once
/// narrowed to the `f32` that it was printed from. `str::parse` would add 12 KB of tables.
fn number_from(digits: &str) -> f64 {
    let (mut mantissa, mut power, mut in_fraction) = (0u64, 0i32, false);
    let mut bytes = digits.bytes();
    for byte in bytes.by_ref() {
        match byte {
            b'-' => {}
            b'.' => in_fraction = true,
            b'e' | b'E' => break,
            _ if mantissa >= u64::MAX / 10 - 1 => power += i32::from(!in_fraction),
            _ => {
                mantissa = 10 * mantissa + u64::from(byte - b'0');
                power -= i32::from(in_fraction);
            }
        }
    }
    let (mut exponent, mut sign) = (0, 1);
    for byte in bytes {
        match byte {
            b'+' => {}
            b'-' => sign = -1,
            _ => exponent = (10 * exponent + i32::from(byte - b'0')).min(100_000_000),
        }
    }
    power += sign * exponent;
    let scale = (0..power.abs().min(300)).fold(1.0, |scale, _| scale * 10.0);
    let size = if power < 0 {
        mantissa as f64 / scale
    } else {
        mantissa as f64 * scale
    };
    // Subtracting, unlike negating, reads "-0" as 0, as JavaScript writes it.
    if digits.starts_with('-') {
        0.0 - size
    } else {
        size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn printed_floats_read_back_exactly(x in proptest::num::f32::NORMAL | proptest::num::f32::SUBNORMAL) {
            for text in [format!("{x}"), format!("{x:e}"), format!("{}", f64::from(x)), format!("{x:.30E}")] {
                prop_assert_eq!((number_from(&text) as f32).to_bits(), x.to_bits(), "{}", text);
            }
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
        let text = "{ \"a\": \"//,]\", // note\r\n \"b\": [1, /* x */ ], }";
        assert_eq!(strict_json(text), r#"{"a":"//,]","b":[1]}"#);
    }
}
