//! What joined verbs share: "Ada washed and sliced the pears".

use taleweft_document::{Role, Upos};
use taleweft_lexicon::words::{DITRANSITIVES, LIGHT_VERBS};

use super::argument::Filler;
use super::clause::{Clause, Link};
use super::{Clauses, MOST_CARRIED};
use crate::syntax::{Form, Relation, Syntax};

/// Gives a conjunct the subject, voice and objects of the one before it.
pub(super) fn carry(clauses: &mut Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    let Some(first) = first_conjunct(clauses, clause) else { return };
    let next = clauses.list.len();
    clause.previous = Some(clauses.list[first].latest.replace(next).unwrap_or(first));
    let (Some(previous), false) = (clauses.previous(clause), clause.has_own_subject) else { return };

    if !is_command(syntax, clause, previous) {
        clause.take(Role::Subj, previous.filling(Role::Subj));
    }
    if clause.is_bare() && !clause.is_copular() {
        clause.passive = shares_passive(syntax, clause, previous);
    }
    // The tree hangs what follows both verbs on the first.
    let after = previous.fillers.iter().filter(|filler| filler.word > clause.head && filler.role != Role::Subj);
    let after: Vec<_> = after.take(MOST_CARRIED).filter(|filler| !clause.has(filler.role.clone())).collect();
    clause.fillers.extend(after.into_iter().map(|filler| Filler { own: false, ..filler.clone() }));
    // "The rolls that Omar baked and sold"
    if is_lacking_object(syntax, clause) {
        clause.take(Role::Dobj, previous.filling(Role::Dobj).filter(|filler| filler.word < previous.word));
    }
}

/// The clause that a conjunct is joined to. Parsers often choose one too low: "told him to go and *left*".
fn first_conjunct(clauses: &Clauses, clause: &Clause) -> Option<usize> {
    let mut first = clause.governor?;
    let is_tensed = clause.is_finite() && (clause.auxiliary.is_some() || clause.form == Form::Past);
    for _ in 0..3 {
        let candidate = &clauses.list[first];
        let is_untensed = candidate.infinitive || candidate.form == Form::Gerund || candidate.form == Form::Base;
        let is_below = matches!(candidate.link, Link::Open | Link::Adverbial) && !candidate.has_own_subject;
        let may_be_participle = clause.auxiliary.is_none() && candidate.auxiliary.is_some();
        match candidate.governor {
            Some(governor) if is_tensed && is_untensed && is_below && !may_be_participle => first = governor,
            _ => break,
        }
    }
    Some(first)
}

/// "It is late, so please go."
fn is_command(syntax: &Syntax, clause: &Clause, previous: &Clause) -> bool {
    clause.form == Form::Base
        && !clause.infinitive
        && previous.is_finite()
        && (previous.auxiliary.is_none() || syntax.form(previous.word) != Form::Base)
        && syntax.words[clause.auxiliary.unwrap_or(clause.word)].feature("Mood") == Some("Imp")
}

/// "Was caught and *jailed*", but not "was caught and *confessed*".
fn shares_passive(syntax: &Syntax, clause: &Clause, previous: &Clause) -> bool {
    let fits = || !clause.has(Role::Dobj) || DITRANSITIVES.has(syntax.lemma(clause.word)) && !clause.has(Role::Iobj);
    let has_doer = || clause.has(Role::Prep("by".into()));
    match clause.form {
        Form::Participle if previous.passive || previous.is_copular() => fits() && !syntax.is_intransitive(clause.word),
        // "Returns, *beaten*"
        Form::Participle if previous.form == Form::Present && previous.auxiliary.is_none() => {
            is_lacking_object(syntax, clause)
        }
        Form::Past if previous.passive => {
            !clause.has(Role::Dobj) && !clause.has(Role::Complement) && (syntax.wants_object(clause.word) || has_doer())
        }
        _ => clause.passive,
    }
}

fn is_lacking_object(syntax: &Syntax, clause: &Clause) -> bool {
    !clause.passive
        && !clause.is_copular()
        && !clause.fillers.iter().any(|filler| matches!(filler.role, Role::Dobj | Role::Iobj | Role::Complement))
        && syntax.wants_object(clause.word)
}

/// Gives a verb the object or agent of the verb right after it, if it wants one.
pub(super) fn share_backwards(syntax: &Syntax, clauses: &mut [Clause]) {
    for at in (0..clauses.len()).rev() {
        let (earlier, later) = clauses.split_at_mut(at);
        let clause = &later[0];
        let Some(previous) = clause.previous.map(|previous| &mut earlier[previous]) else { continue };
        if clause.has_own_subject || previous.is_copular() {
            continue;
        }
        // "Smiled and opened the door", when the parser gave the door to both.
        if syntax.is_intransitive(previous.word) {
            previous.fillers.retain(|filler| filler.role != Role::Dobj || filler.word < clause.head);
        }
        if !are_adjacent(syntax, previous, clause) {
            continue;
        }
        let following = clause.fillers.iter().filter(|filler| filler.word > clause.head);
        if previous.passive {
            previous.take(Role::Prep("by".into()), following.filter(|filler| clause.is_agent(syntax, filler)));
        } else if !clause.passive && is_lacking_object(syntax, previous) && are_alike(syntax, previous, clause) {
            previous.take(Role::Dobj, following.filter(|filler| filler.role == Role::Dobj));
        }
    }
}

/// Whether two verbs could have one object. A comma before "and" parts a mere pair: "reloaded, and drew his knife".
fn are_alike(syntax: &Syntax, previous: &Clause, clause: &Clause) -> bool {
    let is_pair = previous.link != Link::Joined && syntax.relation(previous.word + 2) == Relation::Conjunction;
    let is_parted = is_pair && syntax.lemma(previous.word + 1) == ",";
    let has_particle = |clause: &Clause| clause.children_by(syntax, Relation::Particle).next().is_some();
    let is_phrasal = has_particle(previous) && !matches!(syntax.lemma(previous.word + 1), "up" | "out" | "down");
    let is_tensed_apart = clause.auxiliary.is_some() && previous.auxiliary.is_none();
    let is_gerund = |clause: &Clause| syntax.form(clause.word) == Form::Gerund;
    !(is_parted || is_phrasal || is_tensed_apart || LIGHT_VERBS.has(syntax.lemma(clause.word)))
        && is_gerund(previous) == is_gerund(clause)
}

fn are_adjacent(syntax: &Syntax, previous: &Clause, clause: &Clause) -> bool {
    let is_small = |word: usize| match syntax.relation(word) {
        Relation::Conjunction => syntax.lemma(word) != "but",
        Relation::Particle | Relation::Mark | Relation::Auxiliary => true,
        Relation::Adverb => syntax.head(word) == Some(clause.head),
        _ => syntax.upos(word) == Upos::Punct,
    };
    previous.word < clause.word && (previous.word + 1..clause.word).all(is_small)
}
