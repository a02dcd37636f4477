//! Markdown's prose without its marks and code, and its front matter as fields.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use taleweft_document::Document;

use super::html::tree::fragment_text;
use super::prose::{Gap, Prose};
use crate::error::Cause;
use crate::fields::present;
use crate::limits;
use crate::record::Records;
use crate::stream::Stream;

pub(crate) fn records(stream: Stream) -> Records {
    stream.whole("Markdown file", limits::PAGE, |id, text| document(id, &text))
}

fn document(id: &str, markdown: &str) -> Result<Document, Cause> {
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let (matter, body) = front_matter(&markdown).unwrap_or(("", &markdown));
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let (mut prose, mut raw, mut heading, mut hidden) = (Prose::default(), String::new(), None, 0);
    for event in Parser::new_ext(body, options) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. } | Tag::Strikethrough) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image | TagEnd::Strikethrough) => hidden -= 1,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::Text(text) | Event::Code(text) if hidden == 0 => prose.push(&text),
            Event::Html(text) => raw.push_str(&text),
            Event::End(TagEnd::HtmlBlock) => prose.push_lines(&fragment_text(&std::mem::take(&mut raw))?),
            Event::InlineHtml(tag) if tag.starts_with("<br") => prose.gap(Gap::Line),
            Event::SoftBreak => prose.gap(Gap::Space),
            Event::HardBreak => prose.gap(Gap::Line),
            Event::End(TagEnd::Heading(HeadingLevel::H1)) if heading.is_none() => {
                heading = prose.as_str().rsplit("\n\n").next().map(str::to_owned);
                prose.gap(Gap::Paragraph);
            }
            Event::Start(_) | Event::End(_) | Event::Rule => prose.gap(Gap::Paragraph),
            _ => {}
        }
    }
    let value = |names: &[&str]| {
        let (_, value) = matter.lines().filter_map(entry).find(|(name, _)| names.contains(&&*name.to_lowercase()))?;
        let quoted = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
        Some(quoted('"').or(quoted('\'')).unwrap_or(value))
    };
    let fields = present([
        ("title", value(&["title"]).or(heading.as_deref())),
        ("author", value(&["author"])),
        ("date", value(&["date"])),
        ("source", value(&["source", "url"])),
    ]);
    Ok(Document { fields, ..Document::new(id, prose.finish()) })
}

/// A line of YAML or TOML with a name and a value.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '='])?;
    Some((name.trim_end(), value.trim())).filter(|(name, _)| !name.contains(' '))
}

/// The block between `---` or `+++` at the start, and the rest. A rule above plain prose is no such block.
fn front_matter(markdown: &str) -> Option<(&str, &str)> {
    let (fence, rest) = markdown.split_once('\n').filter(|(line, _)| matches!(line.trim_end(), "---" | "+++"))?;
    let (matter, rest) = rest.split_once(&format!("\n{}", fence.trim_end()))?;
    entry(matter.lines().next()?).map(|_| (matter, rest))
}
