//! The review of a cast: the likeliest wrong merges and splits as questions, and the user's answers to them.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Fields, Span, Upos, counted};
use taleweft_entities::{CastDoubt, CastSide};
use taleweft_library::{
    Correction, DocumentKey, Edit, EntityKey, Filter, JoinDoubt, JoinSide, Library, LibraryError, Result, question_id,
};

use super::Heading;
use super::browsing::heading;
use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Portion, Row};

/// The most passages of a side.
const SAMPLES: usize = 3;

/// Whose cast is reviewed.
#[derive(Clone, Debug)]
pub enum Reviewed {
    /// The people inside one document.
    Document(DocumentKey),
    /// The entities that are joined across the documents that pass a filter.
    Documents(Filter),
}

impl Reviewed {
    /// The document with an id or from a file, or else those that pass a filter.
    pub fn named(library: &Library, document: Option<&str>, filter: Filter) -> Result<Self, Error> {
        document.map_or(Ok(Self::Documents(filter)), |name| super::only_document(library, name).map(Self::Document))
    }
}

/// What accepting a [`Doubt`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DoubtKind {
    /// The second side becomes part of the first.
    Merge,
    /// The second side leaves the first.
    Split,
}

/// A question about who is who.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Doubt {
    /// What an answer names it by.
    pub id: String,
    /// What accepting it does.
    pub kind: DoubtKind,
    /// The question, to which yes means accepting.
    pub question: String,
    /// Why it is asked.
    pub reason: String,
    /// The one that stays, and the one that joins or leaves it.
    pub sides: [Side; 2],
}

/// One of the two whom a [`Doubt`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Side {
    /// Its name.
    pub name: String,
    /// The number of its mentions.
    pub mentions: usize,
    /// The number of its documents.
    pub documents: usize,
    /// The library's entity that it is, or is part of.
    pub entity: Option<EntityKey>,
    /// A few sentences that name it.
    pub passages: Vec<Sample>,
}

/// A sentence with its source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Sample {
    /// Its document.
    pub document: Heading,
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its words, on one line.
    pub text: String,
}

/// The open questions, each with its id.
enum Queue {
    Cast { key: DocumentKey, revision: i64, document: Box<Document>, doubts: Vec<(String, CastDoubt)> },
    Joins(Vec<(String, JoinDoubt)>),
}

fn queue(library: &Library, reviewed: &Reviewed) -> Result<Queue> {
    let mut closed: HashSet<String> = library.rejected()?.into_iter().collect();
    let mut open = |subject: &str| Some(question_id(subject)).filter(|id| closed.insert(id.clone()));
    match reviewed {
        &Reviewed::Document(key) => {
            let (summary, document) = (library.summary(key)?, library.document(key)?);
            let (edits, mut doubts) = (library.edits(&summary.id)?, Vec::new());
            for doubt in taleweft_entities::doubts(&document) {
                let [first, second] = &doubt.sides;
                let is_split = first.entity == second.entity;
                let is_settled =
                    if is_split { edits.has_joined(&second.name) } else { edits.has_parted(&first.name, &second.name) };
                if !is_settled && let Some(id) = open(&format!("{key}\n{is_split}\n{}\n{}", first.name, second.name)) {
                    doubts.push((id, doubt));
                }
            }
            Ok(Queue::Cast { key, revision: summary.revision, document: document.into(), doubts })
        }
        Reviewed::Documents(filter) => {
            let doubts = library.join_doubts(filter)?.into_iter();
            Ok(Queue::Joins(doubts.filter_map(|doubt| Some((open(&doubt.subject)?, doubt))).collect()))
        }
    }
}

/// The `top` questions about a cast that have not been answered, those that are likeliest to mend most first.
pub fn review(library: &Library, reviewed: &Reviewed, top: usize) -> Result<Portion<Doubt>> {
    library.snapshot(|library| match queue(library, reviewed)? {
        Queue::Cast { key, document, doubts, .. } => {
            let (heading, keys) = (heading(library, key)?, library.entity_keys_in(key)?);
            Ok(Portion::of(doubts, top, |(id, CastDoubt { sides, reason, .. })| {
                let is_split = sides[0].entity == sides[1].entity;
                doubt(id, is_split, reason, sides.map(|side| cast_side(&document, &heading, &keys, side)))
            }))
        }
        Queue::Joins(doubts) => Portion::try_of(doubts, top, |(id, JoinDoubt { sides, reason, .. })| {
            let is_split = sides[0].entity == sides[1].entity;
            let [first, second] = sides.map(|side| join_side(library, side));
            Ok(doubt(id, is_split, reason, [first?, second?]))
        }),
    })
}

fn doubt(id: String, is_split: bool, reason: String, sides: [Side; 2]) -> Doubt {
    let (kind, [first, second]) = (if is_split { DoubtKind::Split } else { DoubtKind::Merge }, &sides);
    let question = match kind {
        DoubtKind::Merge => format!("Is {} the same as {}?", second.name, first.name),
        DoubtKind::Split if first.name == second.name => format!("Is this another {}?", first.name),
        DoubtKind::Split => format!("Is {} someone other than {}?", second.name, first.name),
    };
    Doubt { id, kind, question, reason, sides }
}

/// Its passages are spread over the document.
fn cast_side(document: &Document, heading: &Heading, keys: &[(usize, EntityKey)], side: CastSide) -> Side {
    let CastSide { entity, name, heads } = side;
    let mut shown: Vec<usize> = heads.iter().copied().filter(|&it| document.words[it].upos == Upos::Propn).collect();
    if shown.is_empty() {
        shown.clone_from(&heads);
    }
    shown.dedup_by_key(|head| document.sentence_of(*head));
    let sample = |&head: &usize| {
        let Span { start, end } = document.sentences[document.sentence_of(head)];
        Sample { document: heading.clone(), start, end, text: document.sentence_around(head) }
    };
    let passages = shown.iter().step_by(shown.len().div_ceil(SAMPLES).max(1)).map(sample).collect();
    let entity = keys.iter().find(|it| it.0 == entity).map(|it| it.1);
    Side { name, mentions: heads.len(), documents: 1, entity, passages }
}

fn join_side(library: &Library, JoinSide { entity, name, mentions, documents }: JoinSide) -> Result<Side> {
    let mut passages = Vec::new();
    for &key in documents.iter().take(SAMPLES) {
        let (appearances, prose) = (library.appearances_in(key)?, library.prose(key)?);
        let own = appearances.iter().filter(|it| it.entity == entity).min_by_key(|it| it.name != name);
        if let Some(&span) = own.and_then(|it| prose.sentences.get(*it.sentences.first()?)) {
            let text = taleweft_document::on_one_line(prose.text.slice(span));
            passages.push(Sample { document: heading(library, key)?, start: span.start, end: span.end, text });
        }
    }
    Ok(Side { name, mentions, documents: documents.len(), entity: Some(entity), passages })
}

/// Makes the merge or the split that the question with an `id` proposes, or else remembers not to ask it again.
pub fn answer(library: &mut Library, reviewed: &Reviewed, id: &str, accept: bool) -> Result<Correction, Error> {
    fn find<T>(doubts: Vec<(String, T)>, id: &str) -> Result<T> {
        let found = doubts.into_iter().find(|it| it.0 == id);
        found.map(|it| it.1).ok_or_else(|| LibraryError::unknown("open question", id))
    }
    let kept = |is_split: bool, first: &str, second: &str| {
        format!("Keep {second} {} {first}", if is_split { "with" } else { "apart from" })
    };
    match library.snapshot(|library| queue(library, reviewed))? {
        Queue::Cast { key, revision, doubts, .. } => {
            let [first, CastSide { entity, name, heads }] = find(doubts, id)?.sides;
            if !accept {
                library.reject(id, &kept(first.entity == entity, &first.name, &name), Some(key), &[])?;
            } else if first.entity == entity {
                super::edit(library, key, revision, &Edit::Split { entity, heads, name })?;
            } else {
                super::edit(library, key, revision, &Edit::Merge { entity: first.entity, others: vec![entity] })?;
            }
        }
        Queue::Joins(doubts) => {
            let JoinDoubt { sides: [first, second], is_by_name, .. } = find(doubts, id)?;
            let JoinSide { entity, name, documents, .. } = second;
            if !accept {
                library.reject(id, &kept(first.entity == entity, &first.name, &name), None, &[first.entity, entity])?;
            } else if first.entity != entity {
                library.merge_entities(first.entity, &[entity])?;
            } else if is_by_name {
                library.split_entity(entity, &[], std::slice::from_ref(&name), Some(&name))?;
            } else {
                library.split_entity(entity, &documents, &[], Some(&name))?;
            }
        }
    }
    Ok(library.correction(None)?)
}

#[derive(Serialize)]
struct DoubtRow<'a> {
    id: &'a str,
    kind: DoubtKind,
    question: &'a str,
    reason: &'a str,
    names: [&'a str; 2],
    mentions: [usize; 2],
    documents: [usize; 2],
    passages: [&'a str; 2],
}

impl Row for DoubtRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("id", Kind::Text),
        ("kind", Kind::Text),
        ("question", Kind::Text),
        ("reason", Kind::Text),
        ("names", Kind::Texts),
        ("mentions", Kind::Integers),
        ("documents", Kind::Integers),
        ("passages", Kind::Texts),
    ];
}

/// Writes a line for each question, with a passage for each side.
pub fn write_doubts(doubts: &[Doubt], destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for Doubt { id, kind, question, reason, sides } in doubts {
        let sides = sides.each_ref();
        let (names, passages) =
            (sides.map(|it| &*it.name), sides.map(|it| it.passages.first().map_or("", |it| &it.text)));
        let (mentions, documents) = (sides.map(|it| it.mentions), sides.map(|it| it.documents));
        let row = DoubtRow { id, kind: *kind, question, reason, names, mentions, documents, passages };
        sink.add(row, Fields::new, |_, page| {
            page.line(0, 10).words(Ink::Faint, id).tab(10).words(Ink::Heading, question).words(Ink::Faint, reason);
            for (side, passage) in sides.iter().zip(passages) {
                let size = format!("({})", counted(side.mentions, "mention"));
                page.line(10, 12).words(Ink::Name, &side.name).words(Ink::Faint, &size).words(Ink::Plain, passage);
            }
        })?;
    }
    Ok(sink.finish()?)
}
