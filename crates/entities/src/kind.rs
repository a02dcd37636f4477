//! The ways in which a mention refers, and the gender that it may give.

use taleweft_document::{Gender, SmolStr};
use taleweft_lexicon::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    I,
    We,
    You,
    HeOrShe,
    It,
    They,
    Demonstrative,
    Name,
    Definite,
    Possessed,
    Indefinite,
    Bare,
    /// "Ada and Bo"
    Joined,
    Other,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Other as usize + 1;

    pub(crate) fn is_pronoun(self) -> bool {
        self as usize <= Self::Demonstrative as usize
    }

    pub(crate) fn is_noun(self) -> bool {
        matches!(self, Self::Definite | Self::Possessed | Self::Indefinite | Self::Bare)
    }
}

/// A word in lower case, without the full stops of an abbreviation or the underscores of italics.
pub(crate) fn plain(word: &str) -> SmolStr {
    word.chars().filter(|c| !matches!(c, '.' | '_')).flat_map(char::to_lowercase).collect()
}

/// The kind and gender of a personal pronoun that is [`plain`].
pub(crate) fn pronoun(word: &str) -> Option<(Kind, Option<Gender>)> {
    let lists = [
        (&words::MASCULINE_PRONOUNS, Kind::HeOrShe, Some(Gender::Male)),
        (&words::FEMININE_PRONOUNS, Kind::HeOrShe, Some(Gender::Female)),
        (&words::FIRST_PERSON_SINGULAR, Kind::I, None),
        (&words::FIRST_PERSON_PLURAL, Kind::We, None),
        (&words::SECOND_PERSON, Kind::You, None),
        (&words::NEUTER_PRONOUNS, Kind::It, None),
        (&words::THIRD_PERSON_PLURAL, Kind::They, None),
        (&words::DEMONSTRATIVES, Kind::Demonstrative, None),
    ];
    let listed = lists.into_iter().find(|(list, ..)| list.has(word)).map(|(_, kind, gender)| (kind, gender));
    // "Let's"
    listed.or(matches!(word, "'s" | "’s").then_some((Kind::We, None)))
}

/// The gender that a [`plain`] noun or title gives.
pub(crate) fn gender(word: &str) -> Option<Gender> {
    let lists = [(&words::MASCULINE_NOUNS, Gender::Male), (&words::FEMININE_NOUNS, Gender::Female)];
    lists.into_iter().find_map(|(list, gender)| list.has(word).then_some(gender))
}
