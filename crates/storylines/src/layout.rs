//! Excerpts as a story's steps, with their ids, their branches and their places on the editor's canvas.

use taleweft_library::EntityKey;
use taleweft_story::{Branch, Position, Step, Story};

use crate::branches::Side;
use crate::excerpt::Excerpt;

/// The distances between steps on the editor's canvas.
const COLUMN: f64 = 320.0;
const ROW: f64 = 220.0;

/// Adds steps down the canvas after the step `last`, each with its sides to its right, which lead back to the next.
pub(crate) fn append(
    story: &mut Story,
    last: Option<&str>,
    excerpts: &[Excerpt],
    sides: Vec<Vec<Side>>,
    familiar: &[EntityKey],
) {
    let taken =
        story.steps.iter().filter_map(|step| step.id.split('-').next()?.parse::<u32>().ok()).max().map_or(0, u64::from);
    let id = |at: usize| (taken + 1 + at as u64).to_string();
    let next = |at: usize| (at < excerpts.len()).then(|| Branch { to: id(at), ..Branch::default() });
    let top = story.steps.iter().map(|step| step.position.y + ROW).fold(0.0, f64::max);
    if let Some(step) = story.steps.iter_mut().find(|step| Some(step.id.as_str()) == last) {
        step.branches.splice(0..0, next(0));
    }
    // The sides of the last step that was kept have lost their way back.
    let sides_of_last = last.and_then(|last| story.step(last)).map_or(Vec::new(), |step| step.branches.clone());
    for side in story.steps.iter_mut().filter(|step| step.next().is_none()) {
        side.branches.extend(next(0).filter(|_| sides_of_last.iter().any(|branch| branch.to == side.id)));
    }
    let step = |id: String, excerpt: &Excerpt, column: usize, row: usize| Step {
        id,
        title: excerpt.title.clone(),
        position: Position { x: column as f64 * COLUMN, y: top + row as f64 * ROW },
        passages: vec![excerpt.source.passage(excerpt.sentences.clone(), familiar)],
        date: excerpt.date,
        place: excerpt.place.clone(),
        leg: excerpt.leg,
        branches: next(row + 1).into_iter().collect(),
        ..Step::default()
    };
    let mut side_steps = Vec::new();
    for (row, (excerpt, sides)) in excerpts.iter().zip(sides).enumerate() {
        let mut main = step(id(row), excerpt, 0, row);
        for (column, side) in (1..).zip(sides) {
            let side_step = step(format!("{}-{}", main.id, side.kind), &side.excerpt, column, row);
            let mut branch =
                Branch { to: side_step.id.clone(), kind: side.kind, topic: side.topic, ..Branch::default() };
            branch.label = branch.words("");
            main.branches.push(branch);
            side_steps.push(side_step);
        }
        story.steps.push(main);
    }
    story.steps.extend(side_steps);
}
