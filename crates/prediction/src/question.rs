//! A user's question, in slots or in sentences, as a gap.

use taleweft_document::{Chain, Document, EntityType, Number};
use taleweft_scripts::{Gap, Model, ScriptError, parse_steps};

use crate::StepWriter;

/// A gap, and whose chain it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The gap.
    pub gap: Gap,
    /// The entity's name, if the question was in sentences.
    pub entity: Option<String>,
    /// The names of all that have a chain there.
    pub entities: Vec<String>,
}

impl Question {
    /// Like [`Question::parse`], for steps that have no gap among them. They are then all before its gap.
    pub fn of_steps<E: From<ScriptError>>(
        model: &Model,
        text: &str,
        entity: Option<&str>,
        read: impl FnOnce(Document) -> Result<Document, E>,
    ) -> Result<Self, E> {
        if Gap::is_meant(text) {
            let gap = Gap { before: parse_steps(text)?, ..Gap::default() };
            return Ok(Self { gap, entity: None, entities: Vec::new() });
        }
        let question = Self::parse(model, text, entity, read)?;
        if question.gap.after.is_empty() {
            return Ok(question);
        }
        Err(ScriptError::Question("the text has a gap, which only a prediction fills; leave out the _".into()).into())
    }

    /// Takes slots as they are. Of sentences, which `read` reads, it takes the chain of the named entity or else the
    /// longest, with the gap where `_` stands or else at the end.
    pub fn parse<E: From<ScriptError>>(
        model: &Model,
        text: &str,
        entity: Option<&str>,
        read: impl FnOnce(Document) -> Result<Document, E>,
    ) -> Result<Self, E> {
        let wrong = |fault: String| E::from(ScriptError::Question(fault));
        if Gap::is_meant(text) {
            return Ok(Self { gap: text.parse()?, entity: None, entities: Vec::new() });
        }
        let is_gap = |word: &str| word.starts_with('_') && !word.contains(char::is_alphanumeric);
        let words: Vec<_> = text.split_whitespace().collect();
        let parts: Vec<_> = words.split(|word| is_gap(word)).map(|part| part.join(" ")).collect();
        if parts.len() > 2 {
            return Err(wrong("the text has more than one gap; write _ once".into()));
        }
        let mut document = read(Document::new("question", parts.join(" ")))?;
        let writer = StepWriter::new(&model.settings().writing)?;
        let chains = writer.prepare(&mut document);
        let name = |chain: &Chain| document.entities[chain.entity].name.clone();
        let spaced = |name: &str| format!(" {} ", name.trim().to_lowercase());
        let is_wanted = |chain: &&Chain| entity.is_none_or(|wanted| spaced(&name(chain)).contains(&spaced(wanted)));
        // In "Police arrested a man", the story is the man's.
        let weight = |chain: &&Chain| {
            let own = &document.entities[chain.entity];
            let is_named = own.members.is_empty() && document.has_proper_name(own);
            let is_one = own.number != Some(Number::Plural);
            (entity == Some(&own.name), chain.steps.len(), own.r#type == EntityType::Person, is_named, is_one)
        };
        let Some(chain) = chains.iter().rev().filter(is_wanted).max_by_key(weight) else {
            let names = chains.iter().map(name).collect::<Vec<_>>().join(", ");
            return Err(wrong(match entity {
                Some(wanted) if !chains.is_empty() => {
                    format!("{wanted:?} has no chain in the text; these have: {names}")
                }
                _ => "the text has no event with a subject or an object; write sentences, or slots like order:subj"
                    .into(),
            }));
        };
        let (mut gap, place) = (Gap::default(), parts[0].chars().count());
        for (step, written) in chain.steps.iter().zip(writer.write(&document, std::slice::from_ref(chain)).concat()) {
            let is_before = document.words[document.events[step.event].word].start < place;
            if is_before { &mut gap.before } else { &mut gap.after }.push(written);
        }
        Ok(Self { gap, entity: Some(name(chain)), entities: chains.iter().map(name).collect() })
    }
}
