//! What other programs have made of a file, which a library keeps so that they run only once for it.

use std::sync::{Arc, OnceLock};

use taleweft_document::Document;
use twox_hash::XxHash3_64;

use crate::error::{Cause, ONLY_PICTURES};
use crate::fields::UNREAD_CAUSE;
use crate::options::Memory;

/// What loading a record has made beside its document, and is worth keeping.
#[derive(Debug, Default)]
pub struct Harvest {
    /// The hash of the file's bytes, if its extract is new or was recalled.
    pub stamp: Option<i64>,
    /// What recognition or conversion has made of the file, unless that was recalled.
    pub extract: Option<Vec<u8>>,
    /// A photo as a JPEG without metadata, whose id is in the field `picture_id`.
    pub picture: Option<Vec<u8>>,
}

/// Where a record's [`Harvest`] is once the record has been loaded.
pub type Basket = Arc<OnceLock<Harvest>>;

/// A hash by which some bytes are known.
pub fn stamp(bytes: &[u8]) -> i64 {
    XxHash3_64::oneshot(bytes).cast_signed()
}

/// A document, with how it came about.
pub(crate) struct Made {
    pub document: Document,
    /// Whether another program had to run.
    pub is_costly: bool,
    pub picture: Option<Vec<u8>>,
}

/// A file's document from `memory`, or else from `make`. One that lacks pages is not kept, so they are tried again.
pub(crate) fn document(
    id: &str,
    file: &[u8],
    memory: Option<&dyn Memory>,
    make: impl FnOnce() -> Result<Made, Cause>,
) -> Result<(Document, Harvest), Cause> {
    let stamp = stamp(file);
    if let Some(known) = memory.and_then(|memory| serde_json::from_slice(&memory.recall(stamp)?).ok()) {
        return Ok((Document { id: id.into(), ..known }, Harvest { stamp: Some(stamp), ..Harvest::default() }));
    }
    let Made { document, is_costly, picture } = make()?;
    let is_whole = document.field(UNREAD_CAUSE).is_none_or(|cause| cause == ONLY_PICTURES);
    let extract = (is_costly && is_whole).then(|| serde_json::to_vec(&document).ok()).flatten();
    Ok((document, Harvest { stamp: extract.is_some().then_some(stamp), extract, picture }))
}
