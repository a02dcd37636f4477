//! An event on one line: in plain words with names for pronouns, or in a notation.

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Argument, Chain, DateRange, Event, Role, Span, Step};
use taleweft_events::{Notation, argument_name};
use taleweft_lexicon::words::NEGATIVE_PRONOUNS;

use crate::Reading;

/// How many words before its verb an auxiliary is looked for.
const FARTHEST_AUXILIARY: usize = 8;

/// A longer argument, which is a whole clause, is cut short.
const LONGEST_ARGUMENT: usize = 8;
/// A phrase of up to so many words is given whole: "two hours" says more than "hours".
const SHORT_PHRASE: usize = 3;

/// How events are written.
pub enum Wording {
    /// In the text's words: "Ada drank tea".
    Plain,
    /// As the steps of chains: `drink:subj`.
    Steps(Box<dyn Notation>),
}

/// One event of an outline or a chain.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Line {
    /// The event's index in the document.
    pub event: usize,
    /// Where its word starts.
    pub start: usize,
    /// What to write, with spaces between.
    pub words: Vec<LineWord>,
    /// Whether the text tells it as one that took place or held.
    pub happened: bool,
    /// When it took place, if the document says.
    pub date: Option<DateRange>,
    /// Whether that date was carried over from another clause or the document's date.
    pub date_inferred: bool,
    /// Its arguments.
    pub arguments: Vec<LineArgument>,
}

/// A piece of a [`Line`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LineWord {
    /// What to write.
    pub text: String,
    /// What it is to the event.
    pub kind: LineWordKind,
}

/// What a piece of a [`Line`] is to its event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LineWordKind {
    /// The verb.
    Verb,
    /// The "not" of an event that the text denies.
    Denial,
    /// A subject, an object or a complement.
    Participant,
    /// Anything else.
    Detail,
}

/// An argument, with its place in the text.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LineArgument {
    /// What it is to the event.
    pub role: Role,
    /// Its words, or the name behind a pronoun.
    pub name: String,
    /// Whether that name is only a guess.
    pub unsure: bool,
    /// Where its phrase starts.
    pub start: usize,
    /// Where that ends.
    pub end: usize,
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "))
    }
}

/// A noun with no arguments would make a line that says nothing.
pub(crate) fn is_shown(event: &Event) -> bool {
    !(event.nominal && event.arguments.is_empty())
}

fn word(kind: LineWordKind, text: impl Into<String>) -> LineWord {
    LineWord { text: text.into(), kind }
}

impl Reading {
    /// A line for each event. In a notation it is the step of its subject, or else of its object.
    pub(crate) fn outline(&self, events: Range<usize>, wording: &Wording) -> Vec<Line> {
        let step = |event: usize| {
            let roles = self.document.events[event].arguments.iter().map(|argument| &argument.role);
            Step { event, role: roles.min().cloned().unwrap_or(Role::Subj) }
        };
        let events = events.filter(|&event| is_shown(&self.document.events[event]));
        // It is no entity's chain, so of joined arguments the first speaks for all.
        self.lines(Chain { entity: usize::MAX, steps: events.map(step).collect() }, wording)
    }

    pub(crate) fn lines(&self, chain: Chain, wording: &Wording) -> Vec<Line> {
        let mut lines: Vec<Line> = chain.steps.iter().map(|step| self.line(step.event)).collect();
        if let Wording::Steps(notation) = wording {
            for (line, step) in lines.iter_mut().zip(notation.write(&self.document, &[chain]).concat()) {
                let (slot, tuple) = step.split_at(step.find('(').unwrap_or(step.len()));
                let kind =
                    if self.document.events[line.event].negated { LineWordKind::Denial } else { LineWordKind::Verb };
                line.words = vec![word(kind, slot)];
                line.words.extend((!tuple.is_empty()).then(|| word(LineWordKind::Participant, tuple)));
            }
        }
        lines
    }

    pub(crate) fn span_of(&self, argument: &Argument) -> Span {
        let has_phrase = argument.phrase.start < argument.phrase.end;
        if has_phrase { argument.phrase } else { self.document.words[argument.word].span() }
    }

    fn name_of(&self, argument: &Argument) -> String {
        let (mut name, span) = (argument_name(&self.document, argument), self.span_of(argument));
        // An entity that is only ever "I" has no better name than "me".
        let is_nameless = name.eq_ignore_ascii_case(&self.document.words[argument.word].lemma);
        if (name == argument.text || is_nameless) && self.document.words_in(span).len() <= SHORT_PHRASE {
            name = self.document.on_one_line(span);
        }
        if let Some((cut, _)) = name.match_indices(' ').nth(LONGEST_ARGUMENT - 1) {
            name.replace_range(cut.., "…");
        }
        name
    }

    fn line(&self, number: usize) -> Line {
        let event = &self.document.events[number];
        let argument = |argument: &Argument| {
            let (Span { start, end }, name) = (self.span_of(argument), self.name_of(argument));
            let is_replaced = argument.entity.is_some_and(|it| self.document.entities[it].name == name);
            let unsure = is_replaced && name != argument.text && self.doubted.contains(&argument.word);
            LineArgument { role: argument.role.clone(), name, unsure, start, end }
        };
        let mut arguments: Vec<LineArgument> = event.arguments.iter().map(argument).collect();
        arguments.sort_by_key(|it| (it.role != Role::Subj, it.role != Role::Iobj, !it.role.is_core(), it.start));
        Line {
            event: number,
            start: self.document.words[event.word].start,
            words: self.plain_words(event, &arguments),
            happened: event.happened,
            date: event.date.map(|date| date.when),
            date_inferred: event.date.is_some_and(|date| date.inferred),
            arguments,
        }
    }

    /// A passive without its agent reads "Voss was arrested", and a noun "arrest of Voss by police".
    fn plain_words(&self, event: &Event, arguments: &[LineArgument]) -> Vec<LineWord> {
        use LineWordKind::{Denial, Detail, Participant, Verb};
        let (mut before, mut after, mut last) = (Vec::new(), Vec::new(), None);
        let subjects = arguments.iter().filter(|argument| argument.role == Role::Subj).count();
        for (at, LineArgument { role, name, .. }) in arguments.iter().enumerate() {
            // A list of subjects would push the verb off the line.
            let name = match at {
                2.. if at < subjects => continue,
                1 if subjects > 2 => "others",
                _ => name,
            };
            let words = if *role == Role::Subj && !event.nominal { &mut before } else { &mut after };
            let opening = match role {
                _ if last.replace(role) == Some(role) && role.is_core() => Some("and".into()),
                Role::Prep(preposition) => Some(preposition.replace('_', " ")),
                Role::Subj if event.nominal => Some("by".into()),
                Role::Dobj if event.nominal => Some("of".into()),
                _ => None,
            };
            words.extend(opening.map(|opening| word(Detail, opening)));
            words.push(word(if role.is_core() || *role == Role::Complement { Participant } else { Detail }, name));
        }
        let mut written = self.document.form(event.word).to_lowercase();
        let tag = &self.document.words[event.word].xpos;
        if event.passive && before.is_empty() && !event.nominal {
            let is_object = |argument: &&LineArgument| argument.role == Role::Dobj;
            match arguments.iter().find(is_object).and_then(|it| after.iter().position(|word| word.text == it.name)) {
                Some(at) if arguments.iter().filter(is_object).count() == 1 => {
                    before.push(after.remove(at));
                    written.insert_str(0, if event.modality.is_some() { "be " } else { "" });
                    before.extend(self.auxiliaries(event).map(|auxiliary| word(Detail, auxiliary)));
                }
                _ => before.push(word(Detail, "someone")),
            }
        } else if (event.modality.is_some() && tag != "VBN") || !written.starts_with(char::is_alphabetic) {
            written = event.verb.to_string();
        }
        written
            .extend(event.noun.filter(|_| written != event.verb).map(|noun| format!(" {}", self.document.form(noun))));
        before.extend(event.modality.iter().map(|modal| word(Detail, modal.as_str())));
        // "Nobody saw Ada" says it already.
        let denies = |it: &&mut LineWord| {
            let first = it.text.split(' ').next().unwrap_or_default().to_lowercase();
            event.negated && it.kind == Participant && (first == "no" || NEGATIVE_PRONOUNS.has(&first))
        };
        match before.iter_mut().chain(&mut after).find(denies) {
            Some(denial) => denial.kind = Denial,
            None => before.extend(event.negated.then(|| word(Denial, "not"))),
        }
        written.extend(event.particle.iter().map(|particle| format!(" {particle}")));
        before.push(word(Verb, written));
        before.extend(after);
        before
    }

    /// The "was" or "has been" of a passive that has no modal.
    fn auxiliaries(&self, event: &Event) -> impl Iterator<Item = String> {
        let (document, verb) = (&self.document, event.word);
        let is_own =
            move |&it: &usize| document.words[it].head == Some(verb) && document.words[it].base_relation() == "aux";
        let near = if event.modality.is_some() { 0 } else { FARTHEST_AUXILIARY };
        (verb.saturating_sub(near)..verb).filter(is_own).map(move |it| document.form(it).to_lowercase())
    }
}
