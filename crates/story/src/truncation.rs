//! Cutting a story short, so that it can go on in another way.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Branch, BranchKind, Step, Story, StoryKind, StoryRequest};

impl Story {
    /// The choices that the story was made for, as they stand at one of its steps: with the minutes that are left, and
    /// on a tour from there.
    pub fn request_from(&self, step: &str) -> StoryRequest {
        let unplanned = || StoryRequest { topic: self.topic.clone(), kind: self.kind, ..StoryRequest::default() };
        let (request, mut told) = (self.request.clone().unwrap_or_else(unplanned), self.clone());
        told.end_at(step);
        StoryRequest {
            minutes: request.minutes.map(|minutes| (minutes - told.minutes()).max(1.0)),
            near: request.near.clone().filter(|_| self.kind != Some(StoryKind::Tour)),
            ..request
        }
    }

    /// Makes the way to a step the main line and ends it there. Of the rest, only the sides of its steps are kept.
    pub fn end_at(&mut self, id: &str) -> Option<()> {
        let line = self.main_line();
        let leads_there = |step: &&Step| step.branches.iter().any(|branch| branch.to == id);
        let before =
            line.iter().position(|step| step.id == id).or_else(|| Some(line.iter().position(leads_there)? + 1));
        let way = [&line[..before.unwrap_or(0)], &[self.step(id)?]].concat();
        let main: FxHashSet<&String> = line.iter().map(|step| &step.id).collect();
        let is_side = |branch: &&Branch| branch.kind != BranchKind::Next && !main.contains(&branch.to);
        let sides = way.iter().flat_map(|step| step.branches.iter().filter(is_side)).map(|branch| &branch.to);
        let ids = || way.iter().map(|step| &step.id);
        let kept: FxHashSet<String> = sides.chain(ids()).cloned().collect();
        let onwards: FxHashMap<String, Option<String>> =
            ids().cloned().zip(ids().skip(1).cloned().map(Some).chain([None])).collect();
        self.start = Some(way[0].id.clone());
        self.steps.retain(|step| kept.contains(&step.id));
        for step in &mut self.steps {
            step.branches.retain(|branch| kept.contains(&branch.to));
            let Some(onward) = onwards.get(&step.id).map(Option::as_ref) else { continue };
            step.branches.retain(|branch| branch.kind != BranchKind::Next || Some(&branch.to) == onward);
            step.branches.iter_mut().filter(|it| Some(&it.to) == onward).for_each(|it| it.kind = BranchKind::Next);
        }
        Some(())
    }
}
