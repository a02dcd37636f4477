//! What English words tell about those whom they refer to. Every word here is [`plain`].

use taleweft_document::SmolStr;

use crate::kind::{Gender, Kind};

/// A word in lower case, without the full stops of an abbreviation or the underscores of italics.
pub(crate) fn plain(word: &str) -> SmolStr {
    word.chars().filter(|c| !matches!(c, '.' | '_')).flat_map(char::to_lowercase).collect()
}

/// A personal pronoun's kind and gender.
pub(crate) fn pronoun(word: &str) -> Option<(Kind, Option<Gender>)> {
    Some(match word {
        "i" | "me" | "my" | "mine" | "myself" => (Kind::I, None),
        "we" | "us" | "our" | "ours" | "ourselves" | "'s" | "’s" => (Kind::We, None),
        "you" | "your" | "yours" | "yourself" | "yourselves" | "ye" | "yer" | "ya" | "thou" | "thee" | "thy"
        | "thine" | "thyself" | "tha" => (Kind::You, None),
        "he" | "him" | "his" | "himself" => (Kind::HeOrShe, Some(Gender::Male)),
        "she" | "her" | "hers" | "herself" => (Kind::HeOrShe, Some(Gender::Female)),
        "it" | "its" | "itself" => (Kind::It, None),
        "they" | "them" | "their" | "theirs" | "themselves" | "em" | "'em" | "’em" => (Kind::They, None),
        "this" | "that" | "these" | "those" => (Kind::Demonstrative, None),
        _ => return None,
    })
}

/// The gender that a noun or a title gives.
pub(crate) fn gender(word: &str) -> Option<Gender> {
    match word {
        "mr" | "mister" | "sir" | "lord" | "master" | "monsieur" | "herr" | "signor" | "señor" | "man" | "boy"
        | "gentleman" | "lad" | "guy" | "father" | "dad" | "daddy" | "papa" | "son" | "brother" | "husband"
        | "uncle" | "nephew" | "grandfather" | "grandpa" | "grandson" | "stepfather" | "boyfriend" | "widower"
        | "king" | "prince" | "duke" | "earl" | "baron" | "emperor" | "pope" | "monk" | "squire" | "spokesman"
        | "businessman" | "policeman" | "fisherman" | "bridegroom" | "lordship" => Some(Gender::Male),
        "mrs" | "ms" | "miss" | "lady" | "dame" | "madam" | "madame" | "mme" | "mademoiselle" | "mlle" | "frau"
        | "signora" | "señora" | "mistress" | "woman" | "girl" | "lass" | "maid" | "maiden" | "mother" | "mom"
        | "mum" | "mamma" | "mama" | "daughter" | "sister" | "wife" | "aunt" | "niece" | "grandmother" | "grandma"
        | "granddaughter" | "stepmother" | "girlfriend" | "widow" | "queen" | "princess" | "duchess" | "countess"
        | "baroness" | "empress" | "nun" | "actress" | "waitress" | "hostess" | "governess" | "landlady"
        | "spokeswoman" | "businesswoman" | "policewoman" | "bride" | "ladyship" => Some(Gender::Female),
        _ => None,
    }
}

/// The short form of a title that stands before a name.
pub(crate) fn title(word: &str) -> Option<&'static str> {
    #[rustfmt::skip]
    const TITLES: &[&str] = &[
        "mr", "mrs", "ms", "miss", "dr", "prof", "sir", "dame", "lord", "lady", "master", "mistress", "madam",
        "madame", "monsieur", "mademoiselle", "herr", "frau", "signor", "signora", "señor", "señora", "king",
        "queen", "prince", "princess", "duke", "duchess", "earl", "count", "countess", "baron", "baroness",
        "emperor", "empress", "pope", "bishop", "archbishop", "cardinal", "rev", "father", "mother", "brother",
        "sister", "aunt", "uncle", "cousin", "grandma", "grandpa", "widow", "squire", "captain", "colonel",
        "general", "major", "lieutenant", "sergeant", "corporal", "admiral", "commander", "inspector", "detective",
        "constable", "officer", "sheriff", "judge", "justice", "president", "minister", "chancellor", "secretary",
        "senator", "governor", "mayor", "ambassador", "chairman", "director", "chief", "coach", "nurse", "rabbi",
        "representative", "congressman", "premier", "commissioner", "councillor", "citoyen", "citizen",
    ];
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
    TITLES.iter().copied().find(|&title| title == short)
}

/// Whether a title may stand before a first name alone: "Sir Henry", "Aunt Polly".
pub(crate) fn takes_first_name(title: &str) -> bool {
    #[rustfmt::skip]
    const TITLES: &[&str] = &[
        "miss", "sir", "dame", "lord", "lady", "master", "mistress", "king", "queen", "prince", "princess", "emperor",
        "empress", "pope", "father", "brother", "sister", "aunt", "uncle", "cousin", "grandma", "grandpa",
    ];
    TITLES.contains(&title)
}

/// Whether one person is unlikely to bear both titles.
pub(crate) fn titles_clash(a: &str, b: &str) -> bool {
    const EXCLUSIVE: [&[&str]; 2] = [&["mrs", "miss", "lady"], &["mr", "sir", "lord", "colonel"]];
    a != b && EXCLUSIVE.iter().any(|titles| titles.contains(&a) && titles.contains(&b))
}

/// Whether `short` is a usual short form of the first name `full`.
pub(crate) fn is_nickname(short: &str, full: &str) -> bool {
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

/// Whether a lemma before "of" only says how many or how much there is of what follows.
pub(crate) fn is_quantity(lemma: &str) -> bool {
    #[rustfmt::skip]
    const QUANTITIES: &[&str] = &[
        "ten", "dozen", "hundred", "thousand", "million", "billion", "lot", "plenty", "number", "couple", "handful",
        "bunch", "majority", "many", "most", "some", "several", "few", "all", "both", "much",
    ];
    QUANTITIES.contains(&lemma) || lemma.strip_suffix('s').is_some_and(|one| QUANTITIES.contains(&one))
}

/// Whether a word before a noun says that this is not the one that was meant before.
pub(crate) fn is_contrast(lemma: &str) -> bool {
    matches!(lemma, "another" | "other" | "new" | "next" | "second" | "third" | "different" | "more" | "else" | "no")
}

/// Whether a verb's lemma reports speech or thought.
pub(crate) fn is_speech_verb(lemma: &str) -> bool {
    #[rustfmt::skip]
    const VERBS: &[&str] = &[
        "say", "ask", "reply", "answer", "cry", "tell", "add", "continue", "exclaim", "whisper", "murmur", "mutter",
        "shout", "call", "remark", "observe", "return", "repeat", "declare", "inquire", "enquire", "demand", "think",
        "respond", "retort", "rejoin", "resume", "interrupt", "begin", "explain", "suggest", "insist", "protest",
        "agree", "admit", "announce", "state", "write", "note", "comment", "claim", "argue", "warn", "scream",
        "yell", "roar", "growl", "snap", "sigh", "gasp", "stammer", "plead", "urge", "pursue", "conclude", "speak",
        "recall", "describe", "tweet", "promise", "wonder", "sob", "groan", "laugh", "sing", "quoth",
        "shriek", "bellow", "falter", "hesitate", "interpose", "ejaculate", "assent", "grumble", "snarl", "drawl",
        "hiss", "moan", "wail", "pant", "muse", "persist", "echo", "mumble", "chuckle", "grunt", "beg", "confess",
    ];
    VERBS.contains(&lemma)
}
