//! The heads that label one word at a time.

use serde::Deserialize;
use smol_str::SmolStr;
use taleweft_document::{EntityType, UnknownName, Upos, Word};
use taleweft_neural::{FormatError, Linear, Matrix, Quantized, Weights};

use crate::atoms::{Atom, Boundary};
use crate::lemmas::{Rule, lemma};
use crate::normalization::spelling;

const BOUNDARIES: [Boundary; 3] = [Boundary::Inside, Boundary::Word, Boundary::Sentence];

/// The names of each head's classes.
#[derive(Deserialize)]
pub(crate) struct Labels {
    /// `UPOS XPOS`
    tag: Vec<String>,
    feats: Vec<SmolStr>,
    lemma: Vec<String>,
    /// "none", and then the types.
    entity: Vec<String>,
    sense: Vec<SmolStr>,
    pub(crate) relation: Vec<SmolStr>,
}

struct Head<T> {
    layer: Linear,
    classes: Vec<T>,
}

pub(crate) struct Tagger {
    boundary: Linear,
    tag: Head<(Upos, SmolStr)>,
    features: Head<SmolStr>,
    lemma: Head<Rule>,
    entity: Head<Option<EntityType>>,
    supersense: Head<SmolStr>,
    realis: Linear,
}

/// What the model thinks of a word as the head of a mention.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referring {
    pub(crate) probability: f32,
    pub(crate) r#type: EntityType,
}

impl Tagger {
    pub(crate) fn load(weights: &Weights, width: usize, labels: &Labels) -> Result<Self, FormatError> {
        let layer = |name: &str, classes| Linear::load(weights, &format!("classes.{name}"), classes, width);
        let unfit = |error: UnknownName| FormatError::Content(error.to_string());
        let tags = labels.tag.iter().map(|tag| {
            let (upos, xpos) = tag.split_once(' ').unwrap_or((tag, ""));
            Ok((upos.parse().map_err(unfit)?, xpos.into()))
        });
        let rules = labels
            .lemma
            .iter()
            .map(|rule| Rule::parse(rule).ok_or_else(|| FormatError::Content(format!("{rule:?} is no lemma rule"))));
        let types = labels.entity.iter().map(|name| (name != "none").then(|| name.parse().map_err(unfit)).transpose());
        let features =
            labels.feats.iter().map(|features| if features == "_" { SmolStr::default() } else { features.clone() });
        Ok(Self {
            boundary: layer("boundary", BOUNDARIES.len())?,
            tag: Head { layer: layer("tag", tags.len())?, classes: tags.collect::<Result<_, _>>()? },
            features: Head { layer: layer("feats", features.len())?, classes: features.collect() },
            lemma: Head { layer: layer("lemma", rules.len())?, classes: rules.collect::<Result<_, _>>()? },
            entity: Head { layer: layer("entity", types.len())?, classes: types.collect::<Result<_, _>>()? },
            supersense: Head { layer: layer("sense", labels.sense.len())?, classes: labels.sense.clone() },
            realis: layer("realis", 2)?,
        })
    }

    /// The best boundary that each atom allows, given its column of `states`.
    pub(crate) fn boundaries<'a>(
        &self,
        states: &Quantized,
        atoms: impl Iterator<Item = (&'a Atom, usize)>,
    ) -> Vec<Boundary> {
        let scores = self.boundary.apply(states);
        let best = |atom: &Atom, column| {
            best_among(&scores, column, |row| (atom.least..=atom.most).contains(&BOUNDARIES[row]))
        };
        atoms.map(|(atom, column)| best(atom, column).map_or(atom.least, |row| BOUNDARIES[row])).collect()
    }

    /// Fills in the labels that the words lack, and judges each as a mention.
    pub(crate) fn label(
        &self,
        states: &Quantized,
        columns: &[usize],
        forms: &[&str],
        words: &mut [Word],
    ) -> Vec<Referring> {
        let (tags, features) =
            (self.tag.layer.apply(states).best_rows(), self.features.layer.apply(states).best_rows());
        let (rules, supersenses) = (self.lemma.layer.apply(states), self.supersense.layer.apply(states));
        let (best_rules, realis) = (rules.best_rows(), self.realis.apply(states).best_rows());
        for ((word, &column), form) in words.iter_mut().zip(columns).zip(forms) {
            let (upos, xpos) = &self.tag.classes[tags[column]];
            if word.upos == Upos::X && word.xpos.is_empty() {
                word.upos = *upos;
            }
            // Finer labels would contradict another parser's part of speech.
            if word.upos == *upos && word.xpos.is_empty() {
                word.xpos = xpos.clone();
            }
            if word.upos == *upos && word.features.is_empty() {
                word.features = self.features.classes[features[column]].clone();
            }
            if word.lemma.is_empty() {
                let scored = self.lemma.classes.iter().zip(rules.column(column));
                word.lemma = lemma(&spelling(form), word, &self.lemma.classes[best_rules[column]], scored);
            }
            let kind = match word.upos {
                Upos::Noun | Upos::Propn => Some("noun."),
                Upos::Verb => Some("verb."),
                _ => None,
            };
            if let Some(kind) = kind.filter(|_| word.supersense.is_none()) {
                let best = best_among(&supersenses, column, |row| self.supersense.classes[row].starts_with(kind));
                word.supersense = best.map(|row| self.supersense.classes[row].clone());
            }
            word.realis |= realis[column] == 1;
        }
        let entities = self.entity.layer.apply(states);
        columns.iter().map(|&column| self.referring(&entities, column)).collect()
    }

    fn referring(&self, scores: &Matrix, column: usize) -> Referring {
        let types = &self.entity.classes;
        let best = best_among(scores, column, |row| types[row].is_some()).unwrap_or(0);
        let (mut some, mut all) = (0.0, 0.0);
        for (score, r#type) in scores.column(column).zip(types) {
            let odds = (score - scores.get(best, column)).min(50.0).exp();
            (some, all) = (some + if r#type.is_some() { odds } else { 0.0 }, all + odds);
        }
        Referring { probability: some / all, r#type: types[best].unwrap_or(EntityType::Abstract) }
    }
}

/// The allowed row with a column's highest score.
pub(crate) fn best_among(scores: &Matrix, column: usize, is_allowed: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut best, mut highest) = (None, f32::NEG_INFINITY);
    for (row, score) in scores.column(column).enumerate() {
        if score > highest && is_allowed(row) {
            (best, highest) = (Some(row), score);
        }
    }
    best
}
