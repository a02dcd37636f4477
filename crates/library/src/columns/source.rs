//! The tokens of each column, in turn. A literal is decoded once, however often it recurs.

use rmp::Marker;

use super::{Head, ITEMS, MAP, Numbers, sum, take, take_count};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Nothing,
    Boolean(bool),
    Count(u64),
    Integer(i64),
    Float(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// The number of its items.
    List(usize),
    /// The first of its [`Columns::field`]s, and their number.
    Map(usize, usize),
}

#[derive(Clone, Default)]
struct Source<'a> {
    key: &'a str,
    children: Vec<usize>,
    items: Option<usize>,
    tokens: &'a [u8],
    literals: &'a [u8],
    known: Vec<Token<'a>>,
    numbers: Numbers,
}

/// What [`split`](super::split) gave.
pub(crate) struct Columns<'a> {
    sources: Vec<Source<'a>>,
    /// The columns of the keys of each map that is known.
    fields: Vec<usize>,
}

impl<'a> Columns<'a> {
    pub fn open(mut bytes: &'a [u8]) -> Option<Self> {
        let count = take_count(&mut bytes)?;
        let keys: Vec<&[u8]> = (0..count).map(|_| Some(take(&mut bytes)?.1)).collect::<Option<_>>()?;
        let counts: Vec<usize> =
            (0..keys.len() * 3).map(|_| Some(take_count(&mut bytes)? as usize)).collect::<Option<_>>()?;
        let mut sources = vec![Source::default(); keys.len()];
        for (at, (&[parent, literals, _], key)) in counts.as_chunks().0.iter().zip(keys).enumerate() {
            sources[at].literals = bytes.split_off(..literals)?;
            if let Token::Text(key) = scalar(key)? {
                sources[at].key = key;
            }
            if parent < at {
                sources[parent].children.push(at);
                sources[parent].items = sources[parent].items.or((key == ITEMS).then_some(at));
            }
        }
        for (source, &[_, _, tokens]) in sources.iter_mut().zip(counts.as_chunks().0) {
            source.tokens = bytes.split_off(..tokens)?;
        }
        (!sources.is_empty()).then_some(Self { sources, fields: Vec::new() })
    }

    /// A field that is a whole number in every item of one of the outermost map's lists.
    pub fn numbers(&self, list: &str, field: &str) -> Option<Vec<usize>> {
        let named =
            |parent: usize, name| self.sources[parent].children.iter().copied().find(|&it| self.key(it) == name);
        let Some(items) = self.items(named(0, list)?) else { return Some(Vec::new()) };
        let mut source = self.sources[named(items, field)?].clone();
        let mut numbers = Vec::with_capacity(source.tokens.len());
        while !source.tokens.is_empty() {
            let Token::Count(number) = source.next(&mut Vec::new())? else { return None };
            numbers.push(number as usize);
        }
        Some(numbers)
    }

    #[inline]
    pub(super) fn next(&mut self, at: usize) -> Option<Token<'a>> {
        self.sources[at].next(&mut self.fields)
    }

    pub(super) fn key(&self, at: usize) -> &'a str {
        self.sources[at].key
    }

    /// The column of a list's items, unless all its lists are empty.
    pub(super) fn items(&self, list: usize) -> Option<usize> {
        self.sources[list].items
    }

    pub(super) fn field(&self, number: usize) -> usize {
        self.fields[number]
    }

    /// Passes over values one column at a time, which is many times quicker than value by value.
    pub(super) fn skip(&mut self, at: usize, count: usize) -> Option<()> {
        let (source, mut items, mut maps) = (&mut self.sources[at], 0usize, Vec::new());
        for _ in 0..count {
            match source.next(&mut self.fields)? {
                Token::List(count) => items = items.checked_add(count)?,
                Token::Map(first, count @ 1..) => {
                    maps.resize(self.fields.len(), (0, 0));
                    maps[first] = (count, maps[first].1 + 1);
                }
                _ => {}
            }
        }
        if items > 0 {
            self.skip(self.items(at)?, items)?;
        }
        let mut maps = maps.into_iter().enumerate();
        maps.try_for_each(|(first, (count, uses))| {
            (first..first + count).try_for_each(|it| self.skip(self.field(it), uses))
        })
    }
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn next(&mut self, fields: &mut Vec<usize>) -> Option<Token<'a>> {
        match take_count(&mut self.tokens)? as usize {
            1 => self.next_literal(fields),
            token if token % 2 == 1 => self.known.get(token / 2 - 1).copied(),
            token => {
                let value = if self.numbers.are_steps() { sum(token / 2, self.numbers.last) } else { token / 2 };
                self.numbers.note(u32::try_from(value).ok()? as usize);
                Some(Token::Count(value as u64))
            }
        }
    }

    #[cold]
    fn next_literal(&mut self, fields: &mut Vec<usize>) -> Option<Token<'a>> {
        self.literals = self.literals.strip_prefix(&[MAP]).unwrap_or(self.literals);
        let token = match take(&mut self.literals)? {
            (Head::Map(count), _) => {
                for _ in 0..count {
                    fields.push(*self.children.get(take_count(&mut self.literals)? as usize)?);
                }
                Token::Map(fields.len() - count, count)
            }
            (Head::List(count), _) => Token::List(count),
            (_, bytes) => scalar(bytes)?,
        };
        self.known.push(token);
        Some(token)
    }
}

/// One whole value of MessagePack that is no list or map.
fn scalar(mut bytes: &[u8]) -> Option<Token<'_>> {
    Some(match Marker::from_u8(*bytes.first()?) {
        Marker::Null => Token::Nothing,
        Marker::True => Token::Boolean(true),
        Marker::False => Token::Boolean(false),
        Marker::F32 => Token::Float(rmp::decode::read_f32(&mut bytes).ok()?.into()),
        Marker::F64 => Token::Float(rmp::decode::read_f64(&mut bytes).ok()?),
        Marker::U64 => Token::Count(rmp::decode::read_u64(&mut bytes).ok()?),
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
            Token::Text(rmp::decode::read_str_from_slice(bytes).ok()?.0)
        }
        Marker::Bin8 | Marker::Bin16 | Marker::Bin32 => {
            rmp::decode::read_bin_len(&mut bytes).ok()?;
            Token::Bytes(bytes)
        }
        _ => Token::Integer(rmp::decode::read_int(&mut bytes).ok()?),
    })
}
