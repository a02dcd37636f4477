//! Months and weekdays.

/// As written, from January.
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// The number of the month with this name or abbreviation, in any letter case: 9 for "Sept.".
pub fn month_named(name: &str) -> Option<u8> {
    position_of(name, &MONTHS).map(|index| index + 1)
}

/// The number of the weekday with this name or abbreviation, from 0 for Monday.
pub fn weekday_named(name: &str) -> Option<u8> {
    position_of(name, &WEEKDAYS)
}

fn position_of(name: &str, names: &[&str]) -> Option<u8> {
    let name = name.strip_suffix('.').unwrap_or(name);
    let starts = |full: &&str| full.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let is_usual = |full: &str| {
        [3, full.len()].contains(&name.len())
            || ["sept", "tues", "thur", "thurs"].iter().any(|short| short.eq_ignore_ascii_case(name))
    };
    names.iter().position(starts).filter(|&index| is_usual(names[index])).map(|index| index as u8)
}
