//! Events as plain subject, relation and object.

use serde::Serialize;
use taleweft_document::{Argument, Document, Event, Role, Upos, on_one_line};
use taleweft_lexicon::words::PERSONAL_PRONOUNS;

/// One subject and one object of an event, in plain words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Triple {
    /// Who acts. A passive may name no one.
    pub subject: Option<String>,
    /// The verb's lemma with its modal, denial, particle and preposition: "could not put up with".
    pub relation: String,
    /// What is acted on, if anything.
    pub object: Option<String>,
    /// Whether either is named on the strength of a mention that may mean someone else.
    pub unsure: bool,
}

/// An event's triples: one for each subject with each object, complement and object of a preposition.
///
/// A wish or a question has triples too. [`Event::happened`] tells them from facts.
pub fn triples(document: &Document, event: &Event) -> Vec<Triple> {
    let filling = |role: Role| event.arguments.iter().filter(move |argument| argument.role == role);
    let names = |role| filling(role).map(Some).collect::<Vec<_>>();
    let triple = |subject: Option<&Argument>, relation: String, object: Option<&Argument>| Triple {
        subject: subject.map(|it| argument_name(document, it)),
        relation,
        object: object.map(|it| argument_name(document, it)),
        unsure: subject.into_iter().chain(object).any(|it| is_unsure(document, it)),
    };
    let relation = |verb: &str, preposition: Option<&str>| {
        let denial = event.negated.then_some("not");
        let parts = [event.modality.as_deref(), denial, Some(verb), event.particle.as_deref(), preposition];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ").replace('_', " ")
    };
    let (mut subjects, objects) = (names(Role::Subj), names(Role::Dobj));
    let has_doer = !subjects.is_empty();
    if !has_doer {
        subjects.push(None);
    }
    // With no doer, the rest is told of the one who undergoes it: "Ada, be born in, Ulm".
    let passive = (event.passive && !has_doer && !objects.is_empty())
        .then(|| format!("be {}", document.form(event.word).to_lowercase()));

    let mut triples = Vec::new();
    for argument in &event.arguments {
        let preposition = match &argument.role {
            Role::Subj | Role::Adverb => continue,
            Role::Dobj | Role::Complement => None,
            Role::Iobj if objects.is_empty() => None,
            Role::Iobj => Some("to"),
            Role::Prep(preposition) => Some(&**preposition),
        };
        let (subjects, relation) = match &passive {
            Some(verb) if argument.role != Role::Dobj => (&objects, relation(verb, preposition)),
            _ => (&subjects, relation(&event.verb, preposition)),
        };
        triples.extend(subjects.iter().map(|&subject| triple(subject, relation.clone(), Some(argument))));
    }
    if triples.is_empty() && has_doer {
        triples.extend(subjects.into_iter().map(|subject| triple(subject, relation(&event.verb, None), None)));
    }
    triples
}

/// An argument as a reader would name it, on one line: a pronoun, or one whom a user has named, by its entity's name,
/// a complement by its whole phrase, and anything else by its head word with its compounds.
pub fn argument_name(document: &Document, argument: &Argument) -> String {
    let is_clause = document.words[argument.word].upos == Upos::Verb;
    let name: &str = match argument.entity {
        Some(entity) if is_personal_pronoun(document, argument.word) => &document.entities[entity].name,
        Some(entity) if document.entities[entity].renamed && argument.role != Role::Complement => {
            &document.entities[entity].name
        }
        _ if (is_clause || argument.role == Role::Complement) && argument.phrase.start < argument.phrase.end => {
            return document.excerpt(argument.phrase, argument.word);
        }
        _ => &argument.text,
    };
    on_one_line(name)
}

/// Whether an argument belongs to its entity only by a doubtful link.
pub fn is_unsure(document: &Document, argument: &Argument) -> bool {
    let mentions = argument.entity.map_or(&[][..], |entity| &document.entities[entity].mentions);
    mentions.binary_search_by_key(&argument.word, |it| it.head).is_ok_and(|at| !document.is_evident(&mentions[at]))
}

pub(crate) fn is_personal_pronoun(document: &Document, word: usize) -> bool {
    let word = &document.words[word];
    word.upos == Upos::Pron && PERSONAL_PRONOUNS.has(&word.lemma.to_lowercase())
}
