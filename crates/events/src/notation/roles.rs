//! Arguments as the participants of a scenario that the user lists.

use std::str::FromStr;

use rustc_hash::FxHashMap;
use taleweft_document::{Chain, Document, SmolStr, Upos, Word};
use taleweft_lexicon::{Ancestry, Pos, Sense, lemmas, senses};

use super::{Notation, write_labelled};
use crate::slot::token;

/// The most links between a noun and a role's word, unless the noun is a kind of it: a path similarity of 1/4.
const FARTHEST: u32 = 3;

/// Each step with its arguments' participant roles, one for each entity: `slow:dobj(bus_staff,bus,•)`.
///
/// An entity takes the role that lists one of its words, or else the one whose words are nearest to its nouns in their
/// likeliest senses. The list has a role on each line:
///
/// ```
/// let roles: taleweft_events::Roles = "
///     bus staff: driver, conductor
///     passenger: passenger, I, we
///     ticket
/// ".parse()?;
/// # Ok::<(), taleweft_events::RolesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roles {
    participants: Vec<Participant>,
    by_any_sense: bool,
}

#[derive(Clone, Debug)]
struct Participant {
    label: SmolStr,
    words: Vec<String>,
    meaning: Meaning,
}

/// The senses of some nouns.
#[derive(Clone, Debug)]
struct Meaning {
    all: Senses,
    /// One for each noun.
    likely: Senses,
}

#[derive(Clone, Debug)]
struct Senses {
    own: Vec<Sense>,
    ancestry: Ancestry,
}

impl Senses {
    fn new(senses: impl Iterator<Item = Sense>) -> Self {
        let own: Vec<_> = senses.collect();
        Self { ancestry: Ancestry::of(own.iter().copied()), own }
    }

    fn is_kind_of(&self, kinds: &Self) -> bool {
        kinds.own.iter().any(|&kind| self.ancestry.contains(kind))
    }
}

impl Meaning {
    /// A noun's likely sense is its commonest of the supersense, or else its commonest.
    fn of(nouns: &[&str], supersense: &str) -> Self {
        let likely = |noun: &&str| {
            let mut senses = senses(noun, Pos::Noun);
            senses.clone().find(|sense| sense.supersense() == supersense).or_else(|| senses.next())
        };
        let all = Senses::new(nouns.iter().flat_map(|noun| senses(noun, Pos::Noun)));
        Self { all, likely: Senses::new(nouns.iter().filter_map(likely)) }
    }

    /// The links between the likely senses, if this is a kind of the role or lies near it.
    fn likely_distance(&self, role: &Self) -> Option<u32> {
        let (own, theirs) = (&self.likely.ancestry, &role.likely.ancestry);
        if self.likely.is_kind_of(&role.likely) {
            return own.distance(theirs);
        }
        // To be a person, or a worker, is too little to have in common.
        let is_narrow = |sense: Sense| sense.hypernyms().chain([sense]).all(|it| it.supersense() != "noun.Tops");
        own.distance_through(theirs, is_narrow).filter(|&distance| distance <= FARTHEST)
    }

    fn least_distance(&self, role: &Self) -> Option<u32> {
        let distance = self.all.ancestry.distance(&role.all.ancestry)?;
        (distance <= FARTHEST || self.likely.is_kind_of(&role.all)).then_some(distance)
    }
}

/// How far a word is from a role: whether it is unlisted, its distance, that of the likely senses, and the role.
type Fit = (bool, u32, u32, usize);

impl Roles {
    /// Matches by any sense of each word, however rare: the max-hypernym heuristic of Fahrer's thesis. It labels more,
    /// and often wrongly, since a "driver" is also a golf club.
    pub fn by_any_sense(self) -> Self {
        Self { by_any_sense: true, ..self }
    }

    /// The label of the first role that lists these very words, or is named so.
    pub(crate) fn listing(&self, words: &str) -> Option<&str> {
        let words = key(words);
        let lists = |it: &&Participant| it.words.contains(&words) || it.label.eq_ignore_ascii_case(&words);
        self.participants.iter().find(lists).map(|it| &*it.label)
    }

    /// Only a noun has a `supersense`, which is empty if it is not known.
    fn best_fit(&self, word: &str, supersense: Option<&str>) -> Option<Fit> {
        if let Some(role) = self.participants.iter().position(|it| it.words.iter().any(|listed| listed == word)) {
            return Some((false, 0, 0, role));
        }
        // Names and pronouns count only when listed: to WordNet, "he" is helium.
        let own = Meaning::of(&[word], supersense.map(|it| if self.by_any_sense { "" } else { it })?);
        let fits = self.participants.iter().enumerate().filter_map(|(role, Participant { meaning, .. })| {
            let distance = if self.by_any_sense { own.least_distance(meaning) } else { own.likely_distance(meaning) }?;
            Some((true, distance, own.likely.ancestry.distance(&meaning.likely.ancestry).unwrap_or(u32::MAX), role))
        });
        fits.min()
    }
}

impl Notation for Roles {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        let mut fits = FxHashMap::default();
        let mut fit = |word: String, noun: Option<&Word>| {
            let class = noun.map(|noun| noun.supersense.as_deref().map(SmolStr::from).unwrap_or_default());
            *fits.entry((word, class)).or_insert_with_key(|(word, class)| self.best_fit(word, class.as_deref()))
        };
        write_labelled(document, chains, |entity, heads| {
            let mut found = vec![entity.and_then(|entity| fit(key(&document.entities[entity].name), None))];
            for &head in heads {
                let word = &document.words[head];
                let noun = Some(word).filter(|word| word.upos == Upos::Noun);
                // "Bus stop" is no kind of "stop" that the word alone would suggest.
                let before = head.checked_sub(1).filter(|&before| document.words[before].head == Some(head));
                let pair = before.map(|before| key(&format!("{} {}", document.form(before), word.lemma)));
                found.push(pair.and_then(|pair| fit(pair, noun)).or_else(|| fit(key(&word.lemma), noun)));
            }
            let (.., role) = found.into_iter().flatten().min()?;
            Some(self.participants[role].label.clone())
        })
    }
}

/// Words as WordNet spells them.
fn key(words: &str) -> String {
    token(&words.to_lowercase()).into()
}

/// A list of roles that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RolesError {
    /// The list has only blank lines and comments.
    #[error("the list names no roles; write one on each line, as in \"staff: driver, conductor\"")]
    Empty,
    /// One line is wrong.
    #[error("line {line}: {problem}; write one role on each line, as in \"staff: driver, conductor\" or \"ticket\"")]
    Line {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
}

impl FromStr for Roles {
    type Err = RolesError;

    fn from_str(list: &str) -> Result<Self, RolesError> {
        let mut participants: Vec<Participant> = Vec::new();
        let list = list.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (line, text) in (1..).zip(list.split(['\n', '\r'])) {
            let text = text.split('#').next().unwrap_or_default().trim();
            if text.is_empty() {
                continue;
            }
            let participant = participant(text).map_err(|problem| RolesError::Line { line, problem })?;
            if participants.iter().any(|known| known.label == participant.label) {
                return Err(RolesError::Line { line, problem: format!("{:?} is listed twice", participant.label) });
            }
            participants.push(participant);
        }
        if participants.is_empty() { Err(RolesError::Empty) } else { Ok(Self { participants, by_any_sense: false }) }
    }
}

fn participant(line: &str) -> Result<Participant, String> {
    let (label, listed) = line.split_once(':').unwrap_or((line, line));
    let mut words: Vec<_> = listed.split([',', '/']).filter(|word| !word.trim().is_empty()).map(key).collect();
    match label.trim() {
        "" => return Err("no label stands before the colon".into()),
        label if label.contains([',', '\t']) => return Err(format!("{label:?} is more than one label")),
        label if words.is_empty() => return Err(format!("{label:?} has no words")),
        _ if listed.contains(':') => return Err("it has more than one colon".into()),
        _ => {}
    }
    let nouns: Vec<_> = words.iter().filter_map(|word| noun_of(word)).collect();
    // A plural stands for its singular too, since mentions are matched by their lemmas.
    let singulars = words.iter().filter(|word| is_common(word)).flat_map(|word| lemmas(word, Pos::Noun));
    words.extend(singulars.map(String::from).collect::<Vec<_>>());
    Ok(Participant { label: token(label.trim()), words, meaning: Meaning::of(&nouns, "") })
}

fn is_common(word: &str) -> bool {
    !taleweft_lexicon::words::PERSONAL_PRONOUNS.has(word)
}

/// WordNet's entry for some words or, if it has none, for the last of them: "staff" for "bus staff".
fn noun_of(words: &str) -> Option<&'static str> {
    let entry = |word: &str| {
        let lemmas = lemmas(word, Pos::Noun).into_iter();
        lemmas.max_by_key(|lemma| taleweft_lexicon::frequency(lemma, Pos::Noun))
    };
    is_common(words).then(|| entry(words).or_else(|| entry(words.rsplit('_').next()?)))?
}
