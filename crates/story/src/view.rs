//! A story as its reader meets it: all in words, and with nothing of the library in it.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{BranchKind, Link, Passage, Picture, Place, Step, Story, StoryKind, Titles, date_in_words};

/// What a player shows of a story.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ShownStory {
    /// Its name.
    pub title: String,
    /// Its kind, length and time in one line.
    pub summary: String,
    /// Its kind.
    pub kind: Option<StoryKind>,
    /// What its reader should know.
    pub notice: Option<String>,
    /// The main line, and then the other steps.
    pub steps: Vec<ShownStep>,
    /// How many of the steps are the main line.
    pub main: usize,
}

/// What a player shows of a step.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ShownStep {
    /// Its id.
    pub id: String,
    /// Its title, or what stands for one.
    pub heading: String,
    /// Its date and place, as far as its heading does not give them.
    pub setting: String,
    /// Its date in words.
    pub date: Option<String>,
    /// The year in which that starts.
    pub year: Option<i32>,
    /// Where it happened.
    pub place: Option<Place>,
    /// The way here, in words.
    pub leg: Option<String>,
    /// The editor's own words.
    pub text: String,
    /// The sources' words.
    pub passages: Vec<ShownPassage>,
    /// Its picture.
    pub picture: Option<Picture>,
    /// The ways on.
    pub branches: Vec<ShownBranch>,
    /// The other stories that this reader may turn to, each with a label.
    pub links: Vec<Link>,
}

/// A source's words with their credit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ShownPassage {
    /// The words.
    pub text: String,
    /// Where they are from.
    pub credit: String,
    /// The source's web address.
    pub address: Option<String>,
}

/// A way on, with the words on its button.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ShownBranch {
    /// The id of the step that it leads to.
    pub to: String,
    /// What it offers.
    pub kind: BranchKind,
    /// The words on its button.
    pub words: String,
    /// The topic for a whole story about whom or where it follows.
    pub topic: Option<String>,
}

impl Story {
    /// What a player shows. Links are left out unless they lead to one of the `playable` stories.
    pub fn shown(&self, playable: &Titles) -> ShownStory {
        let steps = self.reading_order();
        let headings: FxHashMap<&str, String> =
            (1..).zip(&steps).map(|(number, step)| (step.id.as_str(), step.heading(number))).collect();
        let passage = |passage: &Passage| ShownPassage {
            text: passage.shown().into(),
            credit: passage.credit_line(),
            address: passage.credit.address().map(Into::into),
        };
        let show = |step: &&Step| ShownStep {
            id: step.id.clone(),
            heading: headings[step.id.as_str()].clone(),
            setting: step.setting(),
            date: step.date.map(date_in_words),
            year: step.date.map(|date| date.start().year()),
            place: step.place.clone(),
            leg: step.leg.map(|leg| leg.in_words()),
            text: step.text.clone(),
            passages: step.passages.iter().map(passage).collect(),
            picture: step.picture.clone(),
            branches: Vec::from_iter(step.branches.iter().filter_map(|branch| {
                let words = branch.words(headings.get(branch.to.as_str())?);
                Some(ShownBranch { to: branch.to.clone(), kind: branch.kind, words, topic: branch.topic.clone() })
            })),
            links: step.links.iter().filter_map(|link| link.among(playable)).collect(),
        };
        ShownStory {
            title: self.title.clone(),
            summary: self.summary(),
            kind: self.kind,
            notice: self.notice.clone(),
            steps: steps.iter().map(show).collect(),
            main: self.main_line().len(),
        }
    }
}
