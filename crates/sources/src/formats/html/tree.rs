//! HTML to a tree within limits, and a tree to text.

use std::cell::Cell;
use std::time::Instant;

use dom_query::{Document, NodeId, NodeRef};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::{Tracer, TreeBuilderOpts};
use html5ever::{ParseOpts, parse_document};

use crate::error::Cause;
use crate::formats::prose::{Gap, Prose, is_mark};
use crate::limits;

/// The limits are checked after each so many bytes.
const PIECE: usize = 1 << 10;

/// The most that the depths of all nodes may add up to. Finding the article takes time in proportion.
const TOTAL_DEPTH: usize = 30 * limits::NODES;

const HIDDEN: &[&str] = &[
    "head", "script", "style", "template", "noscript", "svg", "iframe", "object", "select", "button", "textarea", "rt",
];

const BLOCKS: &[&str] = &[
    "address",
    "article",
    "aside",
    "blockquote",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "main",
    "nav",
    "ol",
    "p",
    "pre",
    "section",
    "summary",
    "table",
    "td",
    "th",
    "tr",
    "ul",
];

/// Counts the elements that the parser holds open.
#[derive(Default)]
struct Depth(Cell<usize>);

impl Tracer for Depth {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}

/// The parser takes the square of a page's depth, so the page is fed in pieces and given up in time.
pub(crate) fn parse(mut html: &str) -> Result<Document, Cause> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = parse_document(Document::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let (start, mut nodes, mut total_depth) = (Instant::now(), 0, 0);
    while !html.is_empty() {
        let piece;
        (piece, html) = html.split_at(html.ceil_char_boundary(PIECE));
        parser.process(piece.into());
        let (builder, depth) = (&parser.tokenizer.sink, Depth::default());
        builder.trace_handles(&depth);
        let before = std::mem::replace(&mut nodes, builder.sink.tree.len());
        total_depth += (nodes - before) * depth.0.get();
        if depth.0.get() > limits::NESTING {
            return Err(Cause::TOO_DEEP);
        } else if nodes > limits::NODES {
            return Err(Cause::TooMany { what: "elements and runs of text", limit: limits::NODES });
        } else if total_depth > TOTAL_DEPTH || start.elapsed() > limits::PARSING_TIME {
            return Err(Cause::TooIntricate);
        }
    }
    Ok(parser.finish())
}

/// The text of some HTML that has no page around it.
pub(crate) fn fragment_text(html: &str) -> Result<String, Cause> {
    Ok(text_of(parse(html)?.root()))
}

/// Whether an element is a printed page's number, or a mark that leads to a note or back from it.
fn is_marker(element: &NodeRef, name: &str) -> bool {
    let roles = [element.attr("epub:type"), element.attr("role")];
    let has_role = |role: &str| roles.iter().flatten().any(|roles| roles.contains(role));
    let is_short = || element.text().trim().chars().count() <= 8;
    let is_note_link = || {
        let is_raised = element.parent().is_some_and(|parent| parent.has_name("sup"))
            || element.first_element_child().is_some_and(|child| child.has_name("sup"));
        let text = element.text();
        let is_set_off = is_raised || text.trim().starts_with('[') && is_mark(&text) || text.contains('↩');
        is_set_off && element.attr("href").is_some_and(|target| target.contains('#'))
    };
    element.has_class("pagenum")
        || (["pagebreak", "noteref", "backlink"].into_iter().any(has_role) || name == "a" && is_note_link())
            && is_short()
}

/// The text that a browser would show, with a paragraph for each block.
pub(crate) fn text_of(root: NodeRef) -> String {
    let mut prose = Prose::default();
    // A node and whether it is within `<pre>`, or the end of a block.
    let mut pending = vec![Some((root, false))];
    while let Some(next) = pending.pop() {
        let Some((node, is_preformatted)) = next else {
            prose.gap(Gap::Paragraph);
            continue;
        };
        let name = node.node_name().unwrap_or_default();
        match &*name {
            _ if node.is_text() && is_preformatted => prose.push_lines(&node.text()),
            _ if node.is_text() => prose.push(&node.text()),
            "br" => prose.gap(Gap::Line),
            name if HIDDEN.contains(&name) || node.has_attr("hidden") || is_marker(&node, name) => {}
            "sup" if is_mark(&node.text()) && node.find(&["a"]).is_empty() => prose.push_raised(&node.text()),
            "sup" if is_mark(&node.text()) => {}
            name => {
                if BLOCKS.contains(&name) {
                    prose.gap(Gap::Paragraph);
                    pending.push(None);
                }
                pending.extend(node.children_it(true).map(|child| Some((child, is_preformatted || name == "pre"))));
            }
        }
    }
    prose.finish()
}
