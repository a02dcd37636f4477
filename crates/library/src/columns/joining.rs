//! Columns back into MessagePack, whole or with only some items of its lists.

use std::ops::Range;

use super::{Head, ITEMS, MAP, Numbers, sum, take, take_count};

#[derive(Clone, Default)]
struct Source<'a> {
    key: &'a [u8],
    children: Vec<usize>,
    tokens: &'a [u8],
    literals: &'a [u8],
    known: Vec<&'a [u8]>,
    numbers: Numbers,
}

enum Token {
    Number(usize),
    /// Its place among the known ones.
    Literal(usize),
}

impl<'a> Source<'a> {
    #[inline]
    fn next(&mut self) -> Option<Token> {
        match take_count(&mut self.tokens)? as usize {
            1 => self.next_literal().map(Token::Literal),
            token if token % 2 == 1 => (token / 2 <= self.known.len()).then(|| Token::Literal(token / 2 - 1)),
            token => {
                let value = if self.numbers.are_steps() { sum(token / 2, self.numbers.last) } else { token / 2 };
                self.numbers.note(u32::try_from(value).ok()? as usize);
                Some(Token::Number(value))
            }
        }
    }

    fn next_literal(&mut self) -> Option<usize> {
        self.literals = self.literals.strip_prefix(&[MAP]).unwrap_or(self.literals);
        let all = self.literals;
        if let (Head::Map(count), _) = take(&mut self.literals)? {
            (0..count).try_for_each(|_| take_count(&mut self.literals).map(drop))?;
        }
        self.known.push(&all[..all.len() - self.literals.len()]);
        Some(self.known.len() - 1)
    }

    fn is_named(&self, name: &str) -> bool {
        self.key.get(1..) == Some(name.as_bytes())
    }
}

/// Lists of the outermost map by their short names, each with the items to keep, in order.
type Cuts<'a> = &'a [(&'a str, &'a [Range<usize>])];

/// What [`split`](super::split) gave.
pub(crate) struct Columns<'a>(Vec<Source<'a>>);

impl<'a> Columns<'a> {
    pub fn open(mut bytes: &'a [u8]) -> Option<Self> {
        let count = take_count(&mut bytes)?;
        let source = |_| Some(Source { key: take(&mut bytes)?.1, ..Source::default() });
        let mut sources: Vec<Source> = (0..count).map(source).collect::<Option<_>>()?;
        let counts: Vec<usize> =
            (0..sources.len() * 3).map(|_| Some(take_count(&mut bytes)? as usize)).collect::<Option<_>>()?;
        for (at, &[parent, literals, _]) in counts.as_chunks().0.iter().enumerate() {
            sources[at].literals = bytes.split_off(..literals)?;
            if parent < at {
                sources[parent].children.push(at);
            }
        }
        for (source, &[_, _, tokens]) in sources.iter_mut().zip(counts.as_chunks().0) {
            source.tokens = bytes.split_off(..tokens)?;
        }
        (!sources.is_empty()).then_some(Self(sources))
    }

    /// A field that is a whole number in every item of one of the outermost map's lists.
    pub fn numbers(&self, list: &str, field: &str) -> Option<Vec<usize>> {
        let named = |parent: usize, name| self.0[parent].children.iter().copied().find(|&it| self.0[it].is_named(name));
        let Some(items) = self.items(named(0, list)?) else { return Some(Vec::new()) };
        let mut source = named(items, field).map(|at| self.0[at].clone()).unwrap_or_default();
        let mut numbers = Vec::with_capacity(source.tokens.len());
        while !source.tokens.is_empty() {
            let Token::Number(number) = source.next()? else { return None };
            numbers.push(number);
        }
        Some(numbers)
    }

    /// The MessagePack that was split, less what the `cuts` leave out.
    pub fn join(mut self, cuts: Cuts) -> Option<Vec<u8>> {
        let tokens: usize = self.0.iter().map(|source| source.tokens.len()).sum();
        let mut message = Vec::with_capacity(if cuts.is_empty() { tokens * 10 } else { 0 });
        self.value(0, cuts, &mut message).map(|()| message)
    }

    fn items(&self, list: usize) -> Option<usize> {
        self.0[list].children.iter().copied().find(|&child| self.0[child].key == ITEMS)
    }

    fn value(&mut self, at: usize, cuts: Cuts, message: &mut Vec<u8>) -> Option<()> {
        let mut literal = match self.0[at].next()? {
            Token::Number(number) => return rmp::encode::write_uint(message, number as u64).ok().map(drop),
            Token::Literal(number) => self.0[at].known[number],
        };
        let (head, header) = take(&mut literal)?;
        message.extend_from_slice(header);
        match head {
            Head::List(count) => (0..count).try_for_each(|_| self.value(self.items(at)?, &[], message)),
            Head::Map(count) => (0..count).try_for_each(|_| {
                let child = *self.0[at].children.get(take_count(&mut literal)? as usize)?;
                message.extend_from_slice(self.0[child].key);
                match cuts.iter().find(|(name, _)| self.0[child].is_named(name)) {
                    Some((_, kept)) => self.part(child, kept, message),
                    None => self.value(child, &[], message),
                }
            }),
            _ => Some(()),
        }
    }

    /// Some items of a list that is the only value of its column.
    fn part(&mut self, list: usize, kept: &[Range<usize>], message: &mut Vec<u8>) -> Option<()> {
        rmp::encode::write_array_len(message, u32::try_from(kept.iter().map(Range::len).sum::<usize>()).ok()?).ok()?;
        let mut passed = 0;
        for range in kept.iter().filter(|range| !range.is_empty()) {
            let items = self.items(list)?;
            self.skip(items, range.start.checked_sub(passed)?)?;
            range.clone().try_for_each(|_| self.value(items, &[], message))?;
            passed = range.end;
        }
        Some(())
    }

    /// Passes over values one column at a time, which is many times quicker than value by value.
    fn skip(&mut self, at: usize, count: usize) -> Option<()> {
        let source = &mut self.0[at];
        if source.children.is_empty() {
            return (0..count).try_for_each(|_| source.next().map(drop));
        }
        let mut uses = Vec::new();
        for _ in 0..count {
            if let Token::Literal(number) = source.next()? {
                uses.resize(source.known.len(), 0usize);
                uses[number] += 1;
            }
        }
        let mut below = vec![0usize; source.children.len()];
        for (mut literal, uses) in self.0[at].known.iter().copied().zip(uses) {
            match take(&mut literal)?.0 {
                Head::List(count @ 1..) => {
                    let items = self.0[at].children.iter().position(|&child| self.0[child].key == ITEMS)?;
                    below[items] = below[items].checked_add(count.checked_mul(uses)?)?;
                }
                Head::Map(count) => {
                    for _ in 0..count {
                        *below.get_mut(take_count(&mut literal)? as usize)? += uses;
                    }
                }
                _ => {}
            }
        }
        below.into_iter().enumerate().try_for_each(|(child, count)| self.skip(self.0[at].children[child], count))
    }
}
