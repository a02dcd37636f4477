//! RSS and Atom: each entry is a document, with the text that the feed itself carries.

use std::collections::HashMap;

use quick_xml::name::{NamespaceResolver, QName, ResolveResult};
use taleweft_document::{Document, Remedy};
use taleweft_lexicon::words::month_named;

use super::html::tree::fragment_text;
use super::prose::Prose;
use super::xml::{self, Step};
use crate::error::Cause;
use crate::fields::present;
use crate::format::InputFormat;
use crate::limits;
use crate::record::{Loaded, Record, Records, TEXT_GROWTH, only};
use crate::stream::{Stream, read_all};

const ROOTS: [&str; 3] = ["rss", "feed", "RDF"];

/// The starts of namespaces, with the prefixes that stand for them here. A feed may choose any others.
const PREFIXES: [(&str, &str); 8] = [
    ("http://www.w3.org/2005/Atom", ""),
    ("http://purl.org/atom/", ""),
    ("http://purl.org/rss/1.0/modules/content", "content:"),
    ("http://purl.org/rss/1.0/modules/", "other:"),
    ("http://purl.org/rss/1.0", ""),
    ("http://my.netscape.com/rdf/", ""),
    ("http://backend.userland.com/rss", ""),
    ("http://purl.org/dc/", "dc:"),
];

/// An entry's children by their names. The first of each name counts.
type Entry = HashMap<String, Child>;

struct Child {
    content: String,
    is_html: bool,
}

pub(crate) fn is_start(head: &str) -> bool {
    head.starts_with('<') && ["<rss", "<feed", ":feed ", "<rdf:rdf"].iter().any(|root| head.contains(root))
}

pub(crate) fn records(Stream { source, bytes, .. }: Stream) -> Records {
    let read = read_all(bytes, "feed", limits::DOWNLOAD).map_err(|cause| source.place.error(cause));
    let xml = match read.and_then(|bytes| source.decode(bytes, &source.place)) {
        Ok(xml) => xml,
        Err(error) => return only(Err(error)),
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
    let (mut namespaces, mut name) = (NamespaceResolver::default(), String::new());
    xml::walk(xml, InputFormat::Feed, |path, step| {
        match step {
            Step::Open(element) => _ = namespaces.push(element),
            Step::Close => namespaces.pop(),
            Step::Text(_) => {}
        }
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
            ([written], Step::Open(element), _) => {
                name = usual_name(written, &namespaces);
                let kind = xml::attribute(element, "type").unwrap_or_default();
                let is_rss_body = matches!(name.as_str(), "description" | "content:encoded");
                let is_page = xml::attribute(element, "rel").is_none_or(|relation| relation == "alternate");
                let content = xml::attribute(element, "href").filter(|_| is_page).unwrap_or_default();
                is_xhtml = kind.contains("xhtml");
                child = Some(Child { content, is_html: is_rss_body || kind.contains("html") });
            }
            ([_], Step::Close, child) => {
                if let Some(child) = child.take().filter(|child| !child.content.trim().is_empty()) {
                    entry.entry(name.clone()).or_insert(child);
                }
            }
            // Of an Atom author, only the name.
            ([_, part], Step::Text(_), _) if name == "author" && xml::local(part) != "name" => {}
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

fn usual_name(written: &str, namespaces: &NamespaceResolver) -> String {
    let known = match namespaces.resolve_element(QName(written)).0 {
        ResolveResult::Bound(namespace) => PREFIXES.iter().find(|(start, _)| namespace.0.starts_with(start)),
        _ => return written.trim_start_matches("atom:").into(),
    };
    let unknown = if written.contains(':') { "other:" } else { "" };
    format!("{}{}", known.map_or(unknown, |(_, prefix)| prefix), xml::local(written))
}

/// RSS allows the two-digit years of RFC 822, whose century RFC 2822 settles.
fn with_century(date: &str) -> String {
    let mut words: Vec<String> = date.split_whitespace().map(String::from).collect();
    let month = words.iter().position(|word| month_named(word).is_some()).filter(|&at| at > 0);
    if let Some(year) = month.and_then(|at| words.get_mut(at + 1)).filter(|year| year.len() == 2) {
        year.insert_str(0, if year.as_str() < "50" { "20" } else { "19" });
    }
    words.join(" ")
}

fn document(entry: &Entry, feed: &str, number: usize) -> Result<Document, Cause> {
    let first = |names: &[&str]| names.iter().find_map(|name| entry.get(*name));
    let value = |names: &[&str]| first(names).map(|child| child.content.trim());
    let text = |child: &Child| {
        if child.is_html {
            return fragment_text(&child.content);
        }
        let mut prose = Prose::default();
        prose.push_lines(&child.content);
        Ok(prose.finish())
    };
    let title = first(&["title"]).map(text).transpose()?;
    let bodies =
        ["content:encoded", "content", "description", "summary"].into_iter().filter_map(|name| entry.get(name));
    let body = bodies.map(text).find(|body| !body.as_ref().is_ok_and(String::is_empty)).transpose()?;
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
        ("date", value(&["pubDate", "published", "dc:date", "updated"]).map(with_century).as_deref()),
        ("source", link.or(own_id.filter(|id| id.starts_with("http")))),
    ]);
    Ok(Document { fields, ..Document::new(id, body.or(title).unwrap_or_default()) })
}
