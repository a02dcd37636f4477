//! The ways between a mail and its attachments.

use std::collections::HashSet;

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

/// The ids of the attachments that stay when some documents are removed. They go on naming their mails.
pub(super) fn left_behind(library: &Library, removed: &[DocumentKey]) -> Result<Vec<String>> {
    let (mut messages, mut ids) = (HashSet::<String>::new(), HashSet::<String>::new());
    for &key in removed {
        let summary = library.summary(key)?;
        messages.extend(field(&summary, "message_id"));
        if field(&summary, "from").is_some() {
            ids.insert(summary.id);
        }
    }
    if messages.is_empty() && ids.is_empty() {
        return Ok(Vec::new());
    }
    let removed: HashSet<DocumentKey> = removed.iter().copied().collect();
    let is_attached = |summary: &Summary| match field(summary, MESSAGE) {
        Some(message) => messages.contains(&message),
        None => field(summary, "attached_to").is_some_and(|id| ids.contains(&id)),
    };
    let all = library.summaries(&Filter::default())?;
    Ok(all.into_iter().filter(|it| !removed.contains(&it.key) && is_attached(it)).map(|it| it.id).collect())
}
