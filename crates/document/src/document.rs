//! A text with all that has been read from it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_lexicon::words::{OFFICES, is_people};

use crate::{
    Chain, Date, Entity, Event, Locator, Mention, OrderScore, Quote, Span, Text, TimeExpression, Upos, Vector, Word,
};

/// An input's other fields (`title`, `date`, `source`, `outlet`), in the input's order.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// A text with all that has been read from it. Each stage fills in its own lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Document {
    /// The input's own name for the document.
    pub id: String,
    /// The input's other fields. In JSON they stand beside `id`.
    #[serde(flatten)]
    pub fields: Fields,
    /// The text as the user gave it.
    #[schemars(with = "String")]
    pub text: Text,
    /// Where the source's pages or cues start, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locators: Vec<Locator>,
    /// What a reply quotes of earlier mails. It is not read, since those would count again, but it may be the only copy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub quoted_mail: String,
    /// The sentences in order. Each starts at a word's start and ends at a word's end.
    pub sentences: Vec<Span>,
    /// A vector for each sentence, or none. They are not part of the JSON.
    #[serde(skip)]
    pub vectors: Vec<Vector>,
    /// The words in order. Those of a sentence form one tree.
    pub words: Vec<Word>,
    /// The entities, in the order of their first mentions.
    #[serde(default)]
    pub entities: Vec<Entity>,
    /// The reader's scores for nearby predicates, sorted by their first word and then their second.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order_scores: Vec<OrderScore>,
    /// The time expressions, in the text's order.
    #[serde(default)]
    pub times: Vec<TimeExpression>,
    /// The events, in the order of their words.
    #[serde(default)]
    pub events: Vec<Event>,
    /// A chain for each entity that fills a slot.
    #[serde(default)]
    pub chains: Vec<Chain>,
    /// The quotations, in the order of their starts.
    #[serde(default)]
    pub quotes: Vec<Quote>,
    /// What someone is said to have said, in the text's own words: "Ada said *that the boat leaked*". In the same order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reported_speech: Vec<Quote>,
}

impl Document {
    /// A document that has not been read yet.
    pub fn new(id: impl Into<String>, text: impl Into<Text>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// The input's field of this name, if it is a string.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.get(name)?.as_str()
    }

    /// The date in the input's `date` field, if that can be read. [`Date::from_field`] says why it cannot.
    pub fn date(&self) -> Option<Date> {
        Date::from_field(self.fields.get("date")?).ok()?
    }

    /// The sender's name, if this is a mail in the sender's own words, and not one that is forwarded.
    pub fn sender(&self) -> Option<&str> {
        let is_forwarded = |title: &str| ["fw:", "fwd:"].iter().any(|mark| title.to_lowercase().contains(mark));
        let author = self.field("from").and(self.field("author")).filter(|author| !author.trim().is_empty());
        author.filter(|_| !self.field("title").is_some_and(is_forwarded))
    }

    /// A word as written.
    pub fn form(&self, word: usize) -> &str {
        self.text.slice(self.words[word].span())
    }

    /// The words that start inside a span.
    pub fn words_in(&self, span: Span) -> Range<usize> {
        let first_from = |offset: usize| self.words.partition_point(|word| word.start < offset);
        first_from(span.start)..first_from(span.end)
    }

    /// The span of some consecutive words, of which there must be at least one.
    pub fn span_of(&self, words: Range<usize>) -> Span {
        Span { start: self.words[words.start].start, end: self.words[words.end - 1].end }
    }

    /// Some consecutive words as written, of which there must be at least one.
    pub fn text_of(&self, words: Range<usize>) -> &str {
        self.text.slice(self.span_of(words))
    }

    /// The text between a word and the one before it. After the last word comes the rest of the text.
    pub fn gap_before(&self, word: usize) -> &str {
        let start = word.checked_sub(1).map_or(0, |before| self.words[before].end);
        self.text.slice(Span { start, end: self.words.get(word).map_or_else(|| self.text.len(), |word| word.start) })
    }

    /// The sentence that holds a word.
    pub fn sentence_of(&self, word: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.end <= self.words[word].start)
    }

    /// Whether one of an entity's mentions is a name: a proper noun heads it, and does not only describe someone.
    /// The sender of a mail has one too, and so has whoever a user gave a name with a capital.
    pub fn has_proper_name(&self, entity: &Entity) -> bool {
        let is_name = |head: usize| self.words[head].upos == Upos::Propn && !self.is_description(head);
        let is_given = entity.renamed && entity.name.contains(char::is_uppercase);
        is_given || entity.mentions.iter().any(|it| is_name(it.head)) || self.sender() == Some(&entity.name)
    }

    /// Whether a mention is sure, or else is a name or stands in apposition to one, so that the text itself tells who
    /// is meant.
    pub fn is_evident(&self, mention: &Mention) -> bool {
        let word = &self.words[mention.head];
        let is_name = |head: usize| self.words[head].upos == Upos::Propn && !self.is_description(head);
        let is_apposed = || word.relation == "appos" && word.head.is_some_and(is_name);
        mention.is_sure() || mention.confidence >= 0.5 && (is_name(mention.head) || is_apposed())
    }

    /// Whether a proper noun heads an office or one of a people, and no name: "the Prime Minister", "a Russian".
    pub fn is_description(&self, head: usize) -> bool {
        let (word, near) = (&self.words[head], head.saturating_sub(4)..self.words.len().min(head + 8));
        let has =
            |relation: &str| self.words[near.clone()].iter().any(|it| it.head == Some(head) && it.relation == relation);
        let lemma = word.lemma.to_lowercase();
        (OFFICES.has(&lemma)
            || has("det")
                && word.feature("Number") != Some("Plur")
                && word.supersense.as_deref() == Some("noun.person")
                && is_people(&lemma))
            && !has("flat")
    }

    /// For each word, the entity of the mention that it heads.
    pub fn entities_by_word(&self) -> Vec<Option<usize>> {
        let mut entities = vec![None; self.words.len()];
        for (number, entity) in self.entities.iter().enumerate() {
            for mention in &entity.mentions {
                entities[mention.head] = Some(number);
            }
        }
        entities
    }
}
