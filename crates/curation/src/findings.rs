//! The passages that a user keeps while reading, each with a note.
//!
//! They are the steps of one story, so all that is done with stories can be done with them. Each change names its
//! finding and is made to the library's latest list, so two editors never undo each other's work.

use taleweft_library::{Library, LibraryError};
use taleweft_story::{Branch, Passage, Step, Story};
use twox_hash::XxHash3_64;

use crate::error::{CurationError, Result};
use crate::stored;

/// The id of the story that holds them. No title gives such an id.
pub const ID: &str = "_findings";

/// The findings as a story of one line. A step's `text` is its note.
pub fn load(library: &Library) -> Result<Story> {
    Ok(with_revision(library)?.0)
}

/// Puts a step at the end, unless its passages are kept already, and gives its id.
pub fn keep(library: &mut Library, step: &Step) -> Result<String> {
    let places =
        Vec::from_iter(step.passages.iter().map(|Passage { document, start, text, .. }| (document, start, text)));
    let id = format!("{:016x}", XxHash3_64::oneshot(serde_json::json!(places).to_string().as_bytes()));
    change(library, |steps| {
        if steps.iter().all(|other| other.id != id) {
            steps.push(Step { id: id.clone(), ..step.clone() });
        }
        Ok(())
    })?;
    Ok(id)
}

/// Replaces a finding's note, unless someone else has changed it from the `former` one.
pub fn annotate(library: &mut Library, id: &str, former: &str, note: &str) -> Result<()> {
    change(library, |steps| {
        let at = position(steps, id)?;
        let own = &mut steps[at].text;
        if own != former && own != note {
            let message = format!("this note was changed elsewhere, to “{own}”; save again to replace that");
            return Err(CurationError::Request(message));
        }
        *own = note.into();
        Ok(())
    })
}

/// Moves a finding to just before another, or with none to the end.
pub fn reorder(library: &mut Library, id: &str, before: Option<&str>) -> Result<()> {
    change(library, |steps| {
        let from = position(steps, id)?;
        let to = before.map_or(Ok(steps.len()), |before| position(steps, before))?;
        let step = steps.remove(from);
        steps.insert(to - usize::from(from < to), step);
        Ok(())
    })
}

/// Removes findings. One that is gone already is no fault.
pub fn remove(library: &mut Library, ids: &[String]) -> Result<()> {
    change(library, |steps| {
        steps.retain(|step| !ids.contains(&step.id));
        Ok(())
    })
}

fn position(steps: &[Step], id: &str) -> Result<usize> {
    Ok(steps.iter().position(|step| step.id == id).ok_or_else(|| LibraryError::unknown("finding", id))?)
}

fn with_revision(library: &Library) -> Result<(Story, Option<i64>)> {
    match stored::load(library, ID) {
        Err(CurationError::Library(LibraryError::Unknown { .. })) => Ok((Story::new("Findings"), None)),
        loaded => loaded.map(|(story, revision)| (story, Some(revision))),
    }
}

fn change(library: &mut Library, edit: impl Fn(&mut Vec<Step>) -> Result<()>) -> Result<()> {
    loop {
        let (mut story, revision) = with_revision(library)?;
        edit(&mut story.steps)?;
        let mut next = None;
        for step in story.steps.iter_mut().rev() {
            step.branches = Vec::from_iter(next.replace(step.id.clone()).map(|to| Branch { to, ..Branch::default() }));
        }
        match stored::save(library, ID, revision, &Story { start: None, ..story }) {
            // Another editor has just changed them.
            Err(CurationError::Library(LibraryError::Conflict { .. })) => {}
            saved => return saved.map(drop),
        }
    }
}
