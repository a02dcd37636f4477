//! Names in a form that can be compared.

use std::fmt;

use taleweft_lexicon::words::{FOLDED_TITLES, KEPT_TITLES, LEGAL_FORMS, NAME_PARTICLES};
use taleweft_lexicon::{Pos, lemmas, places, senses};

/// The most words in the name of an office's place.
const LONGEST_PLACE: usize = 4;

/// A name's words in lower case, without accents, signs or a leading article: `The U.S. Élite's` gives `us elite`.
pub fn fold(name: &str) -> String {
    places::fold(name.trim_end().trim_end_matches("'s").trim_end_matches("’s"))
}

/// A person's name without the titles and descriptions before it: "Berlin mayor Willy Brandt" gives "Willy Brandt".
pub fn without_titles(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let is_title = |word: &&str| {
        let folded = fold(word);
        let last = folded.rsplit(' ').next().unwrap_or_default();
        FOLDED_TITLES.has(last)
            || (!word.contains(char::is_uppercase) && !folded.is_empty() && !NAME_PARTICLES.has(last))
    };
    // The last word stays, whatever it is, and so does "King" in "Martin Luther King Jr."
    let ending = 1 + usize::from(words.last().is_some_and(|last| is_generation(&fold(last))));
    // The Duke of York is not the Archbishop of York.
    let is_dropped = |&at: &usize| {
        is_title(&words[at]) && words[at + 1] != "of" && !(words[at] == "and" && words[..at].contains(&"of"))
    };
    let start = (0..words.len().saturating_sub(ending)).rfind(is_dropped).map_or(0, |title| title + 1);
    let words = &words[start..];
    let is_office = |&at: &usize| is_title(&words[at]) && words[at + 1] == "of";
    let office = (0..words.len().saturating_sub(1)).rfind(is_office);
    office.and_then(|office| holder(&words[office + 2..])).unwrap_or(words).join(" ")
}

/// The full name among the words after an office's "of", if there is one: "the United States Ada Orwin".
fn holder<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let words = words.strip_prefix(&["the"]).unwrap_or(words);
    let is_place = |&count: &usize| !places::candidates(&words[..count].join(" ")).is_empty();
    let mut name = words.get((2..=words.len().min(LONGEST_PLACE)).rfind(is_place).unwrap_or(1)..)?;
    // "Minister of Foreign Affairs"
    while name.len() > 2 && !NAME_PARTICLES.has(name[1]) && (name[0] == "and" || is_only_a_word(name[0])) {
        name = &name[1..];
    }
    let is_full = name.len() > 1 && name[0].starts_with(char::is_uppercase);
    (is_full && !name.iter().all(|word| is_only_a_word(word))).then_some(name)
}

/// Whether the dictionary has a word, but for no person.
fn is_only_a_word(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_known = [Pos::Noun, Pos::Adjective].into_iter().any(|pos| !lemmas(&word, pos).is_empty());
    is_known && senses(&word, Pos::Noun).all(|sense| sense.supersense() != "noun.person")
}

pub(super) fn is_generation(word: &str) -> bool {
    matches!(word, "jr" | "sr")
}

fn is_numeral(word: &str) -> bool {
    word.bytes().all(|byte| b"ivx".contains(&byte)) || word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What an entity's name alone says of who it is. It is stored as `brandt|person|willy|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Handle<'a> {
    /// The name's last word, with any number after it.
    pub block: &'a str,
    pub is_person: bool,
    /// The name's other words.
    pub given: &'a str,
    /// What tells it from others of the very same name.
    pub mark: &'a str,
}

impl<'a> Handle<'a> {
    pub fn parse(handle: &'a str) -> Self {
        let mut parts = handle.splitn(4, '|');
        let [block, class, given, mark] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Self { block, is_person: class == "person", given, mark }
    }

    /// The stored handle of a name without titles.
    pub fn of(name: &str, is_person: bool, mark: &str) -> String {
        // "G.W. Bush" has two initials, while "U.S." is one word.
        let folded = if is_person { fold(&name.replace('.', " ")) } else { fold(name) };
        let mut words: Vec<&str> = folded.split(' ').collect();
        let is_ending = |word: &str| if is_person { is_generation(word) } else { LEGAL_FORMS.has(word) };
        let ending = if words.len() > 1 { words.pop_if(|last| is_ending(last)) } else { None };
        let length = if words.len() > 1 && is_numeral(words[words.len() - 1]) { 2 } else { 1 };
        let block = words.split_off(words.len() - length).join(" ");
        words.extend(ending.filter(|_| is_person));
        Handle { block: &block, is_person, given: &words.join(" "), mark }.to_string()
    }

    /// The folded name.
    pub fn name(&self) -> String {
        match self.given.rsplit_once(' ') {
            Some((given, ending)) if is_generation(ending) => format!("{given} {} {ending}", self.block),
            _ => format!("{} {}", self.given, self.block).trim_start().to_owned(),
        }
    }

    /// Whether it has a first name or an initial.
    pub fn is_full(&self) -> bool {
        self.given.split(' ').any(|word| !word.is_empty() && !KEPT_TITLES.has(word) && !is_generation(word))
    }
}

impl fmt::Display for Handle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = if self.is_person { "person" } else { "" };
        write!(formatter, "{}|{class}|{}|{}", self.block, self.given, self.mark)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_people_lose_their_titles() {
        for (name, handle) in [
            ("West German Chancellor Willy Brandt", "brandt|person|willy|"),
            ("Orwin Mills founder Ada van Orwin", "orwin|person|ada van|"),
            ("Dr. Martin Luther King Jr.", "king|person|martin luther jr|"),
            ("Queen Elizabeth II", "elizabeth ii|person||"),
            ("Mrs. Orwin", "orwin|person|mrs|"),
            ("President-elect José Núñez's", "nunez|person|jose|"),
            ("J.R. Orwin", "orwin|person|j r|"),
            ("the late Bishop of Orwin", "orwin|person|bishop of|"),
            ("Duke of Orwin", "orwin|person|duke of|"),
            ("Joan of Arc", "arc|person|joan of|"),
            ("Bishop of New York", "york|person|bishop of new|"),
            ("Bishop of Bath and Wells", "wells|person|bishop of bath and|"),
            ("Director of the Central Intelligence Agency", "agency|person|director of the central intelligence|"),
            ("Secretary of State Ada Orwin", "orwin|person|ada|"),
            ("Minister of Foreign Affairs Ada Orwin", "orwin|person|ada|"),
            ("President of the United States John Quincy Orwin", "orwin|person|john quincy|"),
            ("Minister of Trade and Industry Ada Orwin", "orwin|person|ada|"),
            ("Mayor of London Ada van Orwin", "orwin|person|ada van|"),
            ("King", "king|person||"),
            ("", "|person||"),
        ] {
            assert_eq!(Handle::of(&without_titles(name), true, ""), handle);
        }
    }

    #[test]
    fn other_names_lose_articles_and_legal_forms() {
        assert_eq!(Handle::of("The Orwin Mills, Inc.", false, ""), Handle::of("orwin mills", false, ""));
        assert_eq!(Handle::of("U.S.", false, ""), "us|||");
    }
}
