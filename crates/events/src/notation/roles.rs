//! Arguments as the participants of a scenario that the user lists.

use std::str::FromStr;

use rustc_hash::FxHashMap;
use taleweft_document::{Chain, Document, SmolStr, Upos};
use taleweft_lexicon::{Ancestry, Pos, Sense, lemmas, senses};

use super::{Notation, write_labelled};
use crate::slot::token;

/// The most links between a noun and a role's word, unless the noun is a kind of it: a path similarity of 1/4.
const FARTHEST: u32 = 3;

/// Each step with its arguments' participant roles, one for each entity: `slow:dobj(bus_staff,bus,•)`.
///
/// An entity takes the role with the greatest path similarity between any sense of its nouns and any sense of the
/// role's words (the max-hypernym heuristic). The list has a role on each line:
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
    senses: Vec<Sense>,
    all: Ancestry,
    commonest: Ancestry,
}

impl Meaning {
    fn of(nouns: &[&str]) -> Self {
        let commonest = Ancestry::of(nouns.iter().filter_map(|noun| senses(noun, Pos::Noun).next()));
        let senses: Vec<_> = nouns.iter().flat_map(|noun| senses(noun, Pos::Noun)).collect();
        Self { all: Ancestry::of(senses.iter().copied()), senses, commonest }
    }
}

/// How far a word is from a role: whether it is unlisted, its distance, that of the commonest senses, and the role.
type Fit = (bool, u32, u32, usize);

impl Roles {
    fn best_fit(&self, word: &str, is_noun: bool) -> Option<Fit> {
        let listed = self.participants.iter().position(|participant| participant.words.iter().any(|it| it == word));
        if listed.is_some() || !is_noun {
            // Names and pronouns count only when listed: to WordNet, "he" is helium.
            return listed.map(|role| (false, 0, 0, role));
        }
        let own = Meaning::of(&[word]);
        let fits = self.participants.iter().enumerate().filter_map(|(role, Participant { meaning, .. })| {
            let distance = own.all.distance(&meaning.all)?;
            let is_near = distance <= FARTHEST || meaning.senses.iter().any(|&kind| own.commonest.contains(kind));
            is_near.then(|| (true, distance, own.commonest.distance(&meaning.commonest).unwrap_or(u32::MAX), role))
        });
        fits.min()
    }
}

impl Notation for Roles {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        let mut fits = FxHashMap::default();
        let mut fit = |word: String, is_noun: bool| {
            *fits.entry((word, is_noun)).or_insert_with_key(|(word, _)| self.best_fit(word, is_noun))
        };
        write_labelled(document, chains, |entity, heads| {
            let mut found = vec![entity.and_then(|entity| fit(key(&document.entities[entity].name), false))];
            for &head in heads {
                let word = &document.words[head];
                let is_noun = word.upos == Upos::Noun;
                // "Bus stop" is no kind of "stop" that the word alone would suggest.
                let before = head.checked_sub(1).filter(|&before| document.words[before].head == Some(head));
                let pair = before.map(|before| key(&format!("{} {}", document.form(before), word.lemma)));
                found.push(pair.and_then(|pair| fit(pair, is_noun)).or_else(|| fit(key(&word.lemma), is_noun)));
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
        if participants.is_empty() { Err(RolesError::Empty) } else { Ok(Self { participants }) }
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
    Ok(Participant { label: token(label.trim()), words, meaning: Meaning::of(&nouns) })
}

fn is_common(word: &str) -> bool {
    !crate::word_lists::PERSONAL_PRONOUNS.has(word)
}

/// WordNet's entry for some words or, if it has none, for the last of them: "staff" for "bus staff".
fn noun_of(words: &str) -> Option<&'static str> {
    let entry = |word: &str| {
        let lemmas = lemmas(word, Pos::Noun).into_iter();
        lemmas.max_by_key(|lemma| taleweft_lexicon::frequency(lemma, Pos::Noun))
    };
    is_common(words).then(|| entry(words).or_else(|| entry(words.rsplit('_').next()?)))?
}
