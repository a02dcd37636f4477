//! The words that scripts and schemas treat apart.

use crate::{Pos, frequency, lemmas, senses};

word_lists! {
    /// Verbs that are in nearly every chain.
    EMPTY_VERBS = "be have do say";
    /// Those, light verbs, and the verbs that report, hedge or frame another event. They go with any story.
    GENERAL_VERBS = "make take get give go come put set keep let use become bring remain seem appear look turn happen
        occur include involve follow accord regard concern base relate consist contain mean provide hold tell ask state
        add note comment report describe explain mention call claim quote cite refer speak talk show indicate suggest
        express think know believe feel see want like need hope expect consider try attempt begin start continue end
        decide intend manage allow help cause result affect require title name reveal confirm" and EMPTY_VERBS;
    /// They fit any person, or tell only whose kin someone is, and so say little as the name of a role.
    ANYONE = "person people man woman boy girl lady gentleman individual fellow other member friend father mother son
        daughter brother sister wife husband child family couple";
}

/// What a person is called for filling a slot, with the verbs of which they are the subject, and then the object.
/// A doer that English names after the verb ("killer") is not listed.
#[rustfmt::skip]
const ROLE_NOUNS: [(&str, &str, &str); 34] = [
    ("victim", "drown suffer sustain bleed",
        "injure wound hurt kill murder assassinate shoot stab strangle poison beat beat_up attack assault rape abuse rob
        cheat blackmail kidnap abduct torture trap rescue save drown threaten knock_out"),
    ("attacker", "injure wound hurt shoot stab strangle poison assault torture ambush beat_up knock_out", ""),
    ("suspect", "confess", "arrest detain apprehend suspect question interrogate accuse charge indict extradite"),
    ("defendant", "plead", "convict acquit sentence prosecute sue fine"),
    ("prisoner", "", "imprison jail capture execute hang pardon free lock lock_up tie_up untie"),
    ("kidnapper", "kidnap abduct", ""),
    ("captor", "capture imprison execute tie_up untie", ""),
    ("rescuer", "rescue save free", ""),
    ("parent", "bear", ""),
    ("fugitive", "flee escape evade", "pursue chase hunt track_down"),
    ("candidate", "campaign", "elect re-elect nominate endorse"),
    ("official", "resign step_down", "appoint oust impeach swear_in depose"),
    ("employee", "", "hire employ sack dismiss promote lay_off"),
    ("employer", "hire sack dismiss lay_off", ""),
    ("patient", "", "treat diagnose hospitalize hospitalise cure heal infect nurse vaccinate"),
    ("student", "study graduate enroll enrol", "educate teach tutor"),
    ("recruit", "enlist", "recruit draft"),
    ("spouse", "marry divorce wed remarry", "marry divorce wed"),
    ("lover", "kiss embrace seduce woo elope", "kiss embrace seduce woo"),
    ("child", "grow_up", "bear baptize christen bring_up"),
    ("heir", "inherit", ""),
    ("ruler", "reign abdicate govern", "crown"),
    ("guest", "dine", "invite welcome entertain"),
    ("host", "invite welcome entertain", ""),
    ("thief", "steal", ""),
    ("author", "write compose pen", ""),
    ("actor", "star co-star portray", "cast"),
    ("competitor", "compete qualify", ""),
    ("opponent", "", "defeat"),
    ("recipient", "", "award honor honour knight"),
    ("traveller", "travel sail board arrive depart", ""),
    ("critic", "criticize criticise condemn denounce", ""),
    ("buyer", "purchase acquire", ""),
    ("resident", "reside", "evacuate"),
];

/// What a person is called for being the subject of a verb, or else its object: "victim" for one who is injured.
pub fn role_noun(verb: &str, is_subject: bool) -> Option<&'static str> {
    let has = |verbs: &str| verbs.split_whitespace().any(|it| it == verb);
    ROLE_NOUNS.iter().find(|(_, subject, object)| has(if is_subject { subject } else { object })).map(|it| it.0)
}

/// The noun in "-er" or "-or" for a person who does a verb, if WordNet has seen it in use.
pub fn doer_noun(verb: &str) -> Option<&'static str> {
    let (stem, last) = (verb.strip_suffix('e').unwrap_or(verb), verb.chars().last()?);
    let is_person = |noun: &str| senses(noun, Pos::Noun).next().is_some_and(|it| it.supersense() == "noun.person");
    let mut forms = [format!("{stem}er"), format!("{stem}or"), format!("{verb}{last}er")].into_iter();
    // Of a shorter stem, such a noun is as often another word's: "donor" is not one who dons.
    let noun = forms.find(|noun| verb.len() > 3 && frequency(noun, Pos::Noun) > 0 && is_person(noun))?;
    lemmas(&noun, Pos::Noun).pop()
}

/// The everyday word for a supersense of nouns.
pub fn class_noun(supersense: &str) -> Option<&str> {
    Some(match supersense.strip_prefix("noun.")? {
        "artifact" | "object" | "shape" => "object",
        "location" => "place",
        "communication" => "message",
        "cognition" | "motive" => "idea",
        "possession" => "asset",
        "quantity" => "amount",
        "state" => "condition",
        "attribute" => "quality",
        "phenomenon" | "process" => "event",
        "Tops" | "relation" => return None,
        other => other,
    })
}
