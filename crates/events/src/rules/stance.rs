//! How an event is put forward: by the claim on it, or else by its own grammar and the word above it.

use taleweft_document::{Role, Stance, Upos};
use taleweft_lexicon::words::{
    CANCELLING, FEIGNING, FORTHCOMING, OCCURRING, PLANNING, POTENTIAL, PREVENTING_VERBS, TRYING, WANTING,
};

use super::Clauses;
use super::claim::{self, Claim};
use super::clause::{Clause, Link};
use super::factuality::{is_asked, is_future, is_hedged, is_supposed};
use crate::syntax::{Form, Relation, Syntax};

pub(super) fn of_clause(clauses: &Clauses, clause: &Clause) -> Stance {
    let (syntax, truth) = (clauses.syntax, clause.truth);
    let trigger = syntax.head(clause.head).map_or("", |head| syntax.lemma(head));
    let above = clauses.previous(clause).or(clauses.governor(clause));
    // "Scrapped its plan to build"
    let is_dropped = || {
        let drops = |it: &&Clause| it.stance.is_fact() && (cancels(syntax, it) || syntax.lemma(it.word) == "drop");
        above.filter(drops).zip(syntax.head(clause.head)).is_some_and(|(above, noun)| above.is_object(noun))
    };
    match truth.modality {
        _ if truth.happened => clause.claim.stance,
        _ if is_asked(syntax, clause) => Stance::Asked,
        _ if is_supposed(syntax, clause) => Stance::Possible,
        _ if !clause.claim.stance.is_fact() => clause.claim.stance,
        _ if truth.denied && truth.negated && PREVENTING_VERBS.has(trigger) => Stance::Cancelled,
        None | Some("can" | "could" | "need") if truth.negated && truth.told => Stance::Denied,
        Some("will" | "shall") => Stance::Planned,
        // "Said that she would come"
        Some("would") if clause.claim.stance == Stance::Reported && clause.link == Link::Complement => Stance::Planned,
        Some("must") if syntax.has_child(clause.head, Relation::Auxiliary, &["have"]) => Stance::Possible,
        Some("must" | "should" | "ought" | "need") => Stance::Wanted,
        Some(_) => Stance::Possible,
        None if is_hedged(syntax, clause) => Stance::Possible,
        None if is_future(syntax, clause) => Stance::Planned,
        None => match clause.link {
            Link::Main if clause.form == Form::Base && !clause.has_own_subject && !clause.infinitive => Stance::Wanted,
            // A headline: "Mayor to resign"
            Link::Main if clause.infinitive && clause.has_own_subject => Stance::Planned,
            Link::Adverbial if clause.infinitive => aim_of(trigger).unwrap_or(Stance::Planned),
            Link::Open | Link::Complement => aim_of(trigger).unwrap_or_else(|| passed_on(above)),
            Link::OnNoun if clause.infinitive && is_dropped() => Stance::Cancelled,
            Link::OnNoun if clause.infinitive => aim_of(trigger).unwrap_or(Stance::Mentioned),
            Link::Joined | Link::Adverbial => passed_on(above),
            _ => Stance::Mentioned,
        },
    }
}

/// What is only planned or asked about makes the same of what hangs on it.
fn passed_on(above: Option<&Clause>) -> Stance {
    let is_open = |stance: &Stance| !stance.is_fact() && !matches!(stance, Stance::Denied | Stance::Cancelled);
    above.map(|above| above.stance).filter(is_open).unwrap_or(Stance::Mentioned)
}

/// The stance of what a word of planning, wanting or trying is aimed at.
fn aim_of(trigger: &str) -> Option<Stance> {
    let classes = [(&PLANNING, Stance::Planned), (&WANTING, Stance::Wanted), (&TRYING, Stance::Attempted)];
    classes.into_iter().find(|(class, _)| class.has(trigger)).map(|(_, stance)| stance)
}

pub(super) fn of_noun(clauses: &Clauses, noun: usize, claim: Claim, negated: bool) -> Stance {
    let syntax = clauses.syntax;
    let governor = clauses.within[noun].map(|clause| &clauses.list[clause]);
    let (link, head) = syntax.attachment(noun);
    // "Fled after the attack", "ruled until his death in 1566"
    let is_year = |&word: &usize| syntax.upos(word) == Upos::Num && syntax.is_time(word);
    let is_dated = syntax.children(noun).iter().any(is_year) && claim::is_definite(syntax, noun);
    let is_past = (is_dated || matches!(link, "after" | "during" | "following" | "follow" | "since" | "upon"))
        && governor.is_some_and(|governor| governor.truth.happened && governor.form == Form::Past);
    let by_noun = || match syntax.lemma(head.filter(|&head| syntax.upos(head) == Upos::Noun)?) {
        above if CANCELLING.has(above) && link == "of" => Some(Stance::Cancelled),
        above => aim_of(above).filter(|_| link == "for" || link == "of" && above == "threat" || link == "at"),
    };
    match () {
        () if !claim.stance.is_fact() => claim.stance,
        () if negated => Stance::Denied,
        () => by_adjective(syntax, noun)
            .or_else(by_noun)
            .or_else(|| by_verb(syntax, governor?, noun, link))
            .unwrap_or(if syntax.words[noun].realis || is_past { claim.stance } else { Stance::Mentioned }),
    }
}

/// "The planned strike", "an attempted robbery"
fn by_adjective(syntax: &Syntax, noun: usize) -> Option<Stance> {
    let modifiers = syntax.children_by(noun, Relation::Adjective).chain(syntax.children_by(noun, Relation::Determiner));
    modifiers.into_iter().find_map(|modifier| match &*syntax.lower_lemma(modifier) {
        word if FORTHCOMING.has(word) => Some(Stance::Planned),
        word if POTENTIAL.has(word) => Some(Stance::Possible),
        word if CANCELLING.has(word) || word == "cancelled" => Some(Stance::Cancelled),
        "attempt" | "attempted" => Some(Stance::Attempted),
        _ => None,
    })
}

/// "The wedding was cancelled", "called for a strike", "the vote will take place"
fn by_verb(syntax: &Syntax, governor: &Clause, noun: usize, link: &str) -> Option<Stance> {
    let (verb, truth) = (syntax.lemma(governor.word), governor.truth);
    let is_subject = governor.filling(Role::Subj).any(|filler| filler.word == noun);
    if governor.head == noun || is_subject && OCCURRING.has(verb) {
        return Some(governor.stance).filter(|stance| !stance.is_fact());
    }
    // "His death was a hoax"
    if is_subject && governor.is_copular() && governor.stance.is_fact() && FEIGNING.has(syntax.lemma(governor.head)) {
        return Some(Stance::Denied);
    }
    let is_called_for = link == "for" && syntax.head(noun) == Some(governor.head);
    match verb {
        "call" | "ask" | "hope" | "appeal" if is_called_for => Some(Stance::Wanted),
        _ if !governor.is_object(noun) => None,
        _ if cancels(syntax, governor) => match () {
            () if truth.negated => None,
            () if governor.stance.is_fact() => Some(Stance::Cancelled),
            () => Some(Stance::Possible),
        },
        "plan" | "schedule" | "threaten" | "propose" | "promise" | "plot" | "expect" => Some(Stance::Planned),
        "want" | "demand" | "request" | "urge" | "seek" | "recommend" | "need" => Some(Stance::Wanted),
        "attempt" => Some(Stance::Attempted),
        _ => None,
    }
}

fn cancels(syntax: &Syntax, clause: &Clause) -> bool {
    let verb = syntax.lemma(clause.word);
    let particle = clause.children_by(syntax, Relation::Particle).next().map_or("", |word| syntax.lemma(word));
    CANCELLING.has(verb)
        || matches!((verb, particle), ("call" | "put" | "stave" | "ward" | "head", "off") | ("rule", "out"))
}
