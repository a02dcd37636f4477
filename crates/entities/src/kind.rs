//! The ways in which a mention refers, and the gender that it may give.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gender {
    Male,
    Female,
}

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
