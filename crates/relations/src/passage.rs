//! All that relating needs to know of a passage, so that its document can be let go.

use std::ops::Range;

use taleweft_document::{DateRange, Document, Entity, EntityType, Role, SmolStr, Span, Vector};
use taleweft_events::Slot;

/// A sentence or a few.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    /// Its words.
    pub text: String,
    /// What it means. An empty vector is worked out from the text whenever it is needed.
    pub vector: Vector,
    /// Where it stands, unless it is a plain text.
    pub origin: Option<Origin>,
    /// Those with a proper name that it mentions, also by a pronoun.
    pub names: Vec<Name>,
    /// The date of its events.
    pub date: Option<PassageDate>,
    /// The verbs of its events that are not denied, each with its particle: `give_up`.
    pub verbs: Vec<SmolStr>,
}

/// Where a passage stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The document's id.
    pub document: SmolStr,
    /// Its sentences, by their numbers.
    pub sentences: Range<usize>,
    /// Its place in the text.
    pub span: Span,
}

/// The proper names of an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The fullest.
    pub full: SmolStr,
    /// The others.
    pub aliases: Vec<SmolStr>,
}

/// When a passage's events took place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassageDate {
    /// The date or range.
    pub when: DateRange,
    /// Whether it was carried over from elsewhere in the document.
    pub inferred: bool,
}

impl Name {
    fn of(document: &Document, entity: &Entity) -> Option<Self> {
        (document.has_proper_name(entity) && entity.r#type != EntityType::Time)
            .then(|| Self { full: (&entity.name).into(), aliases: entity.aliases.iter().map(Into::into).collect() })
    }

    /// One's fullest name must be a name of the other, since two people may well share a short one.
    fn matches(&self, other: &Self) -> bool {
        self.full.eq_ignore_ascii_case(&other.full)
            || self.aliases.contains(&other.full)
            || other.aliases.contains(&self.full)
    }
}

impl Passage {
    /// A text without a document, such as a topic.
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Some sentences of a read document. For many passages of one, [`Passage::many`] is quicker.
    ///
    /// # Panics
    /// If the range is empty, or runs past the last sentence.
    pub fn of(document: &Document, sentences: Range<usize>) -> Self {
        Self::many(document, [sentences]).remove(0)
    }

    /// A passage for each range of sentences.
    pub fn many(document: &Document, ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Self> {
        let (entities, id) = (document.entities_by_word(), SmolStr::from(&document.id));
        let known: Vec<_> = document.entities.iter().map(|entity| Name::of(document, entity)).collect();
        let passage = |sentences: Range<usize>| {
            let span = Span {
                start: document.sentences[sentences.start].start,
                end: document.sentences[sentences.end - 1].end,
            };
            let words = document.words_in(span);
            let mut names = Vec::new();
            for name in entities[words.clone()].iter().flatten().filter_map(|&entity| known[entity].as_ref()) {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
            let first_from = |word: usize| document.events.partition_point(|event| event.word < word);
            let events = &document.events[first_from(words.start)..first_from(words.end).max(first_from(words.start))];
            // A stated date goes before an inferred one, and the main clause's before the others'.
            let dated =
                events.iter().filter_map(|event| Some((event.date?, document.words[event.word].head.is_some())));
            let date = dated.min_by_key(|&(date, is_subordinate)| (date.inferred, is_subordinate));
            let verbs = events.iter().filter(|event| !event.negated).map(|event| Slot::new(event, Role::Subj).verb);
            Self {
                text: document.text.slice(span).to_owned(),
                vector: Vector::mean(document.vectors.get(sentences.clone()).unwrap_or_default()),
                origin: Some(Origin { document: id.clone(), sentences, span }),
                names,
                date: date.map(|(date, _)| PassageDate { when: date.when, inferred: date.inferred }),
                verbs: verbs.collect(),
            }
        };
        ranges.into_iter().map(passage).collect()
    }

    /// Whether `next` comes straight after this one in a document. Two plain texts are taken to be so placed.
    pub(crate) fn leads_to(&self, next: &Self) -> bool {
        match (&self.origin, &next.origin) {
            (Some(own), Some(next)) => own.document == next.document && own.sentences.end == next.sentences.start,
            (own, next) => own.is_none() && next.is_none(),
        }
    }

    /// The names that both mention. A plain text mentions those that it spells out.
    pub(crate) fn shared_names(&self, other: &Self) -> Vec<String> {
        let (own, other) = if self.origin.is_some() { (self, other) } else { (other, self) };
        let is_shared = |name: &&Name| match other.origin {
            Some(_) => other.names.iter().any(|theirs| name.matches(theirs)),
            None => name.aliases.iter().chain([&name.full]).any(|name| has_words(&other.text, name)),
        };
        own.names.iter().filter(is_shared).map(|name| name.full.to_string()).collect()
    }
}

fn has_words(text: &str, words: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}
