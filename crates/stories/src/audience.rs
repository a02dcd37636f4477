//! What of a library's stories and pictures someone may see.

use taleweft_library::{Library, LibraryError};

use crate::error::Result;
use crate::shelf::{self, StorySummary};
use crate::{ShownStory, Story, pictures};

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
        let mut stories = shelf::list(library)?;
        stories.retain(|story| story.published || self == Self::Editor);
        Ok(stories)
    }

    /// One of the library's stories, ready to play.
    pub fn play(self, library: &Library, id: &str) -> Result<ShownStory> {
        library.snapshot(|library| {
            if !self.stories(library)?.iter().any(|story| story.id == id) {
                return Err(LibraryError::unknown("published story", id).into());
            }
            self.show(library, &shelf::load(library, id)?.0)
        })
    }

    /// Any story, with only those of its links that they can follow.
    pub fn show(self, library: &Library, story: &Story) -> Result<ShownStory> {
        let stories = self.stories(library)?;
        Ok(story.shown(|id| stories.iter().find(|story| story.id == id).map(|story| story.title.as_str())))
    }

    /// A picture's media type and bytes.
    pub fn picture(self, library: &Library, id: &str) -> Result<(String, Vec<u8>)> {
        if self == Self::Visitor && shelf::first_user(library, self.stories(library)?, id)?.is_none() {
            return Err(LibraryError::unknown("picture", id).into());
        }
        pictures::load(library, id)
    }
}
