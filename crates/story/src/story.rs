//! A story: steps joined into branching storylines.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Step, StoryRequest};

/// How long a visitor looks around at each stop of a tour.
pub const MINUTES_TO_LOOK: f64 = 3.0;

/// Steps joined into branching storylines. It holds its own words, so it outlives the documents that it quotes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Story {
    /// The version of this format.
    pub version: u32,
    /// Its name for readers.
    pub title: String,
    /// What it is about, as one would search for it.
    #[serde(default)]
    pub topic: String,
    /// Its kind, if it has one.
    #[serde(default)]
    pub kind: Option<StoryKind>,
    /// Whether visitors may play it.
    #[serde(default)]
    pub published: bool,
    /// The id of the step to begin with. With none, it is the first.
    #[serde(default)]
    pub start: Option<String>,
    /// All steps, on the main line or not.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// The choices that it was generated for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<StoryRequest>,
    /// What its reader should know: that the library had too little to fill the time, for example.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

/// What a story tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StoryKind {
    /// One person's life, in the order of time.
    Biography,
    /// The course of some events, in the order of time.
    News,
    /// Places along a short route.
    Tour,
}

print_and_parse_by_name!(StoryKind);

impl Story {
    /// The newest version that this release reads. It added the pages and times of passages.
    pub const VERSION: u32 = 2;

    /// A story with no steps yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            version: 1,
            title: title.into(),
            topic: String::new(),
            kind: None,
            published: false,
            start: None,
            steps: Vec::new(),
            request: None,
            notice: None,
        }
    }

    /// The version that it is saved and exported in: the oldest that can hold it, which more releases read.
    pub fn least_version(&self) -> u32 {
        let mut passages = self.steps.iter().flat_map(|step| &step.passages);
        if passages.any(|passage| passage.citation().is_some()) { Self::VERSION } else { 1 }
    }

    /// The same story, marked with its [`least_version`](Self::least_version).
    #[must_use]
    pub fn versioned(self) -> Self {
        Self { version: self.least_version(), ..self }
    }

    /// The step with this id.
    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    /// The steps that a reader meets who always goes on and takes no side branch.
    pub fn main_line(&self) -> Vec<&Step> {
        let mut unseen = self.steps_by_id();
        let mut next = self.first_id();
        let mut line = Vec::new();
        while let Some(step) = next.and_then(|id| unseen.remove(id)) {
            line.push(step);
            next = step.next().map(|branch| branch.to.as_str());
        }
        line
    }

    /// Every step once: the main line, and then the others.
    pub fn reading_order(&self) -> Vec<&Step> {
        let mut steps = self.main_line();
        let main: FxHashSet<&str> = steps.iter().map(|step| step.id.as_str()).collect();
        steps.extend(self.steps.iter().filter(|step| !main.contains(step.id.as_str())));
        steps
    }

    /// The minutes that the main line takes, with its travel and its stops.
    pub fn minutes(&self) -> f64 {
        let pace = self.request.as_ref().map(|request| request.pace).unwrap_or_default();
        let looking = if self.kind == Some(StoryKind::Tour) { MINUTES_TO_LOOK } else { 0.0 };
        self.main_line().iter().map(|step| step.minutes(pace) + looking).sum()
    }

    pub(crate) fn first_id(&self) -> Option<&str> {
        self.start.as_deref().or(self.steps.first().map(|step| step.id.as_str()))
    }

    pub(crate) fn steps_by_id(&self) -> FxHashMap<&str, &Step> {
        self.steps.iter().map(|step| (step.id.as_str(), step)).collect()
    }
}
