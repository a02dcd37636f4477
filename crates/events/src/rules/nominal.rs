//! Events that nouns name: "the arrest of the mayor".

use taleweft_document::{Event, Role};
use taleweft_lexicon::transitivity;
use taleweft_lexicon::words::UNDERGONE_NOUNS;

use super::argument::{self, Filler};
use super::{Clauses, claim, stance};
use crate::noun_evidence;
use crate::syntax::{Relation, Syntax};

/// The event that a word names, if it is such a noun. The clause above it must have been read.
pub(super) fn event(clauses: &Clauses, noun: usize) -> Option<Event> {
    let syntax = clauses.syntax;
    let verb = noun_evidence::verb_of_candidate(syntax, noun).filter(|_| noun_evidence::names_event(syntax, noun))?;
    let mut fillers = modifiers(syntax, noun, &verb);
    if let Some(possessor) = syntax.child_by(noun, Relation::Possessor) {
        let has = |role| fillers.iter().any(|filler| filler.role == role);
        let role = match () {
            () if syntax.is_time(possessor) => Role::Adverb,
            () if !has(Role::Dobj) && (has(Role::Subj) || UNDERGONE_NOUNS.has(&syntax.lower_lemma(noun))) => Role::Dobj,
            () => Role::Subj,
        };
        argument::add_joined(syntax, role, possessor, &mut fillers);
    }
    let negated = syntax.has_child(noun, Relation::Determiner, &["no"]);
    let claim = claim::on_noun(clauses, noun);
    let stance = stance::of_noun(clauses, noun, claim, negated);
    Some(Event {
        word: noun,
        verb,
        negated,
        happened: stance.is_fact(),
        source: claim.source,
        stance: Some(stance),
        nominal: true,
        arguments: argument::arguments(syntax, noun, fillers.into_iter()),
        ..Event::default()
    })
}

/// The phrases after a noun, in the roles that they would have with its verb.
pub(super) fn modifiers(syntax: &Syntax, noun: usize, verb: &str) -> Vec<Filler> {
    let mut fillers = Vec::new();
    for modifier in syntax.children_by(noun, Relation::NounModifier) {
        argument::add_oblique(syntax, modifier, &mut fillers);
    }
    let of_role = if transitivity(verb).is_some_and(|share| share >= 0.45) { Role::Dobj } else { Role::Subj };
    for filler in &mut fillers {
        match &filler.role {
            _ if syntax.is_time(filler.word) => {}
            Role::Prep(name) if name == "of" => filler.role = of_role.clone(),
            Role::Prep(name) if name == "by" => filler.role = Role::Subj,
            _ => {}
        }
    }
    fillers
}
