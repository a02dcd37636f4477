//! Expressions that name their place in the calendar: "13 August 1961", "1939–45", "in May", "the 1960s".

use taleweft_document::{Date, DateRange, EntityType, Precision, Upos};
use taleweft_lexicon::words::{MEASURING_VERBS, PARTS_OF_TIMES};

use super::semantics::{Meaning, Origin, Relative};
use super::tokens::{Cursor, Token};
use crate::syntax::{Relation, Syntax};

/// The most days or months in a list, after the first.
const LONGEST_LIST: usize = 12;

#[derive(Clone, Copy, Default)]
struct Parts {
    year: Option<i32>,
    month: Option<u8>,
    day: Option<u8>,
}

impl Parts {
    fn date(self) -> Option<Date> {
        Date::new(self.year?, self.month, self.day)
    }
}

pub(super) fn read(cursor: &mut Cursor) -> Option<Meaning> {
    if let Some(date) = cursor.attempt(numeric).or_else(|| cursor.attempt(decade)).or_else(|| cursor.attempt(century)) {
        return Some(Meaning::Known(date.into()));
    }
    let before = *cursor;
    let lone_day = |cursor: &mut Cursor| Some(Parts { day: Some(day_in_words(cursor)?), ..Parts::default() });
    let first = cursor.attempt(parts).or_else(|| cursor.attempt(lone_day))?;
    let is_vouched = match (first.year, first.month, first.day) {
        (Some(_), None, _) => cursor.at > before.at + 1 || is_year(before),
        (None, Some(_), None) => is_month(before),
        _ => true,
    };
    let range = cursor.attempt(|cursor| {
        let is_dash = cursor.dash().is_some();
        if before.text(-1) == "from" {
            cursor.one_of(&[","]);
        }
        let links: &[&str] = if before.text(-1) == "between" { &["and"] } else { &["to", "until", "till", "through"] };
        let last = if is_dash || cursor.one_of(links).is_some() {
            end_of_range(cursor, first, is_dash)?
        } else {
            end_of_list(cursor, first).filter(|last| is_vouched || last.year.is_some())?
        };
        let start = Parts {
            year: first.year.or(last.year),
            month: first.month.or(last.month.filter(|_| first.day.is_some())),
            ..first
        };
        (is_vouched || last.month.is_some()).then_some(())?;
        // "From November to March 1962" starts the year before.
        let is_wrapped = first.year.is_none() && start.month > last.month;
        (first.day.is_none() || first.month.is_some() || last.day.is_some()).then_some(())?;
        between(Parts { year: start.year.map(|year| year - i32::from(is_wrapped)), ..start }, last)
    });
    range.or_else(|| between(first, first).filter(|_| is_vouched))
}

fn between(start: Parts, end: Parts) -> Option<Meaning> {
    if start.year.is_some() {
        return DateRange::new(start.date()?, end.date()?).map(Meaning::Known);
    }
    let days = [(start.month?, start.day), (end.month?, end.day)];
    Some(Meaning::Relative(Relative::InYear(days, None), Origin::Either))
}

fn end_of_range(cursor: &mut Cursor, first: Parts, is_dash: bool) -> Option<Parts> {
    if let Some(last) = cursor.attempt(parts) {
        return Some(Parts { year: last.year.or(first.year), ..last })
            .filter(|_| last.month.is_some() || first.year.is_some());
    }
    match first {
        Parts { year: None, month: Some(_), day: Some(_) } => {
            Some(Parts { day: Some(cursor.take(day)?), year: cursor.attempt(year_after_month), ..first })
        }
        Parts { year: Some(year), month: None, .. } if is_dash => {
            Some(Parts { year: Some(year - year % 100 + cursor.take(|token| token.digits(2..3))?), ..first })
        }
        _ => None,
    }
}

/// The last of days or months that share what only one of them names: "3, 4 and 5 May", "April and May 2019".
fn end_of_list(cursor: &mut Cursor, first: Parts) -> Option<Parts> {
    let syntax = cursor.syntax;
    for _ in (0..LONGEST_LIST).take_while(|_| first.year.is_none()) {
        let (is_parted, is_last) = (cursor.one_of(&[","]).is_some(), cursor.one_of(&["and", "&", "or"]).is_some());
        cursor.one_of(&["the"]);
        let item = cursor.attempt(parts).or_else(|| {
            cursor.peek(0).filter(|token| !counts_a_noun(syntax, token))?;
            let day = Some(cursor.attempt(day_in_words)?);
            Some(Parts { day, month: first.month, year: cursor.attempt(year_after_month) })
        })?;
        ((is_parted || is_last) && item.day.is_some() == first.day.is_some()).then_some(())?;
        if is_last || item.year.is_some() {
            return Some(item).filter(|_| is_last && item.month.is_some());
        }
    }
    None
}

fn parts(cursor: &mut Cursor) -> Option<Parts> {
    let syntax = cursor.syntax;
    let day_first = cursor.attempt(|cursor| {
        let day = day_in_words(cursor)?;
        cursor.attempt(|cursor| cursor.one_of(&["day"]).and(cursor.one_of(&["of"])));
        cursor.one_of(&["of"]);
        Some((cursor.take(Token::month)?, Some(day)))
    });
    let month_first = |cursor: &mut Cursor| {
        let month = cursor.take(Token::month)?;
        let day = cursor.attempt(|cursor| {
            cursor.one_of(&[".", "the"]);
            // "In May 12 men left"
            cursor.peek(0).filter(|token| !counts_a_noun(syntax, token))?;
            day_in_words(cursor)
        });
        Some((month, day))
    };
    match day_first.or_else(|| cursor.attempt(month_first)) {
        Some((month, day)) => Some(Parts { year: cursor.attempt(year_after_month), month: Some(month), day }),
        None => Some(Parts { year: Some(year(cursor)?), ..Parts::default() }),
    }
}

/// "21", "21st", "twenty-first", "thirtieth"
fn day_in_words(cursor: &mut Cursor) -> Option<u8> {
    let compound = cursor.attempt(|cursor| {
        let tens = if cursor.one_of(&["twenty", "thirty"])? == "twenty" { 20 } else { 30 };
        cursor.dash();
        Some(tens + cursor.take(|token| token.ordinal().filter(|&ones| ones < 10))? as u8).filter(|&day| day <= 31)
    });
    compound.or_else(|| cursor.one_of(&["thirtieth"]).map(|_| 30)).or_else(|| cursor.take(day))
}

fn day(token: &Token) -> Option<u8> {
    token.digits(1..3).or_else(|| token.ordinal()).filter(|day| (1..=31).contains(day)).map(|day| day as u8)
}

fn year_after_month(cursor: &mut Cursor) -> Option<i32> {
    let is_parted = cursor.one_of(&[",", "of", "."]).is_some();
    let token = cursor.peek(0)?;
    if is_parted && counts_a_noun(cursor.syntax, token) {
        return None;
    }
    cursor
        .attempt(year)
        .or_else(|| cursor.take(|token| token.digits(3..4)).filter(|_| !counts_a_noun(cursor.syntax, token)))
}

fn year(cursor: &mut Cursor) -> Option<i32> {
    let with_era = cursor.attempt(|cursor| {
        let is_ours = cursor.take(|token| (token.is_capital && matches!(&*token.text, "ad" | "a.d.")).then_some(()));
        let year = cursor.take(|token| token.digits(1..5))?;
        let era = cursor.take(|token| match &*token.text {
            "bc" | "bce" | "b.c." if token.is_capital => Some(1 - year),
            "ad" | "ce" | "a.d." if token.is_capital => Some(year),
            _ => None,
        });
        era.or(is_ours.map(|()| year))
    });
    with_era.or_else(|| cursor.take(|token| token.digits(4..5).filter(|year| (1000..2100).contains(year))))
}

/// "1500 soldiers"
fn counts_a_noun(syntax: &Syntax, token: &Token) -> bool {
    let word = &syntax.words[token.word];
    let is_plural = |noun: usize| {
        syntax.upos(noun) == Upos::Noun && syntax.lower_form(noun) != syntax.lemma(noun)
            || syntax.lemma(noun) == "people"
    };
    let is_counted = |noun: usize| noun > token.word && is_plural(noun);
    // The parser may lose the number of "and 12 men drowned".
    let is_joined = token.word > 0 && syntax.lemma(token.word - 1) == "and" && token.word + 1 < syntax.words.len();
    word.relation == "nummod" && word.head.is_some_and(is_counted) || is_joined && is_counted(token.word + 1)
}

/// Whether the four digits at the cursor are a year, and no mere number.
fn is_year(cursor: Cursor) -> bool {
    let (syntax, Some(token)) = (cursor.syntax, cursor.peek(0)) else { return false };
    let (word, value) = (token.word, token.digits(4..5).unwrap_or(0));
    let is_likely = value >= 1700 && value % 100 != 0;
    let is_time = syntax.entity_type(word) == Some(EntityType::Time);
    let modifies = syntax.head(word).is_some_and(|head| head > word && syntax.upos(head) != Upos::Num)
        && matches!(syntax.words[word].base_relation(), "nummod" | "compound");
    let is_measure = syntax.head(word).is_some_and(|head| MEASURING_VERBS.has(syntax.lemma(head)));
    let is_clock = matches!(cursor.text(1), "utc" | "gmt" | "hours" | "hrs" | "est" | "bst" | "local");
    match cursor.text(-1) {
        _ if is_clock => false,
        "the" | "a" | "an" | "'s" | "’s" | "his" | "her" | "its" | "their" => (is_likely || is_time) && modifies,
        _ if modifies => false,
        "in" | "since" | "during" | "until" | "till" | "circa" | "c." | "ca." | "throughout" | "year" | "early"
        | "late" | "born" | "died" => true,
        "of" => is_time || is_likely || PARTS_OF_TIMES.has(cursor.text(-2)),
        "-" if cursor.text(-2) == "mid" => true,
        "from" | "to" | "by" | "around" | "about" | "between" => {
            if is_measure {
                is_time && is_likely
            } else {
                is_time || is_likely
            }
        }
        "(" | "before" | "after" | "through" | "for" => is_time || is_likely,
        "$" | "£" | "€" | "#" | "at" => false,
        other => PARTS_OF_TIMES.has(other) || is_time && syntax.relation(word) != Relation::Piece,
    }
}

/// Whether the lone name at the cursor is a month, and no person or march.
fn is_month(cursor: Cursor) -> bool {
    let (syntax, Some(token)) = (cursor.syntax, cursor.peek(0)) else { return false };
    let is_in_name = syntax.relation(token.word) == Relation::Piece
        || syntax.child_by(token.word, Relation::Piece).is_some_and(|piece| syntax.upos(piece) == Upos::Propn);
    match cursor.text(-1) {
        _ if is_in_name || token.text.len() == 3 && token.text != "may" => false,
        "in" | "early" | "late" | "mid" | "during" | "throughout" | "since" | "until" => true,
        "-" => cursor.text(-2) == "mid",
        _ if cursor.peek(1).is_some_and(|next| next.is_capital || matches!(&*next.text, "'s" | "’s")) => false,
        _ => syntax.entity_type(token.word) == Some(EntityType::Time),
    }
}

/// `2005-03-03`, and `31/12/2005` where the day cannot be the month.
fn numeric(cursor: &mut Cursor) -> Option<Date> {
    cursor.peek(0)?.digits(1..5)?;
    let tokens = cursor.tokens.get(cursor.at..cursor.at + 5)?;
    let is_whole = tokens.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
    (is_whole && tokens[1].text == tokens[3].text && matches!(&*tokens[1].text, "-" | "/")).then_some(())?;
    cursor.at += 5;
    Date::from_written(&tokens.iter().map(|token| &*token.text).collect::<String>()).ok()
}

fn decade(cursor: &mut Cursor) -> Option<Date> {
    let is_definite = matches!(cursor.text(-1), "the" | "early" | "late" | "mid" | "-");
    let year = cursor.take(|token| {
        let digits = token.text.strip_suffix('s')?.trim_end_matches(['\'', '’']);
        digits.parse::<i32>().ok().filter(|year| is_definite && (1000..2100).contains(year) && year % 10 == 0)
    })?;
    let precision = if year % 100 == 0 && year < 2000 { Precision::Century } else { Precision::Decade };
    Some(Date::new(year, None, None)?.coarsened(precision))
}

fn century(cursor: &mut Cursor) -> Option<Date> {
    let is_compound = cursor.text(-1) == "-" && cursor.text(-2) == "twenty";
    let number = cursor.take(Token::ordinal)? + if is_compound { 20 } else { 0 };
    cursor.dash();
    cursor.one_of(&["century"])?;
    // "The first century of the empire", "the 5th century BC"
    (number > 0 && !matches!(cursor.text(0), "of" | "bc" | "bce" | "b.c.")).then_some(())?;
    Some(Date::new((number - 1) * 100, None, None)?.coarsened(Precision::Century))
}
