//! Reads the format's types from text, in place, and gives every error its path.
//!
//! This stands in for serde, whose derived code took a fifth of what an embed may download: here
//! one loop reads every object through `dyn Read`. It descends only as far as the format's types
//! do, so deep nesting is refused on sight.

use super::error::{Result, SceneError, refuse, shortened};
use super::text::Cursor;

pub trait Read {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()>;
}

/// `null` is not a way to leave a key out: it is what a NaN in a scene object turns into.
impl<T: Read + Default> Read for Option<T> {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        self.get_or_insert_default().read(cursor)
    }
}

impl<T: Read + Default> Read for Vec<T> {
    #[inline(never)]
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        list(cursor, &mut |cursor, index| {
            self.push(T::default());
            self[index].read(cursor)
        })
        .map(drop)
    }
}

impl Read for bool {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        *self = cursor.peek() == "true";
        cursor.expect(if *self { "true" } else { "false" }, "true or false")
    }
}

/// Calls `item` at each item of a list, with its index, and returns how many there were.
#[inline(never)]
pub fn list(
    cursor: &mut Cursor,
    item: &mut dyn FnMut(&mut Cursor, usize) -> Result<()>,
) -> Result<usize> {
    cursor.expect("[", "a list in [ ]")?;
    let mut count = 0;
    while cursor.has_item("]", count == 0)? {
        item(cursor, count).map_err(|error| error.under_index(count))?;
        count += 1;
    }
    Ok(count)
}

/// Calls `entry` just after each key of an object. It must go on to call `value`, or fail.
#[inline(never)]
pub fn object(
    cursor: &mut Cursor,
    entry: &mut dyn FnMut(&mut Cursor, &str) -> Result<()>,
) -> Result<()> {
    cursor.expect("{", "an object in { }")?;
    let mut is_first = true;
    while cursor.has_item("}", std::mem::take(&mut is_first))? {
        let key = cursor.string("a key in double quotes")?;
        entry(cursor, &key).map_err(|error| error.under(shortened(&key)))?;
    }
    Ok(())
}

/// Reads the value of the key just seen, unless the object has had that key already.
#[inline(never)]
pub fn value(cursor: &mut Cursor, is_repeat: bool, into: &mut dyn Read) -> Result<()> {
    if is_repeat {
        return refuse("", "is given twice; remove one");
    }
    cursor.expect(":", "a colon")?;
    into.read(cursor)
}

/// Reads an object into `fields`, one for each of `keys`. The first `required` must be given.
#[inline(never)]
pub fn fields(
    cursor: &mut Cursor,
    keys: &[&str],
    required: usize,
    fields: &mut [&mut dyn Read],
) -> Result<()> {
    cursor.peek();
    let (opening, mut seen) = (cursor.blamed, 0u32);
    object(cursor, &mut |cursor, key| {
        let index = position("key", key, keys)?;
        value(cursor, seen & 1 << index != 0, fields[index])?;
        seen |= 1 << index;
        Ok(())
    })?;
    let first_missing = seen.trailing_ones() as usize;
    if first_missing < required {
        cursor.blamed = opening;
        return refuse(keys[first_missing], "is required, but missing");
    }
    Ok(())
}

/// Reads one of `words`, and returns its index.
#[inline(never)]
pub fn word(cursor: &mut Cursor, words: &[&str]) -> Result<usize> {
    position("choice", &cursor.string("text in double quotes")?, words)
}

#[inline(never)]
pub fn position(what: &str, name: &str, known: &[&str]) -> Result<usize> {
    known
        .iter()
        .position(|&word| word == name)
        .ok_or_else(|| SceneError::unknown(what, name, known))
}

/// A field's key in the file: its own name, unless another is given.
macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Declares objects of the format: their types, their reading and their schema.
macro_rules! records {
    ($(
        $(#[$about:meta])*
        $name:ident {
            required { $($(#[$needed_about:meta])* $needed:ident: $needed_type:ty,)* }
            optional { $($(#[$field_about:meta])* $field:ident $(as $key:literal)?: $type:ty,)* }
        }
    )*) => {$(
        $(#[$about])*
        #[derive(Default)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        pub struct $name {
            $($(#[$needed_about])* pub $needed: $needed_type,)*
            $(
                $(#[$field_about])*
                #[cfg_attr(test, schemars(default, skip_serializing_if = "super::schema::always" $(, rename = $key)?))]
                pub $field: $type,
            )*
        }

        impl reader::Read for $name {
            #[inline(never)]
            fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
                let keys = &[$(stringify!($needed),)* $(reader::key!($field $($key)?),)*];
                let required = <[&str]>::len(&[$(stringify!($needed)),*]);
                reader::fields(cursor, keys, required, &mut [$(&mut self.$needed,)* $(&mut self.$field,)*])
            }
        }
    )*};
}

/// Declares values that are one of a few words. The first is the default.
macro_rules! choices {
    ($($name:ident { $first:ident = $first_word:literal $(, $other:ident = $word:literal)* })*) => {$(
        #[derive(Clone, Copy, Default, PartialEq)]
        pub enum $name {
            #[default]
            $first,
            $($other,)*
        }

        impl reader::Read for $name {
            fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
                *self = [Self::$first, $(Self::$other),*][reader::word(cursor, &[$first_word, $($word),*])?];
                Ok(())
            }
        }

        #[cfg(test)]
        super::schema::describe!($name, { "type": "string", "enum": [$first_word $(, $word)*] });
    )*};
}

pub(super) use {choices, key, records};
