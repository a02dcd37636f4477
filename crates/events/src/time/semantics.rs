//! What a time expression says, and the calendar's arithmetic that makes a date of it.

use taleweft_document::{Date, DateRange, Precision};

/// A date so few days on the wrong side of the writer's is still of the same year: "was due on 5 March".
const SLACK: i64 = 30;
const SATURDAY: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Known(DateRange),
    Relative(Relative, Origin),
    /// "at the age of 20"
    Age(i32),
    /// "some years later"
    Vague(Unit),
}

/// What a relative expression counts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// "yesterday"
    Writing,
    /// "the next day"
    Story,
    /// "in March"
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relative {
    /// "in March", "3–5 March": the first and the last month and day.
    InYear([(u8, Option<u8>); 2], Option<Side>),
    Weekday(u8, Option<Side>),
    /// "Monday of last week": the weekday, and how many weeks on.
    InWeek(u8, i32),
    /// "a week from Friday": the weekday on one side, and how many weeks on from there.
    FromWeekday(u8, Side, i32),
    /// "Monday and Tuesday": the first and the last.
    Weekdays(u8, u8),
    Weekend(Option<Side>),
    /// A season by its first month in the north.
    Season(u8, Side),
    Offset(i32, Unit),
}

/// Where a date lies from the one that it counts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Before,
    NotAfter,
    Nearest,
    Within,
    /// In the same year, unless the story has just passed New Year.
    Onwards,
    NotBefore,
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Unit {
    Day,
    Week,
    Month,
    Year,
    Decade,
    Century,
}

impl Meaning {
    /// Whether it names days of the week, which are never far from their anchor.
    pub fn is_in_week(self) -> bool {
        matches!(self, Self::Relative(Relative::Weekday(..) | Relative::Weekdays(..) | Relative::Weekend(_), _))
    }
}

impl Relative {
    /// The date, counted from an anchor. `side` serves where the words name none.
    pub fn resolve(self, anchor: Date, side: Side) -> Option<DateRange> {
        match self {
            Self::InYear([(month, day), (last_month, last_day)], own) => {
                let start = in_year(anchor, month, day, own.unwrap_or(side))?;
                DateRange::new(
                    start,
                    Date::new(start.year() + i32::from(last_month < month), Some(last_month), last_day)?,
                )
            }
            Self::Weekday(weekday, own) => on_weekday(anchor, weekday, own.unwrap_or(side)).map(Into::into),
            Self::InWeek(weekday, weeks) => {
                let days = i32::from(weekday) - i32::from(anchor.weekday()?) + 7 * weeks;
                anchor.shifted(days, Precision::Day).map(Into::into)
            }
            Self::FromWeekday(weekday, side, weeks) => {
                on_weekday(anchor, weekday, side)?.shifted(7 * weeks, Precision::Day).map(Into::into)
            }
            Self::Weekdays(first, last) => {
                let start = on_weekday(anchor, first, side)?;
                DateRange::new(start, on_weekday(start, last, Side::After)?)
            }
            Self::Weekend(own) => {
                // On a Sunday, this weekend began yesterday.
                let anchor = anchor.shifted(-i32::from(anchor.weekday()? > SATURDAY), Precision::Day)?;
                let saturday = on_weekday(anchor, SATURDAY, own.unwrap_or(side))?;
                DateRange::new(saturday, saturday.shifted(1, Precision::Day)?)
            }
            Self::Season(month, side) => in_season(anchor, month, side),
            Self::Offset(count, unit) => offset(anchor, count, unit),
        }
    }
}

fn in_year(anchor: Date, month: u8, day: Option<u8>, side: Side) -> Option<Date> {
    (anchor.precision() >= Precision::Year).then_some(())?;
    let in_year = |shift: i32| Date::new(anchor.year() + shift, Some(month), day);
    let Some(now) = anchor.month() else {
        return in_year(i32::from(side == Side::After) - i32::from(side == Side::Before));
    };
    let months = i32::from(month) - i32::from(now);
    let is_close = day.is_some() && in_year(0).is_some_and(|date| anchor.days_until(date).abs() <= SLACK);
    in_year(match side {
        Side::Before if months >= 0 => -1,
        Side::After if months <= 0 => 1,
        Side::NotAfter | Side::NotBefore if is_close => 0,
        Side::NotAfter if months > 0 => -1,
        Side::NotBefore if months < 0 => 1,
        Side::Nearest if months > 6 => -1,
        Side::Nearest | Side::Onwards if months < -6 => 1,
        _ => 0,
    })
}

fn on_weekday(anchor: Date, weekday: u8, side: Side) -> Option<Date> {
    let ahead = (i32::from(weekday) - i32::from(anchor.weekday()?)).rem_euclid(7);
    let is_behind = match side {
        Side::Before => true,
        Side::NotAfter => ahead > 0,
        Side::Nearest | Side::Within => ahead > 3,
        Side::Onwards | Side::NotBefore | Side::After => false,
    };
    let weeks = i32::from(side == Side::After && ahead == 0) - i32::from(is_behind);
    anchor.shifted(ahead + 7 * weeks, Precision::Day)
}

/// A season's months differ between the hemispheres, so it gives only its year, or a winter's two.
fn in_season(anchor: Date, month: u8, side: Side) -> Option<DateRange> {
    let is_winter = month == 12;
    let start = match (anchor.month(), side) {
        (None, _) if is_winter => in_year(anchor, month, None, if side == Side::After { Side::Within } else { side })?,
        (Some(_), Side::Before) => in_year(anchor.shifted(-2, Precision::Month)?, month, None, side)?,
        (Some(_), Side::Within) if is_winter => in_year(anchor, month, None, Side::Nearest)?,
        _ => in_year(anchor, month, None, side)?,
    };
    let year = start.coarsened(Precision::Year);
    DateRange::new(year, year.shifted(is_winter.into(), Precision::Year)?)
}

/// "Two years later" is known to the year, however exact its anchor. "That day" is as exact as its anchor, at best.
fn offset(anchor: Date, count: i32, unit: Unit) -> Option<DateRange> {
    let precision = match unit {
        Unit::Day | Unit::Week => Precision::Day,
        Unit::Month => Precision::Month,
        Unit::Year => Precision::Year,
        Unit::Decade => Precision::Decade,
        Unit::Century => Precision::Century,
    };
    if let (Unit::Week, Some(weekday)) = (unit, anchor.weekday()) {
        let monday = anchor.shifted(7 * count - i32::from(weekday), precision)?;
        return DateRange::new(monday, monday.shifted(6, precision)?);
    }
    let anchor = anchor.coarsened(precision);
    Some(if count == 0 { anchor } else { anchor.shifted(count, precision)? }.into())
}
