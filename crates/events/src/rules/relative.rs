//! The place of a noun in its relative clause: "the rolls (that) Omar baked".

use taleweft_document::{EntityType, Role, Upos};
use taleweft_lexicon::words::{
    ADVERBIAL_NOUNS, DITRANSITIVES, OBJECT_CONTROL, RELATIVE_PRONOUNS, TIME_VERBS, WHOLE_QUANTIFIERS,
};

use super::argument::{self, Filler};
use super::clause::{Clause, Link};
use super::{Clauses, MOST_CARRIED};
use crate::syntax::{Form, Relation, Syntax};

/// How far into its clause a relative pronoun may stand: "at the foot of *which*".
const FARTHEST_PRONOUN: usize = 6;

/// Puts the noun in place of the relative pronoun, or in the gap that the clause leaves for it.
pub(super) fn resolve(clauses: &Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    let Some(governor) = clauses.governor(clause).filter(|governor| !governor.gap.is_empty()) else {
        return resolve_own(clauses, clause);
    };
    if matches!(clause.link, Link::Open | Link::Complement) && syntax.head(clause.head) == Some(governor.head) {
        fill_gap(syntax, clause, governor.gap.clone());
    } else {
        resolve_own(clauses, clause);
    }
}

fn resolve_own(clauses: &Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    let first = if clause.link == Link::Joined { clauses.governor(clause) } else { Some(&*clause) };
    let Some(first) = first.filter(|first| matches!(first.link, Link::Relative | Link::OnNoun)) else { return };
    let Some(noun) = syntax.head(first.head) else { return };
    let is_relative = first.link == Link::Relative;
    let nouns = described(clauses, first, noun).unwrap_or_else(|| antecedents(syntax, noun, first.head));
    match pronoun(syntax, clause) {
        Some(pronoun) => replace(syntax, clause, pronoun, nouns),
        None if !is_relative || clause.link == Link::Joined => {}
        None if clause.has_own_subject && is_adverbial(syntax, clause, noun) => {}
        None => fill_gap(syntax, clause, nouns),
    }
}

/// In "Ada is a pilot who flies at night", it is Ada who flies.
fn described(clauses: &Clauses, relative: &Clause, noun: usize) -> Option<Vec<Filler>> {
    let syntax = clauses.syntax;
    let copula = clauses.governor(relative).filter(|it| it.head == noun && it.is_copular() && !it.truth.negated)?;
    let is_predicate = copula.filling(Role::Complement).any(|filler| filler.word == noun);
    let mut subjects = copula.filling(Role::Subj);
    let subject = subjects.next().filter(|_| is_predicate && subjects.next().is_none())?;
    let is_person = |word| syntax.entity_type(word) == Some(EntityType::Person);
    let is_named = syntax.upos(subject.word) == Upos::Propn || matches!(syntax.lemma(subject.word), "I" | "he" | "she");
    let is_apart = syntax.entities[subject.word] != syntax.entities[noun];
    (is_named && is_apart && is_person(subject.word) && is_person(noun)).then(|| vec![subject.clone()])
}

/// The noun that a clause hangs on, with the nouns joined to it before the clause.
pub(super) fn antecedents(syntax: &Syntax, noun: usize, clause: usize) -> Vec<Filler> {
    let filler = |word| Filler { role: Role::Subj, word, own: false };
    let near = syntax.children(noun).iter().take(MOST_CARRIED).copied().take_while(|&child| child < clause);
    let joined = near.filter(|&child| syntax.relation(child) == Relation::Conjunct && !syntax.is_predicate(child));
    [noun].into_iter().chain(joined).map(filler).collect()
}

fn pronoun(syntax: &Syntax, clause: &Clause) -> Option<usize> {
    let first = syntax.tree.reach(clause.head).start;
    (first..=clause.head).take(FARTHEST_PRONOUN).find(|&word| match syntax.lemma(word) {
        "that" if matches!(syntax.relation(word), Relation::Mark | Relation::Determiner) => false,
        "that" => syntax.words[word].xpos == "WDT" || clause.link == Link::Relative && word <= first + 1,
        lemma => RELATIVE_PRONOUNS.has(lemma),
    })
}

fn replace(syntax: &Syntax, clause: &mut Clause, pronoun: usize, nouns: Vec<Filler>) {
    // "All of whom"
    let is_whole = |&word: &usize| word + 2 == pronoun && WHOLE_QUANTIFIERS.has(syntax.lemma(word));
    let word = syntax.head(pronoun).filter(is_whole).unwrap_or(pronoun);
    let Some(at) = clause.fillers.iter().position(|filler| filler.word == word) else {
        // The pronoun may hang on a verb further down, where it has no role of its own.
        let is_below = syntax.head(word).is_some_and(|head| head > clause.head && syntax.is_predicate(head));
        if is_below && !matches!(syntax.lemma(word), "where" | "when" | "why") {
            clause.gap = nouns;
        }
        return;
    };
    match (syntax.lemma(pronoun), clause.fillers.remove(at).role) {
        ("where" | "wherein", _) => clause.take(Role::Prep("in".into()), &nouns),
        ("when" | "why" | "whereby", _) => {}
        (_, Role::Dobj | Role::Adverb) => fill_gap(syntax, clause, nouns),
        (_, role) => clause.take(role, &nouns),
    }
}

/// "The day she left", but not "the day she chose".
fn is_adverbial(syntax: &Syntax, clause: &Clause, noun: usize) -> bool {
    let lemma = syntax.lemma(noun);
    (ADVERBIAL_NOUNS.has(lemma) || lemma == "place" && !syntax.wants_object(clause.word))
        && argument::stranded(syntax, &clause.fillers).is_none()
        && !TIME_VERBS.has(syntax.lemma(clause.word))
}

/// Finds the one place that a clause leaves open, or hands the nouns on to its complement.
pub(super) fn fill_gap(syntax: &Syntax, clause: &mut Clause, nouns: Vec<Filler>) {
    let is_fronted = |filler: &Filler| filler.word < clause.word && RELATIVE_PRONOUNS.has(syntax.lemma(filler.word));
    let fronted = clause.fillers.iter().position(is_fronted).map(|at| clause.fillers.remove(at).role);
    let verb = syntax.lemma(clause.word);
    let below = clause.filling(Role::Complement).map(|filler| filler.word).find(|&word| word != clause.head);
    let has_object = clause.has(Role::Dobj) || clause.has(Role::Iobj);
    let role = if let Some(role) = fronted {
        role
    } else if !clause.has_own_subject && clause.link != Link::Open && clause.is_finite() {
        Role::Subj
    } else if let Some(role) = take_stranded(syntax, clause) {
        role
    } else if below.is_some_and(|below| syntax.is_predicate(below))
        && (has_object || clause.passive || !takes_object_and_verb(syntax, verb, below))
    {
        return clause.gap = nouns;
    } else if clause.is_copular() {
        return;
    } else if verb == "be" {
        Role::Complement
    } else if DITRANSITIVES.has(verb) && (clause.passive || has_object) {
        // "The book she gave him": a lone object is the recipient.
        if clause.has(Role::Iobj) && clause.has(Role::Dobj) {
            return;
        }
        let objects = clause.fillers.iter_mut().filter(|filler| filler.role == Role::Dobj);
        objects.for_each(|filler| filler.role = Role::Iobj);
        Role::Dobj
    } else if clause.passive || clause.has(Role::Dobj) || matches!(verb, "go" | "come" | "arrive" | "die") {
        return;
    } else {
        Role::Dobj
    };
    clause.take(role, &nouns);
}

/// "The man she asked to leave", "the man she saw leaving", but not "the boat she hoped to sell".
fn takes_object_and_verb(syntax: &Syntax, verb: &str, below: Option<usize>) -> bool {
    below.is_some_and(|below| {
        syntax.relation(below) == Relation::OpenComplement
            && (OBJECT_CONTROL.has(verb)
                || matches!(verb, "see" | "hear" | "watch" | "find" | "make" | "let" | "believe" | "consider")
                || matches!(verb, "want" | "expect" | "have" | "keep" | "leave")
                    && (syntax.form(below) == Form::Participle || syntax.child_by(below, Relation::Object).is_some()))
    })
}

fn take_stranded(syntax: &Syntax, clause: &mut Clause) -> Option<Role> {
    // In "the town she was from", the preposition is the predicate.
    if clause.is_copular() && syntax.upos(clause.head) == Upos::Adp {
        clause.fillers.iter_mut().filter(|filler| filler.word == clause.head).for_each(|it| it.role = Role::Adverb);
    }
    let role = argument::stranded(syntax, &clause.fillers)?;
    clause.fillers.retain(|filler| !argument::is_stranded(syntax, filler));
    Some(role)
}
