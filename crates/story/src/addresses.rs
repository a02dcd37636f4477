//! Paths and addresses without the parts that tell of the author's machine.

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A document's id for others to see. A file's id is its path, of which only the last part stays.
pub fn without_folders(id: &str) -> String {
    match id.split_once("://") {
        // An address stays, but for its user's name and password. Before it may stand the file that it was found in.
        Some((start, rest)) if start.to_lowercase().trim_end_matches('s').ends_with("http") => {
            let host = rest.split(['/', '?', '#']).next().and_then(|host| host.rfind('@')).map_or(0, |at| at + 1);
            format!("{}://{}", last_part(start), &rest[host..])
        }
        _ => last_part(id).into(),
    }
}

pub(crate) fn last_part(path: &str) -> &str {
    path.rsplit(SEPARATORS).find(|part| !part.is_empty()).unwrap_or(path)
}

/// A field that is mostly words, but may be an address or a file's path, as the titles of many PDFs are.
pub(crate) fn without_secrets(text: &str) -> String {
    if is_path(text.trim()) { without_folders(text.trim()) } else { text.into() }
}

fn is_path(text: &str) -> bool {
    let Some((first, _)) = text.split_once(SEPARATORS) else { return false };
    let has_ending = text.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=5).contains(&ending.len())
            && ending.starts_with(|first: char| first.is_ascii_lowercase())
            && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    // A drive or a scheme ends in a colon.
    matches!(first, "" | "~" | "." | "..") || first.ends_with(':') || has_ending
}
