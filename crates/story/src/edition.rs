//! What of a story leaves its author's hands. Every export, and all that a visitor gets, is made from this.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::addresses::{without_folders, without_secrets};
use crate::{Credit, Link, Step, Story, StoryRequest};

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
            for passage in &mut step.passages {
                passage.document = without_folders(&passage.document);
                let Credit { title, author, outlet, source, date: _ } = &mut passage.credit;
                [title, author, outlet, source].into_iter().flatten().for_each(|text| *text = without_secrets(text));
            }
        }
        let request = self.request.clone().map(|request| StoryRequest { near: None, collection: None, ..request });
        Self { steps, request, ..self.clone() }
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
