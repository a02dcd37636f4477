//! How the user wants inputs read.

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use encoding_rs::Encoding;
use taleweft_document::Date;

use crate::error::Cause;
use crate::format::InputFormat;

pub(crate) const TEXT_FIELD: &str = "text";

/// Knows what other programs have made of files in earlier runs.
pub trait Memory: Debug + Send + Sync {
    /// The extract with this stamp.
    fn recall(&self, stamp: i64) -> Option<Vec<u8>>;
}

/// How to take a date such as 01/02/2024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// 1 February.
    DayFirst,
    /// January 2.
    MonthFirst,
}

impl DateOrder {
    pub(crate) fn read(self, written: &str) -> Option<Date> {
        let numbers: Vec<&str> = written.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
        let &[first, second, year] = numbers.windows(3).find(|numbers| numbers[2].len() == 4)? else { return None };
        let (day, month) = if self == Self::DayFirst { (first, second) } else { (second, first) };
        Date::new(year.parse().ok()?, Some(month.parse().ok()?), Some(day.parse().ok()?))
    }
}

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
    /// Where to look before a file is recognised or converted.
    pub memory: Option<Arc<dyn Memory>>,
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
            memory: None,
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

    /// The names that the user has given for fields other than the text's.
    pub(crate) fn named_fields(&self) -> impl Iterator<Item = &String> {
        [&self.id_field, &self.title_field, &self.author_field, &self.date_field, &self.source_field]
            .into_iter()
            .flatten()
    }

    /// These options without the names of fields that are not among `names`.
    pub(crate) fn fitted_to<'a>(&self, names: impl Iterator<Item = &'a String> + Clone) -> Cow<'_, Self> {
        let has = |wanted: &str| names.clone().any(|name| is_named(name, wanted));
        let mut fitted = Cow::Borrowed(self);
        if !has(&self.text_field) && has(TEXT_FIELD) {
            fitted.to_mut().text_field = TEXT_FIELD.into();
        }
        if self.named_fields().any(|wanted| !has(wanted)) {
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

/// Whether a field has the wanted name, in any case.
pub(crate) fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().chars().flat_map(char::to_lowercase).eq(wanted.chars().flat_map(char::to_lowercase))
}
