//! Some sentences on their way to being a step.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use taleweft_appraisal::Tone;
use taleweft_document::{DateRange, Upos};
use taleweft_library::EntityKey;
use taleweft_search::{Source, content_words};
use taleweft_story::{Leg, Place};

/// The least clarity of a step.
pub(crate) const CLEAR: f32 = 0.6;
/// A step of fewer words takes in the next sentence, if that goes on with the same matter.
const BRIEF: usize = 28;
const LONGEST: usize = 65;

#[derive(Clone)]
pub(crate) struct Excerpt {
    pub source: Arc<Source>,
    pub sentences: Range<usize>,
    /// How much it would add to the story.
    pub weight: f32,
    pub title: String,
    pub date: Option<DateRange>,
    /// Without a date of its own, the date that it follows.
    pub after: Option<DateRange>,
    pub place: Option<Place>,
    pub leg: Option<Leg>,
    /// The starts of its words that say something.
    pub stems: FxHashSet<String>,
}

impl Excerpt {
    pub fn new(source: &Arc<Source>, sentences: Range<usize>, weight: f32) -> Self {
        let stems = content_words(source.text(sentences.clone())).map(|word| word.chars().take(5).collect()).collect();
        let title = String::new();
        Self {
            source: source.clone(),
            sentences,
            weight,
            title,
            date: None,
            after: None,
            place: None,
            leg: None,
            stems,
        }
    }

    /// A sentence that stands alone, with the next one if that belongs to it. The less clear, the less it weighs.
    pub fn around(source: &Arc<Source>, sentence: usize, weight: f32, familiar: &[EntityKey]) -> Option<Self> {
        let (alone, next) = (sentence..sentence + 1, sentence + 1);
        let clarity = source.clarity(alone.clone(), familiar);
        if clarity < CLEAR {
            return None;
        }
        let words = |sentences: Range<usize>| source.text(sentences).split_whitespace().count();
        let goes_on = || {
            let own_date = source.document.sentence_date(sentence).map(|dating| dating.when);
            let mut dates = source.document.times_in(next).iter().filter_map(|time| time.date);
            let entities = source.mentions_in(alone.clone());
            let is_familiar = |entity: usize| source.library_entity(entity).is_some_and(|key| familiar.contains(&key));
            let mut shared = source.mentions_in(next..next + 1).iter().filter(|(_, entity)| !is_familiar(*entity));
            let all = &source.document.words;
            let is_same =
                |later: usize, earlier: usize| all[later].upos == Upos::Pron || all[later].lemma == all[earlier].lemma;
            dates.all(|date| own_date.is_some_and(|own| own.overlaps(date)))
                && shared.any(|(it, entity)| {
                    entities.iter().any(|(other, own)| own == entity && is_same(it.head, other.head))
                })
                && words(sentence..next + 1) <= LONGEST
                && source.clarity(sentence..next + 1, familiar) >= clarity - 0.1
        };
        let end = if words(alone.clone()) < BRIEF && source.continues(next) && goes_on() { next + 1 } else { next };
        Some(Self::new(source, sentence..end, weight * clarity))
    }

    pub fn words(&self) -> usize {
        self.source.text(self.sentences.clone()).split_whitespace().count()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.source.key == other.source.key
            && self.sentences.start < other.sentences.end
            && other.sentences.start < self.sentences.end
    }

    /// The highest cosine between one of its sentences and one of another's.
    pub fn likeness(&self, other: &Self) -> f32 {
        let pairs = self.sentences.clone().flat_map(|own| other.sentences.clone().map(move |theirs| (own, theirs)));
        pairs.map(|(own, theirs)| self.source.vector(own).cosine(&other.source.vector(theirs).0)).fold(0.0, f32::max)
    }

    /// Whether their main clauses have a verb in common that says something.
    fn shares_verb(&self, other: &Self) -> bool {
        let verbs = |it: &Self| {
            let events = it.source.document.main_events(it.sentences.start);
            events.flat_map(|event| content_words(&event.verb).last()).collect::<Vec<_>>()
        };
        verbs(self).iter().any(|verb| verbs(other).contains(verb))
    }

    /// Whether it tells much the same as another.
    pub fn repeats(&self, other: &Self) -> bool {
        let shared = self.stems.intersection(&other.stems).count() as f32;
        let share = shared / self.stems.len().min(other.stems.len()).max(5) as f32;
        let sameness = share + self.likeness(other);
        self.overlaps(other)
            || match self.date.zip(other.date) {
                Some((own, theirs)) if own.overlaps(theirs) => {
                    sameness > if self.shares_verb(other) { 0.65 } else { 1.0 }
                }
                Some(_) => sameness > 1.38,
                None => sameness > 1.25,
            }
    }

    /// What a reader's taste makes of its weight.
    pub fn liking(&self, wanted: Option<Tone>) -> f32 {
        let tone = || self.source.tone(self.sentences.start);
        match wanted {
            None => 1.0,
            Some(Tone::Positive) => 1.0 + 0.7 * tone(),
            Some(Tone::Negative) => 1.0 - 0.7 * tone(),
            Some(Tone::Neutral) => 1.0 - 0.7 * tone().abs(),
        }
    }
}
