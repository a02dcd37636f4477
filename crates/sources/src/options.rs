//! How the user wants inputs read.

use std::path::Path;

use encoding_rs::Encoding;

use crate::record::is_named;
use crate::{Cause, Compression, DateOrder, InputFormat};

/// How to read inputs.
#[derive(Clone, Debug)]
pub struct InputOptions {
    /// The format of every input. Without it the extension tells, and failing that the content.
    pub format: Option<InputFormat>,
    /// The field or column that holds the text.
    pub text_field: String,
    /// The field or column that must hold the id. Without it `id` does, where there is one.
    pub id_field: Option<String>,
    /// The field or column that becomes `title`.
    pub title_field: Option<String>,
    /// The field or column that becomes `author`.
    pub author_field: Option<String>,
    /// The field or column that becomes `date`.
    pub date_field: Option<String>,
    /// The field or column that becomes `source`.
    pub source_field: Option<String>,
    /// How to take dates whose day and month could be either way round.
    pub date_order: Option<DateOrder>,
    /// The encoding of files without a byte order mark, if not UTF-8 or the one that a page declares.
    pub encoding: Option<&'static Encoding>,
    /// Whether to read even text that is surely not English.
    pub any_language: bool,
}

impl Default for InputOptions {
    fn default() -> Self {
        Self {
            format: None,
            text_field: "text".into(),
            id_field: None,
            title_field: None,
            author_field: None,
            date_field: None,
            source_field: None,
            date_order: None,
            encoding: None,
            any_language: false,
        }
    }
}

impl InputOptions {
    /// Each field that Taleweft knows, its option, and the name that the user has given for it.
    pub(crate) fn known_fields(&self) -> [(&'static str, &'static str, Option<&String>); 4] {
        [
            ("title", "title_field", self.title_field.as_ref()),
            ("author", "author_field", self.author_field.as_ref()),
            ("date", "date_field", self.date_field.as_ref()),
            ("source", "source_field", self.source_field.as_ref()),
        ]
    }

    /// Checks that the text's field is among `names`, and the id's if the user has named one.
    pub(crate) fn require_fields<'a>(
        &self,
        what: &'static str,
        names: impl Iterator<Item = &'a String> + Clone,
    ) -> Result<(), Cause> {
        require([(Some(&self.text_field), "text_field"), (self.id_field.as_ref(), "id_field")], what, names)
    }

    /// Checks that the other fields that the user has named are among `names`.
    pub(crate) fn require_known_fields<'a>(
        &self,
        what: &'static str,
        names: impl Iterator<Item = &'a String> + Clone,
    ) -> Result<(), Cause> {
        require(self.known_fields().map(|(_, option, wanted)| (wanted, option)), what, names)
    }

    /// Whether a folder's or an archive's file is read. Corpora often hold texts with no extension, or with a number.
    pub(crate) fn takes(&self, path: &Path) -> bool {
        let is_known = |extension: String| {
            InputFormat::of_extension(&extension).is_some() || extension.bytes().all(|byte| byte.is_ascii_digit())
        };
        self.format.is_some_and(|format| !format.is_archive())
            || Compression::split_extension(path).0.is_none_or(is_known)
    }
}

fn require<'a, 'b>(
    wanted: impl IntoIterator<Item = (Option<&'b String>, &'static str)>,
    what: &'static str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<(), Cause> {
    for (wanted, option) in wanted {
        if let Some(wanted) = wanted.filter(|wanted| !names.clone().any(|name| is_named(name, wanted))) {
            let found = names.take(40).map(|name| name.chars().take(40).collect()).collect();
            return Err(Cause::NoField { what, wanted: wanted.clone(), found, option });
        }
    }
    Ok(())
}
