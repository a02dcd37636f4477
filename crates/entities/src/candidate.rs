//! What the reader's model says about the words that may head mentions.

use serde::{Deserialize, Serialize};
use taleweft_document::{EntityType, Upos, Word};

/// A word less likely than this to head a mention is not worth linking.
const LEAST_PROBABILITY: f32 = 0.1;
/// No score is farther from 0 than this.
const SUREST: f32 = 40.0;
/// On unseen text the reader's log odds are about twice too large.
const TEMPERATURE: f32 = 2.2;

/// A word that may head a mention. A doubtful one stays only if it joins another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The head word.
    pub word: usize,
    /// How likely the word is to head a mention.
    pub probability: f32,
    /// What it would refer to.
    pub r#type: EntityType,
    /// Its likely antecedents, best first.
    pub links: Vec<Link>,
}

impl Candidate {
    /// Whether the model takes it for a mention even if it joins no other.
    pub(crate) fn is_likely(&self) -> bool {
        self.probability > 0.5
    }

    /// Its antecedents, each with its probability.
    pub(crate) fn shares(&self) -> Vec<(usize, f32)> {
        let mut shares: Vec<_> = self.links.iter().map(|link| (link.antecedent, link.score.exp())).collect();
        let all = 1.0 + shares.iter().map(|share| share.1).sum::<f32>();
        shares.iter_mut().for_each(|share| share.1 /= all);
        shares
    }
}

/// An earlier candidate that may be of the same entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// An index among the candidates.
    pub antecedent: usize,
    /// The log odds against starting a new entity.
    pub score: f32,
}

/// The candidates among some words, still without links, given each word's probability and type as a mention.
pub fn candidates(words: &[Word], referring: impl Fn(usize) -> (f32, EntityType)) -> impl Iterator<Item = Candidate> {
    (0..words.len()).filter_map(move |word| {
        let (mut probability, mut r#type) = referring(word);
        if let Some([first, last]) = joined_by(words, word).map(|pair| pair.map(&referring))
            && words[word].lemma == "and"
            && probability <= 0.5
        {
            // The model often misses a group of people, whom "they" may mean later.
            let are_people = [first.1, last.1] == [EntityType::Person; 2];
            if are_people || probability > 0.2 {
                (probability, r#type) = (first.0.min(last.0), first.1);
            }
        }
        let is_nominal = matches!(words[word].upos, Upos::Noun | Upos::Propn | Upos::Pron);
        let least = if is_nominal { LEAST_PROBABILITY / 4.0 } else { LEAST_PROBABILITY };
        (probability > least).then(|| Candidate { word, probability, r#type, links: Vec::new() })
    })
}

/// The candidates with each name's moved to its head in the tree, and their scores tempered.
///
/// The model marks the first word of "Ilse Maren", but in other tools' trees that is a `compound` of the last.
pub(crate) fn at_heads(words: &[Word], candidates: Vec<Candidate>) -> Vec<Candidate> {
    let (mut moved, mut places) = (Vec::<Candidate>::new(), Vec::with_capacity(candidates.len()));
    let mut rest = candidates.into_iter();
    while let Some(mut candidate) = rest.next() {
        if moved.last().is_none_or(|last| last.word < candidate.word) {
            let head = name_head(words, candidate.word);
            let mut passed = rest.as_slice().iter().take_while(|later| later.word <= head);
            if candidate.is_likely() && !passed.any(Candidate::is_likely) {
                candidate.word = head;
            }
            for link in &mut candidate.links {
                // A reader whose weights overflow gives scores that are no numbers.
                let score = if link.score.is_nan() { -SUREST } else { link.score.clamp(-SUREST, SUREST) };
                *link = Link { antecedent: places[link.antecedent], score: score / TEMPERATURE };
            }
            moved.push(candidate);
        }
        places.push(moved.len() - 1);
    }
    moved
}

/// The last word of the run of proper nouns that a word is a compound in, else the word itself.
fn name_head(words: &[Word], word: usize) -> usize {
    const LONGEST: usize = 6;
    let is_named = |part: &Word| part.upos == Upos::Propn || part.lemma == "-";
    let above = |&part: &usize| {
        let is_run = |&head: &usize| part < head && head < word + LONGEST && words[part..=head].iter().all(is_named);
        words[part].head.filter(|_| words[part].relation == "compound").filter(is_run)
    };
    std::iter::successors(Some(word), above).last().unwrap_or(word)
}

/// The first conjunct and the one after this word, if the word is a conjunction between two.
pub(crate) fn joined_by(words: &[Word], word: usize) -> Option<[usize; 2]> {
    let last = words[word].head.filter(|&last| words[word].relation == "cc" && words[last].relation == "conj")?;
    Some([words[last].head?, last])
}
