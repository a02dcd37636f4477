//! The senses of nouns and verbs, and how near they lie in the hierarchy of kinds.

use crate::layout::{self, LEMMAS, SENSES};
use crate::{Pos, store};

/// WordNet's lexicographer files for nouns and verbs, which are numbered from 3.
#[rustfmt::skip]
const SUPERSENSES: [&str; 41] = [
    "noun.Tops", "noun.act", "noun.animal", "noun.artifact", "noun.attribute", "noun.body", "noun.cognition",
    "noun.communication", "noun.event", "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive",
    "noun.object", "noun.person", "noun.phenomenon", "noun.plant", "noun.possession", "noun.process", "noun.quantity",
    "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time", "verb.body", "verb.change",
    "verb.cognition", "verb.communication", "verb.competition", "verb.consumption", "verb.contact", "verb.creation",
    "verb.emotion", "verb.motion", "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather",
];

/// One meaning of a noun or verb, shared by its synonyms: a synset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sense(u32);

/// The senses of a noun or verb, the commonest first. Adjectives and adverbs have none here.
pub fn senses(lemma: &str, pos: Pos) -> impl Iterator<Item = Sense> + Clone + use<> {
    store::numbers(store::value(LEMMAS + pos as u8, lemma.as_bytes())).skip(1).map(Sense)
}

/// Whether some sense of `lemma` is some sense of `kind`, or a kind or instance of one.
pub fn is_kind_of(lemma: &str, kind: &str, pos: Pos) -> bool {
    let ancestry = Ancestry::of(senses(lemma, pos));
    senses(kind, pos).any(|kind| ancestry.contains(kind))
}

impl Sense {
    fn record(self) -> &'static [u8] {
        store::value(SENSES, &layout::packed(self.0))
    }

    /// A number that no other sense has. It changes only when WordNet is packed anew.
    pub fn number(self) -> u32 {
        self.0
    }

    /// Its broad class: `noun.person`, `verb.motion`.
    pub fn supersense(self) -> &'static str {
        SUPERSENSES[usize::from(self.record()[0]) - 3]
    }

    /// What it is directly a kind or an instance of.
    pub fn hypernyms(self) -> impl Iterator<Item = Sense> {
        store::numbers(&self.record()[1..]).map(Sense)
    }

    /// Whether it is `kind`, or lies anywhere below it.
    pub fn is_kind_of(self, kind: Sense) -> bool {
        Ancestry::of([self]).contains(kind)
    }
}

/// Some senses with all that lies above them. Build it once to compare them with many others.
#[derive(Clone, Debug, Default)]
pub struct Ancestry {
    /// Each sense with its least distance from the start, in the order of the senses.
    distances: Vec<(Sense, u32)>,
}

impl Ancestry {
    /// Walks up from all the senses at once.
    pub fn of(senses: impl IntoIterator<Item = Sense>) -> Self {
        let mut distances = Vec::new();
        let mut level: Vec<Sense> = senses.into_iter().collect();
        for distance in 0.. {
            let mut above = Vec::new();
            for sense in level {
                if let Err(at) = distances.binary_search_by_key(&sense, |&(known, _)| known) {
                    distances.insert(at, (sense, distance));
                    above.extend(sense.hypernyms());
                }
            }
            if above.is_empty() {
                break;
            }
            level = above;
        }
        Self { distances }
    }

    /// Whether `sense` is one of the senses or lies above one.
    pub fn contains(&self, sense: Sense) -> bool {
        self.distance_to(sense).is_some()
    }

    /// The fewest links from any of these senses to any of the other's, through a shared hypernym.
    pub fn distance(&self, other: &Ancestry) -> Option<u32> {
        self.distance_through(other, |_| true)
    }

    /// The same, through only such shared hypernyms as are chosen.
    pub fn distance_through(&self, other: &Ancestry, is_chosen: impl Fn(Sense) -> bool) -> Option<u32> {
        let shared = self.distances.iter().filter_map(|&(sense, up)| Some((sense, up + other.distance_to(sense)?)));
        shared.filter(|&(sense, _)| is_chosen(sense)).map(|(_, distance)| distance).min()
    }

    fn distance_to(&self, sense: Sense) -> Option<u32> {
        let at = self.distances.binary_search_by_key(&sense, |&(known, _)| known).ok()?;
        Some(self.distances[at].1)
    }
}
