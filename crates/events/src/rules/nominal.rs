//! Events that nouns name: "the arrest of the mayor".

use taleweft_document::{Event, Role, Upos};
use taleweft_lexicon::words::UNDERGONE_NOUNS;
use taleweft_lexicon::{Pos, frequency, senses, transitivity, verb_of};

use super::argument;
use crate::syntax::{Relation, Syntax};

/// The event that a word names, if it is a noun that the model takes for something that happened, or one of an act
/// or event that has a verb.
pub(super) fn event(syntax: &Syntax, noun: usize) -> Option<Event> {
    let word = &syntax.words[noun];
    if word.upos != Upos::Noun || syntax.relation(noun) == Relation::Piece {
        return None;
    }
    let lemma = syntax.lower_lemma(noun);
    let class = word.supersense.as_deref().or_else(|| Some(senses(&lemma, Pos::Noun).next()?.supersense()));
    if !word.realis && !matches!(class, Some("noun.act" | "noun.event")) {
        return None;
    }
    // WordNet also knows verbs that hardly anyone uses: "to job", "to speechify".
    let verb = verb_of(&lemma).filter(|verb| verb.len() < lemma.len() || frequency(verb, Pos::Verb) > 0);
    let verb = verb.map(Into::into).or_else(|| word.realis.then(|| lemma.clone()))?;

    let mut fillers = Vec::new();
    for modifier in syntax.children_by(noun, Relation::NounModifier) {
        argument::add_oblique(syntax, modifier, &mut fillers);
    }
    let of_role = if transitivity(&verb).is_some_and(|share| share >= 0.45) { Role::Dobj } else { Role::Subj };
    for filler in &mut fillers {
        match &filler.role {
            _ if syntax.is_time(filler.word) => {}
            Role::Prep(name) if name == "of" => filler.role = of_role.clone(),
            Role::Prep(name) if name == "by" => filler.role = Role::Subj,
            _ => {}
        }
    }
    if let Some(possessor) = syntax.child_by(noun, Relation::Possessor) {
        let has = |role| fillers.iter().any(|filler| filler.role == role);
        let role = match () {
            () if syntax.is_time(possessor) => Role::Adverb,
            () if !has(Role::Dobj) && (has(Role::Subj) || UNDERGONE_NOUNS.has(&lemma)) => Role::Dobj,
            () => Role::Subj,
        };
        argument::add_joined(syntax, role, possessor, &mut fillers);
    }
    let negated = syntax.has_child(noun, Relation::Determiner, &["no"]);
    Some(Event {
        word: noun,
        verb,
        negated,
        happened: word.realis && !negated,
        nominal: true,
        arguments: argument::arguments(syntax, noun, fillers.into_iter()),
        ..Event::default()
    })
}
