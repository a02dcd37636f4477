//! Titles, nicknames, and the nouns that tell a gender.

use crate::{Pos, is_lemma, senses};

word_lists! {
    /// The last nouns of offices that pass from one holder to the next. None is a usual surname.
    OFFICES = "president minister premier chancellor secretary senator governor mayor ambassador chairman chairwoman
        director commissioner councillor congressman congresswoman representative speaker spokesman spokeswoman
        leader attorney prosecutor executive deputy treasurer administrator officer general envoy taoiseach mp ceo";
    /// With the noun after them they name another office than it does alone.
    OFFICE_PREFIXES = "prime vice deputy foreign chief";
    /// Titles that anyone may have, and that so tell nothing of their bearer.
    COURTESY_TITLES = "mr mister mrs ms miss monsieur madame mademoiselle herr frau signor signora señor señora";
    /// Nouns and titles for men and boys.
    MASCULINE_NOUNS = "mr mister sir lord master monsieur herr signor señor man boy gentleman lad guy father dad daddy
        papa son brother husband uncle nephew grandfather grandpa grandson stepfather boyfriend widower king prince
        duke earl baron emperor pope monk squire spokesman businessman policeman fisherman bridegroom lordship";
    /// Nouns and titles for women and girls.
    FEMININE_NOUNS = "mrs ms miss lady dame madam madame mme mademoiselle mlle frau signora señora mistress woman girl
        lass maid maiden mother mom mum mamma mama daughter sister wife aunt niece grandmother grandma granddaughter
        stepmother girlfriend widow queen princess duchess countess baroness empress nun actress waitress hostess
        governess landlady spokeswoman businesswoman policewoman bride ladyship";
    /// What may stand before a name. Each is in the form that [`title`] gives.
    TITLES = "mr mrs ms miss dr prof sir dame lord lady master mistress madam madame monsieur mademoiselle herr frau
        signor signora señor señora king queen prince princess duke duchess earl count countess baron baroness emperor
        empress pope bishop archbishop cardinal rev father mother brother sister aunt uncle cousin grandma grandpa
        widow squire captain colonel general major lieutenant sergeant corporal admiral commander inspector detective
        constable officer sheriff judge justice president minister chancellor secretary senator governor mayor
        ambassador chairman director chief coach nurse rabbi representative congressman premier commissioner councillor
        citoyen citizen";
    /// Titles that may stand before a first name alone: "Sir Henry", "Aunt Polly".
    FIRST_NAME_TITLES = "miss sir dame lord lady master mistress king queen prince princess emperor empress pope father
        brother sister aunt uncle cousin grandma grandpa";
    /// As written. They stand before a name, so their full stop ends no sentence.
    NAME_ABBREVIATIONS = "Mr Mrs Ms Dr St Prof Gen Sen Rep Gov Col Lt Sgt Capt Rev Mt";
}

/// The usual form of a title that is given in lower case and without full stops: `dr` for `doctor`.
pub fn title(word: &str) -> Option<&'static str> {
    let short = match word {
        "mister" => "mr",
        "doctor" => "dr",
        "professor" => "prof",
        "reverend" => "rev",
        "mme" => "madame",
        "mlle" => "mademoiselle",
        "capt" | "cap'n" | "cap’n" => "captain",
        "col" => "colonel",
        "gen" => "general",
        "lt" => "lieutenant",
        "sgt" => "sergeant",
        "sen" => "senator",
        "gov" => "governor",
        "rep" => "representative",
        word => word,
    };
    TITLES.get(short)
}

/// Whether one person is unlikely to bear both titles.
pub fn titles_clash(a: &str, b: &str) -> bool {
    const EXCLUSIVE: [&[&str]; 2] = [&["mrs", "miss", "lady"], &["mr", "sir", "lord", "colonel"]];
    a != b && EXCLUSIVE.iter().any(|titles| titles.contains(&a) && titles.contains(&b))
}

/// Whether `short` is a usual short form of the first name `full`.
pub fn is_nickname(short: &str, full: &str) -> bool {
    let irregular: &[&str] = match full {
        "abraham" => &["abe"],
        "alexander" => &["alec", "sandy", "sasha"],
        "andrew" => &["andy", "drew"],
        "ann" | "anne" => &["annie", "nancy", "nan"],
        "anthony" | "antony" => &["tony"],
        "catherine" | "katherine" | "katharine" => &["kate", "katie", "kitty", "kit"],
        "charles" => &["charley", "chuck"],
        "charlotte" => &["lottie"],
        "david" => &["dave"],
        "dorothy" | "dorothea" => &["dolly", "dot", "dodo"],
        "edward" | "edmund" => &["ed", "eddie", "ned", "ted", "teddy"],
        "eleanor" | "ellen" | "helen" => &["nell", "nelly", "nellie"],
        "elizabeth" => &["liz", "lizzy", "lizzie", "beth", "betty", "betsy", "bess", "bessie"],
        "frances" => &["fanny"],
        "francis" => &["frank"],
        "henry" | "harold" => &["harry", "hal", "hank"],
        "jacob" => &["jake"],
        "james" => &["jim", "jimmy", "jamie", "jem"],
        "john" => &["jack", "johnny"],
        "joseph" | "josephine" => &["jo", "joe", "joey"],
        "lawrence" | "laurence" => &["larry"],
        "margaret" => &["meg", "maggie", "madge", "peggy"],
        "mary" => &["molly", "polly"],
        "michael" => &["mike", "mick", "mickey"],
        "nicholas" => &["nick"],
        "rebecca" => &["becky"],
        "richard" => &["dick", "rick", "ricky"],
        "robert" => &["bob", "bobby"],
        "sarah" => &["sally"],
        "stephen" | "steven" => &["steve"],
        "susan" | "susanna" => &["sue"],
        "theodore" => &["ted", "teddy"],
        "thomas" => &["tom", "tommy"],
        "victoria" => &["vicky"],
        "william" => &["bill", "billy"],
        _ => &[],
    };
    // "Sam" and "Sammy" for Samuel. Two letters more keep "Paul" from Paula.
    let stem = short.strip_suffix('y').or_else(|| short.strip_suffix("ie")).unwrap_or(short);
    let undoubled = stem.char_indices().next_back().filter(|&(at, last)| stem[..at].ends_with(last));
    let stem = undoubled.map_or(stem, |(at, _)| &stem[..at]);
    let is_cut = stem.len() >= 3 && short.len() <= 7 && full.len() >= stem.len() + 3 && full.starts_with(stem);
    irregular.contains(&short) || is_cut || short != stem && full == stem
}

/// Whether a noun is for those of a nation, a party or a faith: `russian`, `democrat`, `catholic`.
pub fn is_people(noun: &str) -> bool {
    let kinds = ["inhabitant", "native", "politician", "religious_person"].map(|kind| senses(kind, Pos::Noun));
    let is_kind = |sense: crate::Sense| kinds.iter().flat_map(Clone::clone).any(|kind| sense.is_kind_of(kind));
    let is_person = |sense: crate::Sense| sense.supersense() == "noun.person";
    // WordNet also lists single politicians, as kinds of politician.
    let has_ending =
        ["an", "i", "ist", "ese", "ite", "crat", "man", "ish", "ive", "al", "ic"].iter().any(|end| noun.ends_with(end));
    let own = || senses(noun, Pos::Noun).take(3);
    has_ending && is_lemma(noun, Pos::Adjective) && own().any(is_person)
        || own().any(is_kind) && (has_ending || !own().any(is_politician))
}

fn is_politician(sense: crate::Sense) -> bool {
    senses("leader", Pos::Noun).any(|kind| sense.is_kind_of(kind))
}

/// What one of a body of people is called, where the body stands for them: "policeman" for "police". Both are lemmas.
pub fn member_of_collective(noun: &str) -> Option<&'static str> {
    Some(match noun {
        "police" | "police_force" | "constabulary" => "policeman",
        "troops" | "army" | "military" | "infantry" => "soldier",
        "staff" | "personnel" | "workforce" => "employee",
        "clergy" => "clergyman",
        "press" | "media" => "journalist",
        "jury" => "juror",
        "judiciary" => "judge",
        "prosecution" => "prosecutor",
        "crew" => "crewman",
        "electorate" => "voter",
        "audience" => "spectator",
        "management" => "manager",
        "leadership" => "leader",
        _ => return None,
    })
}
