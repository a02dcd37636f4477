//! What names a document to a reader.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::Date;

use crate::{DocumentKey, Summary};

/// What names a document to a reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Heading {
    /// Its key.
    pub key: DocumentKey,
    /// Its title, or else its id without any folders.
    pub title: String,
    /// Its date.
    pub date: Option<Date>,
}

impl From<&Summary> for Heading {
    fn from(Summary { key, id, title, date, .. }: &Summary) -> Self {
        let file = id.rsplit(['/', '\\']).next().filter(|file| !file.is_empty() && !id.contains("://"));
        let title = title.as_deref().filter(|title| !title.trim().is_empty()).or(file).unwrap_or(id);
        Self { key: *key, title: title.into(), date: *date }
    }
}
