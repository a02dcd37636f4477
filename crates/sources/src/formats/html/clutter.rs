//! Takes out of a page what Readability would keep, and protects what it would drop.

use dom_query::{Document, NodeRef};

/// Never part of an article: page numbers, and Wikipedia's footnote marks, lists of references and links to edit.
const CLUTTER: &str = "sup.reference, .mw-editsection, ol.references, .navbox, .hatnote, table.infobox, .pagenum";

/// How a heading or a label starts that leads to other articles.
const SIGNPOSTS: [&str; 18] = [
    "also read",
    "also see",
    "don't miss",
    "elsewhere",
    "further reading",
    "latest",
    "more",
    "most popular",
    "most read",
    "read also",
    "read more",
    "read next",
    "recommended",
    "related",
    "see also",
    "trending",
    "you may also",
    "you might also",
];

const AD_LABELS: [&str; 3] = ["advertisement", "sponsored", "story continues below"];

/// The most words of such a heading or label.
const SIGNPOST_WORDS: usize = 7;

/// Parts of the classes that an element within a sentence keeps.
const TELLING_CLASSES: [&str; 8] =
    ["author", "byline", "hidden", "sr-only", "screen-reader", "share", "social", "tooltip"];

pub(super) fn remove(page: &Document) {
    page.select(CLUTTER).remove();
    for block in page.select("h2, h3, h4, h5, h6, p").nodes() {
        if is_signpost(&block.text()) {
            teasers(block).iter().for_each(NodeRef::remove_from_parent);
        }
    }
    for label in page.root().descendants().into_iter().filter(NodeRef::is_text) {
        let is_alone = || label.parent().is_some_and(|it| it.is("div, p") && it.has_only_text());
        if AD_LABELS.iter().any(|known| label.text().trim().eq_ignore_ascii_case(known)) && is_alone() {
            label.remove_from_parent();
        }
    }
    // Readability drops a drop cap or a name for a class such as `header-face`, and the sentence has a hole.
    for inline in page.select("p > :is(span, a, em, i, b, strong):is([class], [id])").nodes() {
        let is_in_text = [inline.prev_sibling(), inline.next_sibling()].iter().flatten().any(NodeRef::is_nonempty_text);
        let class = inline.attr_or("class", "");
        if is_in_text && !TELLING_CLASSES.iter().any(|telling| class.contains(telling)) {
            inline.remove_attrs(&["class", "id"]);
        }
    }
}

fn is_signpost(text: &str) -> bool {
    let text = text.trim_start_matches(|sign: char| !sign.is_alphabetic());
    let starts = |signpost: &&str| {
        let Some((start, rest)) = text.split_at_checked(signpost.len()) else { return false };
        start.eq_ignore_ascii_case(signpost) && !rest.starts_with(char::is_alphabetic)
    };
    SIGNPOSTS.iter().any(starts)
}

/// The share of an element's letters that are in links to other pages.
pub(super) fn link_share(element: &NodeRef) -> f32 {
    let links = std::iter::once(*element).chain(element.descendants_it()).filter(|node| node.has_name("a"));
    let links = links.filter(|link| link.attr("href").is_some_and(|target| !target.starts_with('#')));
    links.map(|link| link.normalized_char_count()).sum::<usize>() as f32 / element.normalized_char_count().max(1) as f32
}

fn is_headline(element: &NodeRef) -> bool {
    let is_heading = |node: &NodeRef| ["h2", "h3", "h4", "h5", "h6"].iter().any(|name| node.has_name(name));
    let is_linked =
        |heading: &NodeRef| link_share(heading) > 0.8 || heading.parent().is_some_and(|it| it.has_name("a"));
    std::iter::once(*element).chain(element.descendants_it()).find(is_heading).is_some_and(|it| is_linked(&it))
}

/// A signpost with the links and summaries that it leads to, or nothing if prose follows it.
fn teasers<'a>(signpost: &NodeRef<'a>) -> Vec<NodeRef<'a>> {
    let text = signpost.text();
    let words = |text: &str| text.split_whitespace().count();
    if text.split_once([':', '|']).is_some_and(|(label, _)| words(label) <= 3) && link_share(signpost) > 0.5 {
        return vec![*signpost];
    } else if words(&text) > SIGNPOST_WORDS || text.trim_end().ends_with('.') {
        return Vec::new();
    }
    let (mut found, mut may_be_summary) = (Vec::new(), false);
    for next in std::iter::successors(signpost.next_element_sibling(), NodeRef::next_element_sibling) {
        let is_summary = std::mem::take(&mut may_be_summary) && next.has_name("p");
        if is_headline(&next) {
            may_be_summary = link_share(&next) > 0.8;
        } else if !is_summary && link_share(&next) <= 0.5 {
            break;
        }
        found.push(next);
    }
    found.extend((!found.is_empty()).then_some(*signpost));
    found
}
