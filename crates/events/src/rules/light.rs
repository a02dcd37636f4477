//! A light verb and its noun as one event: "took a walk" is `walk`.

use taleweft_document::{Event, Role, SmolStr, Upos};
use taleweft_lexicon::words::{PERFORMING, verb_of_light_verb};
use taleweft_lexicon::{Pos, is_lemma};

use super::argument::{self, Filler};
use super::claim::{self, Claim};
use super::nominal;
use crate::noun_evidence::{names_event, verb_of_candidate};
use crate::syntax::{Relation, Syntax};

/// Gives the event of a light verb its noun's verb and arguments. Its word, subject, tense and denial stay.
pub(super) fn join(syntax: &Syntax, event: &mut Event) {
    let Some((noun, verb)) = noun_and_verb(syntax, event) else { return };
    let mut fillers = nominal::modifiers(syntax, noun, &verb);
    // In "took a photograph by Ada", Ada does not do the taking.
    fillers.retain(|filler| filler.role != Role::Subj);
    let contents =
        syntax.children_by(noun, Relation::NounClause).filter(|&it| syntax.child_by(it, Relation::Mark).is_some());
    fillers.extend(contents.map(|word| Filler { role: Role::Complement, word, own: true }));

    event.arguments.retain(|argument| argument.word != noun);
    // "Gave Bo a kiss"
    event.arguments.iter_mut().filter(|it| it.role == Role::Iobj).for_each(|it| it.role = Role::Dobj);
    event.arguments.extend(argument::arguments(syntax, event.word, fillers.into_iter()));
    event.arguments.sort_by(|a, b| (a.word, &a.role).cmp(&(b.word, &b.role)));
    event.arguments.dedup_by(|a, b| a.word == b.word && a.role == b.role);
    (event.verb, event.noun, event.particle) = (verb, Some(noun), None);
    // "Carried out the alleged attack"
    let doubt = claim::by_modifiers(syntax, syntax.children_by(noun, Relation::Adjective), Claim::OWN).stance;
    if event.happened && !doubt.is_fact() {
        (event.happened, event.stance) = (false, Some(doubt));
    }
    event.passive &= event.arguments.iter().any(|argument| argument.role == Role::Dobj);
}

fn noun_and_verb(syntax: &Syntax, event: &Event) -> Option<(usize, SmolStr)> {
    let mut objects = event.arguments.iter().filter(|argument| argument.role == Role::Dobj);
    let noun = objects.next().filter(|_| objects.next().is_none())?.word;
    let listed = verb_of_light_verb(&event.verb, event.particle.as_deref(), &syntax.lower_lemma(noun));
    let performed = || {
        let verb = verb_of_candidate(syntax, noun).filter(|_| PERFORMING.has(&event.verb))?;
        (is_lemma(&verb, Pos::Verb) && names_event(syntax, noun)).then_some(verb)
    };
    let verb = listed.map(SmolStr::new_static).or_else(performed)?;
    // "Made the decision easy", "took Ada's photograph"
    let has_result = event.arguments.iter().any(|it| it.role == Role::Complement && !syntax.is_predicate(it.word));
    let is_anothers = syntax.child_by(noun, Relation::Possessor).is_some_and(|owner| syntax.upos(owner) != Upos::Pron);
    // "Took the photograph from the wall"
    let is_thing = matches!(syntax.words[noun].supersense.as_deref(), Some("noun.artifact" | "noun.food"))
        && syntax.has_child(noun, Relation::Determiner, &["the", "this", "that"]);
    // "Had a good look at it", but not "had an odd look" or "had the look of a sailor".
    let is_had = event.verb == "have"
        && (syntax.has_child(noun, Relation::Determiner, &["the"])
            || verb == "look"
                && syntax.lemma(noun + 1) != "at"
                && syntax.child_by(noun, Relation::Adjective).is_some());
    // "Took steps to help", "took three seats"
    let is_figurative = matches!(&*verb, "step" | "sit" | "turn") && syntax.lower_form(noun) != syntax.lemma(noun);
    (syntax.upos(noun) == Upos::Noun && !is_figurative && !has_result && !is_anothers && !is_thing && !is_had)
        .then_some((noun, verb))
}
