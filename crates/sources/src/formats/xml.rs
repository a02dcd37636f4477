//! One pass over XML, for feeds, office files and EPUB. No entity that a file defines is ever expanded.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::error::Cause;
use crate::format::InputFormat;
use crate::limits;
use crate::stream::count_lines;

pub(super) enum Step<'a> {
    Open(&'a BytesStart<'a>),
    Text(&'a str),
    Close,
}

/// Calls `visit` with the names of the open elements, prefixes included, and what happens in the last of them.
pub(super) fn walk(xml: &str, format: InputFormat, mut visit: impl FnMut(&[String], Step)) -> Result<(), Cause> {
    let (mut reader, mut path, mut has_root) = (Reader::from_str(xml), Vec::new(), false);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if path.len() >= limits::NESTING => return Err(Cause::TOO_DEEP),
            Ok(Event::Start(element)) => {
                has_root = true;
                path.push(element.name().as_ref().to_owned());
                visit(&path, Step::Open(&element));
            }
            Ok(Event::End(_)) => {
                visit(&path, Step::Close);
                path.pop();
            }
            Ok(Event::Text(text)) => visit(&path, Step::Text(&text)),
            Ok(Event::CData(text)) => visit(&path, Step::Text(&text)),
            Ok(Event::GeneralRef(name)) => {
                visit(&path, Step::Text(&html_escape::decode_html_entities(&format!("&{};", &*name))));
            }
            Ok(Event::Eof) if !has_root => return Err(format.malformed("it holds no XML")),
            Ok(Event::Eof) if path.is_empty() => return Ok(()),
            Ok(Event::Eof) => return Err(format.cut_short()),
            Ok(_) => {}
            Err(error) => {
                let before = xml.as_bytes().get(..reader.error_position() as usize).unwrap_or_default();
                let line = count_lines(before) + 1;
                return Err(format.malformed(format!("it is cut short or damaged in line {line} ({error})")));
            }
        }
    }
}

/// A name without its prefix.
pub(super) fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// The last open element's name, without its prefix.
pub(super) fn current(path: &[String]) -> &str {
    path.last().map_or("", |name| local(name))
}

pub(super) fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().with_checks(false).flatten().find(|found| local(found.key.as_ref()) == name)?;
    Some(html_escape::decode_html_entities(&found.value).into_owned())
}

/// The texts of the elements with these names, as in Dublin Core.
pub(super) fn texts(xml: &str, format: InputFormat, names: &[&str]) -> Result<HashMap<String, Vec<String>>, Cause> {
    let mut texts = HashMap::<String, Vec<String>>::new();
    walk(xml, format, |path, step| {
        if names.contains(&current(path)) {
            let values = texts.entry(current(path).into()).or_default();
            match (step, values.last_mut()) {
                (Step::Open(_), _) => values.push(String::new()),
                (Step::Text(text), Some(value)) => value.push_str(text),
                _ => {}
            }
        }
    })?;
    Ok(texts)
}
