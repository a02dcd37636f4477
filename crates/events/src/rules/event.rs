//! A finished clause as an event, with deep roles in the place of its surface ones.

use taleweft_document::{Event, Role, SmolStr};
use taleweft_lexicon::words::{DITRANSITIVES, NAMING_VERBS};

use super::argument::{self, Filler};
use super::clause::Clause;
use crate::syntax::{Relation, Syntax};

impl Clause<'_> {
    pub fn into_event(self, syntax: &Syntax) -> Event {
        let verb = if self.is_copular() { SmolStr::new_static("be") } else { syntax.lower_lemma(self.word) };
        let is_given = self.passive && self.has(Role::Dobj) && DITRANSITIVES.has(&verb);
        // "Was laughed at": the subject belongs to the preposition.
        let is_promoted = self.passive && !self.has(Role::Dobj);
        let stranded = argument::stranded(syntax, &self.fillers).filter(|_| is_promoted);
        // "Told Bo to go" gives Bo the role that "Bo was told to go" does.
        let is_lone = !self.has(Role::Dobj) && (self.has(Role::Complement) || !DITRANSITIVES.has(&verb));
        let deep_role = |filler: &Filler| match filler.role {
            Role::Subj if is_given => Role::Iobj,
            Role::Subj if self.passive => stranded.clone().unwrap_or(Role::Dobj),
            Role::Dobj if self.passive && NAMING_VERBS.has(&verb) => Role::Complement,
            Role::Iobj if is_lone && !self.passive => Role::Dobj,
            _ if self.is_agent(syntax, filler) => Role::Subj,
            _ => filler.role.clone(),
        };
        let fillers = self.fillers.iter().filter(|filler| !argument::is_stranded(syntax, filler));
        let arguments = fillers.map(|filler| Filler { role: deep_role(filler), ..*filler });
        let arguments = argument::arguments(syntax, self.word, arguments);
        Event {
            word: self.word,
            verb,
            particle: self.children_by(syntax, Relation::Particle).next().map(|word| syntax.lower_lemma(word)),
            negated: self.truth.negated,
            passive: self.passive,
            modality: self.truth.modality.map(SmolStr::new_static),
            happened: self.stance.is_fact(),
            source: self.claim.source,
            stance: Some(self.stance),
            arguments,
            ..Event::default()
        }
    }
}
