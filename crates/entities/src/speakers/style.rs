//! How each person talks, learned from the turns that are tagged with their name: a dialect, or a pet name for another.

use rustc_hash::FxHashMap;

use super::Dialogue;
use crate::scorer::Decision;

/// So many of a turn's words are counted.
const WORDS: usize = 48;
/// A speaker's own counts weigh as much as everybody's when they have said so many words.
const SMOOTHING: f32 = 600.0;

/// Words are numbered, and speakers are their groups' roots.
#[derive(Default)]
pub(super) struct Styles {
    /// Each turn's words, and what it calls someone by.
    turns: Vec<(Vec<usize>, Option<usize>)>,
    /// How often each word is said in any turn, and all words.
    counts: Vec<f32>,
    total: f32,
    by_speaker: FxHashMap<(usize, usize), f32>,
    totals: FxHashMap<usize, f32>,
    /// How often a speaker calls someone by a word, and how often anyone known does.
    calls: FxHashMap<(Option<usize>, usize), f32>,
}

impl Styles {
    pub(super) fn new(dialogue: &Dialogue) -> Self {
        let (mentions, layout) = (dialogue.mentions, &dialogue.mentions.layout);
        let (mut styles, mut numbers) = (Self::default(), FxHashMap::<&str, usize>::default());
        let mut number = |word| {
            let next = numbers.len();
            *numbers.entry(word).or_insert(next)
        };
        for (turn, told) in dialogue.turns.iter().zip(&dialogue.told) {
            let spoken = turn.quotes.iter().flat_map(|&quote| layout.quotes[quote].clone()).take(WORDS);
            let words: Vec<usize> = spoken.map(|word| number(&layout.document.words[word].lemma)).collect();
            let call = turn.vocative.map(|call| number(mentions.text(mentions.phrases[call].words.clone())));
            let speaker = told.map(|speaker| dialogue.clusters.root(speaker));
            for &word in &words {
                styles.counts.resize(styles.counts.len().max(word + 1), 0.0);
                styles.counts[word] += 1.0;
                speaker.into_iter().for_each(|speaker| *styles.by_speaker.entry((speaker, word)).or_default() += 1.0);
            }
            styles.total += words.len() as f32;
            if let Some(speaker) = speaker {
                *styles.totals.entry(speaker).or_default() += words.len() as f32;
                for key in call.into_iter().flat_map(|call| [(Some(speaker), call), (None, call)]) {
                    *styles.calls.entry(key).or_default() += 1.0;
                }
            }
            styles.turns.push((words, call));
        }
        styles
    }

    pub(super) fn describe(&self, turn: usize, speaker: usize, row: &mut Decision) {
        let (words, call) = &self.turns[turn];
        let log_ratio = |&said: &f32| -> f32 {
            let ratio = |&word: &usize| {
                let own = self.by_speaker.get(&(speaker, word)).copied().unwrap_or(0.0);
                (own * self.total / self.counts[word] + SMOOTHING) / (said + SMOOTHING)
            };
            // The turn's own words are among the counts, so one that is said only there tells nothing.
            let ratios = words.iter().filter(|&&word| self.counts[word] > 1.0).map(ratio);
            ratios.map(f64::from).product::<f64>().ln() as f32
        };
        let likeness = self.totals.get(&speaker).map_or(0.0, log_ratio) / (words.len() as f32 + 4.0).sqrt();
        let calls =
            |speaker: Option<usize>| call.and_then(|call| self.calls.get(&(speaker, call))).copied().unwrap_or(0.0);
        let (own, all) = (calls(Some(speaker)), calls(None));
        row.features.extend([likeness.clamp(-3.0, 3.0), own / (all + 1.0), (all - own) / (all + 1.0)]);
    }
}
