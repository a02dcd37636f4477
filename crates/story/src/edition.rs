//! What of a story leaves its author's hands. Every export, and all that a visitor gets, is made from this.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::addresses::{without_folders, without_secrets};
use crate::{Credit, Link, Passage, Step, Story, StoryRequest};

/// The stories that a reader may turn to: the title of each, by its id.
pub type Titles = BTreeMap<String, String>;

impl Story {
    /// The story less all that is only its author's: steps that no branch leads to, links to other stories than the
    /// `published` ones, the folders of its sources, and where and from which collection it was asked for.
    #[must_use]
    pub fn for_readers(&self, published: &Titles) -> Self {
        let reachable = self.reachable();
        let mut steps: Vec<Step> = self.steps.iter().filter(|it| reachable.contains(it.id.as_str())).cloned().collect();
        for step in &mut steps {
            step.links = step.links.iter().filter_map(|link| link.among(published)).collect();
            // A generated step may have its source's title.
            step.title = without_secrets(&step.title);
            step.picture.iter_mut().for_each(|picture| picture.id = without_folders(&picture.id));
            step.passages = step.passages.iter().map(Passage::for_readers).collect();
        }
        let request = self.request.clone().map(|request| StoryRequest { near: None, collection: None, ..request });
        Self { steps, request, ..self.clone() }.versioned()
    }

    /// The steps that no reader can get to from the start.
    pub fn cut_off(&self) -> Vec<&Step> {
        let reachable = self.reachable();
        self.steps.iter().filter(|step| !reachable.contains(step.id.as_str())).collect()
    }

    fn reachable(&self) -> FxHashSet<&str> {
        let (steps, mut reached) = (self.steps_by_id(), FxHashSet::default());
        let mut waiting = Vec::from_iter(self.first_id());
        while let Some(id) = waiting.pop() {
            if let Some(step) = steps.get(id).filter(|_| reached.insert(id)) {
                waiting.extend(step.branches.iter().map(|branch| branch.to.as_str()));
            }
        }
        reached
    }
}

impl Passage {
    /// The passage less the folders and passwords of its source.
    #[must_use]
    pub fn for_readers(&self) -> Self {
        let mut passage = Self { document: without_folders(&self.document), ..self.clone() };
        let Credit { title, author, outlet, source, date: _ } = &mut passage.credit;
        [title, author, outlet, source].into_iter().flatten().for_each(|text| *text = without_secrets(text));
        passage
    }

    /// Its credit with the way to the source: the web address, or else the document's name if the credit lacks that.
    pub fn full_credit(&self) -> String {
        let (line, place) = (self.credit_line(), self.credit.address().unwrap_or(&self.document));
        if self.credit.address().is_none() && self.credit.title.is_none() { line } else { format!("{line} ({place})") }
    }
}

impl Link {
    /// The link with words on its button, if it leads to one of these stories.
    pub(crate) fn among(&self, stories: &Titles) -> Option<Self> {
        let title = stories.get(&self.story)?;
        Some(Self {
            story: self.story.clone(),
            label: if self.label.trim().is_empty() { title } else { &self.label }.clone(),
        })
    }
}
