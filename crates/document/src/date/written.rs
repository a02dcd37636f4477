//! A document's own date, as people and their programs write it.

use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::Value;
use taleweft_lexicon::words::{month_named, weekday_named};

use super::{Date, DateError, Precision};

impl Date {
    /// Reads a `date` field: a string for [`Date::from_written`], or a number. Null, blank and the values that
    /// programs write for an unknown date give none.
    pub fn from_field(value: &Value) -> Result<Option<Self>, DateError> {
        let text = match value {
            Value::Null => return Ok(None),
            Value::String(text) => text.trim().into(),
            other => other.to_string(),
        };
        if text.bytes().all(|byte| b"0-/.:TZ ".contains(&byte)) {
            return Ok(None);
        }
        let date = Self::from_written(&text)?;
        Ok(Some(date).filter(|date| !date.is_placeholder()))
    }

    /// The least and greatest dates of databases and of .NET, and the unknown ones of Calibre and Windows.
    fn is_placeholder(self) -> bool {
        matches!((self.year(), self.month(), self.day()), (0 | 9999, ..) | (1 | 101 | 1601, Some(1), Some(1)))
    }

    /// Reads ISO 8601, RFC 2822, "3 March 2005", "March 3, 2005", "March 2005", `2005/03/03`, `31/12/2005`, a year,
    /// `20050303` or a Unix time. A time of day is dropped, so the day stays the writer's own.
    pub fn from_written(text: &str) -> Result<Self, DateError> {
        let text = text.trim();
        if let Ok(date) = text.parse() {
            return Ok(date);
        }
        let lower = text.to_lowercase();
        let read = match lower.split_once('.').unwrap_or((&lower, "")) {
            // Tables give a column of years with gaps as 2005.0.
            (whole, fraction) if is_digits(whole) && fraction.bytes().all(|digit| digit == b'0') => from_number(whole),
            (whole, fraction) if is_digits(whole) && whole.len() > 8 && is_digits(fraction) => from_number(whole),
            _ => from_parts(&lower),
        };
        read.map_err(|cause| cause(text.into()))
    }
}

type Read = Result<Date, fn(String) -> DateError>;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_number(digits: &str) -> Read {
    let packed = || calendar(&digits[..4], digits.get(4..6), digits.get(6..8));
    let unix = |per_second: i64| {
        let instant = Timestamp::from_second(digits.parse::<i64>().ok()? / per_second).ok()?;
        Some(Date { first_day: Offset::UTC.to_datetime(instant).date(), precision: Precision::Day })
    };
    match digits.len() {
        3 | 4 => calendar(digits, None, None),
        8 | 14 => packed(),
        9 | 10 => unix(1).ok_or(DateError::Impossible),
        // Twelve digits are a packed date with its minute, or the milliseconds of a day before September 2001.
        12 if digits.starts_with("19") || digits.starts_with("20") => packed(),
        12 | 13 => unix(1000).ok_or(DateError::Impossible),
        _ => Err(DateError::Unreadable),
    }
}

fn from_parts(text: &str) -> Read {
    let is_noise = |part: &str| matches!(part, "" | "of" | "the" | "on" | "at") || weekday_named(part).is_some();
    let without_time = without_time(text);
    let parts = without_time.split(|c: char| c.is_whitespace() || ",./-–".contains(c)).filter(|part| !is_noise(part));
    let parts: Vec<&str> = parts.map(without_ordinal).collect();
    let is_year = |part: &str| part.len() == 4 && is_digits(part);
    let is_month = |part: &str| month_named(part).is_some();
    let is_short = |part: &str| part.len() <= 2 && is_digits(part);
    match parts[..] {
        [packed] if packed.len() == 8 && is_digits(packed) => from_number(packed),
        [year, month] if is_year(year) => calendar(year, Some(month), None),
        [month, year] if is_year(year) => calendar(year, Some(month), None),
        [year, month, day] if is_year(year) => calendar(year, Some(month), Some(day)),
        [month, day, year] | [day, month, year] if is_month(month) && is_year(year) => {
            calendar(year, Some(month), Some(day))
        }
        [first, second, year] if is_year(year) => {
            match (calendar(year, Some(first), Some(second)), calendar(year, Some(second), Some(first))) {
                (Ok(one), Ok(other)) if one != other => Err(DateError::DayOrMonth),
                (one, other) => one.or(other),
            }
        }
        [first, second, year] if is_short(year) && [first, second].iter().all(|&at| is_short(at) || is_month(at)) => {
            Err(DateError::NoCentury)
        }
        _ => Err(DateError::Unreadable),
    }
}

/// Drops a time of day and its zone. Unix's `date` writes the year after them.
fn without_time(text: &str) -> String {
    if let Some((day, _)) = text.split_once('t').filter(|(day, _)| day.len() >= 8 && is_digits(&day.replace('-', ""))) {
        return day.into();
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let Some(clock) = words.iter().position(|word| word.contains(':')) else { return text.into() };
    let (before, after) = (&words[..clock], &words[clock + 1..]);
    match after.last() {
        _ if before.is_empty() => after.join(" "),
        Some(year) if year.len() == 4 && is_digits(year) => format!("{} {year}", before.join(" ")),
        _ => before.join(" "),
    }
}

fn without_ordinal(part: &str) -> &str {
    let stems = ["st", "nd", "rd", "th"].into_iter().filter_map(|ending| part.strip_suffix(ending));
    stems.into_iter().find(|stem| is_digits(stem)).unwrap_or(part)
}

fn calendar(year: &str, month: Option<&str>, day: Option<&str>) -> Read {
    let unreadable = DateError::Unreadable as fn(String) -> DateError;
    let month = month.map(|month| month_named(month).or(month.parse().ok()).ok_or(unreadable)).transpose()?;
    let day = day.map(|day| day.parse().or(Err(unreadable))).transpose()?;
    Date::new(year.parse().or(Err(unreadable))?, month, day).ok_or(DateError::Impossible)
}
