//! The ways between a mail and its attachments.

use taleweft_library::{DocumentKey, Filter, Library, Result, Summary};

use super::Heading;

/// An attachment's field with its mail's `message_id`, which holds when files are renamed and mailboxes sorted.
const MESSAGE: &str = "attached_to_message";

fn field(summary: &Summary, name: &str) -> Option<String> {
    summary.fields().get(name)?.as_str().map(String::from)
}

fn having(library: &Library, name: &str, value: String) -> Result<Vec<Summary>> {
    library.summaries(&Filter { fields: vec![(name.into(), value)], ..Filter::default() })
}

/// The documents that are attached to a mail.
pub fn attachments(library: &Library, key: DocumentKey) -> Result<Vec<Heading>> {
    let mail = library.summary(key)?;
    let message = field(&mail, "message_id");
    let found = match &message {
        Some(message) => having(library, MESSAGE, message.clone())?,
        None if field(&mail, "from").is_some() => having(library, "attached_to", mail.id)?,
        None => Vec::new(),
    };
    Ok(found.iter().filter(|it| field(it, MESSAGE) == message).map(Heading::from).collect())
}

/// The mail that a document is attached to, if the library has it.
pub fn mail_of(library: &Library, key: DocumentKey) -> Result<Option<Heading>> {
    let own = library.summary(key)?;
    let mail = match (field(&own, MESSAGE), field(&own, "attached_to").and_then(|id| library.key_of(&id).ok())) {
        (Some(message), _) => having(library, "message_id", message)?.into_iter().next(),
        (None, key) => key.map(|key| library.summary(key)).transpose()?,
    };
    Ok(mail.as_ref().map(Heading::from))
}
