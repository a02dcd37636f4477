//! What the network sees of a gap: rows of its table, summed into a few segments.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use crate::corpus::Corpus;
use crate::slot_of;
use crate::step::{arguments, verb_and_role};
use crate::vocabulary::Vocabulary;

/// On each side the nearest step, the next, and a fading sum; then the sum of all, and the gap's place in its chain.
pub(super) const SEGMENTS: usize = 8;
/// A slot that stands near the gap gains or loses by one of these, chosen by its side and distance.
pub(super) const GATES: usize = 16;
/// Steps farther from the gap are not looked at.
pub(super) const REACH: usize = 24;
/// The rows after the named ones: for each side, how many steps there are to the chain's end, or that it is unknown.
pub(super) const PLACES: usize = 2 * PLACES_PER_SIDE;
const PLACES_PER_SIDE: usize = 17;

/// A rarer slot is known only by its verb and its role.
const FEWEST_STEPS: u64 = 3;
const MOST_WORDS: usize = 13;
const FADING: f32 = 0.8;
const WORD: &str = "word ";
const VERB: &str = "verb ";

/// The names of the table's rows: slots, verbs and roles, and then the words of arguments.
pub(super) struct Features {
    pub names: Vocabulary,
    /// How many belong to slots.
    pub of_slots: usize,
}

/// A step's rows.
#[derive(Clone, Default)]
pub(super) struct Encoded {
    pub slot: Option<u32>,
    rows: [u32; 3 + MOST_WORDS],
    /// How many rows its slot has, and how many it has with its arguments.
    lengths: [u8; 2],
}

impl Encoded {
    pub fn rows(&self, with_arguments: bool) -> &[u32] {
        &self.rows[..self.lengths[usize::from(with_arguments)].into()]
    }
}

fn names_of(step: &str) -> impl Iterator<Item = SmolStr> {
    let (verb, role) = verb_and_role(step);
    let head = |argument: &str| {
        // A name would only let the network learn its one document by heart.
        let is_name = argument.starts_with(char::is_uppercase) && argument.contains(char::is_lowercase);
        format_smolstr!("{WORD}{}", if is_name { "someone" } else { argument.rsplit('_').next().unwrap_or_default() })
    };
    let own = [slot_of(step).into(), format_smolstr!("{VERB}{verb}"), format_smolstr!("role {role}")];
    own.into_iter().chain(arguments(step).take(MOST_WORDS).map(head))
}

impl Features {
    /// The commonest of the corpus, and all that a network to start from has.
    pub fn of_corpus(corpus: &Corpus, most: usize, base: Option<&Self>) -> Self {
        let mut counts = FxHashMap::<SmolStr, u64>::default();
        for (step, count) in corpus.names.list.iter().zip(corpus.frequencies()) {
            names_of(step).for_each(|name| *counts.entry(name).or_default() += count);
        }
        let is_kept = |(name, count): &(SmolStr, u64)| *count >= FEWEST_STEPS || name.contains(' ');
        let mut kept: Vec<_> = counts.into_iter().filter(is_kept).map(|(name, count)| (Reverse(count), name)).collect();
        kept.sort_unstable();
        kept.truncate(most);
        let known = base.into_iter().flat_map(|base| base.names.list.iter().cloned());
        let mut names: Vec<_> = kept.into_iter().map(|(_, name)| name).chain(known).collect();
        names.sort_by_key(|name| name.starts_with(WORD));
        Self::new(names.into_iter().collect())
    }

    pub fn new(names: Vocabulary) -> Self {
        Self { of_slots: names.list.iter().take_while(|name| !name.starts_with(WORD)).count(), names }
    }

    /// Each row's word, if it stands for one.
    pub fn words(&self) -> impl Iterator<Item = Option<&str>> {
        self.names
            .list
            .iter()
            .map(|name| Some(name.strip_prefix(WORD).or(name.strip_prefix(VERB))?.trim_start_matches('=')))
    }

    pub fn encode(&self, step: &str, slots: &Vocabulary) -> Encoded {
        let mut encoded = Encoded { slot: slots.get(slot_of(step)), ..Encoded::default() };
        for (at, name) in names_of(step).enumerate() {
            if let Some(row) = self.names.get(&name).filter(|&row| at >= 3 || (row as usize) < self.of_slots) {
                encoded.rows[usize::from(encoded.lengths[1])] = row;
                encoded.lengths = [encoded.lengths[0] + u8::from(at < 3), encoded.lengths[1] + 1];
            }
        }
        encoded
    }
}

/// One side of a gap.
#[derive(Default)]
pub(super) struct Flank<'a> {
    /// The nearest first. Training hides some.
    pub steps: Vec<Option<&'a Encoded>>,
    /// Whether the chain is known to end with them.
    pub is_whole: bool,
}

/// Some gaps, as the network takes them in.
#[derive(Default)]
pub(super) struct Batch {
    pub gaps: usize,
    /// A segment, counted over all gaps; a row that is added to it; and the row's weight.
    pub terms: Vec<(u32, u32, f32)>,
    /// A gap, a slot near it, and that slot's gate.
    pub repeats: Vec<(u32, u32, u32)>,
}

impl Batch {
    pub fn add(&mut self, features: &Features, flanks: &[Flank; 2], with_arguments: bool) {
        let (gap, first) = (self.gaps as u32, (self.gaps * SEGMENTS) as u32);
        let even = ((flanks[0].steps.len() + flanks[1].steps.len()) as f32).powf(-0.75);
        for (flank, side) in flanks.iter().zip(0..) {
            let place = if flank.is_whole { flank.steps.len().min(PLACES_PER_SIDE - 2) } else { PLACES_PER_SIDE - 1 };
            let row = features.names.list.len() + side as usize * PLACES_PER_SIDE + place;
            self.terms.push((first + 7, row as u32, 1.0));
            for (step, at) in flank.steps.iter().zip(0_u32..).filter_map(|(step, at)| Some(((*step)?, at))) {
                let fading = 0.5 * FADING.powi(at as i32);
                for &row in step.rows(with_arguments) {
                    self.terms.extend((at < 2).then_some((first + 3 * side + at, row, 1.0)));
                    self.terms.extend([(first + 3 * side + 2, row, fading), (first + 6, row, even)]);
                }
                let band = [1, 2, 3, 4, 6, 9, 14].iter().filter(|&&edge| at >= edge).count() as u32;
                self.repeats.extend(step.slot.map(|slot| (gap, slot, side * GATES as u32 / 2 + band)));
            }
        }
        self.gaps += 1;
    }
}
