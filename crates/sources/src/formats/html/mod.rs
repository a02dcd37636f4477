//! A web page's article, without the page around it.

mod tree;

use dom_smoothie::Readability;
use encoding_rs::Encoding;
use memchr::memmem;
use taleweft_document::{Date, Document};
pub(crate) use tree::{parse, text_of};

use super::gutenberg;
use crate::fields::present;
use crate::stream::Stream;
use crate::{Cause, InputFormat, Records, limits};

/// Never part of an article: Wikipedia's footnote marks, lists of references and links to edit.
const CLUTTER: &str = "sup.reference, .mw-editsection, ol.references, .navbox, .hatnote, table.infobox";

/// Elements that hold an article or stand before it, and whose end tags may not be left out.
const PARTS: [&str; 6] = ["article", "div", "main", "script", "section", "style"];

/// How far into a page or feed its encoding may be declared.
pub(crate) const DECLARATION_BYTES: usize = 64 << 10;

pub(super) fn is_start(head: &str) -> bool {
    head.starts_with('<') && (head.contains("<!doctype html") || head.contains("<html"))
}

pub(super) fn records(stream: Stream) -> Records {
    super::whole(stream, "page", limits::PAGE, |id, html| article(id, &html))
}

/// The text of some HTML that has no page around it.
pub(super) fn fragment_text(html: &str) -> Result<String, Cause> {
    Ok(text_of(parse(html)?.root()))
}

fn article(id: &str, html: &str) -> Result<Document, Cause> {
    let page = parse(html)?;
    if is_cut_short(html) {
        return Err(InputFormat::Html.cut_short());
    }
    // A book is all article, and its licence would pass for a part of it.
    if let Some(book) = html.contains("GUTENBERG").then(|| text_of(page.root())).filter(|it| gutenberg::is_book(it)) {
        return Ok(gutenberg::document(id, book, present([]), None));
    }
    let attribute = |selector: &str, name: &str| page.select_single(selector).attr(name);
    let canonical = attribute("link[rel=canonical]", "href").or(attribute("meta[property='og:url']", "content"));
    let published = attribute("[itemprop=datePublished][datetime], article time[datetime]", "datetime")
        .or(attribute("meta[itemprop=datePublished], meta[name=date], meta[name=pubdate]", "content"));
    page.select(CLUTTER).remove();

    let mut readability = Readability::with_document(page, None, None).map_err(|_| Cause::NoArticle)?;
    let article = readability.parse().map_err(|_| Cause::NoArticle)?;
    let text = fragment_text(&article.content)?;
    if text.is_empty() {
        return Err(Cause::NoArticle);
    }
    // The user cannot mend a page's date, so one that cannot be read is not worth a message.
    let mut dates = [article.published_time.as_deref(), published.as_deref()].into_iter().flatten();
    let fields = present([
        ("title", Some(article.title.as_str())),
        ("author", article.byline.as_deref().map(|byline| byline.trim().trim_start_matches("By "))),
        ("date", dates.find(|date| Date::from_written(date).is_ok())),
        ("source", canonical.as_deref().filter(|url| url.starts_with("http://") || url.starts_with("https://"))),
    ]);
    Ok(Document { fields, ..Document::new(id, text) })
}

/// A page may leave out some end tags, but it ends neither inside a tag nor inside a part that needs its end tag.
fn is_cut_short(html: &str) -> bool {
    let html = html.to_ascii_lowercase();
    let is_tag = |rest: &str| rest.starts_with(|first: char| first.is_alphabetic() || first == '/');
    let count = |start: String| {
        html.split(&start)
            .skip(1)
            .filter(|rest| rest.starts_with(|next: char| next == '>' || next.is_whitespace()))
            .count()
    };
    let is_open = |name: &str| count(format!("<{name}")) > count(format!("</{name}"));
    html.rsplit_once('<').is_some_and(|(_, rest)| is_tag(rest) && !rest.contains('>'))
        || !html.contains("</body") && !html.contains("</html") && PARTS.into_iter().any(is_open)
}

/// The encoding that a page's `<meta>` or an XML declaration names.
pub(crate) fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let head = head[..head.len().min(DECLARATION_BYTES)].to_ascii_lowercase();
    let tag = |at: usize| head[at..].split(|&byte| byte == b'>').next().unwrap_or_default();
    let of_xml = head.starts_with(b"<?xml").then(|| label_after(tag(0), b"encoding")).flatten();
    let declared = of_xml.or_else(|| memmem::find_iter(&head, b"<meta").take(256).find_map(|at| charset(tag(at))))?;
    // What could be read as ASCII is not UTF-16, whatever it says.
    Some(declared.output_encoding())
}

/// The encoding that a media type or a `<meta>` tag names.
pub(crate) fn charset(text: &[u8]) -> Option<&'static Encoding> {
    label_after(&text.to_ascii_lowercase(), b"charset")
}

fn label_after(text: &[u8], key: &[u8]) -> Option<&'static Encoding> {
    let value = text[memmem::find(text, key)? + key.len()..].trim_ascii_start().strip_prefix(b"=")?;
    let label = value.split(|byte| b"\"' ;/?".contains(byte)).find(|label| !label.is_empty())?;
    Encoding::for_label_no_replacement(label)
}
