//! Who appears where in a document, and with whom.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Actor, Reading};

const ACTORS: usize = 10;
const STRETCHES: usize = 40;
const TIES: usize = 12;

/// The main actors along a text that is cut into stretches of equally many sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Chart {
    /// The number of stretches.
    pub stretches: usize,
    /// Each actor's way through them.
    pub rows: Vec<Presence>,
    /// The pairs that share most sentences.
    pub ties: Vec<Tie>,
}

/// Where one actor appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Presence {
    /// The actor.
    pub actor: Actor,
    /// The stretches that mention it.
    pub stretches: Vec<Stretch>,
}

/// An actor in one stretch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Stretch {
    /// The stretch's number.
    pub stretch: usize,
    /// How many of its sentences mention the actor.
    pub sentences: usize,
    /// Where the first of those starts.
    pub start: usize,
}

/// Two actors that appear together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Tie {
    /// The row of one.
    pub first: usize,
    /// The row of the other.
    pub second: usize,
    /// How many sentences mention both.
    pub sentences: usize,
    /// Where the first of those starts.
    pub start: usize,
}

impl Reading {
    /// Who appears where, and with whom.
    pub fn chart(&self) -> Chart {
        let (document, mut actors) = (&self.document, self.actors("", ACTORS).items);
        actors.retain(|actor| actor.mentions > 1);
        let stretches = STRETCHES.min(document.sentences.len());
        let stretch_of = |sentence: usize| sentence * stretches / document.sentences.len();
        let sentences_of = |actor: &Actor| -> BTreeSet<usize> {
            document.entities[actor.entity].mentions.iter().map(|it| document.sentence_of(it.head)).collect()
        };
        let sentences: Vec<BTreeSet<usize>> = actors.iter().map(sentences_of).collect();

        let tie = |(first, second): (usize, usize)| {
            let mut shared = sentences[first].intersection(&sentences[second]);
            let start = document.sentences[*shared.next()?].start;
            Some(Tie { first, second, sentences: 1 + shared.count(), start })
        };
        let pairs = (0..actors.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let mut ties: Vec<Tie> = pairs.filter_map(tie).collect();
        ties.sort_by_key(|tie| Reverse(tie.sentences));
        ties.truncate(TIES);

        let stretch = |own: &[usize]| Stretch {
            stretch: stretch_of(own[0]),
            sentences: own.len(),
            start: document.sentences[own[0]].start,
        };
        let row = |(actor, sentences): (Actor, BTreeSet<usize>)| {
            let sentences = Vec::from_iter(sentences);
            let stretches = sentences.chunk_by(|&a, &b| stretch_of(a) == stretch_of(b)).map(stretch).collect();
            Presence { actor, stretches }
        };
        Chart { stretches, rows: actors.into_iter().zip(sentences).map(row).collect(), ties }
    }
}
