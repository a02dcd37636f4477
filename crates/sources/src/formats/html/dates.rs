//! When a page was published, which is not when it was last updated.

use dom_query::{Document, NodeRef};
use taleweft_document::{Date, Precision};

use crate::fields::is_date;

/// The longest line of dates, in bytes. In a longer text, "Published" tells of something else.
const DATELINE: usize = 160;

const LABELS: [&str; 4] = ["Published", "PUBLISHED", "First published", "Posted"];

/// The date that the page marks or labels as that of its publication, or else its article's first that is no update.
pub(super) fn published(page: &Document) -> Option<String> {
    let value =
        |node: &NodeRef| Some(node.attr("datetime").or(node.attr("content"))?.to_string()).filter(|it| is_date(it));
    let marked = page.select("[itemprop~=datePublished], time[pubdate], meta[name=date], meta[name=pubdate]");
    let labelled = || page.root().descendants_it().filter(NodeRef::is_text).find_map(|text| after_label(&text));
    let first = || page.select("article time").nodes().iter().filter(|time| !is_update(time)).find_map(value);
    marked.nodes().iter().find_map(value).or_else(labelled).or_else(first)
}

fn after_label(text: &NodeRef) -> Option<String> {
    let own = Some(text.text()).filter(|own| own.len() <= DATELINE)?;
    let label = LABELS.into_iter().find(|label| own.contains(label))?;
    // The label and the date may each have an element of their own.
    text.ancestors_it(Some(2)).find_map(|line| {
        let line = Some(line.text()).filter(|line| line.split_whitespace().map(str::len).sum::<usize>() <= DATELINE)?;
        let rest = line.split_once(label)?.1.trim_start_matches([':', ' ']);
        let words: Vec<&str> = rest.split_whitespace().take(5).collect();
        let date = |count| Date::from_written(words[..count].join(" ").trim_end_matches(['.', ',', '|'])).ok();
        (1..=words.len()).filter_map(date).find(|date| date.precision() == Precision::Day).map(|date| date.to_string())
    })
}

fn is_update(time: &NodeRef) -> bool {
    let says =
        |text: &str| ["updat", "modif", "edited", "revised"].iter().any(|word| text.to_lowercase().contains(word));
    let marks = |node: &NodeRef| format!("{} {}", node.attr_or("class", ""), node.attr_or("itemprop", ""));
    let before = std::iter::successors(time.prev_sibling(), NodeRef::prev_sibling).map(|node| node.text());
    let label = before.take(3).find(|text| !text.trim().is_empty()).unwrap_or_default();
    // WordPress marks a post that never changed as both.
    !marks(time).contains("published")
        && (says(&marks(time))
            || time.parent().is_some_and(|parent| says(&marks(&parent)))
            || says(&time.text())
            || label.split_whitespace().rev().take(2).any(says))
}
