//! How passages are related: given pairs, or the sentences of similar documents.

mod across;
mod pairs;

pub use across::Across;
pub use pairs::FIRST;
pub use taleweft_relations::*;

use crate::{Ink, Page};

/// To three places, which is all that a score can claim.
fn rounded(verdict: Verdict) -> Verdict {
    Verdict { score: (verdict.score * 1000.0).round() / 1000.0, ..verdict }
}

fn show(page: &mut Page, indent: usize, verdict: &Verdict, texts: [&str; 2]) {
    page.line(indent, indent + 4).put(&[(Ink::Verb, verdict.relation.as_str())]);
    if let Some(direction) = verdict.direction {
        page.put(&[(Ink::Verb, &format!("({direction})"))]);
    }
    page.put(&[(Ink::Plain, &format!("{:.2}", verdict.score))]);
    for ground in &verdict.grounds {
        page.words(Ink::Faint, &format!("· {ground}"));
    }
    for (label, text) in ["1", "2"].into_iter().zip(texts) {
        page.line(indent + 2, indent + 4).put(&[(Ink::Faint, label)]).words(Ink::Plain, text);
    }
}
