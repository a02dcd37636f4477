//! Who did what to whom.

use serde::Serialize;
use taleweft_document::{Argument, DateRange, Document, Event, Role, SmolStr, Stance};
use taleweft_events::{EventFilter, argument_name, is_unsure};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;
use crate::{claim_label, date_label, names_in, source_name};

/// The column at which an event's arguments start on a page.
const ARGUMENTS_COLUMN: usize = 20;

/// The events that pass a filter. The default has them all.
#[derive(Clone, Debug, Default)]
pub struct Events {
    /// The verbs, participants and claims to look for.
    pub filter: EventFilter,
    /// Whether to keep only what the text tells as having happened.
    pub only_happened: bool,
}

/// One event.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EventRow {
    /// The document's id.
    pub document: String,
    /// The event's index in the document.
    pub event: usize,
    /// Where its verb starts in the text.
    pub start: usize,
    /// Where its verb ends.
    pub end: usize,
    /// The names of its deep subjects.
    pub subject: Vec<String>,
    /// The verb's lemma.
    pub verb: SmolStr,
    /// The verb's particle.
    pub particle: Option<SmolStr>,
    /// The names of its deep objects.
    pub object: Vec<String>,
    /// The names of its indirect objects.
    pub indirect_object: Vec<String>,
    /// Its complements.
    pub complement: Vec<String>,
    /// Its other arguments, each after any preposition: "to Leeds", "slowly".
    pub circumstances: Vec<String>,
    /// Whether the text denies it.
    pub negated: bool,
    /// Whether the clause is passive.
    pub passive: bool,
    /// The lemma of its modal verb.
    pub modality: Option<SmolStr>,
    /// Whether the text tells it as one that took place or held.
    pub happened: bool,
    /// Whether a noun names it.
    pub nominal: bool,
    /// The date or range in which it falls.
    pub event_date: Option<DateRange>,
    /// The words that the date came from, unless it is the document's.
    pub date_text: Option<String>,
    /// Whether the date was carried over, and not stated in the event's own clause.
    pub date_inferred: Option<bool>,
    /// Its place among the document's events in the order of time.
    pub time_rank: usize,
    /// The sentence that tells it.
    pub sentence: String,
    /// The page that its verb is on, if the source has pages.
    pub page: Option<usize>,
    /// The chapter that its verb is in, if the text has chapters.
    pub chapter: Option<usize>,
    /// The time at which it is said, if the source is a recording's transcript.
    pub timecode: Option<String>,
    /// How it is put forward.
    pub stance: Option<Stance>,
    /// The name of who claims it. Many documents have a `source` of their own.
    pub event_source: Option<String>,
    /// Whether a subject or an object is named on the strength of a mention that may mean someone else.
    pub unsure: bool,
    /// All its arguments in full.
    pub arguments: Vec<ArgumentCell>,
}

/// One argument of an [`EventRow`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArgumentCell {
    /// What it is to the event.
    pub role: Role,
    /// Its head word with its compounds, as written.
    pub text: SmolStr,
    /// Its whole phrase.
    pub phrase: String,
    /// Where the phrase starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The index of the entity that it mentions.
    pub entity: Option<usize>,
    /// That entity's name.
    pub name: Option<String>,
}

impl Row for EventRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("event", Kind::Integer),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("subject", Kind::Texts),
        ("verb", Kind::Text),
        ("particle", Kind::Text),
        ("object", Kind::Texts),
        ("indirect_object", Kind::Texts),
        ("complement", Kind::Texts),
        ("circumstances", Kind::Texts),
        ("negated", Kind::Boolean),
        ("passive", Kind::Boolean),
        ("modality", Kind::Text),
        ("happened", Kind::Boolean),
        ("nominal", Kind::Boolean),
        ("event_date", Kind::Text),
        ("date_text", Kind::Text),
        ("date_inferred", Kind::Boolean),
        ("time_rank", Kind::Integer),
        ("sentence", Kind::Text),
        ("page", Kind::Integer),
        ("chapter", Kind::Integer),
        ("timecode", Kind::Text),
        ("stance", Kind::Text),
        ("event_source", Kind::Text),
        ("unsure", Kind::Boolean),
        ("arguments", Kind::Text),
    ];
}

impl Events {
    /// The events that are kept, with their indexes.
    pub fn of<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = (usize, &'a Event)> {
        let is_kept = |event: &Event| (event.happened || !self.only_happened) && self.filter.matches(document, event);
        document.events.iter().enumerate().filter(move |(_, event)| is_kept(event))
    }
}

impl Report for Events {
    type Row = EventRow;

    fn rows(&self, document: &Document) -> Vec<EventRow> {
        self.of(document).map(|(number, event)| row(document, number, event)).collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let mut last_sentence = None;
        for (_, event) in self.of(document) {
            let sentence = document.sentence_of(event.word);
            if last_sentence.is_none() {
                page.heading(document);
            }
            if last_sentence.replace(sentence) != Some(sentence) {
                page.line(2, 2).words(Ink::Plain, document.text.slice(document.sentences[sentence]));
            }
            show_event(document, event, page);
        }
    }
}

fn row(document: &Document, number: usize, event: &Event) -> EventRow {
    let names = |role: Role| names_in(document, event, role);
    let circumstance = |argument: &Argument| match &argument.role {
        Role::Prep(words) => Some(format!("{} {}", words.replace('_', " "), argument_name(document, argument))),
        Role::Adverb => Some(argument_name(document, argument)),
        _ => None,
    };
    let cell = |argument: &Argument| ArgumentCell {
        role: argument.role.clone(),
        text: argument.text.clone(),
        phrase: document.excerpt(argument.phrase, argument.word),
        start: argument.phrase.start,
        end: argument.phrase.end,
        entity: argument.entity,
        name: argument.entity.map(|entity| document.entities[entity].name.clone()),
    };
    EventRow {
        document: document.id.clone(),
        event: number,
        start: document.words[event.word].start,
        end: document.words[event.word].end,
        subject: names(Role::Subj),
        verb: event.verb.clone(),
        particle: event.particle.clone(),
        object: names(Role::Dobj),
        indirect_object: names(Role::Iobj),
        complement: names(Role::Complement),
        circumstances: event.arguments.iter().filter_map(circumstance).collect(),
        negated: event.negated,
        passive: event.passive,
        modality: event.modality.clone(),
        happened: event.happened,
        nominal: event.nominal,
        event_date: event.date.map(|date| date.when),
        date_text: event.date.and_then(|date| Some(document.on_one_line(document.times[date.expression?].span()))),
        date_inferred: event.date.map(|date| date.inferred),
        time_rank: event.time_rank,
        sentence: document.sentence_around(event.word),
        page: document.page_at(document.words[event.word].start),
        chapter: document.chapter_at(document.words[event.word].start),
        timecode: document.timecode_at(document.words[event.word].start).map(String::from),
        stance: event.stance,
        event_source: source_name(document, event),
        unsure: event.arguments.iter().any(|argument| argument.role.is_core() && is_unsure(document, argument)),
        arguments: event.arguments.iter().map(cell).collect(),
    }
}

fn show_event(document: &Document, event: &Event, page: &mut Page) {
    page.line(4, ARGUMENTS_COLUMN).put(&[(Ink::Faint, if event.happened { "●" } else { "○" })]);
    page.words(Ink::Plain, event.modality.as_deref().unwrap_or_default());
    page.words(Ink::Denial, if event.negated { "not" } else { "" }).words(Ink::Verb, &event.verb);
    page.words(Ink::Verb, event.particle.as_deref().unwrap_or_default());
    page.words(Ink::Faint, if event.nominal { "(noun)" } else { "" });
    let mut arguments: Vec<&Argument> = event.arguments.iter().collect();
    arguments.sort_by_key(|argument| Some(&argument.role).filter(|role| role.is_core()).unwrap_or(&Role::Complement));
    for (at, argument) in arguments.into_iter().enumerate() {
        if at == 0 {
            page.tab(ARGUMENTS_COLUMN);
        } else {
            page.put(&[(Ink::Faint, "·")]);
        }
        let ink = if argument.role.is_core() { Ink::Name } else { Ink::Plain };
        let name = argument_name(document, argument);
        let (first, rest) = name.split_once(' ').unwrap_or((&name, ""));
        page.put(&[(Ink::Faint, &format!("{} ", argument.role)), (ink, first)]).words(ink, rest);
    }
    page.words(Ink::Faint, &date_label(event)).words(Ink::Faint, &claim_label(document, event));
}
