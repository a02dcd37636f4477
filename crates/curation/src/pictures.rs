//! The pictures that a library keeps. Each is named by its bytes, so adding one twice keeps it once.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::Fields;
use taleweft_library::{Asset, AssetKind, Library, LibraryError, PictureDetails};
use taleweft_pictures::without_metadata;
use taleweft_story::{PICTURE_TYPES, Picture, Story};
use twox_hash::XxHash3_64;

use crate::error::{CurationError, Result};

/// The most bytes of a picture. A phone must load it, and an export holds it.
const LARGEST: usize = 32 << 20;

/// A picture with its words, as the library has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StoredPicture {
    /// Its id and its words.
    pub picture: Picture,
    /// A number that is new with each save.
    pub revision: i64,
}

impl From<Asset> for StoredPicture {
    fn from(asset: Asset) -> Self {
        let PictureDetails { caption, credit, alternative_text: alt, .. } = (&asset).into();
        Self { picture: Picture { id: asset.name, caption, credit, alt, data: None }, revision: asset.revision }
    }
}

/// The pictures with any of some words in their caption, credit or alternative text, the best first. With no words it
/// is all of them, the latest first.
pub fn find(library: &Library, words: &str) -> Result<Vec<StoredPicture>> {
    let terms: Vec<&str> = words.split_whitespace().collect();
    let mut assets;
    if terms.is_empty() {
        assets = library.assets(AssetKind::Picture)?;
        assets.sort_by_key(|asset| -asset.revision);
    } else {
        assets = library.search_assets(AssetKind::Picture, &terms)?;
    }
    Ok(assets.into_iter().map(Into::into).collect())
}

/// A picture's media type and bytes. Its metadata, which an earlier release may have kept, never leaves the library.
pub fn load(library: &Library, id: &str) -> Result<(String, Vec<u8>)> {
    let (asset, bytes) = library.asset(AssetKind::Picture, id)?;
    Ok((PictureDetails::from(&asset).media_type, without_metadata(&bytes)))
}

/// Keeps a file as a picture. One that the library has already keeps its words.
pub fn add(library: &mut Library, bytes: &[u8], words: &Picture) -> Result<StoredPicture> {
    let is_allowed = |found: &&str| found.strip_prefix("image/").is_some_and(|kind| PICTURE_TYPES.contains(&kind));
    let Some(media_type) = infer::get(bytes).map(|found| found.mime_type()).filter(is_allowed) else {
        return Err(CurationError::Request("a picture must be a JPEG, PNG, GIF, WebP or AVIF; save it as one".into()));
    };
    if bytes.len() > LARGEST {
        return Err(CurationError::Request(format!("a picture may have {} MiB; save it smaller", LARGEST >> 20)));
    }
    let id = store(library, bytes, media_type, words)?;
    Ok(library.asset(AssetKind::Picture, &id)?.0.into())
}

/// Changes a picture's words, unless they have changed since its revision. Steps keep their own copies of them.
pub fn describe(library: &mut Library, StoredPicture { picture, revision }: StoredPicture) -> Result<StoredPicture> {
    let (media_type, bytes) = load(library, &picture.id)?;
    let details = details(&picture, &media_type);
    let revision = library.save_asset(AssetKind::Picture, &picture.id, Some(revision), &details, &bytes)?;
    Ok(StoredPicture { picture, revision })
}

/// The pictures with these ids, in that order.
pub fn with_ids<'a>(library: &Library, ids: impl IntoIterator<Item = &'a String>) -> Result<Vec<StoredPicture>> {
    ids.into_iter().map(|id| Ok(library.asset(AssetKind::Picture, id)?.0.into())).collect()
}

/// Whether one of a story's steps shows a picture.
pub(crate) fn is_in(story: &Story, id: &str) -> bool {
    story.steps.iter().filter_map(|step| step.picture.as_ref()).any(|picture| picture.id == id)
}

/// Saves bytes without their metadata unless they are there, and gives their id.
pub(crate) fn store(library: &mut Library, bytes: &[u8], media_type: &str, words: &Picture) -> Result<String> {
    let bytes = &without_metadata(bytes);
    let id = format!("{:016x}", XxHash3_64::oneshot(bytes));
    match library.save_asset(AssetKind::Picture, &id, None, &details(words, media_type), bytes) {
        Ok(_) | Err(LibraryError::Conflict { .. }) => Ok(id),
        Err(error) => Err(error.into()),
    }
}

fn details(words: &Picture, media_type: &str) -> Fields {
    let Picture { caption, credit, alt, .. } = words.clone();
    Fields::from(&PictureDetails { caption, credit, alternative_text: alt, media_type: media_type.into() })
}
