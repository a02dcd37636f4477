//! MessagePack turned on its side, so that the values of one field lie together. They then pack to half the size.
//!
//! This knows nothing of the fields, and gives back the very value that it was given. Each path through the maps and
//! lists is a column of tokens. An even token is a whole number. An odd one points to a value that the column has had
//! before, or says that the next of the column's literals is meant. A map's literal lists the columns of its keys.

mod joining;
mod source;
mod splitting;

pub(crate) use joining::{Cuts, unfit};
pub(crate) use source::Columns;
pub(crate) use splitting::split;

/// MessagePack never uses this byte.
const MAP: u8 = 0xc1;

/// The key of the column that holds a list's items.
const ITEMS: &[u8] = &[0xc0];

enum Head {
    Number(u64),
    List(usize),
    Map(usize),
    Other,
}

/// Takes the next value from MessagePack, or just the header if it is a list or a map.
fn take<'a>(bytes: &mut &'a [u8]) -> Option<(Head, &'a [u8])> {
    let number = |width: usize| Some(bytes.get(1..=width)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)));
    let sized = |width: usize| Some((Head::Other, width + number(width)? as usize));
    let (head, more) = match *bytes.first()? {
        byte @ ..0x80 => (Head::Number(byte.into()), 0),
        byte @ 0x80..0x90 => (Head::Map(usize::from(byte & 15)), 0),
        byte @ 0x90..0xa0 => (Head::List(usize::from(byte & 15)), 0),
        byte @ 0xa0..0xc0 => (Head::Other, usize::from(byte & 31)),
        0xc0 | 0xc2 | 0xc3 | 0xe0.. => (Head::Other, 0),
        byte @ 0xc4..=0xc6 => sized(1 << (byte - 0xc4))?,
        byte @ 0xd9..=0xdb => sized(1 << (byte - 0xd9))?,
        byte @ 0xcc..=0xce => (Head::Number(number(1 << (byte - 0xcc))?), 1 << (byte - 0xcc)),
        byte @ 0xd0..=0xd3 => (Head::Other, 1 << (byte - 0xd0)),
        0xca => (Head::Other, 4),
        0xcb | 0xcf => (Head::Other, 8),
        byte @ (0xdc | 0xdd) => (Head::List(number(2 << (byte & 1))? as usize), 2 << (byte & 1)),
        byte @ (0xde | 0xdf) => (Head::Map(number(2 << (byte & 1))? as usize), 2 << (byte & 1)),
        _ => return None,
    };
    Some((head, bytes.split_off(..=more)?))
}

fn put_count(bytes: &mut Vec<u8>, mut count: u64) {
    while count >= 128 {
        bytes.push(count as u8 | 128);
        count >>= 7;
    }
    bytes.push(count as u8);
}

#[inline]
fn take_count(bytes: &mut &[u8]) -> Option<u64> {
    let mut count = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        count |= u64::from(byte & 127) << shift;
        if byte < 128 {
            return Some(count);
        }
    }
    None
}

/// How far `value` is from `base`: even numbers above it, and odd ones below.
pub(crate) fn difference(value: usize, base: usize) -> usize {
    if value >= base { (value - base) * 2 } else { (base - value) * 2 - 1 }
}

pub(crate) fn sum(difference: usize, base: usize) -> usize {
    if difference.is_multiple_of(2) { base + difference / 2 } else { base.wrapping_sub(difference.div_ceil(2)) }
}

/// A column's numbers stand as steps from the one before, once those have proved to be the smaller.
#[derive(Clone, Default)]
struct Numbers {
    last: usize,
    bits_saved: i64,
}

impl Numbers {
    fn are_steps(&self) -> bool {
        self.bits_saved > 2
    }

    fn note(&mut self, value: usize) {
        let step = difference(value, self.last);
        self.bits_saved += i64::from(step.leading_zeros()) - i64::from(value.leading_zeros());
        self.last = value;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;

    fn join(bytes: &[u8]) -> Option<Value> {
        Columns::open(bytes)?.join(&[]).ok()
    }

    fn value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::from),
            (any::<i64>(), 0..64).prop_map(|(number, shift)| Value::from(number >> shift)),
            (-1e9..1e9).prop_map(|number: f64| Value::from(number)),
            "[ab]{0,2}|[aé]{0,300}".prop_map(Value::from),
        ];
        leaf.prop_recursive(4, 200, 20, |inner| {
            let map = prop::collection::vec(("[a-z]", inner.clone()), 0..24).prop_map(Value::from_iter);
            prop_oneof![prop::collection::vec(inner, 0..24).prop_map(Value::from), map]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 96, ..ProptestConfig::default() })]

        #[test]
        fn any_value_comes_back(value in value(), cut in 0..200usize) {
            let message = rmp_serde::to_vec_named(&value).unwrap();
            let columns = split(&message).unwrap();
            prop_assert_eq!(join(&columns), Some(value));
            prop_assert_eq!(join(&columns[..cut.min(columns.len() - 1)]), None);
        }

        #[test]
        fn any_items_of_a_list_come_back_alone(items in prop::collection::vec((value(), any::<bool>()), 0..12)) {
            let message = |items: Vec<&Value>| json!({"a": items, "b": [1]});
            let whole = message(items.iter().map(|(item, _)| item).collect());
            let columns = split(&rmp_serde::to_vec(&whole).unwrap()).unwrap();
            let kept: Vec<_> = (0..items.len()).filter(|&at| items[at].1).map(|at| at..at + 1).collect();
            let expected = message(kept.iter().map(|range| &items[range.start].0).collect());
            prop_assert_eq!(Columns::open(&columns).unwrap().join(&[("a", &kept)]), Ok(expected));
        }
    }

    #[test]
    fn rising_numbers_stand_as_small_steps() {
        let numbers = Value::from_iter(100_000..170_000);
        let columns = split(&rmp_serde::to_vec(&numbers).unwrap()).unwrap();
        assert!(columns.len() < 70_100 && join(&columns) == Some(numbers));
    }
}
