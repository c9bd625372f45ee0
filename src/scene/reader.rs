//! Feeds serde from typed JSON. It stands in for serde_json because it takes comments, gives every
//! error a path, refuses a list where an object belongs, and is much smaller in wasm.
//!
//! It descends only as far as the format's types do, so deep nesting is refused on sight.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{Result, SceneError, shortened};
use super::text::{Cursor, mismatch};

/// The reader of one list or object.
struct Items<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    count: usize,
    key: Cow<'a, str>,
}

impl<'c, 'a> Items<'c, 'a> {
    fn open(cursor: &'c mut Cursor<'a>, bracket: &Token, name: &str) -> Result<Self> {
        cursor.expect(bracket, name)?;
        Ok(Self {
            cursor,
            count: 0,
            key: Cow::Borrowed(""),
        })
    }

    fn advance(&mut self, close: &Token) -> Result<bool> {
        self.count += 1;
        self.cursor.has_item(close, self.count == 1)
    }

    fn advance_to_key(&mut self) -> Result<bool> {
        let has_key = self.advance(&Token::CloseBrace)?;
        if has_key {
            self.key = self.cursor.string("a key in double quotes")?;
        }
        Ok(has_key)
    }

    fn under_key(&self, error: SceneError) -> SceneError {
        error.under(shortened(&self.key))
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = SceneError;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if !self.advance(&Token::CloseBracket)? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.cursor)
            .map(Some)
            .map_err(|error| error.under_index(self.count - 1))
    }
}

impl<'a> MapAccess<'a> for Items<'_, 'a> {
    type Error = SceneError;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if !self.advance_to_key()? {
            return Ok(None);
        }
        seed.deserialize(StrDeserializer::new(&self.key))
            .map(Some)
            .map_err(|error| self.under_key(error))
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        self.cursor
            .expect(&Token::Colon, "a colon")
            .and_then(|()| seed.deserialize(&mut *self.cursor))
            .map_err(|error| self.under_key(error))
    }
}

impl<'a> Deserializer<'a> for &mut Cursor<'a> {
    type Error = SceneError;

    /// The format's only value of no fixed type is text or a list of it.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if *self.peek()? == Token::OpenBracket {
            self.deserialize_seq(visitor)
        } else {
            self.deserialize_string(visitor)
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.next()? {
            Token::Boolean(value) => visitor.visit_bool(value),
            found => Err(mismatch("true or false", &found)),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(&self.string("text in double quotes")?)
    }

    /// `null` is not a way to leave a key out: it is what a NaN in a scene object turns into.
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Items::open(self, &Token::OpenBracket, "a list in [ ]")?)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Items::open(self, &Token::OpenBrace, "an object in { }")?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(StrDeserializer::new(&self.string("text in double quotes")?))
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct identifier ignored_any
    }
}
