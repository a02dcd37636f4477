//! Some sentences on their way to being a step.

use std::ops::Range;
use std::sync::Arc;

use taleweft_appraisal::Tone;
use taleweft_document::{DateRange, Upos};
use taleweft_search::Source;
use taleweft_story::{Leg, Place};

use crate::account::Account;
use crate::clarity::{Known, clarity};
use crate::sameness::{Rarity, sameness};
use crate::scales::Scales;

/// How far a reader's taste in tone may raise or lower a passage's weight.
const TASTE: f32 = 0.7;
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
    /// Where it stands in the order of time, which may be known too loosely to show.
    pub after: Option<DateRange>,
    pub place: Option<Place>,
    pub leg: Option<Leg>,
    pub accounts: Vec<Account>,
}

impl Excerpt {
    pub fn new(source: &Arc<Source>, sentences: Range<usize>, weight: f32) -> Self {
        let accounts = sentences.clone().map(|sentence| Account::new(source, sentence)).collect();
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
            accounts,
        }
    }

    /// A sentence that stands alone, with the next one if that belongs to it. The less clear, the less it weighs.
    pub fn around(scales: &Scales, source: &Arc<Source>, sentence: usize, weight: f32, known: Known) -> Option<Self> {
        let (alone, next) = (sentence..sentence + 1, sentence + 1);
        let (clear, least) = (clarity(scales, source, alone.clone(), known), scales.weights.cover.least_clarity);
        if clear < least {
            return None;
        }
        let words = |sentences: Range<usize>| source.text(sentences).split_whitespace().count();
        let goes_on = || {
            let own_date = source.document.sentence_date(sentence).map(|dating| dating.when);
            let mut dates = source.document.times_in(next).iter().filter_map(|time| time.date);
            let entities = source.mentions_in(alone.clone());
            let is_familiar =
                |entity: usize| source.library_entity(entity).is_some_and(|key| known.entities.contains(&key));
            let mut shared = source.mentions_in(next..next + 1).iter().filter(|(_, entity)| !is_familiar(*entity));
            let all = &source.document.words;
            let is_same =
                |later: usize, earlier: usize| all[later].upos == Upos::Pron || all[later].lemma == all[earlier].lemma;
            dates.all(|date| own_date.is_some_and(|own| own.overlaps(date)))
                && shared.any(|(it, entity)| {
                    entities.iter().any(|(other, own)| own == entity && is_same(it.head, other.head))
                })
                && words(sentence..next + 1) <= LONGEST
                && clarity(scales, source, sentence..next + 1, known) >= least
        };
        let end = if words(alone.clone()) < BRIEF && source.continues(next) && goes_on() { next + 1 } else { next };
        Some(Self::new(source, sentence..end, weight * clear))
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

    /// Whether it likely tells the same as another.
    pub fn repeats(&self, other: &Self) -> bool {
        let (scales, rarity) = (Scales::default(), Rarity::default());
        let is_same = |own: &Account| other.accounts.iter().any(|theirs| sameness(&scales, &rarity, own, theirs) > 0.5);
        self.overlaps(other) || self.accounts.iter().any(is_same)
    }

    /// The date that its first sentence states.
    pub fn stated_date(&self) -> Option<DateRange> {
        self.accounts[0].date
    }
}

/// What a reader's taste makes of a sentence's weight.
pub(crate) fn liking(source: &Source, sentence: usize, wanted: Option<Tone>) -> f32 {
    match wanted {
        None => 1.0,
        Some(Tone::Positive) => 1.0 + TASTE * source.tone(sentence),
        Some(Tone::Negative) => 1.0 - TASTE * source.tone(sentence),
        Some(Tone::Neutral) => 1.0 - TASTE * source.tone(sentence).abs(),
    }
}
