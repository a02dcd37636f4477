//! What of a library's stories and pictures someone may see.

use taleweft_library::{Library, LibraryError};
use taleweft_story::{ShownStory, Story, Titles};

use crate::error::{CurationError, Result};
use crate::pictures;
use crate::stored::{self, StorySummary};

/// Who is looking. To a visitor, what is not published is the same as what is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Sees everything.
    Editor,
    /// Sees published stories and their pictures.
    Visitor,
}

impl Audience {
    /// The stories that they may play, by id.
    pub fn stories(self, library: &Library) -> Result<Vec<StorySummary>> {
        if self == Self::Editor {
            return stored::list(library);
        }
        let summary = |(StorySummary { id, revision, .. }, story): (StorySummary, Story)| StorySummary {
            id,
            revision,
            ..(&story).into()
        };
        Ok(published_stories(library)?.into_iter().map(summary).collect())
    }

    /// The titles of the stories that they may play. Those of a visitor are the ones that an export may link to.
    pub fn titles(self, library: &Library) -> Result<Titles> {
        let stories = stored::list(library)?.into_iter().filter(|story| story.published || self == Self::Editor);
        Ok(stories.map(|story| (story.id, story.title)).collect())
    }

    /// One of the library's stories, ready to play.
    pub fn play(self, library: &Library, id: &str) -> Result<ShownStory> {
        library.snapshot(|library| {
            let titles = self.titles(library)?;
            if !titles.contains_key(id) {
                return Err(LibraryError::unknown("published story", id).into());
            }
            Ok(stored::load(library, id)?.0.for_readers(&titles).shown(&titles))
        })
    }

    /// A picture's media type and bytes.
    pub fn picture(self, library: &Library, id: &str) -> Result<(String, Vec<u8>)> {
        if self == Self::Visitor && !published_stories(library)?.iter().any(|(_, story)| pictures::is_in(story, id)) {
            return Err(LibraryError::unknown("picture", id).into());
        }
        pictures::load(library, id)
    }
}

/// Every step of a story in words, for its editor.
pub fn preview(library: &Library, story: &Story) -> Result<ShownStory> {
    Ok(story.shown(&Audience::Editor.titles(library)?))
}

/// What readers get of each published story. One that cannot be opened is not there for them.
fn published_stories(library: &Library) -> Result<Vec<(StorySummary, Story)>> {
    library.snapshot(|library| {
        let mut stories = Vec::new();
        for summary in stored::list(library)?.into_iter().filter(|story| story.published) {
            match stored::load(library, &summary.id) {
                Err(CurationError::Invalid(_)) => {}
                loaded => stories.push((summary, loaded?.0.for_readers(&Titles::new()))),
            }
        }
        Ok(stories)
    })
}
