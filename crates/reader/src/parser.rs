//! Gives each word of a window its head and its relation.

use std::ops::Range;

use smol_str::SmolStr;
use taleweft_document::Word;
use taleweft_neural::{FormatError, Linear, Quantized, Weights};

use crate::spanning_tree::best_tree;
use crate::tagger::best_among;

/// Signed distances in pieces are clipped here.
const REACH: usize = 64;

pub(crate) struct Parser {
    dependent: Linear,
    governor: Linear,
    query: Linear,
    distances: Vec<f32>,
    relation_dependent: Linear,
    relation_governor: Linear,
    /// A vector each for a head before the word, for a root, and for a head after it.
    directions: Vec<f32>,
    relation: Linear,
    relations: Vec<SmolStr>,
}

impl Parser {
    pub(crate) fn load(weights: &Weights, width: usize, relations: Vec<SmolStr>) -> Result<Self, FormatError> {
        let [inner, _] = weights.shape("parser.query.weight")?;
        let linear = |name: &str, outputs, inputs| Linear::load(weights, &format!("parser.{name}"), outputs, inputs);
        Ok(Self {
            dependent: linear("dependent", inner, width)?,
            governor: linear("governor", inner, width)?,
            query: linear("query", inner, inner)?,
            distances: weights.floats("parser.distance", &[2 * REACH + 1])?,
            relation_dependent: linear("relation_dependent", inner, width)?,
            relation_governor: linear("relation_governor", inner, width)?,
            directions: weights.floats("parser.relation_direction", &[3, inner])?,
            relation: linear("relation", relations.len(), inner)?,
            relations,
        })
    }

    /// Makes one tree of each sentence. `columns` has each word's place in `states`; heads are indexes into `words`.
    pub(crate) fn parse(&self, states: &Quantized, columns: &[usize], sentences: &[Range<usize>], words: &mut [Word]) {
        let queries = self.query.apply(&self.dependent.apply_gelu(states).quantized());
        let arcs = queries.dots(&self.governor.apply_gelu(states), 0..queries.columns());
        for sentence in sentences {
            let own = &columns[sentence.clone()];
            let heads = best_tree(own.len(), |word, head| {
                let distance = (own[head] + REACH).saturating_sub(own[word]).min(2 * REACH);
                arcs.get(own[head], own[word]) / 16.0 + self.distances[distance]
            });
            for (word, head) in words[sentence.clone()].iter_mut().zip(heads) {
                word.head = head.map(|head| sentence.start + head);
            }
        }

        let (mut hidden, governors) = (self.relation_dependent.apply(states), self.relation_governor.apply(states));
        let inner = hidden.rows();
        for (word, &column) in words.iter().zip(columns) {
            let head = word.head.map_or(column, |head| columns[head]);
            let direction = &self.directions[(head.cmp(&column) as i8 + 1) as usize * inner..][..inner];
            for ((sum, governor), direction) in hidden.column_mut(column).zip(governors.column(head)).zip(direction) {
                *sum += governor + direction;
            }
        }
        let scores = self.relation.apply(&hidden.gelu().quantized());
        for (word, &column) in words.iter_mut().zip(columns) {
            let best = best_among(&scores, column, |row| self.relations[row] != "root").filter(|_| word.head.is_some());
            word.relation = best.map_or(SmolStr::new_inline("root"), |row| self.relations[row].clone());
        }
    }
}
