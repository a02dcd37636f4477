//! An article that a page has cut into parts, of which Readability takes only the longest.

use std::collections::{HashMap, HashSet};

use dom_query::{Document, NodeId, NodeRef};

use super::clutter::link_share;
use super::tree::text_of;

/// The least bytes of a paragraph that shows where an article stands.
const PARAGRAPH: usize = 60;

/// The `<article>` around a paragraph, and the names and first classes of all elements around it.
type Setting = (Option<NodeId>, String);

/// Finds paragraphs that are set just like those of `found` and yet are missing from it. If there are any, it lifts all
/// of them into one element.
pub(super) fn join(page: &Document, found: &str) -> bool {
    let found: HashSet<&str> = found.split("\n\n").collect();
    let mut groups = HashMap::<Setting, Vec<(NodeRef, usize, bool)>>::new();
    for paragraph in page.select("p").nodes() {
        let text = text_of(*paragraph);
        if let Some(setting) = (text.len() >= PARAGRAPH).then(|| setting(paragraph)).flatten() {
            let is_found = text.split("\n\n").any(|piece| found.contains(piece));
            groups.entry(setting).or_default().push((*paragraph, text.len(), is_found));
        }
    }
    let weight = |group: &[(NodeRef, usize, bool)]| group.iter().filter(|it| it.2).map(|it| it.1).sum::<usize>();
    let all: usize = found.iter().map(|piece| piece.len()).sum();
    let Some(group) = groups.into_values().find(|group| weight(group) * 2 > all) else { return false };
    let parts = |wanted: bool| -> HashSet<NodeId> {
        let prose = group.iter().filter(|(paragraph, _, is_found)| *is_found == wanted && link_share(paragraph) < 0.3);
        prose.filter_map(|(paragraph, ..)| Some(paragraph.parent()?.id)).collect()
    };
    if parts(false).is_subset(&parts(true)) {
        return false;
    }
    // All are equally deep, so they meet after the same number of steps.
    let mut wrappers: HashSet<NodeId> = &parts(false) | &parts(true);
    while wrappers.len() > 1 {
        let nodes: Vec<NodeRef> = wrappers.iter().map(|&id| NodeRef::new(id, &page.tree)).collect();
        wrappers = nodes.iter().filter_map(|wrapper| Some(wrapper.parent()?.id)).collect();
        for wrapper in nodes {
            wrapper.children().iter().for_each(|child| wrapper.insert_before(child));
            wrapper.remove_from_parent();
        }
    }
    true
}

/// Without a class or an `<article>`, a footer would be set like the text above it.
fn setting(paragraph: &NodeRef) -> Option<Setting> {
    let article = paragraph.ancestors_it(None).find(|node| node.has_name("article")).map(|article| article.id);
    let mut path = String::new();
    for node in paragraph.ancestors_it(None) {
        if node.has_attr("hidden") || node.attr("style").is_some_and(|style| style.contains("none")) {
            return None;
        }
        let (name, class) = (node.node_name().unwrap_or_default(), node.attr_or("class", ""));
        path.extend([&*name, ".", class.split_whitespace().next().unwrap_or_default(), " "]);
    }
    (article.is_some() || paragraph.parent()?.has_attr("class")).then_some((article, path))
}
