//! The passages that could follow a step.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::Vector;
use taleweft_library::SentenceKey;
use taleweft_relations::Relation;
use taleweft_search::{Found, Hit, Query, Topic, rounded, statement};
use taleweft_story::Story;

use crate::Teller;
use crate::clarity::{Known, clarity};
use crate::error::{Result, StoryError};

/// How many passages are related to the step, at the least.
const CONSIDERED: usize = 30;
/// With a cosine above this, a passage only says again what the story has.
const SAME: f32 = 0.9;

/// The passages that relate to a step in one way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Suggestions {
    /// Their relation to the step.
    pub relation: Relation,
    /// The best first.
    pub hits: Vec<Hit>,
}

impl Teller<'_> {
    /// Up to `top` passages for each relation that could follow a step, and that the story does not have yet.
    ///
    /// A step with no words gets passages on the story's topic or title.
    pub fn suggest(&self, story: &Story, step: &str, top: usize) -> Result<Vec<Suggestions>> {
        let step = story.step(step).ok_or_else(|| StoryError::Request(format!("the story has no step {step:?}")))?;
        let quoted = step.words();
        let texts = [quoted.as_str(), &step.title, &story.topic, &story.title];
        let Some(text) = texts.into_iter().find(|text| !text.trim().is_empty()) else { return Ok(Vec::new()) };
        let topic = self.engine.topic_of(&text.replace(['[', ']'], ""))?;
        let mut found = self.ways_on(story, text, &topic, top)?;

        // What a source says next is a natural way on, even where it shares no word with the step.
        let centre = Vector::mean(&topic.document.vectors);
        let mut origin = None;
        for passage in &step.passages {
            let Some((source, sentences)) = self.engine.locate(passage)? else { continue };
            origin = taleweft_relations::Passage::of(&source.document, sentences.clone()).origin;
            for sentence in (sentences.end..source.len().min(sentences.end + 2)).filter(|&it| source.is_whole(it)) {
                found.retain(|other| other.place != SentenceKey(source.key, sentence));
                let relevance = 0.4 + 0.5 * centre.cosine(&source.vector(sentence).0).max(0.0);
                found.push(Found {
                    hit: self.engine.hit(&source, sentence..sentence + 1, relevance, &centre)?,
                    place: SentenceKey(source.key, sentence),
                    source: source.clone(),
                    sentence,
                });
            }
        }

        let is_echo = |it: &Found| !step.passages.is_empty() && centre.cosine(&it.source.vector(it.sentence).0) > SAME;
        found.retain(|it| !is_told(story, &it.hit) && !is_echo(it) && it.source.is_whole(it.sentence));
        let worth = |it: &Found| {
            it.hit.relevance
                + 0.15 * it.hit.importance
                + 0.1 * f64::from(clarity(&self.scales, &it.source, it.sentence..it.sentence + 1, Known::default()))
        };
        found.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut statement = statement(&topic.document, step.date);
        if let Some(statement) = &mut statement {
            statement.origin = origin.or(statement.origin.take());
        }
        self.engine.relate(statement.as_ref(), &mut found);

        let relations = [Relation::Temporal, Relation::Contingency, Relation::Comparison, Relation::Expansion];
        let groups = relations.map(|relation| {
            let hits = found
                .iter()
                .map(|it| &it.hit)
                .filter(|hit| hit.relation.as_ref().is_some_and(|it| it.relation == relation));
            Suggestions { relation, hits: hits.take(top).cloned().collect() }
        });
        Ok(groups.into_iter().filter(|group| !group.hits.is_empty()).collect())
    }

    /// The passages on a step's `text`, whose topic that is, and some on the story's.
    fn ways_on(&self, story: &Story, text: &str, topic: &Topic, top: usize) -> Result<Vec<Found>> {
        let collections = story.request.iter().filter_map(|request| request.collection.clone()).collect();
        let query = Query { top: CONSIDERED.max(4 * top.min(50)), collections, ..Query::default() };
        let mut found = self.engine.search(topic, &query)?;

        // The story's own topic offers ways on that share no more than a name with the step.
        if !story.topic.trim().is_empty() && text != story.topic {
            for mut other in
                self.engine.search(&self.engine.topic_of(&story.topic)?, &Query { top: CONSIDERED / 2, ..query })?
            {
                other.hit.relevance = rounded(0.7 * other.hit.relevance as f32);
                other.hit.score = other.hit.relevance;
                if found.iter().all(|it| it.hit.text != other.hit.text) {
                    found.push(other);
                }
            }
        }
        Ok(found)
    }
}

fn is_told(story: &Story, hit: &Hit) -> bool {
    let mut passages = story.steps.iter().flat_map(|step| &step.passages);
    passages.any(|it| {
        it.document == hit.document && it.start < hit.end && hit.start < it.end || it.text.contains(&hit.text)
    })
}
