//! Words that show what a sentence can do in a story.

use super::{EARLIER_ADVERBS, LATER_ADVERBS};

word_lists! {
    /// Before a date, they keep it from being the date of what happened.
    UNDATING_WORDS = "before after by until till since as than to for around about circa c c. ca ca. approximately
        following prior or";
    /// They make no sense without an earlier sentence.
    POINTING_WORDS = "another latter aforementioned thereafter however instead nevertheless nonetheless therefore
        meanwhile";
    /// They compare with something that may stand in an earlier sentence.
    COMPARING_WORDS = "other others same similar again further such rest remaining both second next";
    /// They add to something that may stand in an earlier sentence.
    ADDING_ADVERBS = "also then too thus still" and LATER_ADVERBS, EARLIER_ADVERBS;
    /// With "the" and no more, these nouns say nothing.
    EMPTY_NOUNS = "subject matter issue topic incident move idea project";
    /// They say what someone is remembered for.
    FAME_WORDS = "known famous famed remembered regarded considered renowned noted notable celebrated influential
        greatest credited pioneer pioneered founder leading";
    /// They tell of someone's early years.
    YOUTH_WORDS = "bear raise grow childhood youth school educate study parent family son daughter child";
    /// Whoever undergoes one of these dies.
    KILLING_VERBS = "kill assassinate execute murder behead";
    /// A number beside one of these counts the dead.
    DEATH_WORDS = "kill die dead death fatality slay perish";
    /// A number beside one of these counts the injured.
    HURT_WORDS = "injure injured wound wounded hurt injury";
    /// Before a number, with or without "at" or "than", they say that it may be higher.
    LOWER_BOUNDS = "least over more above";
    /// They say that it may be lower.
    UPPER_BOUNDS = "up under less fewer many much";
    /// They say that it is not exact.
    ROUGH_WORDS = "about around some nearly almost roughly approximately estimated close";
    /// They show a name to be meant as a place.
    SITE_WORDS = "building site near garden square street statue locate situate stand build dome fire house seat";
}
