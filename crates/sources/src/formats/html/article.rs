//! A web page's article, without the page around it.

use dom_smoothie::{Article, Readability};
use taleweft_document::Document;

use super::tree::{fragment_text, parse, text_of};
use super::{clutter, dates, parts};
use crate::error::Cause;
use crate::fields::{is_date, present};
use crate::format::InputFormat;
use crate::formats::gutenberg;
use crate::limits;
use crate::record::Records;
use crate::stream::Stream;

/// Elements that hold an article or stand before it, and whose end tags may not be left out.
const PARTS: [&str; 6] = ["article", "div", "main", "script", "section", "style"];

pub(crate) fn is_start(head: &str) -> bool {
    head.starts_with('<') && (head.contains("<!doctype html") || head.contains("<html"))
}

pub(crate) fn records(stream: Stream) -> Records {
    stream.whole("page", limits::PAGE, |id, html| article(id, &html))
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
    let published = dates::published(&page);
    clutter::remove(&page);

    let (mut article, mut text) = extract(page.clone())?;
    if parts::join(&page, &text) {
        (article, text) = extract(page)?;
    }
    let mut dates = [article.published_time.as_deref(), published.as_deref()].into_iter().flatten();
    let fields = present([
        ("title", Some(article.title.as_str())),
        ("author", article.byline.as_deref().map(|byline| byline.trim().trim_start_matches("By "))),
        ("date", dates.find(|date| is_date(date))),
        ("source", canonical.as_deref().filter(|url| url.starts_with("http://") || url.starts_with("https://"))),
    ]);
    Ok(Document { fields, ..Document::new(id, text) })
}

fn extract(page: dom_query::Document) -> Result<(Article, String), Cause> {
    let mut readability = Readability::with_document(page, None, None).map_err(|_| Cause::NoArticle)?;
    let article = readability.parse().map_err(|_| Cause::NoArticle)?;
    let text = fragment_text(&article.content)?;
    if text.is_empty() { Err(Cause::NoArticle) } else { Ok((article, text)) }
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
