//! The app's forms, as far as a remedy can point at their fields.

use taleweft::{Remediable, Remedy};

/// An option's name, and the label of its field.
pub(crate) type Field = (&'static str, &'static str);

pub(crate) const ANY_LANGUAGE: Field = ("any_language", "Any language");
pub(crate) const ENCODING: Field = ("encoding", "Encoding");
pub(crate) const TEXT_FIELD: Field = ("text_field", "Text column");

/// An error's message, with its remedy if the sender's form has a field for it.
pub(crate) fn explained(error: &impl Remediable, form: &[Field]) -> String {
    error.explain(|Remedy { option, values, .. }| {
        let (_, label) = form.iter().find(|(name, _)| *name == option)?;
        let field = format!("“{label}” under “More options”");
        Some(match values {
            None => format!("tick {field}"),
            Some([]) => format!("fill in {field}"),
            Some(values) => format!("set {field} to {}", values.join(" or ")),
        })
    })
}
