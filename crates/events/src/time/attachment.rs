//! Which event a time expression speaks of, if any.

use taleweft_document::{EntityType, Upos};
use taleweft_lexicon::words::PARTS_OF_TIMES;

use super::clauses::{Clauses, Tense};
use super::recognition::Phrase;
use super::semantics::Meaning;
use crate::syntax::Relation;

pub(super) struct Expression {
    pub phrase: Phrase,
    /// The head of the expression, or of "the end of 1961" around it.
    pub top: usize,
    pub sentence: usize,
    /// The event whose clause it modifies.
    pub event: Option<usize>,
    /// The event that takes place during what it dates: "sank during the storm of 1921".
    pub during: Option<usize>,
    pub bearing: Bearing,
    pub tense: Tense,
}

/// What an expression says of the time of what it modifies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bearing {
    /// "in 1961"
    At,
    /// "by 1961": it held then, and may have begun before.
    By,
    /// "since 1961"
    Since,
    /// "until 1961"
    Until,
    /// "the 1961 crisis"
    Label,
    /// "before 1961", "postponed to Monday", "(1961)"
    Aside,
}

pub(super) fn expressions(clauses: &Clauses, phrases: Vec<Phrase>) -> Vec<Expression> {
    phrases.into_iter().map(|phrase| attach(clauses, phrase)).collect()
}

fn attach(clauses: &Clauses, phrase: Phrase) -> Expression {
    let syntax = clauses.syntax;
    let top = top_of(clauses, &phrase);
    let event = event_of(clauses, top, &phrase);
    let is_fronted = syntax.head(top).is_some_and(|head| top < head);
    let is_range = matches!(phrase.meaning, Meaning::Known(range) if range.single().is_none());
    let is_negated = event.is_some_and(|event| clauses.events[event].negated);
    let first = *phrase.words.start();
    // The "before" of "the day before yesterday" is the expression's own.
    let is_own = |link: &&str| {
        matches!(*link, "before" | "after" | "past" | "from")
            && phrase.words.clone().any(|it| syntax.lemma(it) == *link)
    };
    let link = Some(clauses.link(top)).filter(|link| !is_own(link)).unwrap_or_default();
    let bearing = match link {
        "" if first > 0 && syntax.lemma(first - 1) == "(" => Bearing::Aside,
        "" if matches!(syntax.words[top].base_relation(), "compound" | "nummod" | "amod") => Bearing::Label,
        "" | "in" | "on" | "at" | "during" | "around" | "about" | "throughout" | "over" | "circa" | "when" => {
            Bearing::At
        }
        // "As of 1961" and "as early as 1961", but not "was given as 1961".
        "as" if (first.saturating_sub(3)..first)
            .any(|it| matches!(syntax.lemma(it), "of" | "early" | "late" | "recently")) =>
        {
            Bearing::At
        }
        "'s" | "’s" | "'" | "of" => Bearing::At,
        "from" | "between" if is_range || is_fronted => Bearing::At,
        "towards" | "toward" | "near" => Bearing::At,
        "until" | "till" if is_negated => Bearing::By,
        "by" => Bearing::By,
        "until" | "till" => Bearing::Until,
        // "Has risen since 2004" reaches to the writing, and "had risen since 2004" to no known day.
        "since" if event.is_some_and(|event| clauses.list[event].tense == Tense::Perfect) => Bearing::Since,
        _ => Bearing::Aside,
    };
    let tense = match (link, event.or(clauses.within[top]).map(|event| clauses.list[event].tense)) {
        ("since", _) => Tense::Past,
        ("for" | "until" | "till" | "to", _) if !is_negated => Tense::Present,
        (_, tense) => tense.unwrap_or_default(),
    };
    let is_period = |&noun: &usize| syntax.relation(noun) == Relation::Oblique && clauses.link(noun) == "during";
    let during = syntax.head(top).filter(is_period).and_then(|noun| clauses.headed_by(syntax.head(noun)?));
    Expression { sentence: syntax.document.sentence_of(top), phrase, top, event, during, bearing, tense }
}

fn top_of(clauses: &Clauses, phrase: &Phrase) -> usize {
    let syntax = clauses.syntax;
    let is_outside = |word: &usize| syntax.head(*word).is_none_or(|head| !phrase.words.contains(&head));
    let is_content = |word: &usize| !matches!(syntax.upos(*word), Upos::Punct | Upos::Det | Upos::Sym);
    let mut top = phrase.words.clone().filter(is_content).find(is_outside).unwrap_or(*phrase.words.start());
    // Enough for "the early hours of the morning of 13 August".
    for _ in 0..3 {
        let is_part = |&head: &usize| {
            let is_under = matches!(syntax.relation(top), Relation::NounModifier | Relation::Piece)
                && matches!(clauses.link(top), "" | "of" | "in" | "on");
            is_under && PARTS_OF_TIMES.has(&syntax.lower_form(head))
                || matches!(syntax.lemma(head), "early" | "late" | "earlier" | "later")
                    && clauses.headed_by(head).is_none()
        };
        top = syntax.head(top).filter(is_part).unwrap_or(top);
    }
    top
}

fn event_of(clauses: &Clauses, top: usize, phrase: &Phrase) -> Option<usize> {
    let syntax = clauses.syntax;
    let is_age = matches!(phrase.meaning, Meaning::Age(_));
    if let Some(own) = clauses.headed_by(top) {
        // "Aged 20, she left" dates the leaving, and "the vote was in 1933" its own clause.
        return if is_age && syntax.lemma(top) != "old" {
            clauses.list[own].governor.filter(|_| clauses.relation(own) == Relation::AdverbialClause)
        } else {
            Some(own)
        };
    }
    let head = syntax.head(top)?;
    let light = clauses.within[head].filter(|&event| clauses.events[event].noun == Some(head));
    let event = clauses.headed_by(head).or(light);
    let is_nominal = light.is_some() || event.is_some_and(|event| clauses.events[event].nominal);
    match syntax.relation(top) {
        Relation::Oblique | Relation::Adverb => event.or(clauses.within[head].filter(|_| {
            matches!(syntax.upos(head), Upos::Adj | Upos::Adv) && syntax.relation(head) != Relation::Adjective
        })),
        Relation::AdverbialClause if is_age => event,
        // "born 3 March 1950", "said Monday"
        Relation::Object => {
            event.filter(|&event| clauses.is_speech(event) || matches!(&*clauses.events[event].verb, "bear" | "die"))
        }
        Relation::NounModifier | Relation::Possessor | Relation::Piece if is_nominal => event,
        _ if is_nominal && syntax.words[top].relation == "nummod" => event,
        Relation::NounModifier if matches!(clauses.link(top), "in" | "on" | "from" | "between") => {
            // Where the noun can have no date, the parser has erred: "fled to Norway in 1933", "police on Monday said".
            let is_place = syntax.entity_type(head) == Some(EntityType::Place) && syntax.upos(head) == Upos::Propn;
            let is_agent =
                syntax.relation(head) == Relation::Subject && clauses.link(top) == "on" && syntax.can_act(head);
            event.or_else(|| clauses.headed_by(syntax.head(head).filter(|_| is_place || is_agent)?))
        }
        _ => None,
    }
}
