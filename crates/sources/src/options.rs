//! How the user wants inputs read.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Encoding;

use crate::record::is_named;
use crate::{Cause, DateOrder, InputFormat};

pub(crate) const TEXT_FIELD: &str = "text";

/// How to read inputs.
#[derive(Clone, Debug)]
pub struct InputOptions {
    /// The format of files whose extension tells none. It outweighs the extension if all inputs are files of one kind.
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
    /// The encoding of files that are not UTF-8 and declare none. Without it, theirs is detected.
    pub encoding: Option<&'static Encoding>,
    /// Whether to read even text that is surely not English.
    pub any_language: bool,
}

impl Default for InputOptions {
    fn default() -> Self {
        Self {
            format: None,
            text_field: TEXT_FIELD.into(),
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

    /// These options without the names of fields that are not among `names`.
    pub(crate) fn fitted_to<'a>(&self, names: impl Iterator<Item = &'a String> + Clone) -> Cow<'_, Self> {
        let has = |wanted: &str| names.clone().any(|name| is_named(name, wanted));
        let mut fitted = Cow::Borrowed(self);
        if !has(&self.text_field) && has(TEXT_FIELD) {
            fitted.to_mut().text_field = TEXT_FIELD.into();
        }
        let named = [&self.id_field, &self.title_field, &self.author_field, &self.date_field, &self.source_field];
        if named.into_iter().flatten().any(|wanted| !has(wanted)) {
            let Self { id_field, title_field, author_field, date_field, source_field, .. } = fitted.to_mut();
            for field in [id_field, title_field, author_field, date_field, source_field] {
                field.take_if(|wanted| !has(wanted));
            }
        }
        fitted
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

    /// Whether a folder's or an archive's file is read.
    pub(crate) fn takes(&self, path: &Path) -> bool {
        self.format.is_some_and(|format| !format.is_archive())
            || InputFormat::of_path(path).is_some()
            || InputFormat::is_told_by_content(path)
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
