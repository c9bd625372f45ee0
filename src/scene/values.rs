//! The format's leaf values. Each checks its own range as it is read and states it in the schema.
//! The ranges keep masses, their inverses and squared lengths well inside `f32`.

use glam::Vec3;

use super::error::{Result, refuse, shortened};
use super::format::Material;
use super::limits;
use super::reader::{self, Read};
use super::text::Cursor;

struct Range {
    least: f32,
    most: f32,
    is_whole: bool,
    wording: &'static str,
}

impl Range {
    #[inline(never)]
    fn read(&self, cursor: &mut Cursor) -> Result<f64> {
        let value = cursor.number()?;
        // Compared as stored, so that a saved value at the end of its range reopens.
        if !(self.least..=self.most).contains(&(value as f32))
            || (self.is_whole && value != value.trunc())
        {
            return refuse("", format_args!("must be from {}", self.wording));
        }
        Ok(value)
    }
}

macro_rules! ranged {
    ($($name:ident($store:ty): $json:literal, $least:literal to $most:literal $words:literal;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub struct $name(pub $store);

        impl Read for $name {
            fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
                const RANGE: &Range = &Range {
                    least: $least as f32,
                    most: $most as f32,
                    is_whole: matches!($json.as_bytes(), b"integer"),
                    wording: concat!(stringify!($least), " to ", stringify!($most), $words),
                };
                self.0 = RANGE.read(cursor)? as $store;
                Ok(())
            }
        }

        #[cfg(test)]
        super::schema::describe!($name, { "type": $json, "minimum": $least, "maximum": $most });
    )*};
}

ranged! {
    Signed(f32): "number", -1e9 to 1e9 "";
    Magnitude(f32): "number", 0 to 1e9 "";
    Length(f32): "number", 1e-6 to 1e6 " metres";
    Distance(f32): "number", 0 to 1e7 " metres";
    Density(f32): "number", 1e-6 to 1e9 " kg per cubic metre (square metre in 2D)";
    Restitution(f32): "number", 0 to 1.5 "";
    Friction(f32): "number", 0 to 100 "";
    Spread(f32): "number", 0 to 0.8 "";
    Share(f32): "number", 0 to 1 "";
    Multiple(f32): "number", 0 to 10 "";
    Pressure(f32): "number", 0.1 to 4 "";
    StepRate(f64): "number", 1 to 1e6 " steps a second";
    Frequency(f32): "number", 1e-6 to 1e6 " a second";
    Count(u32): "integer", 0 to 4e9 ", and a whole number";
    Seed(u64): "integer", 0 to 9e15 ", and a whole number";
}

/// A point or direction. Validation compares `axes` with the world's.
#[derive(Clone, Copy, Default)]
pub struct Vector {
    pub value: Vec3,
    pub axes: u8,
}

impl Read for Vector {
    #[inline(never)]
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        let count = reader::list(cursor, &mut |cursor, axis| {
            let mut number = Signed::default();
            number.read(cursor)?;
            self.value[axis.min(2)] = number.0;
            Ok(())
        })?;
        self.axes = count as u8;
        match count {
            2 | 3 => Ok(()),
            _ => refuse("", "must have 2 numbers, or 3 in a 3D world"),
        }
    }
}

/// Any text. Only the page uses it.
#[derive(Default)]
pub struct Text;

impl Read for Text {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        cursor.string("text in double quotes").map(drop)
    }
}

/// What a material or body is known by.
#[derive(Default, PartialEq)]
pub struct Name(pub String);

#[inline(never)]
fn check_name(name: &str) -> Result<()> {
    if shortened(name).len() < name.len() {
        return refuse(
            "",
            format_args!("a name has at most {} letters", limits::NAME_LETTERS),
        );
    }
    Ok(())
}

impl Read for Name {
    #[inline(never)]
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        self.0 = cursor.string("a name in double quotes")?;
        check_name(&self.0)
    }
}

/// Checked here, and used only by the page.
#[derive(Default)]
pub struct Color;

impl Read for Color {
    #[inline(never)]
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        match cursor.string("text in double quotes")?.as_bytes() {
            [b'#', digits @ ..]
                if matches!(digits.len(), 3 | 6) && digits.iter().all(u8::is_ascii_hexdigit) =>
            {
                Ok(())
            }
            _ => refuse(
                "",
                "is not a colour; write # and 3 or 6 hex digits with no spaces, like \"#e2b665\"",
            ),
        }
    }
}

/// One colour, or a list of them.
#[derive(Default)]
pub struct Palette;

impl Read for Palette {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        if cursor.peek() != "[" {
            return Color.read(cursor);
        }
        match reader::list(cursor, &mut |cursor, _| Color.read(cursor))? {
            1..=limits::PALETTE_COLORS => Ok(()),
            _ => refuse(
                "",
                format_args!("must list from 1 to {} colours", limits::PALETTE_COLORS),
            ),
        }
    }
}

/// In the order in which JavaScript lists an object's keys, so that a material has one index in the
/// engine and the page, whether the scene came as text or as an object.
#[derive(Default)]
pub struct Materials(pub Vec<(Name, Material)>);

/// JavaScript puts keys that spell an array index first, in numerical order.
#[inline(never)]
fn key_rank(name: &str) -> u32 {
    let push_digit = |sum: u32, byte: u8| {
        sum.checked_mul(10)?
            .checked_add(char::from(byte).to_digit(10)?)
    };
    match name.as_bytes() {
        [] | [b'0', _, ..] => u32::MAX,
        _ => name.bytes().try_fold(0, push_digit).unwrap_or(u32::MAX),
    }
}

impl Read for Materials {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        let list = &mut self.0;
        reader::object(cursor, &mut |cursor, name| {
            check_name(name)?;
            if list.len() == limits::MATERIALS {
                return refuse(
                    "",
                    format_args!("is past the limit of {} materials", limits::MATERIALS),
                );
            }
            let mut material = Material::default();
            reader::value(
                cursor,
                list.iter().any(|(other, _)| other.0 == name),
                &mut material,
            )?;
            let place = list
                .iter()
                .take_while(|(other, _)| key_rank(&other.0) <= key_rank(name))
                .count();
            list.insert(place, (Name(name.to_owned()), material));
            Ok(())
        })
    }
}
