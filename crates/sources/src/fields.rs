//! The fields that Taleweft knows: `title`, `author`, `date` and `source`.

use serde_json::Value;
use taleweft_document::{Date, DateError, Fields};

use crate::options::{DateOrder, InputOptions, is_named};

/// When a web archive fetched a page. It tells versions of one address apart, so no other input may set it.
pub(crate) const CAPTURED: &str = "captured";

/// The pages that a document lacks, and why.
pub(crate) const UNREAD_PAGES: &str = "unread_pages";
pub(crate) const UNREAD_CAUSE: &str = "unread_cause";

/// The id under which a library keeps a photo's picture.
pub(crate) const PICTURE_ID: &str = "picture_id";

/// Gives the known fields their own names, from another case or from the names that the user has given.
pub(crate) fn rename_known(fields: Fields, options: &InputOptions) -> Fields {
    let holder = |(known, _, named): (&'static str, _, Option<&String>)| {
        let wanted = named.map_or(known, String::as_str);
        let name = fields.keys().find(|name| *name == wanted).or(fields.keys().find(|name| is_named(name, wanted)));
        Some((name?.clone(), known))
    };
    let holders: Vec<(String, &str)> = options.known_fields().into_iter().filter_map(holder).collect();
    let mut renamed = Fields::new();
    for (name, value) in &fields {
        let known: Vec<&str> = holders.iter().filter(|(holder, _)| holder == name).map(|(_, known)| *known).collect();
        let trimmed = || value.as_str().map_or_else(|| value.clone(), |text| text.trim().into());
        renamed.extend(known.iter().map(|&known| (known.to_owned(), trimmed())));
        if known.is_empty() {
            let mut free = name.clone();
            while holders.iter().any(|(_, known)| *known == free) || (free != *name && fields.contains_key(&free)) {
                free.insert_str(0, "input_");
            }
            renamed.insert(free, value.clone());
        }
    }
    renamed
}

/// Writes `date` in ISO 8601. A program's unknown date becomes null. One that cannot be read stays
/// as it is, for a note.
pub(crate) fn normalise_date(fields: &mut Fields, order: Option<DateOrder>) {
    let Some(field) = fields.get_mut("date") else { return };
    let date = match Date::from_field(field) {
        Err(DateError::DayOrMonth(written)) => order.and_then(|order| order.read(&written)),
        Ok(None) if field.as_str().map_or(!field.is_null(), |text| !text.trim().is_empty()) => {
            let placeholder = field.take();
            fields.entry("date_as_written").or_insert(placeholder);
            return;
        }
        read => read.ok().flatten(),
    };
    let Some(date) = date else { return };
    let written = std::mem::replace(field, date.to_string().into());
    // A spreadsheet's midnight is no time of day.
    let has_clock = written.as_str().is_some_and(|text| text.contains(':') && !text.contains("00:00:00"));
    let is_unix_time = written.to_string().trim_matches('"').parse::<f64>().is_ok_and(|number| number >= 1e8);
    if has_clock || is_unix_time {
        fields.entry("date_as_written").or_insert(written);
    }
}

/// Whether a date in a file's properties can be read. The user cannot mend it, so any other is not worth a message.
pub(crate) fn is_date(written: &str) -> bool {
    matches!(Date::from_field(&written.into()), Ok(Some(_)))
}

/// The fields that a file has a value for, each on one line.
pub(crate) fn present<'a>(fields: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Fields {
    let tidy = |value: &str| value.split_whitespace().collect::<Vec<_>>().join(" ");
    let values = fields.into_iter().filter_map(|(name, value)| Some((name, tidy(value?))));
    values.filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name.into(), Value::String(value))).collect()
}
