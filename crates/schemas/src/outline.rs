//! The little of a document that schemas need.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use taleweft_document::{Argument, Document, EntityType, Role, SmolStr, Span, Text, Upos};
use taleweft_events::Slot;

use crate::{Signature, fillers, order};

/// The little of a document that schemas need: small enough to set aside, so that an input is read only once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outline {
    /// What the document's reprints share with it.
    pub signature: Signature,
    pub(crate) id: String,
    pub(crate) title: Option<String>,
    pub(crate) text: Text,
    pub(crate) sentences: Vec<Span>,
    pub(crate) actors: Vec<Actor>,
    /// In the text's order, without those that are denied.
    pub(crate) actions: Vec<Action>,
}

/// An entity, or an argument that is none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub entity: Option<usize>,
    pub name: SmolStr,
    pub has_name: bool,
    /// The paper's filler.
    pub head_word: Option<SmolStr>,
    /// The first nameless actor with the same noun, or itself: "police" twice is seldom linked, but plays one role.
    pub kin: usize,
}

/// An event.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Action {
    pub event: usize,
    pub verb: SmolStr,
    pub span: Span,
    pub sentence: usize,
    pub is_nominal: bool,
    pub happened: bool,
    pub time_rank: usize,
    /// An event that the grammar sets before this one, and one that it sets after.
    pub ties: [Option<usize>; 2],
    pub parts: Vec<Part>,
}

/// An actor in a slot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    pub slot: SmolStr,
    pub actor: usize,
    pub filler: Option<SmolStr>,
    /// What kind of thing it is: "person", "place".
    pub class: Option<SmolStr>,
}

impl Part {
    /// The paper knows no other slots.
    pub fn is_subject_or_object(&self) -> bool {
        matches!(self.slot.split_once(':'), Some((_, "subj" | "dobj")))
    }
}

impl Outline {
    /// The outline of a document that has its events.
    pub fn of(document: &Document) -> Self {
        let mut cast = Cast { document, actors: Vec::new(), known: FxHashMap::default(), kin: FxHashMap::default() };
        let mut actions = Vec::new();
        for (number, event) in document.events.iter().enumerate().filter(|(_, event)| !event.negated) {
            let verb = Slot::new(event, Role::Subj).verb;
            let parts = event.arguments.iter().filter_map(|argument| cast.part(&verb, argument)).collect();
            actions.push(Action {
                event: number,
                verb,
                span: document.words[event.word].span(),
                sentence: document.sentence_of(event.word),
                is_nominal: event.nominal,
                happened: event.happened,
                time_rank: event.time_rank,
                ties: order::ties(document, number),
                parts,
            });
        }
        actions.sort_by_key(|action| action.span);
        Self {
            signature: Signature::of(document),
            id: document.id.clone(),
            title: document.field("title").map(String::from),
            text: document.text.clone(),
            sentences: document.sentences.clone(),
            actors: cast.actors,
            actions,
        }
    }

    /// The outline packed, to be set aside during one run. It is no stored format: another release may not open it.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("an outline's lists have known lengths")
    }

    /// The outline that [`Outline::to_bytes`] packed.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

struct Cast<'a> {
    document: &'a Document,
    actors: Vec<Actor>,
    /// The actor and the filler of each entity, or of each word that is none.
    known: FxHashMap<Result<usize, usize>, (usize, Option<SmolStr>)>,
    kin: FxHashMap<SmolStr, usize>,
}

impl Cast<'_> {
    fn part(&mut self, verb: &str, argument: &Argument) -> Option<Part> {
        let word = &self.document.words[argument.word];
        let kind = argument.entity.map(|entity| self.document.entities[entity].r#type);
        let is_time = kind == Some(EntityType::Time) || word.supersense.as_deref() == Some("noun.time");
        let is_wanted = match &argument.role {
            // "Sentenced to ten years" has a participant, and "sentenced on Monday" only a setting.
            Role::Prep(preposition) => !is_time || preposition == "to",
            role => role.is_core(),
        };
        if !is_wanted || (kind.is_none() && !matches!(word.upos, Upos::Noun | Upos::Propn)) {
            return None;
        }
        let own = fillers::noun_of_word(self.document, argument.word, kind);
        let (actor, filler) = self.actor(argument, &own);
        let role = argument.role.to_string().replace(char::is_whitespace, "_");
        Some(Part {
            slot: [verb, ":", &role].into_iter().collect(),
            actor,
            filler: own.or(filler),
            class: fillers::class(word, kind),
        })
    }

    fn actor(&mut self, argument: &Argument, own: &Option<SmolStr>) -> (usize, Option<SmolStr>) {
        let (document, number) = (self.document, self.actors.len());
        let known = self.known.entry(argument.entity.ok_or(argument.word)).or_insert_with(|| {
            let entity = argument.entity.map(|entity| &document.entities[entity]);
            let noun = entity.map_or_else(|| own.clone(), |entity| fillers::noun(document, entity));
            let has_name = entity.is_some_and(|entity| document.has_proper_name(entity));
            self.actors.push(Actor {
                entity: argument.entity,
                has_name,
                name: entity.map_or_else(|| argument.text.clone(), |entity| entity.name.as_str().into()),
                head_word: entity.map_or_else(|| own.clone(), |entity| fillers::head_word(document, entity)),
                kin: noun.clone().filter(|_| !has_name).map_or(number, |noun| *self.kin.entry(noun).or_insert(number)),
            });
            (number, noun.or_else(|| fillers::of_type(entity?.r#type)))
        });
        known.clone()
    }
}
