//! Whether what the reader takes for a named person is one, and not an office, a people or a noun with a capital.

use taleweft_document::{Document, Entity, Mention, Tree, Upos};
use taleweft_lexicon::words::{FOLDED_TITLES, GIVEN_NAMES, NAME_PARTICLES, PEERS, RANKS, is_people, title};
use taleweft_lexicon::{Pos, is_lemma, lemmas};

use super::names::fold;

/// With so many mentions, "the King" of an undated text is one of its characters.
const CHARACTER: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Person,
    /// A person whom only one document knows by that name.
    Character,
    /// A people, a party or a family.
    Group,
    Nobody,
}

/// `name` has no titles.
pub(super) fn kind(document: &Document, tree: &Tree, entity: &Entity, name: &str) -> Kind {
    let folded = fold(name);
    let words: Vec<&str> = folded.split(' ').collect();
    // "Chief of Staff", "Duke of York"
    let noun = words[words.iter().position(|&word| word == "of").unwrap_or(words.len()).saturating_sub(1)];
    let is_name = |mention: &&Mention| document.words[mention.head].upos == Upos::Propn;
    let heads: Vec<usize> = entity.mentions.iter().filter(is_name).map(|mention| mention.head).collect();
    let mostly = |has: &dyn Fn(usize) -> bool| 2 * heads.iter().filter(|&&head| has(head)).count() > heads.len();
    let is_plural = mostly(&|head| document.words[head].feature("Number") == Some("Plur"));
    let has_article = mostly(&|head| tree.child_by(head, "det").is_some());
    let has_first_name = words.len() > 1 && (GIVEN_NAMES.has(words[0]) || words[0].len() == 1);
    // A title that was taken off shows that a name followed it: "Mr. King", "Senator Child".
    let is_addressed = entity.aliases.iter().chain([&entity.name]).any(|own| {
        let own = fold(own);
        own.strip_suffix(&folded).and_then(|before| title(before.split_whitespace().last()?)).is_some()
    });
    let is_title = FOLDED_TITLES.has(noun) || title(noun).is_some();
    let is_rank = RANKS.has(noun) || RANKS.has(&name.to_lowercase());
    let is_office = is_rank || noun == "elect" || is_title && (has_article || noun != words[words.len() - 1]);
    let is_peer = PEERS.has(words[0]) && words.contains(&"of");
    let is_vague = || words.iter().all(|word| is_plain_word(word)) && (is_plural || has_article || is_title);
    // "Nobel laureate" tells of nobody, while "the Bush administration" is Bush's.
    let is_label = |mention: &Mention| {
        let word = &document.words[mention.head];
        let owned = word.head.filter(|_| word.relation == "compound").map(|noun| &document.words[noun]);
        owned.is_some_and(|noun| noun.supersense.as_deref() != Some("noun.group"))
    };
    if entity.renamed || is_peer || has_first_name && !RANKS.has(noun) || is_addressed && !is_office {
        Kind::Person
    } else if is_office || folded.chars().count() == 1 {
        character(document, entity)
    } else if entity.gender.is_none()
        && is_group(noun, is_plural, words.len() == 1 && (has_article || is_lemma(noun, Pos::Adjective)))
    {
        Kind::Group
    } else if words.len() == 1 && entity.mentions.iter().all(is_label) {
        Kind::Nobody
    } else if is_vague() {
        character(document, entity)
    } else {
        Kind::Person
    }
}

fn character(document: &Document, entity: &Entity) -> Kind {
    let is_character = entity.mentions.len() >= CHARACTER && document.date().is_none() && entity.name.len() > 1;
    if is_character { Kind::Character } else { Kind::Nobody }
}

/// `may_be_member` says that the noun stands as "a Russian" or "Russian" does, and not as "Gandhi".
fn is_group(noun: &str, is_plural: bool, may_be_member: bool) -> bool {
    match noun.strip_suffix('s').filter(|_| is_plural) {
        Some(singular) => is_people(singular) || !is_plain_word(noun),
        None => (may_be_member || is_plural) && is_people(noun) && !GIVEN_NAMES.has(noun),
    }
}

fn is_plain_word(word: &str) -> bool {
    NAME_PARTICLES.has(word) || [Pos::Noun, Pos::Adjective].into_iter().any(|pos| !lemmas(word, pos).is_empty())
}
