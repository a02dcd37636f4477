//! An EPUB's chapters in their reading order, as one document.

use std::collections::{HashMap, HashSet};

use taleweft_document::Document;

use super::gutenberg;
use super::html::tree::fragment_text;
use super::package::{Package, resolve};
use super::prose::{Gap, Prose};
use super::xml::{self, Step};
use crate::error::Cause;
use crate::fields::{is_date, present};
use crate::format::InputFormat::Epub;
use crate::limits;

pub(crate) const CONTAINER: &str = "META-INF/container.xml";

pub(crate) fn document(id: &str, package: &mut Package) -> Result<Document, Cause> {
    let roots = attributes(&package.needed_part(CONTAINER, Epub)?, "rootfile", "full-path")?;
    let root = roots.first().ok_or_else(|| Epub.malformed("it names no package file"))?;
    let contents = package.needed_part(root, Epub)?;
    // Many books scramble only their fonts.
    let locks = package.part("META-INF/encryption.xml", Epub)?;
    let locked = locks.map(|locks| attributes(&locks, "CipherReference", "URI")).transpose()?.unwrap_or_default();
    let locked: HashSet<String> = locked.iter().map(|link| resolve("", link)).collect();

    let mut prose = Prose::default();
    for chapter in chapters(&contents)?.iter().map(|link| resolve(root, link)) {
        if locked.contains(&chapter) {
            return Err(Cause::Encrypted);
        }
        prose.push_lines(&fragment_text(&as_html(&package.needed_part(&chapter, Epub)?))?);
        prose.gap(Gap::Paragraph);
        if prose.as_str().len() > limits::TEXT {
            return Err(Cause::TooLarge { what: "text", limit: limits::TEXT });
        }
    }
    if prose.as_str().is_empty() {
        return Err(Cause::NoText);
    }

    let about = xml::texts(&contents, Epub, &["title", "creator", "date", "source"])?;
    let first = |name: &str| about.get(name)?.first().map(String::as_str);
    let fields = present([
        ("title", first("title")),
        ("author", about.get("creator").map(|creators| creators.join("; ")).as_deref()),
        ("date", first("date").filter(|date| is_date(date) && !gutenberg::is_book(prose.as_str()))),
        ("source", first("source")),
    ]);
    Ok(gutenberg::document(id, prose.finish(), fields, None))
}

fn attributes(xml: &str, element: &str, name: &str) -> Result<Vec<String>, Cause> {
    let mut values = Vec::new();
    xml::walk(xml, Epub, |path, step| match step {
        Step::Open(open) if xml::current(path) == element => values.extend(xml::attribute(open, name)),
        _ => {}
    })?;
    Ok(values)
}

/// The links of the spine's pages, each once, without the table of contents and what stands outside the order.
fn chapters(contents: &str) -> Result<Vec<String>, Cause> {
    let (mut links, mut spine) = (HashMap::new(), Vec::new());
    xml::walk(contents, Epub, |path, step| {
        let Step::Open(element) = step else { return };
        let value = |name| xml::attribute(element, name).unwrap_or_default();
        match xml::current(path) {
            "item" if value("media-type").contains("html") && !value("properties").split(' ').any(|it| it == "nav") => {
                links.insert(value("id"), value("href"));
            }
            "itemref" if value("linear") != "no" => spine.push(value("idref")),
            _ => {}
        }
    })?;
    Ok(spine.iter().filter_map(|id| links.remove(id)).collect())
}

/// Spells out XHTML's `<title/>`, which in HTML would swallow the chapter. An HTML parser forgives more than XML's.
fn as_html(xhtml: &str) -> String {
    let mut html = String::with_capacity(xhtml.len());
    for piece in xhtml.split_inclusive("/>") {
        html.push_str(piece);
        let tag = piece.strip_suffix("/>").and_then(|piece| piece.rsplit_once('<')).map_or("", |(_, tag)| tag);
        if let Some(name) = tag.split_whitespace().next().filter(|&name| name != "br" && !tag.contains('>')) {
            html.extend(["</", name, ">"]);
        }
    }
    html
}
