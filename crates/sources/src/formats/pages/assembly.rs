//! Pages to one document, with text recognition for those that are scans.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use taleweft_document::{Document, Fields};

use super::line::Line;
use super::paragraphs;
use crate::error::{Cause, ONLY_PICTURES};
use crate::fields::{UNREAD_CAUSE, UNREAD_PAGES, present};
use crate::progress::PageCount;

pub(crate) struct Page {
    /// The lines that the file itself has.
    pub lines: Vec<Line>,
    pub is_scan: bool,
}

/// `recognise` reads a page by its index. It is called on the threads of the caller's pool.
pub(crate) fn document(
    id: &str,
    mut fields: Fields,
    pages: Vec<Page>,
    count: &PageCount,
    recognise: impl Fn(usize) -> Result<Vec<Line>, Cause> + Sync,
) -> Result<Document, Cause> {
    let scans: Vec<usize> = (0..pages.len()).filter(|&at| pages[at].is_scan).collect();
    count.all.store(scans.len(), Relaxed);
    let read = |&at: &usize| {
        let lines =
            if count.is_cancelled.load(Relaxed) { Err(Cause::Internal("cancelled".into())) } else { recognise(at) };
        count.done.fetch_add(1, Relaxed);
        lines
    };
    let outcomes: Vec<_> = if scans.len() > 1 {
        scans.par_iter().with_max_len(1).map(read).collect()
    } else {
        scans.iter().map(read).collect()
    };

    let mut pages: Vec<Vec<Line>> = pages.into_iter().map(|page| page.lines).collect();
    let letters = |lines: &[Line]| lines.iter().map(|line| line.text.len()).sum::<usize>();
    let (mut failed, mut blank, mut fault) = (Vec::new(), Vec::new(), None);
    for (&at, outcome) in scans.iter().zip(outcomes) {
        match outcome {
            Ok(lines) if letters(&lines) > letters(&pages[at]) => {
                // A caption or a stamp beside the picture stays, unless it was recognised with it.
                let seen: String = lines.iter().flat_map(|line| [&*line.text, " "]).collect();
                let own =
                    std::mem::replace(&mut pages[at], lines).into_iter().filter(|line| !seen.contains(&line.text));
                pages[at].extend(own.map(|line| Line { is_aside: true, ..line }));
                fields.insert("recognised".into(), true.into());
            }
            Ok(_) => blank.extend(pages[at].is_empty().then_some(at + 1)),
            Err(cause) => {
                failed.push(at + 1);
                fault.get_or_insert(cause);
            }
        }
    }
    let is_one_page = pages.len() == 1;
    let prose = paragraphs::prose(pages);
    let (pages, cause) = match fault {
        Some(cause) if prose.as_str().is_empty() && is_one_page => return Err(cause),
        Some(cause) => (ranges(&failed), cause.to_string()),
        None if prose.as_str().is_empty() => return Err(Cause::NoText),
        None => (ranges(&blank), ONLY_PICTURES.into()),
    };
    if prose.as_str().is_empty() {
        return Err(Cause::UnreadPages { pages, cause });
    } else if !pages.is_empty() {
        fields.extend(present([(UNREAD_PAGES, Some(&*pages)), (UNREAD_CAUSE, Some(&*cause))]));
    }
    Ok(prose.into_document(id, fields))
}

/// Rising numbers as `2-4, 7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|number, next| number + 1 == *next).map(range).collect::<Vec<_>>().join(", ")
}
