//! The format's leaf values. Each checks its own range as it is read and states it in the schema.
//! The ranges keep masses, their inverses and squared lengths well inside `f32`.

use std::fmt;

use glam::Vec3;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::error::shortened;
use super::format::Material;
use super::limits;

fn number_within<'de, D: Deserializer<'de>>(
    reader: D,
    (least, most): (f64, f64),
    whole: bool,
    allowed: &str,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(reader)?;
    // Compared as stored, so that a saved value at the end of its range reopens.
    let fits = if whole {
        (least..=most).contains(&value) && value == value.trunc()
    } else {
        (least as f32..=most as f32).contains(&(value as f32))
    };
    if fits {
        Ok(value)
    } else {
        Err(D::Error::custom(allowed))
    }
}

macro_rules! ranged {
    ($($name:ident($store:ty): $json:literal, $least:literal to $most:literal $words:literal;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub struct $name(pub $store);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                let allowed = concat!("must be from ", stringify!($least), " to ", stringify!($most), $words);
                number_within(reader, ($least as f64, $most as f64), $json == "integer", allowed)
                    .map(|value| Self(value as $store))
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
#[derive(Clone, Copy)]
pub struct Vector {
    pub value: Vec3,
    pub axes: u8,
}

impl Vector {
    pub fn or_zero(vector: Option<Self>) -> Vec3 {
        vector.map_or(Vec3::ZERO, |vector| vector.value)
    }
}

/// Declares the visitor that reads `$name`, and which of the reader's methods drives it.
macro_rules! read_with {
    ($name:ident, $method:ident, { $($visits:item)* }) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                struct Reading;
                impl<'de> Visitor<'de> for Reading {
                    type Value = $name;
                    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                        out.write_str(stringify!($name))
                    }
                    $($visits)*
                }
                reader.$method(Reading)
            }
        }
    };
}

read_with!(Vector, deserialize_seq, {
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vector, A::Error> {
        let (mut numbers, mut axes) = ([0.0; 4], 0);
        while axes < 4
            && let Some(Signed(number)) = items.next_element()?
        {
            numbers[axes] = number;
            axes += 1;
        }
        match axes {
            2 | 3 => Ok(Vector {
                value: Vec3::from_slice(&numbers),
                axes: axes as u8,
            }),
            _ => Err(A::Error::custom("must have 2 numbers, or 3 in a 3D world")),
        }
    }
});

/// What a material or body is known by.
#[derive(PartialEq)]
pub struct Name(pub String);

read_with!(Name, deserialize_string, {
    fn visit_str<E: Error>(self, text: &str) -> Result<Name, E> {
        if text.chars().count() > limits::NAME_LETTERS || text.chars().any(|letter| letter < ' ') {
            let most = limits::NAME_LETTERS;
            return Err(E::custom(format_args!(
                "a name has at most {most} letters, on one line"
            )));
        }
        Ok(Name(text.to_owned()))
    }
});

/// Checked here, and used only by the page.
pub struct Color;

fn check_color<E: Error>(text: &str) -> Result<(), E> {
    match text.as_bytes() {
        [b'#', digits @ ..]
            if matches!(digits.len(), 3 | 6) && digits.iter().all(u8::is_ascii_hexdigit) =>
        {
            Ok(())
        }
        _ => Err(E::custom(format_args!(
            "\"{}\" is not a colour; write # and 3 or 6 hexadecimal digits with no spaces, like \"#e2b665\"",
            shortened(text)
        ))),
    }
}

read_with!(Color, deserialize_string, {
    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        check_color(text).map(|()| Color)
    }
});

/// One colour, or a list of them.
pub struct Palette;

read_with!(Palette, deserialize_any, {
    fn visit_str<E: Error>(self, text: &str) -> Result<Palette, E> {
        check_color(text).map(|()| Palette)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Palette, A::Error> {
        let mut count = 0;
        while let Some(Color) = items.next_element()? {
            count += 1;
        }
        if (1..=limits::PALETTE_COLORS).contains(&count) {
            return Ok(Palette);
        }
        Err(A::Error::custom(format_args!(
            "must list from 1 to {} colours",
            limits::PALETTE_COLORS
        )))
    }
});

/// In the order in which JavaScript lists an object's keys, so that a material has one index in the
/// engine and the page, whether the scene came as text or as an object.
#[derive(Default)]
pub struct Materials(pub Vec<(Name, Material)>);

/// JavaScript puts keys that spell an array index first, in numerical order.
fn key_rank(Name(name): &Name) -> u32 {
    let is_plain = name == "0" || !name.starts_with(['0', '+']);
    name.parse().ok().filter(|_| is_plain).unwrap_or(u32::MAX)
}

read_with!(Materials, deserialize_map, {
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Materials, A::Error> {
        let mut list: Vec<(Name, Material)> = Vec::new();
        while let Some(name) = entries.next_key::<Name>()? {
            if list.iter().any(|(other, _)| *other == name) {
                return Err(A::Error::custom(format_args!(
                    "\"{}\" is given twice; remove one",
                    name.0
                )));
            }
            if list.len() == limits::MATERIALS {
                return Err(A::Error::custom(format_args!(
                    "the limit is {}",
                    limits::MATERIALS
                )));
            }
            let place = list
                .iter()
                .filter(|(other, _)| key_rank(other) <= key_rank(&name))
                .count();
            list.insert(place, (name, entries.next_value()?));
        }
        Ok(Materials(list))
    }
});
