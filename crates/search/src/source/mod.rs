//! A document of the library, ready for quoting.

mod anaphora;
mod clarified;
mod location;
mod rivals;
mod subject;
mod wholeness;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

pub use anaphora::{Gap, GapKind};
pub(crate) use clarified::Clarified;
pub use location::place_of;
pub use subject::short_title;
use taleweft_appraisal::Appraiser;
use taleweft_document::{Document, Mention, Span, Upos, Vector};
use taleweft_library::{Appearance, DocumentKey, EntityKey, Provenance};
use taleweft_story::{Credit, Passage};

/// The most lines that are passed over at a document's start, such as its title, byline and date.
const HEADINGS: usize = 3;
/// The share of right links, on GAP, among those that an uncalibrated reading was sure of.
const UNCALIBRATED: f32 = 0.83;

/// A document of the library, ready for quoting.
pub struct Source {
    /// Its key.
    pub key: DocumentKey,
    /// Its words and all that was read in them.
    pub document: Document,
    /// Each sentence's importance in the document.
    pub nuclearity: Vec<f32>,
    /// Its first sentence after any heading.
    pub lead: usize,
    /// The person whose life it tells.
    pub subject: Option<EntityKey>,
    /// For each of the document's entities, the library's and its name.
    identities: Vec<Option<(EntityKey, String)>>,
    /// Every mention with its entity, in the order of their heads.
    mentions: Vec<(Mention, usize)>,
    appraiser: Arc<Appraiser>,
}

impl Source {
    pub(crate) fn new(
        key: DocumentKey,
        mut document: Document,
        provenance: &Provenance,
        named: Vec<Appearance>,
        appraiser: &Arc<Appraiser>,
    ) -> Self {
        if !provenance.is_calibrated() {
            let mentions = document.entities.iter_mut().flat_map(|entity| &mut entity.mentions);
            let links = mentions.filter(|mention| document.words[mention.head].upos != Upos::Propn);
            links.for_each(|mention| mention.confidence *= UNCALIBRATED);
        }
        let mut identities = vec![None; document.entities.len()];
        for Appearance { number, entity, name, .. } in
            named.into_iter().filter(|it| it.number < document.entities.len())
        {
            identities[number] = Some((entity, name));
        }
        let lead = lead(&document);
        let selves = subject::entities(&document, lead);
        let subject = selves.iter().find_map(|&entity| identities[entity].as_ref().map(|(key, _)| *key));
        // No key of the library is negative.
        let subject = subject.or((!selves.is_empty()).then_some(EntityKey(-key.0)));
        let identity = subject.zip(document.field("title").map(|title| short_title(title).to_owned()));
        selves.into_iter().for_each(|entity| identities[entity].clone_from(&identity));
        let entities = document.entities.iter().enumerate();
        let mut mentions: Vec<_> =
            entities.flat_map(|(at, it)| it.mentions.iter().map(move |&own| (own, at))).collect();
        mentions.sort_by_key(|(mention, _)| mention.head);
        Self {
            key,
            nuclearity: appraiser.nuclearity(&document),
            appraiser: appraiser.clone(),
            document,
            lead,
            subject,
            identities,
            mentions,
        }
    }

    /// How many sentences it has.
    pub fn len(&self) -> usize {
        self.document.sentences.len()
    }

    /// Whether it has no sentence.
    pub fn is_empty(&self) -> bool {
        self.document.sentences.is_empty()
    }

    /// Its title, unless that is blank.
    pub fn title(&self) -> Option<&str> {
        self.document.field("title").filter(|title| !title.trim().is_empty())
    }

    /// Where some sentences lie.
    pub fn span(&self, sentences: Range<usize>) -> Span {
        let spans = &self.document.sentences;
        Span { start: spans[sentences.start].start, end: spans[sentences.end - 1].end }
    }

    /// The words of some sentences.
    pub fn text(&self, sentences: Range<usize>) -> &str {
        self.document.text.slice(self.span(sentences))
    }

    /// A sentence's tone, from -1 to 1.
    pub fn tone(&self, sentence: usize) -> f32 {
        self.appraiser.tone(self.vector(sentence))
    }

    /// A sentence's vector, which may be empty.
    pub fn vector(&self, sentence: usize) -> &Vector {
        static NONE: LazyLock<Vector> = LazyLock::new(Vector::default);
        self.document.vectors.get(sentence).unwrap_or(&NONE)
    }

    /// The numbers of a sentence's words.
    pub fn words_in(&self, sentence: usize) -> Range<usize> {
        self.document.words_in(self.document.sentences[sentence])
    }

    /// The mentions in some sentences, each with its entity.
    pub fn mentions_in(&self, sentences: Range<usize>) -> &[(Mention, usize)] {
        let words = self.document.words_in(self.span(sentences));
        let from = |word: usize| self.mentions.partition_point(|(mention, _)| mention.head < word);
        &self.mentions[from(words.start)..from(words.end)]
    }

    /// The library's entities that some sentences call by name, each with the mention and the document's entity.
    pub fn named_in(&self, sentences: Range<usize>) -> impl Iterator<Item = (EntityKey, Mention, usize)> {
        let proper =
            self.mentions_in(sentences).iter().filter(|(it, _)| self.document.words[it.head].upos == Upos::Propn);
        proper.filter_map(|&(mention, entity)| {
            Some((self.library_entity(entity).filter(|key| key.0 >= 0)?, mention, entity))
        })
    }

    /// The proper name of one of the document's entities.
    pub fn name(&self, entity: usize) -> Option<&str> {
        self.identities[entity].as_ref().map(|(_, name)| name.as_str())
    }

    /// The library's entity that one of the document's is.
    pub fn library_entity(&self, entity: usize) -> Option<EntityKey> {
        self.identities[entity].as_ref().map(|(key, _)| *key)
    }

    /// Whether a sentence goes on with the paragraph of the one before.
    pub fn continues(&self, sentence: usize) -> bool {
        let spans = &self.document.sentences;
        let gap = || Span { start: spans[sentence - 1].end, end: spans[sentence].start };
        (1..spans.len()).contains(&sentence) && self.document.text.slice(gap()).matches('\n').count() < 2
    }

    /// Some sentences with their credit. The reader already knows the surnames of those who are `familiar`.
    pub fn passage(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> Passage {
        let (document, Span { start, end }) = (&self.document, self.span(sentences.clone()));
        let field = |name: &str| document.field(name).filter(|value| !value.trim().is_empty()).map(String::from);
        let credit = Credit {
            title: field("title"),
            author: field("author"),
            outlet: field("outlet"),
            date: document.date().map(Into::into),
            source: field("source").or_else(|| field("url")),
        };
        let (text, clarified) = (self.text(sentences.clone()).into(), self.clarified(sentences, familiar));
        let (page, timecode) = (document.page_at(start), document.timecode_at(start).map(String::from));
        Passage { document: document.id.clone(), start, end, text, clarified, credit, page, timecode }
    }
}

/// A heading has a line of its own, and does not end as a sentence does.
fn lead(document: &Document) -> usize {
    let is_heading = |pair: &&[Span]| {
        let text = document.text.slice(pair[0]).trim_end_matches(['"', '”', '’', '\'', ')']);
        let gap = document.text.slice(Span { start: pair[0].end, end: pair[1].start });
        gap.contains('\n') && !text.ends_with(['.', '!', ':'])
    };
    document.sentences.windows(2).take(HEADINGS).take_while(is_heading).count()
}

/// Whether a title is a name, with or without a note in brackets or after a comma.
pub fn is_title_of(title: &str, name: &str) -> bool {
    let name = taleweft_library::fold(name);
    [title, short_title(title)].iter().any(|title| taleweft_library::fold(title) == name)
}
