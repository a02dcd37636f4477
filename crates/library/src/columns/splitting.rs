//! MessagePack into columns.

use rustc_hash::FxHashMap;

use super::{Head, ITEMS, MAP, Numbers, difference, put_count, take};

#[derive(Default)]
struct Column<'a> {
    parent: usize,
    key: &'a [u8],
    children: Vec<usize>,
    tokens: Vec<u8>,
    literals: Vec<u8>,
    known: FxHashMap<Box<[u8]>, u64>,
    numbers: Numbers,
}

impl Column<'_> {
    fn put_literal(&mut self, literal: &[u8]) {
        let known = self.known.get(literal).copied();
        put_count(&mut self.tokens, known.unwrap_or(0) * 2 + 1);
        if known.is_none() {
            self.literals.extend(literal);
            self.known.insert(literal.into(), self.known.len() as u64 + 1);
        }
    }
}

struct Splitter<'a> {
    rest: &'a [u8],
    columns: Vec<Column<'a>>,
    /// The literals of the maps that are open.
    maps: Vec<u8>,
}

impl<'a> Splitter<'a> {
    fn split(&mut self, at: usize) -> Option<()> {
        match take(&mut self.rest)? {
            (Head::Number(value), _) => {
                let (Column { tokens, numbers, .. }, value) = (&mut self.columns[at], value as usize);
                put_count(tokens, 2 * if numbers.are_steps() { difference(value, numbers.last) } else { value } as u64);
                numbers.note(value);
            }
            (Head::Other, literal) => self.columns[at].put_literal(literal),
            (Head::List(count), header) => {
                self.columns[at].put_literal(header);
                let (_, items) = self.child(at, ITEMS, 0);
                (0..count).try_for_each(|_| self.split(items))?;
            }
            (Head::Map(count), header) => {
                let (start, mut next) = (self.maps.len(), 0);
                self.maps.push(MAP);
                self.maps.extend(header);
                for _ in 0..count {
                    let (Head::Other, key) = take(&mut self.rest)? else { return None };
                    let (number, child) = self.child(at, key, next);
                    put_count(&mut self.maps, number as u64);
                    self.split(child)?;
                    next = number + 1;
                }
                self.columns[at].put_literal(&self.maps[start..]);
                self.maps.truncate(start);
            }
        }
        Some(())
    }

    /// A key's number among a column's children, which is most often `likely`, and its column.
    fn child(&mut self, parent: usize, key: &'a [u8], likely: usize) -> (usize, usize) {
        let children = &self.columns[parent].children;
        let found = (likely..children.len()).chain(0..likely).find(|&number| self.columns[children[number]].key == key);
        let number = found.unwrap_or(children.len());
        if found.is_none() {
            let child = self.columns.len();
            self.columns.push(Column { parent, key, ..Column::default() });
            self.columns[parent].children.push(child);
        }
        (number, self.columns[parent].children[number])
    }
}

/// One value of MessagePack as columns. It may have no extension types, and only strings as keys.
pub(crate) fn split(message: &[u8]) -> Option<Vec<u8>> {
    let mut splitter =
        Splitter { rest: message, columns: vec![Column { key: ITEMS, ..Column::default() }], maps: vec![] };
    splitter.split(0)?;
    let (columns, mut bytes) = (splitter.columns, Vec::new());
    put_count(&mut bytes, columns.len() as u64);
    columns.iter().for_each(|column| bytes.extend(column.key));
    let counts = columns.iter().flat_map(|column| [column.parent, column.literals.len(), column.tokens.len()]);
    counts.for_each(|count| put_count(&mut bytes, count as u64));
    columns.iter().for_each(|column| bytes.extend(&column.literals));
    columns.iter().for_each(|column| bytes.extend(&column.tokens));
    Some(bytes)
}
