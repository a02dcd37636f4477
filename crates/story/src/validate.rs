//! Reading a story's JSON, and what makes it whole.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::{Step, Story};

const MOST_STEPS: usize = 5_000;
/// The kinds of picture that a story may hold, as their media types end.
pub const PICTURE_TYPES: [&str; 5] = ["png", "jpeg", "gif", "webp", "avif"];

/// Why a story cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidStory {
    /// The JSON is broken, or is not a story's.
    #[error("this is not a Taleweft story: {0}. Use a file that was exported with the format json")]
    Json(String),
    /// A later release wrote it.
    #[error("the story has version {0}, and this release reads up to version {known}; update Taleweft", known = Story::VERSION)]
    Version(u32),
    /// It is past the limit.
    #[error("the story has {0} steps, and the limit is {MOST_STEPS}; split it into linked stories")]
    TooLong(usize),
    /// Its start is missing.
    #[error("the story starts at the step {0:?}, which it does not have; change or remove \"start\"")]
    Start(String),
    /// One step is at fault.
    #[error("step {number} (id {id:?}) {fault}")]
    Step {
        /// Its place in the list, from 1.
        number: usize,
        /// Its id.
        id: String,
        /// What is wrong with it.
        fault: String,
    },
}

impl Story {
    /// Reads and validates what the `json` export wrote.
    pub fn from_json(json: &str) -> Result<Self, InvalidStory> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let json = json.trim_start_matches('\u{feff}');
        let broken = |error: serde_json::Error| InvalidStory::Json(error.to_string());
        // A later version may have any shape, so its number is looked at first.
        match serde_json::from_str::<Versioned>(json).map_err(broken)?.version {
            1..=Self::VERSION => {}
            version => return Err(InvalidStory::Version(version)),
        }
        let story: Self = serde_json::from_str(json).map_err(broken)?;
        story.validate().map(|()| story)
    }

    /// Checks that ids are unique, that branches lead somewhere, and that places and pictures are what they claim.
    /// A draft is valid: it may have no steps, or steps that nothing leads to.
    pub fn validate(&self) -> Result<(), InvalidStory> {
        if !(1..=Self::VERSION).contains(&self.version) {
            return Err(InvalidStory::Version(self.version));
        }
        if self.steps.len() > MOST_STEPS {
            return Err(InvalidStory::TooLong(self.steps.len()));
        }
        let ids: FxHashSet<&str> = self.steps.iter().map(|step| step.id.as_str()).collect();
        if let Some(start) = self.start.as_ref().filter(|start| !ids.contains(start.as_str())) {
            return Err(InvalidStory::Start(start.clone()));
        }
        let mut seen = FxHashSet::default();
        for (number, step) in (1..).zip(&self.steps) {
            let repeat = (!seen.insert(&step.id)).then(|| "has the id of an earlier step; give each its own".into());
            if let Some(fault) = repeat.or_else(|| fault_of(step, &ids)) {
                return Err(InvalidStory::Step { number, id: step.id.clone(), fault });
            }
        }
        Ok(())
    }
}

fn fault_of(step: &Step, ids: &FxHashSet<&str>) -> Option<String> {
    let is_amount = |amount: f64| amount.is_finite() && amount >= 0.0;
    Some(if step.id.is_empty() {
        "needs an id".into()
    } else if let Some(branch) = step.branches.iter().find(|branch| !ids.contains(branch.to.as_str())) {
        format!("has a branch to the step {:?}, which the story does not have; remove the branch", branch.to)
    } else if step.links.iter().any(|link| link.story.is_empty()) {
        "has a link that names no story".into()
    } else if let Some(place) = step.place.as_ref().filter(|place| !place.is_valid()) {
        let (latitude, longitude) = (place.latitude, place.longitude);
        format!("lies at {latitude}, {longitude}; a latitude is from -90 to 90, and a longitude from -180 to 180")
    } else if !(step.position.x.is_finite() && step.position.y.is_finite()) {
        "has a position that is not a number".into()
    } else if step.leg.is_some_and(|leg| !(is_amount(leg.metres) && is_amount(leg.minutes))) {
        "has a leg whose metres or minutes are below zero".into()
    } else if let Some(passage) = step.passages.iter().find(|passage| passage.start > passage.end) {
        format!("has a passage that starts at {} and ends before that, at {}", passage.start, passage.end)
    } else if step.picture.as_ref().and_then(|picture| picture.data.as_deref()).is_some_and(|data| !is_picture(data)) {
        format!("has a picture whose data is not a base64 data: URL of one of {}", PICTURE_TYPES.join(", "))
    } else {
        return None;
    })
}

/// Exports put the URL into pages, so it must be neither an outside address nor a format that can hold scripts.
fn is_picture(url: &str) -> bool {
    url.strip_prefix("data:image/").and_then(|rest| rest.split_once(";base64,")).is_some_and(|(kind, data)| {
        PICTURE_TYPES.contains(&kind) && data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
    })
}

impl std::str::FromStr for Story {
    type Err = InvalidStory;

    fn from_str(json: &str) -> Result<Self, InvalidStory> {
        Self::from_json(json)
    }
}
