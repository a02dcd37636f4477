//! Columns straight into the types that serde knows, whole or with only some items of their lists.

use std::ops::Range;

use serde::de::value::{BorrowedStrDeserializer, Error, MapAccessDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::source::{Columns, Token};

/// Lists of the outermost map by their names, each with the items to keep, in order.
pub(crate) type Cuts<'a> = &'a [(&'a str, &'a [Range<usize>])];

impl<'de> Columns<'de> {
    /// The value that was split, less what the `cuts` leave out.
    pub fn join<T: Deserialize<'de>>(mut self, cuts: Cuts) -> Result<T, Error> {
        T::deserialize(Value::next(&mut self, 0, cuts)?)
    }
}

pub(crate) fn unfit() -> Error {
    Error::custom("a document's columns do not fit")
}

/// A column's next value, whose token was taken.
struct Value<'a, 'de> {
    columns: &'a mut Columns<'de>,
    at: usize,
    token: Token<'de>,
    cuts: Cuts<'a>,
}

impl<'a, 'de> Value<'a, 'de> {
    #[inline]
    fn next(columns: &'a mut Columns<'de>, at: usize, cuts: Cuts<'a>) -> Result<Self, Error> {
        let token = columns.next(at).ok_or_else(unfit)?;
        Ok(Self { columns, at, token, cuts })
    }
}

impl<'de> Deserializer<'de> for Value<'_, 'de> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self { columns, at, token, cuts } = self;
        match token {
            Token::Nothing => visitor.visit_unit(),
            Token::Boolean(value) => visitor.visit_bool(value),
            Token::Count(value) => visitor.visit_u64(value),
            Token::Integer(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            Token::Text(value) => visitor.visit_borrowed_str(value),
            Token::Bytes(value) => visitor.visit_borrowed_bytes(value),
            Token::List(count) => {
                let kept = cuts.iter().find(|(name, _)| *name == columns.key(at)).map(|&(_, kept)| kept);
                let (items, now) = (columns.items(at), if kept.is_some() { 0..0 } else { 0..count });
                visitor.visit_seq(Items { columns, items, now, later: kept.unwrap_or_default() })
            }
            Token::Map(first, count) => {
                let cuts = if at == 0 { cuts } else { &[] };
                visitor.visit_map(Entries { columns, fields: first..first + count, child: 0, cuts })
            }
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self.token, Token::Nothing) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.token {
            Token::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Token::Map(first, 1) => {
                let entry = Entries { columns: self.columns, fields: first..first + 1, child: 0, cuts: &[] };
                visitor.visit_enum(MapAccessDeserializer::new(entry))
            }
            _ => Err(unfit()),
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct
        map struct identifier ignored_any
    }
}

/// A list that is cut is the only value of its column, so what follows its last kept item need not be passed over.
struct Items<'a, 'de> {
    columns: &'a mut Columns<'de>,
    items: Option<usize>,
    now: Range<usize>,
    later: &'a [Range<usize>],
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        while self.now.next().is_none() {
            let Some(next) = self.later.split_off_first() else { return Ok(None) };
            if !next.is_empty() {
                let passed = next.start.checked_sub(self.now.end).zip(self.items);
                passed.and_then(|(count, items)| self.columns.skip(items, count)).ok_or_else(unfit)?;
                self.now = next.clone();
            }
        }
        seed.deserialize(Value::next(self.columns, self.items.ok_or_else(unfit)?, &[])?).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.now.len())
    }
}

struct Entries<'a, 'de> {
    columns: &'a mut Columns<'de>,
    fields: Range<usize>,
    child: usize,
    cuts: Cuts<'a>,
}

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(field) = self.fields.next() else { return Ok(None) };
        self.child = self.columns.field(field);
        seed.deserialize(BorrowedStrDeserializer::new(self.columns.key(self.child))).map(Some)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Value::next(self.columns, self.child, self.cuts)?)
    }
}
