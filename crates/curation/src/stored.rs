//! The stories that a library keeps.
//!
//! A story's id is its asset's name. Its pictures are assets of their own, which it names by their ids.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::Fields;
use taleweft_library::{AssetKind, Library, LibraryError};
use taleweft_story::{InvalidStory, Picture, Story, StoryKind};

use crate::error::{CurationError, Result};
use crate::{find_sources, pictures};

/// What a list of stories shows of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StorySummary {
    /// Its id in the library.
    pub id: String,
    /// A number that is new with each save.
    pub revision: i64,
    /// Its title.
    pub title: String,
    /// Its topic.
    pub topic: String,
    /// Its kind.
    pub kind: Option<StoryKind>,
    /// Whether visitors may play it.
    pub published: bool,
    /// The number of all its steps.
    pub steps: usize,
    /// The minutes that its main line takes.
    pub minutes: f64,
    /// The id of its first picture.
    pub cover: Option<String>,
}

impl From<&Story> for StorySummary {
    fn from(story: &Story) -> Self {
        Self {
            title: story.title.clone(),
            topic: story.topic.clone(),
            kind: story.kind,
            published: story.published,
            steps: story.steps.len(),
            minutes: (story.minutes() * 10.0).round() / 10.0,
            cover: story.reading_order().iter().find_map(|step| Some(step.picture.as_ref()?.id.clone())),
            ..Self::default()
        }
    }
}

/// All stories, by id.
pub fn list(library: &Library) -> Result<Vec<StorySummary>> {
    let summaries = library.assets(AssetKind::Story)?.into_iter().map(|asset| StorySummary {
        id: asset.name,
        revision: asset.revision,
        ..serde_json::from_value(asset.details.into()).unwrap_or_default()
    });
    Ok(summaries.collect())
}

/// A story with its revision. Its pictures have no `data` until [`embed_pictures`].
pub fn load(library: &Library, id: &str) -> Result<(Story, i64)> {
    let (asset, bytes) = library.asset(AssetKind::Story, id)?;
    Ok((Story::from_json(&String::from_utf8_lossy(&bytes))?, asset.revision))
}

/// Saves a story and gives its new revision. Pictures that come with their `data` move into the library, and a
/// new story [finds its sources](find_sources).
///
/// `revision` is the one that was loaded, or none for a new story. If the library has another by now, this fails with
/// [`LibraryError::Conflict`].
pub fn save(library: &mut Library, id: &str, revision: Option<i64>, story: &Story) -> Result<i64> {
    story.validate()?;
    if id.trim().is_empty() {
        return Err(CurationError::Request("a story needs an id to be saved under".into()));
    }
    let mut story = story.clone().versioned();
    for picture in story.steps.iter_mut().filter_map(|step| step.picture.as_mut()) {
        store_picture(library, picture)?;
    }
    if revision.is_none() {
        find_sources(library, &mut story)?;
    }
    let mut details: Fields = serde_json::json!(StorySummary::from(&story)).as_object().cloned().unwrap_or_default();
    // The asset has these itself.
    details.retain(|name, _| name != "id" && name != "revision");
    Ok(library.save_asset(AssetKind::Story, id, revision, &details, serde_json::json!(story).to_string().as_bytes())?)
}

/// Saves a story under an id that no other has, and gives its revision.
pub fn save_new(library: &mut Library, id: &str, story: &Story) -> Result<i64> {
    save(library, id, None, story).map_err(|error| match error {
        CurationError::Library(LibraryError::Conflict { .. }) => CurationError::Request(format!(
            "the library has a story {id:?} already; choose another id, or delete that one"
        )),
        error => error,
    })
}

/// Saves a story under an id that is made from its title, and gives that id and its revision.
pub fn save_by_title(library: &mut Library, story: &Story) -> Result<(String, i64)> {
    loop {
        let id = free_id(library, &story.title)?;
        match save(library, &id, None, story) {
            // Another editor has just taken it.
            Err(CurationError::Library(LibraryError::Conflict { name, .. })) if name == id => {}
            saved => return Ok((id, saved?)),
        }
    }
}

/// Deletes a story, even one that cannot be opened, unless it has changed since a `revision`. Its pictures stay.
pub fn delete(library: &mut Library, id: &str, revision: Option<i64>) -> Result<()> {
    let revision = revision.map_or_else(|| library.asset(AssetKind::Story, id).map(|(asset, _)| asset.revision), Ok)?;
    Ok(library.delete_asset(AssetKind::Story, id, revision)?)
}

/// Deletes a picture that no story shows, and that is no document.
pub fn delete_picture(library: &mut Library, id: &str, revision: i64) -> Result<()> {
    if let Some(document) = library.photo_of(id)? {
        return Err(CurationError::Request(format!("this picture is the document {document:?}; remove that instead")));
    }
    for StorySummary { id: story, title, .. } in list(library)? {
        if pictures::is_in(&load(library, &story)?.0, id) {
            return Err(CurationError::Request(format!(
                "the story {title:?} shows this picture; remove it there first"
            )));
        }
    }
    Ok(library.delete_asset(AssetKind::Picture, id, revision)?)
}

/// An id that no story has, made from a title: `the-ferry`, `the-ferry-2`.
fn free_id(library: &Library, title: &str) -> Result<String> {
    let folded = taleweft_library::fold(title);
    let stem = folded.split_whitespace().take(8).collect::<Vec<_>>().join("-");
    let (stem, taken) = (if stem.is_empty() { "story".into() } else { stem }, library.assets(AssetKind::Story)?);
    let mut ids = [stem.clone()].into_iter().chain((2_u64..).map(|number| format!("{stem}-{number}")));
    Ok(ids.find(|id| taken.iter().all(|asset| asset.name != *id)).unwrap_or(stem))
}

/// Gives a story's pictures their `data`, for an export. One that the library no longer has keeps only its words.
pub fn embed_pictures(library: &Library, story: &mut Story) -> Result<()> {
    for picture in story.steps.iter_mut().filter_map(|step| step.picture.as_mut()).filter(|it| it.data.is_none()) {
        let (media_type, bytes) = match pictures::load(library, &picture.id) {
            Err(CurationError::Library(LibraryError::Unknown { .. })) => continue,
            found => found?,
        };
        picture.data = Some(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)));
    }
    Ok(())
}

/// A picture from elsewhere is named by its bytes, since its old id may be another picture's here.
fn store_picture(library: &mut Library, picture: &mut Picture) -> Result<()> {
    let Some(url) = picture.data.take() else { return Ok(()) };
    let (media_type, data) = url.trim_start_matches("data:").split_once(";base64,").unwrap_or_default();
    let bytes =
        BASE64_STANDARD.decode(data).map_err(|error| InvalidStory::Json(format!("a picture's data has {error}")))?;
    if library.asset(AssetKind::Picture, &picture.id).is_ok_and(|(_, own)| own == bytes) {
        return Ok(());
    }
    picture.id = pictures::store(library, &bytes, media_type, picture)?;
    Ok(())
}
