//! Finds time expressions, and reads the relative ones: "on Monday", "two years later", "at the age of 20".

use std::ops::RangeInclusive;

use taleweft_document::{Span, Upos};
use taleweft_lexicon::words::weekday_named;

use super::calendar;
use super::semantics::{Meaning, Origin, Relative, Side, Unit};
use super::tokens::{Cursor, Token, tokens};
use crate::syntax::{Relation, Syntax};

pub(super) struct Phrase {
    pub span: Span,
    pub words: RangeInclusive<usize>,
    pub meaning: Meaning,
}

/// A document's time expressions, in order.
pub(super) fn phrases(syntax: &Syntax) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for &sentence in &syntax.document.sentences {
        let tokens = tokens(syntax, syntax.document.words_in(sentence));
        if !tokens.iter().any(may_tell_time) {
            continue;
        }
        let mut cursor = Cursor { syntax, tokens: &tokens, at: 0 };
        while let Some(first) = cursor.peek(0) {
            let readers = [
                after_weekday,
                calendar::read,
                weekday,
                week_and_day,
                two_off,
                weeks_off,
                ahead,
                named_day,
                beside,
                counted,
                age,
            ];
            match readers.into_iter().find_map(|read| cursor.attempt(read)) {
                Some(meaning) => {
                    let last = &tokens[cursor.at - 1];
                    let span = Span { start: first.span.start, end: last.span.end };
                    phrases.push(Phrase { span, words: first.word..=last.word, meaning });
                }
                None => cursor.at += 1,
            }
        }
    }
    phrases
}

/// Every expression has such a token, and most sentences have none.
fn may_tell_time(token: &Token) -> bool {
    token.text.starts_with(|first: char| first.is_ascii_digit())
        || token.text.trim_end_matches('s').ends_with("day")
        || matches!(&*token.text, "tonight" | "tomorrow" | "fortnight" | "age" | "aged" | "old")
        || unit(token).is_some()
        || season(token).is_some()
        || token.month().is_some()
}

fn unit(token: &Token) -> Option<Unit> {
    Some(match token.text.strip_suffix('s').unwrap_or(&token.text) {
        "day" | "morning" | "afternoon" | "evening" | "night" => Unit::Day,
        "week" | "weekend" => Unit::Week,
        "month" => Unit::Month,
        "year" => Unit::Year,
        "decade" => Unit::Decade,
        "century" | "centurie" => Unit::Century,
        _ => return None,
    })
}

fn season(token: &Token) -> Option<u8> {
    match &*token.text {
        "spring" => Some(3),
        "summer" => Some(6),
        "autumn" | "fall" => Some(9),
        "winter" => Some(12),
        _ => None,
    }
}

/// "Monday, March 3", "today, 13 November 2004"
fn after_weekday(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.take(Token::weekday).map(drop).or_else(|| cursor.one_of(&["today", "yesterday"]).map(drop))?;
    cursor.one_of(&[","]);
    cursor.one_of(&["the"]);
    (cursor.peek(0)?.digits(4..5).is_none() || cursor.text(1) == "-").then(|| calendar::read(cursor))?
}

fn weekday(cursor: &mut Cursor) -> Option<Meaning> {
    let (syntax, word) = (cursor.syntax, cursor.peek(0)?.word);
    let is_any = matches!(cursor.text(-1), "every" | "each" | "a" | "one" | "any" | "first" | "second" | "third");
    let weekday = cursor.take(Token::weekday).filter(|_| !is_any)?;
    // "The Sunday Times", "Good Friday"
    let modifies_name = syntax.relation(word) == Relation::Piece && cursor.peek(0).is_some_and(|next| next.is_capital);
    let has_epithet = cursor.peek(-2).is_some_and(|before| {
        before.is_capital && syntax.head(before.word) == Some(word) && syntax.words[before.word].xpos == "NNP"
    });
    if modifies_name || has_epithet {
        return None;
    }
    cursor.one_of(&["morning", "afternoon", "evening", "night"]);
    if let Some((side, weeks)) = cursor.attempt(one_further) {
        return Some(Meaning::Relative(Relative::FromWeekday(weekday, side, weeks), Origin::Writing));
    }
    if let Some(last) = cursor.attempt(|cursor| next_weekdays(cursor, weekday)) {
        return Some(Meaning::Relative(Relative::Weekdays(weekday, last), Origin::Either));
    }
    let weeks = cursor.attempt(|cursor| {
        cursor.one_of(&["of"]);
        named_week(cursor)
    });
    Some(match weeks {
        Some(weeks) => Meaning::Relative(Relative::InWeek(weekday, weeks), Origin::Writing),
        None => Meaning::Relative(Relative::Weekday(weekday, None), Origin::Either),
    })
}

/// The "before last" or "after next" of a weekday, unless it goes on as "before last week's vote".
fn one_further(cursor: &mut Cursor) -> Option<(Side, i32)> {
    let further = match (cursor.one_of(&["before", "after"])?, cursor.one_of(&["last", "next"])?) {
        ("before", "last") => (Side::Before, -1),
        ("after", "next") => (Side::After, 1),
        _ => return None,
    };
    let is_noun = |next: &Token| matches!(cursor.syntax.upos(next.word), Upos::Noun | Upos::Propn);
    (!cursor.peek(0).is_some_and(is_noun)).then_some(further)
}

/// The last day of "Monday and Tuesday" or "Monday, Tuesday and Friday".
fn next_weekdays(cursor: &mut Cursor, first: u8) -> Option<u8> {
    let mut last = first;
    while let Some(day) = cursor.attempt(|cursor| cursor.one_of(&[","]).and_then(|_| cursor.take(Token::weekday))) {
        last = day;
    }
    cursor.one_of(&["and"])?;
    let word = cursor.peek(0)?.word;
    // "On Monday and Tuesday's vote", "on Monday and Tuesday he left"
    let is_joined = cursor.syntax.relation(word) == Relation::Conjunct && !matches!(cursor.text(1), "'s" | "’s");
    cursor.take(Token::weekday).filter(|&day| is_joined && day != last && day != first)
}

/// "a week ago yesterday", "two weeks from Friday", "two Mondays ago"
fn weeks_off(cursor: &mut Cursor) -> Option<Meaning> {
    // "Closes for two weeks from Friday"
    (cursor.text(-1) != "for").then_some(())?;
    let count = cursor.count().or_else(|| cursor.one_of(&["a"]).map(|_| 1))?;
    let plural =
        |token: &Token| weekday_named(token.text.strip_suffix("days").map(|_| token.text.trim_end_matches('s'))?);
    if let Some(weekday) = cursor.take(plural) {
        cursor.one_of(&["ago"])?;
        return Some(Meaning::Relative(Relative::FromWeekday(weekday, Side::Before, 1 - count), Origin::Writing));
    }
    cursor.one_of(&["week", "weeks"])?;
    let (weeks, side) =
        if cursor.one_of(&["ago", "from"])? == "ago" { (-count, Side::NotAfter) } else { (count, Side::NotBefore) };
    let relative = match cursor.attempt(named_day) {
        Some(Meaning::Relative(Relative::Offset(days, _), _)) => Relative::Offset(7 * weeks + days, Unit::Day),
        _ => Relative::FromWeekday(cursor.take(Token::weekday)?, side, weeks),
    };
    Some(Meaning::Relative(relative, Origin::Writing))
}

/// "three days from now", "in three weeks' time", "will dock in two days". "Will build it in two days" is a duration.
fn ahead(cursor: &mut Cursor) -> Option<Meaning> {
    let (syntax, is_in) = (cursor.syntax, cursor.text(-1) == "in");
    let count = cursor.count().or_else(|| cursor.one_of(&["a"]).map(|_| 1))?;
    let verb = syntax.head(cursor.peek(0)?.word);
    let unit = cursor.take(unit)?;
    let is_named = cursor.attempt(|cursor| match is_in {
        true => cursor.one_of(&["'", "’", "'s", "’s"]).and(cursor.one_of(&["time"])),
        false => cursor.one_of(&["from"]).and(cursor.one_of(&["now", "today"])),
    });
    let is_due = |verb: usize| {
        syntax.has_child(verb, Relation::Auxiliary, &["will"]) && syntax.child_by(verb, Relation::Object).is_none()
    };
    (is_named.is_some() || is_in && verb.is_some_and(is_due) && cursor.text(0) != "of")
        .then_some(Meaning::Relative(Relative::Offset(count, unit), Origin::Writing))
}

/// How many weeks on "last week", "this week" or "next week" is.
fn named_week(cursor: &mut Cursor) -> Option<i32> {
    let weeks = cursor.take(|token| ["last", "this", "next"].iter().zip(-1..).find(|(it, _)| **it == token.text))?.1;
    cursor.one_of(&["week"]).map(|_| weeks)
}

/// "last week on Monday"
fn week_and_day(cursor: &mut Cursor) -> Option<Meaning> {
    let weeks = (cursor.text(-1) != "the").then(|| named_week(cursor))??;
    cursor.one_of(&[","]);
    cursor.one_of(&["on"])?;
    Some(Meaning::Relative(Relative::InWeek(cursor.take(Token::weekday)?, weeks), Origin::Writing))
}

/// "the day before yesterday", "the week after next"
fn two_off(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.one_of(&["the"]);
    let unit = cursor.take(|token| unit(token).filter(|_| !token.text.ends_with('s')))?;
    let count = match (cursor.one_of(&["before", "after"])?, &*cursor.take(Some)?.text) {
        ("before", "yesterday") if unit == Unit::Day => -2,
        ("after", "tomorrow") if unit == Unit::Day => 2,
        ("before", "last") => -2,
        ("after", "next") => 2,
        _ => return None,
    };
    // "The day before last week's vote", "the day after tomorrow's match"
    let is_noun = |next: &Token| matches!(cursor.syntax.upos(next.word), Upos::Noun | Upos::Propn);
    let goes_on = matches!(cursor.text(0), "'s" | "’s")
        || matches!(cursor.text(-1), "last" | "next") && cursor.peek(0).is_some_and(is_noun);
    (!goes_on).then_some(Meaning::Relative(Relative::Offset(count, unit), Origin::Writing))
}

fn named_day(cursor: &mut Cursor) -> Option<Meaning> {
    // "USA Today"
    let is_name =
        cursor.peek(0)?.is_capital && cursor.peek(-1).is_some_and(|token| token.is_capital && token.text != "earlier");
    let days = match cursor.one_of(&["today", "tonight", "yesterday", "tomorrow"]).filter(|_| !is_name)? {
        "yesterday" => -1,
        "tomorrow" => 1,
        _ => 0,
    };
    cursor.one_of(&["morning", "afternoon", "evening"]);
    Some(Meaning::Relative(Relative::Offset(days, Unit::Day), Origin::Writing))
}

/// "last week", "this May", "the following spring", "that same day", "the year before"
fn beside(cursor: &mut Cursor) -> Option<Meaning> {
    let is_owned = matches!(cursor.text(-1), "the" | "his" | "her" | "its" | "their" | "my" | "our" | "'s" | "’s");
    let is_duration = matches!(cursor.text(-1), "within" | "over" | "for");
    let article = cursor.one_of(&["the", "that", "this"]);
    let adjective = cursor.one_of(&["last", "next", "following", "previous", "preceding", "same", "coming", "past"]);
    let noun = cursor.take(Some).filter(|noun| !noun.text.ends_with('s') && cursor.text(0) != "-")?;
    let adverb = (article == Some("the") && adjective.is_none()).then(|| cursor.attempt(direction)).flatten();
    let (step, origin) = match (article, adjective) {
        // "The last day of May", "This Week" as a title, "said that night shifts pay"
        _ if is_owned || cursor.text(0) == "of" || noun.is_capital && unit(noun).is_some() => return None,
        (Some("that"), None) if cursor.syntax.relation(noun.word) == Relation::Piece => return None,
        (Some("the"), Some("next")) if is_duration => return None,
        (Some("the"), None) if noun.text == "weekend" && adverb.is_none() => (0, Origin::Either),
        (None, Some("last")) | (Some("this"), Some("past")) => (-1, Origin::Writing),
        (None, Some("next")) if !matches!(&*noun.text, "day" | "morning") => (1, Origin::Writing),
        (Some("this"), Some("coming")) => (1, Origin::Writing),
        (Some("this"), None) if noun.text != "day" => (0, Origin::Writing),
        (_, Some("next" | "following")) => (1, Origin::Story),
        (Some("the"), Some("previous" | "preceding")) => (-1, Origin::Story),
        (Some(_), Some("same")) | (Some("that"), None) => (0, Origin::Story),
        _ => adverb?,
    };
    let side = [Side::Before, Side::Within, Side::After][(step + 1) as usize];
    let unless_this = Some(side).filter(|_| step != 0 || origin == Origin::Story);
    if let Some(month) = noun.month() {
        cursor.at -= 1;
        // "Last May 5" and "this May 2005" are the calendar's.
        return match calendar::read(&mut { *cursor }) {
            Some(Meaning::Known(_) | Meaning::Relative(Relative::InYear([(_, Some(_)), _], _), _)) => None,
            _ => cursor.take(|_| Some(Meaning::Relative(Relative::InYear([(month, None); 2], unless_this), origin))),
        };
    }
    if noun.text == "weekend" {
        return Some(Meaning::Relative(Relative::Weekend(unless_this), origin));
    }
    let weekday = noun.weekday().map(|weekday| Relative::Weekday(weekday, unless_this));
    let relative = weekday.or(season(noun).map(|month| Relative::Season(month, side)));
    Some(Meaning::Relative(relative.or(unit(noun).map(|unit| Relative::Offset(step, unit)))?, origin))
}

/// "two years later", "a week ago", "months earlier"
fn counted(cursor: &mut Cursor) -> Option<Meaning> {
    let is_loose = matches!(cursor.text(-1), "than" | "over" | "or" | "half" | "to" | "hundred")
        || cursor.text(-2) == "at" && cursor.text(-1) == "least";
    let count = cursor.count().or_else(|| cursor.one_of(&["a"]).map(|_| 1));
    let (count, unit) = match cursor.one_of(&["fortnight"]) {
        Some(_) => (count.map(|count| 2 * count), Unit::Week),
        None => (count, cursor.take(unit)?),
    };
    let (sign, origin) = direction(cursor)?;
    Some(match count.filter(|_| !is_loose) {
        Some(count) => Meaning::Relative(Relative::Offset(sign * count, unit), origin),
        None => Meaning::Vague(unit),
    })
}

fn direction(cursor: &mut Cursor) -> Option<(i32, Origin)> {
    // In "two years after the war", the years count from something else.
    let stands_alone = cursor.peek(1).is_none_or(|next| cursor.syntax.upos(next.word) == Upos::Punct);
    cursor.take(|token| match &*token.text {
        "ago" => Some((-1, Origin::Writing)),
        "later" | "afterwards" | "afterward" | "thereafter" => Some((1, Origin::Story)),
        "earlier" | "previously" => Some((-1, Origin::Story)),
        "after" if stands_alone => Some((1, Origin::Story)),
        "before" if stands_alone => Some((-1, Origin::Story)),
        _ => None,
    })
}

/// "at the age of 20", "at age 20", "aged 20", "was 20 years old"
fn age(cursor: &mut Cursor) -> Option<Meaning> {
    let named = cursor.attempt(|cursor| {
        cursor.one_of(&["aged"]).or_else(|| {
            (cursor.text(-1) == "at").then_some(())?;
            cursor.one_of(&["the"]);
            cursor.one_of(&["age"])
        })?;
        cursor.one_of(&["of"]);
        cursor.count().filter(|_| !matches!(cursor.text(0), "to" | "or" | "-" | "–" | "months" | "weeks" | "days"))
    });
    let told = || {
        matches!(cursor.text(-1), "was" | "at").then_some(())?;
        cursor.count().filter(|_| cursor.one_of(&["years"]).and_then(|_| cursor.one_of(&["old"])).is_some())
    };
    named.or_else(told).map(Meaning::Age)
}
