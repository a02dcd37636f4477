//! One step of a story, and its parts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::DateRange;

use crate::addresses::last_part;
use crate::{Pace, Place, Travel};

/// What a reader sees at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// A name that no other step of the story has.
    pub id: String,
    /// Its heading, which may be empty.
    #[serde(default)]
    pub title: String,
    /// Where it lies on the editor's canvas.
    #[serde(default)]
    pub position: Position,
    /// The editor's own words, as plain text. A blank line parts paragraphs.
    #[serde(default)]
    pub text: String,
    /// The sources' words.
    #[serde(default)]
    pub passages: Vec<Passage>,
    /// Its picture.
    #[serde(default)]
    pub picture: Option<Picture>,
    /// When it happened: `1961-08-13`, `1961-08`, `1961`, `196X` or `1939/1945`.
    #[serde(default)]
    pub date: Option<DateRange>,
    /// Where it happened.
    #[serde(default)]
    pub place: Option<Place>,
    /// On a tour, the way here from the stop before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leg: Option<Leg>,
    /// The steps that may follow.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// Other stories that the reader may turn to.
    #[serde(default)]
    pub links: Vec<Link>,
}

impl Step {
    /// The branch that goes on with the storyline.
    pub fn next(&self) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.kind == BranchKind::Next)
    }

    /// All that its reader reads: the editor's words, and then each passage.
    pub fn words(&self) -> String {
        let texts = [self.text.as_str()].into_iter().chain(self.passages.iter().map(Passage::shown));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// The minutes that it takes to get here and read it.
    pub fn minutes(&self, pace: Pace) -> f64 {
        pace.minutes_to_read(self.words().split_whitespace().count()) + self.leg.map_or(0.0, |leg| leg.minutes)
    }
}

/// A point on the editor's canvas, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// A sentence or a few, with their source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    /// The document's id.
    pub document: String,
    /// Where the passage starts in the document, in code points.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// A copy of the document's words.
    pub text: String,
    /// The same words with names in brackets, where they speak of someone whose name lies outside them.
    #[serde(default)]
    pub clarified: Option<String>,
    /// Where the words are from.
    #[serde(default)]
    pub credit: Credit,
    /// The page on which it starts, if its document has pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The time at which it starts, if its document is a recording's transcript: `00:01:23`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timecode: Option<String>,
}

impl Passage {
    /// The words to show a reader.
    pub fn shown(&self) -> &str {
        self.clarified.as_deref().unwrap_or(&self.text)
    }

    /// Its page or its time, as readers cite it.
    pub fn citation(&self) -> Option<String> {
        self.page.map(|page| format!("p. {page}")).or_else(|| self.timecode.clone())
    }

    /// The credit as a line for readers. Of an address it has only the site.
    pub fn credit_line(&self) -> String {
        let line = self.credit.line(Some(self.credit.title.as_deref().unwrap_or(last_part(&self.document))));
        self.citation().into_iter().fold(line, |line, citation| format!("{line}, {citation}"))
    }
}

/// A copy of what a document's fields say of its origin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Credit {
    /// The document's title.
    pub title: Option<String>,
    /// Who wrote it.
    pub author: Option<String>,
    /// Who published it.
    pub outlet: Option<String>,
    /// When it was published.
    pub date: Option<DateRange>,
    /// Its address, or the name of its collection.
    pub source: Option<String>,
}

impl Credit {
    /// Its author, a title if one is to be shown, its outlet and its date.
    pub fn line(&self, title: Option<&str>) -> String {
        let site = self.address().and_then(|address| address.split('/').nth(2));
        let outlet = self.outlet.as_deref().or(site).or(self.source.as_deref());
        let date = self.date.map(crate::date_in_words);
        [self.author.as_deref(), title, outlet, date.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The source, if it is a web address and so safe to link to.
    pub fn address(&self) -> Option<&str> {
        let is_web = |source: &&str| source.starts_with("https://") || source.starts_with("http://");
        self.source.as_deref().filter(is_web).filter(|source| !source.contains(char::is_control))
    }
}

/// A picture in a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Picture {
    /// Its id in the library.
    pub id: String,
    /// The words under it.
    pub caption: String,
    /// Who made it.
    pub credit: String,
    /// What it shows, for those who cannot see it.
    pub alt: String,
    /// The picture itself as a `data:` URL. An export has it, and a story in a library does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
}

/// The way from one stop to the next, estimated from the straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// How the reader gets there.
    pub travel: Travel,
    /// How far it is.
    pub metres: f64,
    /// How long it takes.
    pub minutes: f64,
}

/// A way from one step to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// The id of the step that it leads to.
    pub to: String,
    /// The words on its button. With none, its kind or its step's title gives them.
    #[serde(default)]
    pub label: String,
    /// What it offers.
    #[serde(default)]
    pub kind: BranchKind,
    /// The person or place that it follows, as the topic for a whole new story.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
}

/// What a branch offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BranchKind {
    /// The storyline goes on. Of several, the first is the main line.
    #[default]
    Next,
    /// More on the same matter.
    Deeper,
    /// Another source's view.
    View,
    /// Another person.
    Person,
    /// Another place.
    Place,
}

print_and_parse_by_name!(BranchKind);

/// A way to another story.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The other story's id in the library.
    pub story: String,
    /// The words on its button.
    #[serde(default)]
    pub label: String,
}
