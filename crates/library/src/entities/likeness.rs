//! Whether two full names may be one person's, by their words alone.

use taleweft_lexicon::words::{GIVEN_NAMES, NAME_PARTICLES, is_nickname, spelt_alike};

use super::names::{Handle, is_generation};

/// A name of so many letters is seldom spelt almost like another's.
const RARE_LENGTH: usize = 11;

/// How two names are alike, the closest way first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// "Nouri al-Maliki" and "Nouri Maliki", or "J. S. Bach" and "Johann Sebastian Bach"
    Written,
    /// "Ayman al-Zawahiri" and "Ayman al-Zawahri"
    Transliterated,
    /// "Vermont Bernie Sanders", where the reader took in a word too many
    Prefixed,
    /// "Joe Biden" and "Joseph R. Biden"
    Shortened,
    /// "John Edwards" and "John Bel Edwards", "Ian Paisley Jr." or "John Reid" and "John Reed"
    Remote,
}

impl Likeness {
    /// The [closeness](super::company::Company::closeness) from which such names are joined.
    pub fn needs(self) -> usize {
        match self {
            Self::Written => 0,
            Self::Transliterated | Self::Prefixed => 1,
            Self::Shortened => 2,
            Self::Remote => 6,
        }
    }
}

/// A person's full name, ready for comparing.
#[derive(Clone, Debug)]
pub(super) struct FullName<'a> {
    pub handle: Handle<'a>,
    /// The words before the last, without particles.
    pub given: Vec<&'a str>,
    generation: Option<&'a str>,
    /// All its words in one, [`spelt_alike`].
    spelt: String,
    /// What all its spellings share.
    pub sound: String,
}

impl<'a> FullName<'a> {
    pub fn of(handle: Handle<'a>) -> Self {
        let mut given: Vec<&str> = handle.given.split(' ').collect();
        let generation = given.pop_if(|last| is_generation(last));
        // "Al Gore" and "Van Morrison" keep theirs.
        let rest = given.split_off(given.len().min(1));
        given.extend(rest.into_iter().filter(|word| !NAME_PARTICLES.has(word)));
        let mut spelt: Vec<char> = given.iter().chain([&handle.block]).flat_map(|it| letters(it)).collect();
        spelt.dedup();
        Self { handle, given, generation, sound: sound(&spelt), spelt: spelt.into_iter().collect() }
    }

    pub fn likeness(&self, other: &Self) -> Option<Likeness> {
        let likeness = match (self.generation, other.generation) {
            // "Sr." is there to tell a father from his better known son.
            (own, other) if own != other && (own == Some("sr") || other == Some("sr")) => return None,
            _ if self.sound == other.sound && !self.clashes(other) => self.by_spelling(other)?,
            _ if self.handle.block == other.handle.block => self.by_words(other)?,
            _ => return None,
        };
        Some(if self.generation == other.generation { likeness } else { Likeness::Remote })
    }

    /// Two names with different last words are alike only if they share one of these. The sound of the whole name
    /// alone would link most last names of a large library to one another, as "Jan Smith" does with "Jonas Mito".
    pub fn blocking_keys(&self) -> [String; 2] {
        [format!("{}|{}", self.sound, self.last_sound()), format!("={}", self.joined())]
    }

    fn joined(&self) -> String {
        self.given.concat() + self.handle.block
    }

    fn last_sound(&self) -> String {
        sound(&letters(self.handle.block))
    }

    /// Whether both have middle names that cannot be the same: "George W." and "George Herbert Walker".
    pub fn clashes(&self, other: &Self) -> bool {
        let [short, long] = self.by_length(other).map(|name| name.given.get(1..).unwrap_or_default());
        let is_within = || short.iter().all(|word| word.len() > 1 && long.contains(word));
        !short.iter().zip(long).all(|(a, b)| may_be_one(a, b)) && !is_within()
            || self.generation.zip(other.generation).is_some_and(|(own, other)| own != other)
    }

    /// Whether it is only a surname with its particles: "de Klerk".
    pub fn is_surname(handle: Handle) -> bool {
        handle.given.split(' ').all(|word| NAME_PARTICLES.has(word))
    }

    fn by_length<'s>(&'s self, other: &'s Self) -> [&'s Self; 2] {
        if self.given.len() <= other.given.len() { [self, other] } else { [other, self] }
    }

    fn by_spelling(&self, other: &Self) -> Option<Likeness> {
        let [own, theirs] = [self, other].map(|name| name.given.first().copied().unwrap_or_default());
        let is_common = GIVEN_NAMES.has(own) && GIVEN_NAMES.has(theirs);
        // Tom is not Tim, nor Paul Paula.
        if is_common && spelt_alike(own) != spelt_alike(theirs) {
            return None;
        }
        let is_rare = self.spelt.len().min(other.spelt.len()) >= RARE_LENGTH + 2 * usize::from(is_common);
        match strsim::damerau_levenshtein(&self.spelt, &other.spelt) {
            _ if self.joined() == other.joined() => Some(Likeness::Written),
            // Bob Rae is not Bob Barr.
            _ if self.last_sound() != other.last_sound() => None,
            0 if is_rare || !is_common => Some(Likeness::Transliterated),
            0 => Some(Likeness::Shortened),
            1 | 2 if is_rare => Some(Likeness::Transliterated),
            1 if !is_common => Some(Likeness::Shortened),
            1 => Some(Likeness::Remote),
            2 | 3 if !is_common => Some(Likeness::Remote),
            _ => None,
        }
    }

    fn by_words(&self, other: &Self) -> Option<Likeness> {
        let [short, long] = self.by_length(other).map(|name| &name.given[..]);
        let (first, other_first) = (*short.first()?, *long.first()?);
        if may_be_one(first, other_first) && !self.clashes(other) {
            if short.len() > 1 && short.len() == long.len() && short.iter().zip(long).all(|(a, b)| may_be_one(a, b)) {
                return Some(Likeness::Written);
            }
            // A middle name in full is often there to tell two apart.
            let adds_a_name = short.len() == 1 && long[1..].iter().any(|word| word.len() > 1);
            let is_plain = first.len() == 1 || GIVEN_NAMES.has(first);
            return Some(if adds_a_name && is_plain { Likeness::Remote } else { Likeness::Shortened });
        }
        let prefix = long.strip_suffix(short).filter(|_| first.len() > 1)?;
        let is_name = prefix.iter().any(|word| word.len() == 1 || GIVEN_NAMES.has(word));
        Some(if is_name { Likeness::Remote } else { Likeness::Prefixed })
    }
}

fn letters(word: &str) -> Vec<char> {
    spelt_alike(word).chars().filter(|&letter| letter != ' ').collect()
}

/// Transliterations agree in their consonants, and in where the first vowel stands.
fn sound(spelt: &[char]) -> String {
    let plain = |(at, &letter): (usize, &char)| match letter {
        'a' | 'e' | 'i' | 'o' | 'u' => (at == 0).then_some('a'),
        'h' => (at == 0).then_some('h'),
        'g' | 'C' => Some('k'),
        'z' => Some('s'),
        letter => Some(letter),
    };
    let mut sound: Vec<char> = spelt.iter().enumerate().filter_map(plain).collect();
    sound.dedup();
    sound.into_iter().collect()
}

fn may_be_one(a: &str, b: &str) -> bool {
    let is_initial = a.len().min(b.len()) == 1 && a.as_bytes().first() == b.as_bytes().first();
    let is_respelt = || a.len().min(b.len()) > 2 && sound(&letters(a)) == sound(&letters(b));
    let are_two = GIVEN_NAMES.has(a) && GIVEN_NAMES.has(b);
    a == b
        || is_initial
        || is_nickname(a, b)
        || is_nickname(b, a)
        || !are_two && is_respelt() && strsim::levenshtein(a, b) <= 1
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;

    #[test]
    fn names_are_alike_in_the_same_way_from_either_side() {
        for (a, b, expected) in [
            ("Ban Ki-moon", "Ban Kimoon", Some(Written)),
            ("Nouri al-Maliki", "Nouri Maliki", Some(Written)),
            ("Nouri al-Maliki", "Nuri al-Malliki", Some(Transliterated)),
            ("Muammar Gaddafi", "Moammar Qadhafi", Some(Transliterated)),
            ("Gerhard Schröder", "Gerhard Schroeder", Some(Transliterated)),
            ("Vermont Bernie Sanders", "Bernie Sanders", Some(Prefixed)),
            ("Joe Biden", "Joseph R. Biden", Some(Shortened)),
            ("F. W. de Klerk", "Frederik Willem de Klerk", Some(Written)),
            ("George H. W. Bush", "George Herbert Walker Bush", Some(Written)),
            ("John Edwards", "John Bel Edwards", Some(Remote)),
            ("Ian Paisley", "Ian Paisley Jr.", Some(Remote)),
            ("George W. Bush", "George Herbert Walker Bush", None),
            ("Roy E. Disney", "Roy O. Disney", None),
            ("Bob Rae", "Bob Barr", None),
            ("Tom Manning", "Tim Manning", None),
            ("Paul Orwin", "Paula Orwin", None),
            ("Ada Orwin Jr.", "Ada Orwin Sr.", None),
        ] {
            let handles = [a, b].map(|name| Handle::of(name, true, ""));
            let [one, other] = handles.each_ref().map(|handle| FullName::of(Handle::parse(handle)));
            assert_eq!([one.likeness(&other), other.likeness(&one)], [expected; 2], "{a}, {b}");
            assert!(expected.is_none() || one.handle.block == other.handle.block || share_a_key(&one, &other), "{a}");
        }
    }

    #[test]
    fn names_that_only_sound_alike_as_a_whole_are_settled_apart() {
        for names in [["Jan Smith", "Jonas Mito"], ["Bob Rae", "Bob Barr"]] {
            let handles = names.map(|name| Handle::of(name, true, ""));
            let [one, other] = handles.each_ref().map(|handle| FullName::of(Handle::parse(handle)));
            assert!(one.sound == other.sound && !share_a_key(&one, &other), "{one:?}, {other:?}");
        }
    }

    fn share_a_key(one: &FullName, other: &FullName) -> bool {
        one.blocking_keys().iter().any(|key| other.blocking_keys().contains(key))
    }
}
