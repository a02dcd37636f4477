//! Where two reports of one thing differ.
//!
//! Most like sentences with unlike numbers are of two events, and real disagreements are too rare to fit a scorer to.
//! So each rule here asks for much, and a disagreement that it misses is the lesser fault.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{DateRange, Event, Precision, Role, Upos};
use taleweft_lexicon::words::STATEMENT_VERBS;

use crate::account::{Account, Term, shared, terms_of};
use crate::developments::Grouping;
use crate::figures::{Figure, differ, figures};

/// The least chance of telling the same. The clash itself has lowered it.
const LEAST_ALIKE: f32 = 0.4;
/// Figures from reports that lie more days apart, or of which one is more times the other, are mostly of two events.
const REPORT_DAYS: i64 = 3;
const MOST_TIMES: f64 = 2.25;
/// Smaller counts than this are mostly of two things, unless they are tolls.
const LEAST_COUNT: f64 = 4.0;
/// Days further apart than this are more likely of two events than of one.
const EVENT_DAYS: i64 = 7;

/// What two reports disagree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DisagreementKind {
    /// How many or how much.
    Number,
    /// When.
    Date,
    /// Whether it is so at all.
    Denial,
}

/// Two accounts that disagree, the earlier first, and what each says.
pub(crate) struct Conflict {
    pub kind: DisagreementKind,
    pub accounts: [usize; 2],
    pub values: [String; 2],
    /// That they tell the same.
    pub chance: f32,
}

pub(crate) fn conflicts(grouping: &Grouping) -> Vec<Conflict> {
    let Grouping { accounts, links, .. } = grouping;
    let (figures, mut conflicts) = (Vec::from_iter(accounts.iter().map(figures)), Vec::new());
    for (first, a) in accounts.iter().enumerate() {
        for &(second, chance) in links[first].iter().filter(|&&(second, it)| first < second && it >= LEAST_ALIKE) {
            let (b, both) = (&accounts[second], [&figures[first][..], &figures[second]]);
            if a.source.key == b.source.key || a.reported().is_some() != b.reported().is_some() {
                continue;
            }
            let clash = (denial(a, b).map(|values| (DisagreementKind::Denial, values)))
                .or_else(|| numbers(a, b, both).map(|values| (DisagreementKind::Number, values)))
                .or_else(|| dates(a, b, both).map(|values| (DisagreementKind::Date, values)));
            conflicts.extend(clash.map(|(kind, values)| Conflict { kind, accounts: [first, second], values, chance }));
        }
    }
    conflicts
}

/// The figures whose values the others lack.
fn unmatched<'a>(figures: &'a [Figure], others: &[Figure]) -> Vec<&'a Figure> {
    figures.iter().filter(|own| others.iter().all(|other| other.value != own.value)).collect()
}

fn times(account: &Account) -> Vec<DateRange> {
    account.source.document.times_in(account.sentence).iter().filter_map(|time| time.date).collect()
}

/// Two figures for one thing. A sentence that also has the other's figure knows both, and is no rival.
fn numbers(a: &Account, b: &Account, [own, theirs]: [&[Figure]; 2]) -> Option<[String; 2]> {
    let (own, theirs, when) = (unmatched(own, theirs), unmatched(theirs, own), [times(a), times(b)]);
    let is_one_time = when.iter().any(Vec::is_empty) || when[0].iter().any(|date| when[1].contains(date));
    let is_near = a.reported().zip(b.reported()).is_none_or(|(first, second)| first.days_until(second) <= REPORT_DAYS);
    let is_rival = |a: &Figure, b: &Figure| {
        let (low, high) = (a.value.min(b.value), a.value.max(b.value));
        // Where all the figures differ, one form of words has been used for two events.
        let is_only = own.len().min(theirs.len()) == 1;
        let has_context = shared(&a.around, &b.around).next().is_some();
        let is_narrowed = !a.modifiers.is_empty() && !b.modifiers.is_empty() && a.modifiers != b.modifiers;
        (a.unit, a.predicate) == (b.unit, b.predicate)
            && differ((a.value, a.hedge), (b.value, b.hedge))
            && high <= MOST_TIMES * low
            && !is_narrowed
            && (a.is_toll || is_only && has_context && low >= LEAST_COUNT && !a.is_measure)
    };
    let mut pairs = own.iter().flat_map(|&a| theirs.iter().map(move |&b| (a, b)));
    let (first, second) = pairs.find(|(a, b)| is_one_time && is_near && is_rival(a, b))?;
    Some([(a, first), (b, second)].map(|(it, figure)| it.source.document.text_of(figure.words.clone()).into()))
}

fn dates(a: &Account, b: &Account, [own, theirs]: [&[Figure]; 2]) -> Option<[String; 2]> {
    let (first, second) = (a.date?, b.date?);
    let days = [first.single()?, second.single()?];
    let is_near = match days[0].precision().min(days[1].precision()) {
        Precision::Day => days[0].days_until(days[1]).abs() <= EVENT_DAYS,
        _ => days[0].year().abs_diff(days[1].year()) <= 1,
    };
    // What took place after a report is not what that report tells.
    let was_known = a.reported().is_none_or(|day| days[1].first_day() <= day);
    let knows_both = times(a).contains(&second) || times(b).contains(&first);
    let has_other_figures = !unmatched(own, theirs).is_empty() && !unmatched(theirs, own).is_empty();
    let is_one_deed = shared(&a.main_verbs, &b.main_verbs).next().is_some() && a.happened() && b.happened();
    let is_clash = !first.overlaps(second) && is_near && was_known && !knows_both;
    (is_clash && is_one_deed && !has_other_figures && !a.is_statement()).then(|| days.map(|day| day.to_string()))
}

/// The events that a sentence affirms or denies. "Failed to pay" and "if they are not freed" do neither.
fn claims(account: &Account) -> Vec<&Event> {
    let document = &account.source.document;
    let is_claim = |event: &&Event| {
        let mut marks = account.words().iter().filter(|it| it.head == Some(event.word) && it.relation == "mark");
        let is_plain = !event.nominal && event.modality.is_none() && !STATEMENT_VERBS.has(&event.verb);
        is_plain && marks.all(|mark| mark.lemma == "that")
    };
    document.events_in(account.sentence).iter().filter(is_claim).collect()
}

/// The subjects of an event, or else its other arguments.
fn parties(account: &Account, event: &Event, is_subject: bool) -> Vec<Term> {
    let (source, is_wanted) = (&account.source, |role: &Role| (*role == Role::Subj) == is_subject);
    let arguments = event.arguments.iter().filter(|it| is_wanted(&it.role) && it.role != Role::Adverb);
    terms_of(arguments.filter_map(|argument| {
        let (word, name) = (&source.document.words[argument.word], argument.entity.and_then(|it| source.name(it)));
        let own = (word.upos != Upos::Pron).then_some(&*word.lemma);
        own.or(name.and_then(|name| name.rsplit(' ').next())).map(str::to_lowercase)
    }))
}

/// One verb with the same parties, which one account affirms and someone in the other denies.
fn denial(a: &Account, b: &Account) -> Option<[String; 2]> {
    let (first, second) = (claims(a), claims(b));
    let is_firm = |all: &[&Event], own: &Event| all.iter().all(|it| it.verb != own.verb || it.negated == own.negated);
    let is_denied = |own: &Event, theirs: &Event| {
        let [subjects, objects] = [true, false].map(|side| [parties(a, own, side), parties(b, theirs, side)]);
        let agree = |[own, theirs]: &[Vec<Term>; 2]| shared(own, theirs).next().is_some();
        let fit = |both: &[Vec<Term>; 2]| agree(both) || both.iter().any(Vec::is_empty);
        let denier = if own.negated { a } else { b };
        let is_said = denier.is_statement() || denier.main_event().is_some_and(|it| it.verb == "deny");
        // "Has not resigned" one day and "resigned" the next are both true.
        let is_overtaken = own.negated && a.reported() < b.reported();
        let is_one_matter = match matches!(&*own.verb, "be" | "have" | "do") {
            true => agree(&subjects) && agree(&objects),
            false => fit(&subjects) && fit(&objects) && (agree(&subjects) || agree(&objects)),
        };
        is_one_matter && is_said && !is_overtaken && is_firm(&first, own) && is_firm(&second, theirs)
    };
    let mut pairs = first.iter().flat_map(|&own| second.iter().map(move |&theirs| [own, theirs]));
    let pair = pairs.find(|[a, b]| a.verb == b.verb && a.negated != b.negated && is_denied(a, b))?;
    Some(pair.map(|it| if it.negated { format!("not {}", it.verb) } else { it.verb.to_string() }))
}
