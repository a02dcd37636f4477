//! One sentence as a telling of something that happened.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use taleweft_document::{Date, DateRange, Event, Upos, Word};
use taleweft_lexicon::words::{FAME_WORDS, STATEMENT_VERBS, STOP_WORDS};
use taleweft_library::SentenceKey;
use taleweft_search::{Source, content_words};

use crate::dating::stated_date;

/// So many letters of a word join "resign" and "resignation".
const STEM: usize = 5;
/// A document's opening is looked for among so many sentences.
const OPENING: usize = 3;

/// The start of a word that says something, as a number.
pub(crate) type Term = u64;

/// One sentence as a telling of something that happened.
#[derive(Clone)]
pub(crate) struct Account {
    /// Its document.
    pub source: Arc<Source>,
    /// Its number there.
    pub sentence: usize,
    /// When that took place, if its own words say.
    pub date: Option<DateRange>,
    reported: Option<Date>,
    is_lead: bool,
    /// Each of these lists is sorted, and has a term once.
    pub terms: Vec<Term>,
    pub numbers: Vec<Term>,
    pub verbs: Vec<Term>,
    pub main_verbs: Vec<Term>,
    /// Those of the title, if this is a report's lead.
    pub headline: Vec<Term>,
}

impl Account {
    /// A sentence of a source.
    pub fn new(source: &Arc<Source>, sentence: usize) -> Self {
        let document = &source.document;
        let words = &document.words[source.words_in(sentence)];
        let terms = |is_wanted: fn(&Word) -> bool| {
            terms_of(words.iter().filter(|word| is_wanted(word)).map(|word| word.lemma.to_lowercase()))
        };
        let is_lead = sentence < source.lead + OPENING && sentence == opening(source);
        let reported = document.date();
        let title = source.title().filter(|_| is_lead && reported.is_some());
        Self {
            source: source.clone(),
            sentence,
            date: stated_date(document, sentence),
            reported,
            is_lead,
            terms: terms(|word| word.upos.is_content() || word.upos == Upos::Num),
            numbers: terms(|word| word.upos == Upos::Num),
            verbs: terms(|word| word.upos == Upos::Verb),
            main_verbs: terms_of(document.main_events(sentence).map(|event| event.verb.to_string())),
            headline: terms_of(content_words(title.unwrap_or_default())),
        }
    }

    /// The date of its document.
    pub fn reported(&self) -> Option<Date> {
        self.reported
    }

    /// Whether its document opens with it.
    pub fn is_lead(&self) -> bool {
        self.is_lead
    }

    pub fn key(&self) -> SentenceKey {
        SentenceKey(self.source.key, self.sentence)
    }

    pub fn range(&self) -> Range<usize> {
        self.sentence..self.sentence + 1
    }

    pub fn words(&self) -> &[Word] {
        &self.source.document.words[self.source.words_in(self.sentence)]
    }

    pub fn main_event(&self) -> Option<&Event> {
        self.source.document.main_events(self.sentence).next()
    }

    /// The terms of its names and titles.
    pub fn names(&self) -> impl Iterator<Item = Term> {
        self.words().iter().filter(|word| word.upos == Upos::Propn).map(|word| term(&word.lemma.to_lowercase()))
    }

    /// Whether two state the same day and have a main verb in common, which two events of one story hardly ever do.
    pub fn shares_day_and_verb(&self, other: &Self) -> bool {
        let day = |it: &Self| it.date.and_then(DateRange::single).filter(|date| date.day().is_some());
        let has_verb = |a: &Self, b: &Self| !a.is_statement() && shared(&a.main_verbs, &b.verbs).next().is_some();
        let when = |it: &Self| day(it).or(it.reported.filter(|_| it.is_lead));
        day(self).or(day(other)).is_some()
            && when(self) == when(other)
            && (has_verb(self, other) || has_verb(other, self))
    }

    /// Whether it has a past perfect, and so tells of a time before that of its neighbours.
    pub fn looks_back(&self) -> bool {
        self.words().iter().any(|word| word.relation == "aux" && word.xpos == "VBD" && word.lemma == "have")
    }

    /// Whether it only leads up to a quotation, or is nothing but one.
    pub fn is_fragment(&self) -> bool {
        let text = self.source.text(self.range());
        let is_verb = |head: usize| self.main_event().is_some_and(|event| event.word == head);
        let mut below = self.words().iter().filter(|word| word.head.is_some_and(is_verb));
        let says_what = below.any(|word| matches!(word.base_relation(), "ccomp" | "obj" | "xcomp" | "parataxis"));
        let only_says = self.main_event().is_some_and(|event| event.verb == "say" && !event.passive) && !says_what;
        text.ends_with(':') || only_says && !text.contains(['"', '“']) || self.quoted_share() > 0.9
    }

    /// Whether its main clause tells of something that took place or held.
    pub fn happened(&self) -> bool {
        self.main_event().is_some_and(|event| event.happened && !event.negated)
    }

    pub fn is_statement(&self) -> bool {
        self.main_event().is_some_and(|event| STATEMENT_VERBS.has(&event.verb))
    }

    /// Whether it says what someone or something is remembered for.
    pub fn tells_fame(&self) -> bool {
        self.source.words_in(self.sentence).any(|word| FAME_WORDS.has(&self.source.document.form(word).to_lowercase()))
    }

    /// Whether it says how things are, and so belongs to no one time.
    pub fn is_timeless(&self) -> bool {
        let words = &self.source.document.words;
        self.main_event().is_some_and(|event| {
            let helpers = self.words().iter().filter(|it| it.head == Some(event.word) && it.base_relation() == "aux");
            let mut verbs = helpers.chain([&words[event.word]]);
            event.verb == "be" || verbs.any(|word| matches!(&*word.xpos, "VBZ" | "VBP"))
        })
    }

    /// The share of its words that stand between quotation marks.
    pub fn quoted_share(&self) -> f32 {
        let text = self.source.text(self.range());
        text.split(['"', '“', '”']).skip(1).step_by(2).map(str::len).sum::<usize>() as f32 / text.len() as f32
    }
}

/// A document's first sentence of prose.
pub(crate) fn opening(source: &Source) -> usize {
    let is_prose = |&sentence: &usize| {
        let text = source.text(sentence..sentence + 1);
        source.is_whole(sentence)
            || text.starts_with(char::is_alphanumeric) && source.document.main_events(sentence).next().is_some()
    };
    (source.lead..source.len()).take(OPENING).find(is_prose).unwrap_or(source.lead)
}

/// The terms of some words in lower case, sorted and each once.
pub(crate) fn terms_of(words: impl IntoIterator<Item = String>) -> Vec<Term> {
    let mut terms = Vec::from_iter(words.into_iter().filter(|word| !STOP_WORDS.has(word)).map(|word| term(&word)));
    terms.sort_unstable();
    terms.dedup();
    terms
}

pub(crate) fn term(word: &str) -> Term {
    let end = word.char_indices().nth(STEM).filter(|_| word.starts_with(char::is_alphabetic));
    FxBuildHasher.hash_one(&word[..end.map_or(word.len(), |(byte, _)| byte)])
}

/// The terms that two sorted lists share.
pub(crate) fn shared<'a>(own: &'a [Term], other: &'a [Term]) -> impl Iterator<Item = Term> + 'a {
    own.iter().copied().filter(|term| other.binary_search(term).is_ok())
}
