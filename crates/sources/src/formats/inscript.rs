//! A story of the InScript corpus: its text, its scenario, and which verbs are steps of the scenario's script.

use std::collections::{BTreeSet, HashMap};

use quick_xml::events::BytesStart;
use serde_json::json;
use taleweft_document::Document;

use super::xml::{self, Step};
use crate::error::Cause;
use crate::format::InputFormat::Inscript;
use crate::limits;
use crate::record::Records;
use crate::stream::Stream;

pub(crate) fn is_start(head: &str) -> bool {
    head.starts_with('<') && head.contains("<story ") && head.contains("scenario=")
}

pub(crate) fn records(stream: Stream) -> Records {
    stream.whole("story", limits::PAGE, |_, xml| document(&xml))
}

/// The corpus has no raw text, so this has a space between tokens and a sentence on each line.
#[derive(Default)]
struct Story {
    /// Its scenario and its number.
    names: Option<(String, String)>,
    text: String,
    /// The length of `text` in code points.
    length: usize,
    starts_sentence: bool,
    tokens: HashMap<String, (usize, usize)>,
    script_events: Vec<[usize; 2]>,
    participants: BTreeSet<String>,
}

fn document(xml: &str) -> Result<Document, Cause> {
    let (mut story, mut fault) = (Story::default(), None);
    xml::walk(xml, Inscript, |path, step| match step {
        Step::Open(tag) if fault.is_none() => fault = story.add(xml::current(path), tag).err(),
        _ => {}
    })?;
    let (None, Some((scenario, number))) = (&fault, story.names) else {
        return Err(Inscript.malformed(fault.unwrap_or_default()));
    };
    let mut document = Document::new(format!("{scenario}_{number}"), story.text);
    document.fields.insert("scenario".into(), scenario.into());
    document.fields.insert("script_events".into(), json!(story.script_events));
    document.fields.insert("participants".into(), json!(story.participants));
    Ok(document)
}

impl Story {
    fn add(&mut self, element: &str, tag: &BytesStart) -> Result<(), String> {
        let attribute = |name| xml::attribute(tag, name).ok_or_else(|| format!("a <{element}> has no {name}"));
        match element {
            "story" => self.names = Some((attribute("scenario")?, attribute("id")?)),
            _ if self.names.is_none() => return Err("its root is not <story>".into()),
            "sentence" => self.starts_sentence = true,
            "token" => {
                if self.length > 0 {
                    self.text.push(if self.starts_sentence { '\n' } else { ' ' });
                    self.length += 1;
                }
                let (content, start) = (attribute("content")?, self.length);
                (self.length, self.starts_sentence) = (start + content.chars().count(), false);
                self.text.push_str(&content);
                self.tokens.insert(attribute("id")?, (start, self.length));
            }
            "label" if attribute("name")?.starts_with("ScrEv_") => {
                let span =
                    |id: &str| self.tokens.get(id).ok_or_else(|| format!("a label names the missing token {id}"));
                let from = attribute("from")?;
                let to = attribute("to").unwrap_or_else(|_| from.clone());
                self.script_events.push([span(&from)?.0, span(&to)?.1]);
            }
            "label" => self.participants.extend(attribute("name")?.strip_prefix("ScrPart_").map(String::from)),
            _ => {}
        }
        Ok(())
    }
}
