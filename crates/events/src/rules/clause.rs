//! A clause while the rules work on it, and what they ask of it.

use taleweft_document::{Role, Stance, Upos};
use taleweft_lexicon::words::NO_AGENTS;

use super::MOST_CARRIED;
use super::argument::Filler;
use super::claim::Claim;
use crate::syntax::{Form, Relation, Syntax};

/// How a clause hangs on what is above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Main,
    Joined,
    /// A complement that takes its subject from above: "wanted *to leave*".
    Open,
    Complement,
    Adverbial,
    /// A participle, infinitive or "that" clause on a noun.
    OnNoun,
    Relative,
    /// A subject or an object: "*selling it* helped".
    Argument,
}

pub(super) struct Clause<'a> {
    /// The clause's head in the tree.
    pub head: usize,
    /// The verb or the copula.
    pub word: usize,
    /// The head's dependents that belong to this clause.
    pub children: &'a [usize],
    pub link: Link,
    /// The nearest clause above.
    pub governor: Option<usize>,
    /// The conjunct before this one, and the latest one that hangs on this one.
    pub previous: Option<usize>,
    pub latest: Option<usize>,
    /// The arguments by their surface roles: a passive's subject is still `Subj`.
    pub fillers: Vec<Filler>,
    /// Whether the tree gives it a subject, even an empty "it" or "there".
    pub has_own_subject: bool,
    /// The form of its first auxiliary, else of its verb.
    pub form: Form,
    pub auxiliary: Option<usize>,
    /// The word that introduces it, other than "to".
    pub mark: Option<usize>,
    pub infinitive: bool,
    pub passive: bool,
    /// A relative clause's noun, when its place lies in a clause below: "the boat she hoped to *sell*".
    pub gap: Vec<Filler>,
    /// What its grammar says, whoever claims it.
    pub truth: Truth,
    pub claim: Claim,
    /// The claim without the clause's own "allegedly", which does not reach to other full clauses.
    pub surrounding: Claim,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Truth {
    pub negated: bool,
    pub modality: Option<&'static str>,
    pub happened: bool,
    /// Whether the clause's place in the sentence lets it state a fact, be that a denial.
    pub told: bool,
    /// Whether its place in the sentence denies it: "without paying", "failed to pay".
    pub denied: bool,
    /// Whether its subject denies it: "nobody paid".
    pub has_no_subject: bool,
}

impl<'a> Clause<'a> {
    /// Whether it only lends a tense or a modal to its infinitive: "has to", "is going to", "used to".
    pub fn is_auxiliary(&self, syntax: &Syntax) -> bool {
        let fits = match syntax.lemma(self.word) {
            "have" | "ought" => true,
            "go" => syntax.form(self.word) == Form::Gerund && self.auxiliary.is_some(),
            "use" => self.auxiliary.is_none_or(|auxiliary| syntax.lemma(auxiliary) == "do") && !self.passive,
            _ => false,
        };
        let is_next = |verb: usize| syntax.head(self.word + 1) == Some(verb) && syntax.lemma(self.word + 1) == "to";
        fits && !self.has(Role::Dobj) && self.children_by(syntax, Relation::OpenComplement).any(is_next)
    }

    pub fn is_copular(&self) -> bool {
        self.word != self.head
    }

    /// Whether it has no subject, auxiliary or "to" of its own.
    pub fn is_bare(&self) -> bool {
        !self.has_own_subject && self.auxiliary.is_none() && !self.infinitive
    }

    pub fn is_finite(&self) -> bool {
        !self.infinitive
            && match self.form {
                Form::Present | Form::Past => true,
                Form::Base => self.has_own_subject,
                Form::Participle | Form::Gerund => false,
            }
    }

    pub fn mark(&self, syntax: &Syntax<'a>) -> &'a str {
        self.mark.map_or("", |mark| syntax.lemma(mark))
    }

    pub fn children_by(&self, syntax: &Syntax, relation: Relation) -> impl Iterator<Item = usize> {
        self.children.iter().copied().filter(move |&child| syntax.relation(child) == relation)
    }

    pub fn filling(&self, role: Role) -> impl Iterator<Item = &Filler> + Clone {
        self.fillers.iter().filter(move |filler| filler.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.filling(role).next().is_some()
    }

    /// Takes another clause's arguments, in a role of its own.
    pub fn take<'f>(&mut self, role: Role, fillers: impl IntoIterator<Item = &'f Filler>) {
        let taken = fillers.into_iter().take(MOST_CARRIED);
        self.fillers.extend(taken.map(|filler| Filler { role: role.clone(), own: false, ..*filler }));
    }

    /// Whether a word is its object, or its subject in the passive.
    pub fn is_object(&self, word: usize) -> bool {
        self.filling(if self.passive { Role::Subj } else { Role::Dobj }).take(MOST_CARRIED).any(|it| it.word == word)
    }

    /// The entity that is its first subject, or its agent in the passive.
    pub fn doer(&self, syntax: &Syntax) -> Option<usize> {
        syntax.entity_of(self.doer_word(syntax)?)
    }

    pub fn doer_word(&self, syntax: &Syntax) -> Option<usize> {
        let is_doer = |it: &&Filler| if self.passive { self.is_agent(syntax, it) } else { it.role == Role::Subj };
        Some(self.fillers.iter().find(is_doer)?.word)
    }

    /// Whether an argument is a passive's doer.
    pub fn is_agent(&self, syntax: &Syntax, filler: &Filler) -> bool {
        self.passive
            && matches!(&filler.role, Role::Prep(preposition) if preposition == "by")
            && !syntax.is_time(filler.word)
            && (syntax.words[filler.word].relation == "obl:agent"
                || !(NO_AGENTS.has(syntax.lemma(filler.word)) || syntax.upos(filler.word) == Upos::Num))
    }
}
