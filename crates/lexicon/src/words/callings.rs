//! Offices, ranks and lines of work.

use std::sync::LazyLock;

use super::OFFICES;
use crate::{Ancestry, Pos, Sense, senses};

word_lists! {
    /// The last nouns of offices and ranks that are nobody's surname.
    RANKS = "pm emperor empress tsar czar viceroy regent archbishop margrave viscount marquis marquess majesty highness
        sultan caliph ayatollah führer commander commodore admiral colonel lieutenant adviser advisor member candidate
        nominee doctor professor inspector lady staff protector sovereign scholar laureate" and OFFICES;
    /// With "of" and a place they are a name, which one heir after another bears.
    PEERS = "duke duchess earl count countess baron baroness lord lady marquis marquess viscount prince princess";
    /// The last nouns of offices that a place gives to one holder at a time.
    SOLE_OFFICES = "president premier chancellor governor mayor taoiseach pm";
    /// The same, with a word for their department: "Foreign Minister", "Secretary of State".
    DEPARTMENTAL_OFFICES = "minister secretary";
    /// Beside an office they say that someone other than its holder of the day is meant.
    OTHER_HOLDERS = "former ex then late future next previous last first second third new outgoing incoming elect
        designate acting interim shadow ousted deposed a an another any every each";
}

/// A line of work, so wide that few people are known for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Calling {
    /// Athletes and their coaches.
    Sport,
    /// Doctors, scientists and engineers.
    Science,
    /// Musicians, actors and painters.
    Arts,
    /// Politicians, lawyers, soldiers and those in business.
    Affairs,
    /// The clergy.
    Church,
    /// Craftsmen and farmers.
    Trade,
}

/// The line of work of a noun for a person, by its commonest sense for one.
pub fn calling(noun: &str) -> Option<Calling> {
    static KINDS: LazyLock<Vec<(Sense, Calling)>> = LazyLock::new(|| {
        let kinds = [
            ("athlete coach", Calling::Sport),
            ("health_professional scientist engineer", Calling::Science),
            ("musician performer artist", Calling::Arts),
            ("politician legislator lawyer serviceman businessperson diplomat", Calling::Affairs),
            ("clergyman", Calling::Church),
            ("craftsman farmer baker", Calling::Trade),
        ];
        let each = kinds.into_iter().flat_map(|(nouns, calling)| nouns.split(' ').map(move |noun| (noun, calling)));
        each.filter_map(|(noun, calling)| Some((person(noun)?, calling))).collect()
    });
    if SOLE_OFFICES.has(noun) || DEPARTMENTAL_OFFICES.has(noun) {
        return Some(Calling::Affairs);
    }
    let ancestry = Ancestry::of(person(noun));
    KINDS.iter().find(|&&(kind, _)| ancestry.contains(kind)).map(|&(_, calling)| calling)
}

/// A noun whose first senses are for things, as those of "star" are, tells no line of work.
fn person(noun: &str) -> Option<Sense> {
    senses(noun, Pos::Noun).take(2).find(|sense| sense.supersense() == "noun.person")
}
