//! How a passage relates to a topic or to a step.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{DateRange, Document};
use taleweft_library::SentenceKey;
use taleweft_relations::{Direction, Passage, PassageDate, Relation, Verdict};

use crate::{Engine, Found, rounded};

/// A passage's relation to a topic or a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Related {
    /// The relation.
    pub relation: Relation,
    /// What the passage is to the topic or the step, where the relation has a direction.
    pub direction: Option<Direction>,
    /// How sure the relation is, from 0 to 1.
    pub score: f64,
    /// What it rests on, the weightiest first: `dates: 1961, 1989`, `model`, `entities: Berlin`.
    pub grounds: Vec<String>,
}

impl From<Verdict> for Related {
    fn from(Verdict { relation, direction, score, grounds }: Verdict) -> Self {
        Self { relation, direction, score: rounded(score), grounds: grounds.iter().map(ToString::to_string).collect() }
    }
}

/// A topic or a step as something to relate to, if it tells of anything. `date` is the editor's word on its time.
pub fn statement(document: &Document, date: Option<DateRange>) -> Option<Passage> {
    let tells = document.events.iter().any(|event| !event.nominal) && document.words.len() > 2;
    let passage = tells.then(|| Passage::of(document, 0..document.sentences.len()))?;
    Some(Passage { date: date.map(|when| PassageDate { when, inferred: false }).or(passage.date), ..passage })
}

impl Found {
    fn passage(&self) -> Passage {
        let (mut passage, SentenceKey(_, number)) =
            (Passage::of(&self.source.document, self.sentence..self.sentence + 1), self.place);
        // Which sentences are neighbours is told by their numbers in the whole document.
        passage.origin.iter_mut().for_each(|origin| origin.sentences = number..number + 1);
        passage
    }
}

impl Engine<'_> {
    /// Gives results their relation to a statement. A bare name or keyword has no cause, time or contrast, so what is
    /// relevant to it expands on it.
    pub fn relate(&self, statement: Option<&Passage>, found: &mut [Found]) {
        let Some(statement) = statement else {
            for Found { hit, .. } in found {
                let grounds = vec!["relevance".into()];
                hit.relation =
                    Some(Related { relation: Relation::Expansion, direction: None, score: hit.relevance, grounds });
            }
            return;
        };
        let passages: Vec<_> = found.iter().map(Found::passage).collect();
        let (pairs, relater) =
            (passages.iter().map(|passage| (statement, passage)).collect::<Vec<_>>(), self.index.relater());
        for (found, verdict) in found.iter_mut().zip(self.pool.install(|| relater.relate_all(&pairs))) {
            found.hit.relation = Some(verdict.into());
        }
    }
}
