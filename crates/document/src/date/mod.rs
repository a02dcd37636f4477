//! Dates that keep the precision that a text gave them.

mod range;
mod written;

use std::fmt;
use std::str::FromStr;

use jiff::civil;
pub use range::DateRange;

named! {
    /// How finely a date is known. Coarser sorts first.
    Precision, "precision" { Century = "century", Decade = "decade", Year = "year", Month = "month", Day = "day", }
}

/// A day, month, year, decade or century of the Gregorian calendar.
///
/// It prints and parses as ISO 8601: `1961-08-13`, `1961-08`, `1961`, `196X`, `19XX`. 44 BC is `-0043`.
/// Dates sort by their first day, and the coarser first: `1961`, `1961-01`, `1961-01-01`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date {
    first_day: civil::Date,
    precision: Precision,
}

/// Why some text gives no date.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// `01/02/2024`
    #[error("the date {0:?} may have its day or its month first; write it as year-month-day, like 2024-03-31")]
    DayOrMonth(String),
    /// `31/12/05`
    #[error("the date {0:?} leaves out its century; write it as year-month-day, like 2024-03-31")]
    NoCentury(String),
    /// `2023-02-30`
    #[error("the date {0:?} is not in the calendar; check its day and month")]
    Impossible(String),
    /// Anything else.
    #[error("{0:?} is no date that can be read; write it like 2024-03-31, 2024-03 or 2024")]
    Unreadable(String),
}

impl Date {
    /// A year, or a month of it, or a day of that, if the calendar has it.
    pub fn new(year: i32, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let precision = match (month, day) {
            (None, None) => Precision::Year,
            (Some(_), None) => Precision::Month,
            (Some(_), Some(_)) => Precision::Day,
            (None, Some(_)) => return None,
        };
        let small = |part: Option<u8>| i8::try_from(part.unwrap_or(1)).ok();
        let first_day = civil::Date::new(year.try_into().ok()?, small(month)?, small(day)?).ok()?;
        Some(Self { first_day, precision })
    }

    /// The date of this precision that holds this one. A coarser date stays as it is.
    pub fn coarsened(self, precision: Precision) -> Self {
        let year = self.year();
        let (year, month) = match precision {
            _ if precision >= self.precision => return self,
            // ISO has no plain form for the decades and centuries before the year 0.
            Precision::Century | Precision::Decade if year < 0 => return self.coarsened(Precision::Year),
            Precision::Century => (year - year % 100, None),
            Precision::Decade => (year - year % 10, None),
            Precision::Year => (year, None),
            Precision::Month | Precision::Day => (year, self.month()),
        };
        Self::new(year, month, None).map_or(self, |date| Self { precision, ..date })
    }

    /// How finely it is known.
    pub fn precision(self) -> Precision {
        self.precision
    }

    /// Its year, or the first year of its decade or century.
    pub fn year(self) -> i32 {
        self.first_day.year().into()
    }

    /// Its month from 1 to 12, if that is known.
    pub fn month(self) -> Option<u8> {
        (self.precision >= Precision::Month).then(|| self.first_day.month().unsigned_abs())
    }

    /// Its day of the month, if that is known.
    pub fn day(self) -> Option<u8> {
        (self.precision == Precision::Day).then(|| self.first_day.day().unsigned_abs())
    }

    /// Its day of the week, from 0 for Monday, if that is known.
    pub fn weekday(self) -> Option<u8> {
        self.day().map(|_| self.first_day.weekday().to_monday_zero_offset().unsigned_abs())
    }

    /// Its first day.
    pub fn first_day(self) -> Self {
        Self { precision: Precision::Day, ..self }
    }

    /// Its last day.
    pub fn last_day(self) -> Self {
        let last = self.shifted(1, self.precision).and_then(|next| next.first_day.yesterday().ok());
        Self { first_day: last.unwrap_or(civil::Date::MAX), precision: Precision::Day }
    }

    /// The date so many units later, or earlier. There is none if the unit is finer than the date is known.
    pub fn shifted(self, count: i32, unit: Precision) -> Option<Self> {
        let (span, count) = (jiff::Span::new(), i64::from(count));
        let span = match unit {
            _ if unit > self.precision => return None,
            Precision::Century => span.try_years(count * 100),
            Precision::Decade => span.try_years(count * 10),
            Precision::Year => span.try_years(count),
            Precision::Month => span.try_months(count),
            Precision::Day => span.try_days(count),
        };
        let first_day = self.first_day.checked_add(span.ok()?).ok()?;
        (self.precision >= Precision::Year || first_day.year() >= 0).then_some(Self { first_day, ..self })
    }

    /// The days from this date's first day to another's.
    pub fn days_until(self, other: Self) -> i64 {
        self.first_day.duration_until(other.first_day).as_hours() / 24
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, year) = (if self.year() < 0 { "-" } else { "" }, self.year().abs());
        let (month, day) = (self.first_day.month(), self.first_day.day());
        formatter.pad(&match self.precision {
            Precision::Century => format!("{:02}XX", year / 100),
            Precision::Decade => format!("{:03}X", year / 10),
            Precision::Year => format!("{sign}{year:04}"),
            Precision::Month => format!("{sign}{year:04}-{month:02}"),
            Precision::Day => format!("{sign}{year:04}-{month:02}-{day:02}"),
        })
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Date {
    type Err = DateError;

    /// Reads only what [`Date`] prints. [`Date::from_written`] reads what people write.
    fn from_str(text: &str) -> Result<Self, DateError> {
        let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let shape: String = unsigned.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
        let precision = match (shape.as_str(), sign) {
            ("00XX", 1) => Precision::Century,
            ("000X", 1) => Precision::Decade,
            ("0000" | "0000-00" | "0000-00-00", _) => Precision::Day,
            _ => return Err(DateError::Unreadable(text.into())),
        };
        let year = unsigned[..4].replace('X', "0").parse::<i32>().ok();
        let part = |at: usize| unsigned.get(at..at + 2).and_then(|digits| digits.parse().ok());
        let date = year.and_then(|year| Self::new(sign * year, part(5), part(8)));
        date.map(|date| date.coarsened(precision)).ok_or_else(|| DateError::Impossible(text.into()))
    }
}

serde_as_text!(Date);
