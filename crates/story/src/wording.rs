//! Dates, distances and branches as a reader sees them, the same in every export.

use taleweft_document::{Date, DateError, DateRange, Precision, counted};
use taleweft_lexicon::words::MONTHS;

use crate::{Branch, BranchKind, Leg, Step, Story, StoryKind, Travel};

/// A date as people write it: "13 August 1961", "the 1960s", "1939 – 1945".
pub fn date_in_words(range: DateRange) -> String {
    range.single().map_or_else(|| format!("{} – {}", single_date(range.start()), single_date(range.end())), single_date)
}

/// Reads what [`date_in_words`] writes, and what people type for a date or a stretch of time.
pub fn date_from_words(text: &str) -> Result<DateRange, DateError> {
    let text = text.trim();
    if is_unfinished(text) {
        return Err(DateError::Unreadable(text.into()));
    }
    let whole = text.parse().or_else(|_| single_from_words(text).map(Into::into));
    let mut parts = ["–", " - ", " to ", "/", "-"].iter().filter_map(|dash| text.split_once(dash));
    // Two short numbers, as in "12-13", are no years.
    let end = |part: &str| single_from_words(part).ok().filter(|_| part.trim().len() > 3);
    let range = |(first, last)| DateRange::new(end(first)?, end(last)?);
    whole.or_else(|error| parts.find_map(range).ok_or(error))
}

/// Whether digits stop short of the date that they begin, as "196", "1939–1" and "1961-08-1" do. Each would pass for
/// another.
fn is_unfinished(text: &str) -> bool {
    let digits = |part: &str| part.trim().bytes().all(|byte| byte.is_ascii_digit()).then(|| part.trim().len());
    let lengths: Option<Vec<usize>> = text.split(['-', '–', '/']).map(digits).collect();
    match lengths.as_deref() {
        // Such a year is written with "AD".
        Some([3]) => text < "500",
        Some([4, 2]) => text.contains('–'),
        Some([4, 1] | [4, 2, 1] | [.., 0]) => true,
        _ => false,
    }
}

fn single_from_words(text: &str) -> Result<Date, DateError> {
    let text = text.trim();
    let year = |digits: &str| digits.trim().parse::<i16>().ok().filter(|&year| year > 0);
    let iso = if let Some(year) = text.strip_suffix("BC").and_then(year) {
        if year == 1 { "0000".into() } else { format!("-{:04}", year - 1) }
    } else if let Some(year) = text.strip_prefix("AD").and_then(year) {
        format!("{year:04}")
    } else if let Some(tens) = text.trim_start_matches("the ").strip_suffix("0s").and_then(year) {
        format!("{tens:03}X")
    } else {
        return Date::from_written(text);
    };
    iso.parse().map_err(|_| DateError::Unreadable(text.into()))
}

fn single_date(date: Date) -> String {
    let year = match date.year() {
        year @ ..=0 => format!("{} BC", 1 - year),
        year @ ..=499 => format!("AD {year}"),
        year => year.to_string(),
    };
    let month = date.month().and_then(|month| MONTHS.get(usize::from(month) - 1));
    match (date.precision(), month, date.day()) {
        (Precision::Century, ..) => format!("{year}–{}", date.year() + 99),
        (Precision::Decade, ..) => format!("{year}s"),
        (_, Some(month), Some(day)) => format!("{day} {month} {year}"),
        (_, Some(month), None) => format!("{month} {year}"),
        _ => year,
    }
}

/// "350 m", "1.2 km", "40 km"
pub(crate) fn distance(metres: f64) -> String {
    match metres {
        ..995.0 => format!("{:.0} m", (metres / 10.0).round() * 10.0),
        ..9_950.0 => format!("{} km", (metres / 100.0).round() / 10.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}

/// "1 minute", never none.
pub(crate) fn duration(minutes: f64) -> String {
    counted(minutes.round().max(1.0) as usize, "minute")
}

/// The time that was asked for and a shorter one, in seconds where whole minutes would not tell them apart.
pub fn durations(asked: f64, filled: f64) -> [String; 2] {
    let in_seconds = |minutes: f64| minutes < 1.0 && duration(asked) == duration(filled);
    [asked, filled].map(|it| if in_seconds(it) { counted((60.0 * it).ceil() as usize, "second") } else { duration(it) })
}

impl Leg {
    /// "About 350 m on foot, 5 minutes"
    pub fn in_words(&self) -> String {
        let way = match self.travel {
            Travel::Walk => "on foot",
            Travel::Cycle => "by bicycle",
            Travel::Transit => "by public transport",
            Travel::Drive => "by car",
        };
        format!("About {} {way}, {}", distance(self.metres), duration(self.minutes))
    }
}

impl Step {
    /// Its title, or else its date or place, or else its number.
    pub fn heading(&self, number: usize) -> String {
        let own = Some(self.title.trim()).filter(|title| !title.is_empty()).map(str::to_owned);
        let place = || self.place.as_ref().map(|place| place.name.clone()).filter(|name| !name.is_empty());
        own.or_else(|| self.date.map(date_in_words)).or_else(place).unwrap_or_else(|| format!("Step {number}"))
    }

    /// Its date and place, as far as its heading does not give them.
    pub fn setting(&self) -> String {
        let heading = self.heading(0);
        let parts = [self.date.map(date_in_words), self.place.as_ref().map(|place| place.name.clone())];
        parts.into_iter().flatten().filter(|part| !part.is_empty() && *part != heading).collect::<Vec<_>>().join(" · ")
    }
}

impl Branch {
    /// The words on its button, given the heading of the step that it leads to.
    pub fn words(&self, heading: &str) -> String {
        match self.kind {
            _ if !self.label.trim().is_empty() => self.label.clone(),
            BranchKind::Next => format!("Next: {heading}"),
            BranchKind::Deeper => "Go deeper".into(),
            BranchKind::View => "Another view".into(),
            BranchKind::Person | BranchKind::Place => format!("Follow {}", self.topic.as_deref().unwrap_or(heading)),
        }
    }
}

impl Story {
    /// "A tour · 8 stops · about 60 minutes"
    pub fn summary(&self) -> String {
        let (kind, unit) = match self.kind {
            Some(StoryKind::Biography) => ("A biography", "step"),
            Some(StoryKind::News) => ("A news story", "step"),
            Some(StoryKind::Tour) => ("A tour", "stop"),
            None => ("A story", "step"),
        };
        format!("{kind} · {} · about {}", counted(self.main_line().len(), unit), duration(self.minutes()))
    }
}
