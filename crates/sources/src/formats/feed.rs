//! RSS and Atom: each entry is a document, with the text that the feed itself carries.

use std::collections::HashMap;

use taleweft_document::{Document, Remedy};

use super::xml::{self, Step};
use super::{html, prose::Prose};
use crate::fields::present;
use crate::record::TEXT_GROWTH;
use crate::stream::{Stream, read_all};
use crate::{Cause, InputFormat, Loaded, Record, Records, limits};

const ROOTS: [&str; 3] = ["rss", "feed", "RDF"];

/// An entry's children by their names. The first of each name counts.
type Entry = HashMap<String, Child>;

struct Child {
    content: String,
    is_html: bool,
}

pub(super) fn is_start(head: &str) -> bool {
    head.starts_with('<') && ["<rss", "<feed", "<rdf:rdf"].iter().any(|root| head.contains(root))
}

pub(super) fn records(Stream { source, bytes, .. }: Stream) -> Records {
    let read = read_all(bytes, "feed", limits::DOWNLOAD).map_err(|cause| source.place.error(cause));
    let xml = match read.and_then(|bytes| source.decode(bytes, &source.place)) {
        Ok(xml) => xml,
        Err(error) => return super::only(Err(error)),
    };
    let mut entries = Vec::new();
    // The entries before a fault are whole.
    let fault = gather(&xml, &mut entries).err().map(|cause| Err(source.place.error(cause)));
    let records = entries.into_iter().zip(1..).map(move |(entry, number): (Entry, usize)| {
        let (options, size) = (source.options.clone(), entry.values().map(|it| it.content.len()).sum::<usize>());
        Ok(Record::new(source.place.clone(), size * TEXT_GROWTH, move |place| {
            let document = document(&entry, &place.file, number).map_err(|cause| place.error(cause))?;
            Loaded::incomplete(document, &options, place)
        }))
    });
    Box::new(records.chain(fault))
}

fn gather(xml: &str, entries: &mut Vec<Entry>) -> Result<(), Cause> {
    let (mut root, mut entry, mut child) = (String::new(), Entry::new(), None::<Child>);
    let (mut is_xhtml, mut is_full) = (false, false);
    xml::walk(xml, InputFormat::Feed, |path, step| {
        if root.is_empty() {
            root = xml::current(path).into();
        }
        let at = path.iter().take(3).position(|name| matches!(xml::local(name), "item" | "entry"));
        let Some(at) = at.filter(|_| ROOTS.contains(&root.as_str())) else { return };
        match (&path[at + 1..], step, &mut child) {
            ([], Step::Close, _) => {
                is_full = entries.len() >= limits::ENTRIES;
                entries.extend(Some(std::mem::take(&mut entry)).filter(|_| !is_full));
            }
            ([name], Step::Open(element), _) => {
                let kind = xml::attribute(element, "type").unwrap_or_default();
                let is_rss_body = matches!(name.as_str(), "description" | "content:encoded");
                let is_page = xml::attribute(element, "rel").is_none_or(|relation| relation == "alternate");
                let content = xml::attribute(element, "href").filter(|_| is_page).unwrap_or_default();
                is_xhtml = kind.contains("xhtml");
                child = Some(Child { content, is_html: is_rss_body || kind.contains("html") });
            }
            ([name], Step::Close, child) => {
                if let Some(child) = child.take().filter(|child| !child.content.trim().is_empty()) {
                    entry.entry(name.trim_start_matches("atom:").into()).or_insert(child);
                }
            }
            // Of an Atom author, only the name.
            ([name, part], Step::Text(_), _) if xml::local(name) == "author" && xml::local(part) != "name" => {}
            (_, Step::Text(text), Some(child)) if is_xhtml => child.content += &html_escape::encode_text(text),
            (_, Step::Text(text), Some(child)) => child.content += text,
            (_, Step::Open(_), Some(child)) if child.is_html => child.content += &format!("<{}>", xml::current(path)),
            (_, Step::Close, Some(child)) if child.is_html && xml::current(path) != "br" => {
                child.content += &format!("</{}>", xml::current(path));
            }
            _ => {}
        }
    })?;
    if !ROOTS.contains(&root.as_str()) {
        let cause =
            Cause::Unsupported { what: "XML but no RSS or Atom feed", advice: "convert it to text or JSON Lines" };
        return Err(cause.with_remedy(Remedy::set("to read it as a page", "format", &["html"])));
    }
    if is_full { Err(Cause::TooMany { what: "entries", limit: limits::ENTRIES }) } else { Ok(()) }
}

fn document(entry: &Entry, feed: &str, number: usize) -> Result<Document, Cause> {
    let first = |names: &[&str]| names.iter().find_map(|name| entry.get(*name));
    let value = |names: &[&str]| first(names).map(|child| child.content.trim());
    let text = |child: &Child| {
        if child.is_html {
            return html::fragment_text(&child.content);
        }
        let mut prose = Prose::default();
        prose.push_lines(&child.content);
        Ok(prose.finish())
    };
    let title = first(&["title"]).map(text).transpose()?;
    let body = first(&["content:encoded", "content", "description", "summary"]).map(text).transpose()?;
    let (own_id, link) = (value(&["guid", "id"]), value(&["link"]));
    // The page that an entry links to is another document, and must not replace it in a library.
    let id = match (own_id.filter(|id| id.contains(':')), own_id, link) {
        (Some(address), ..) | (_, None, Some(address)) => format!("{address}#entry"),
        // A bare number after the sign stands for a position.
        (_, Some(id), _) if id.bytes().all(|byte| byte.is_ascii_digit()) => format!("{feed}#id={id}"),
        (_, Some(id), _) => format!("{feed}#{id}"),
        _ => format!("{feed}#{number}"),
    };
    let fields = present([
        ("title", title.as_deref()),
        ("author", value(&["dc:creator", "author"])),
        ("date", value(&["pubDate", "published", "dc:date", "updated"])),
        ("source", link.or(own_id.filter(|id| id.starts_with("http")))),
    ]);
    Ok(Document { fields, ..Document::new(id, body.filter(|body| !body.is_empty()).or(title).unwrap_or_default()) })
}
