//! Proper names: their parts, and which may be short for which.

use std::ops::Range;

use taleweft_document::{Document, EntityType, SmolStr, Tree, Upos};
use taleweft_lexicon::words::{FIRST_NAME_TITLES, is_nickname, title, titles_clash};

use crate::kind::plain;

/// A name reaches no farther than this from its head.
const REACH: usize = 7;
/// The longest end of a hyphenated name that is written in lower case.
const SYLLABLE: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// As written, with any title.
    pub(crate) words: Range<usize>,
    pub(crate) title: Option<&'static str>,
    /// The words after the title, in lower case. There is at least one.
    pub(crate) parts: Vec<SmolStr>,
}

impl Name {
    /// The name that a word heads, without what only describes its bearer: "harbour pilot Martin Voss".
    pub(crate) fn new(document: &Document, tree: &Tree, head: usize, r#type: EntityType) -> Option<Self> {
        let words = &document.words;
        let is_capital = |word: usize| document.form(word).trim_start_matches('_').starts_with(char::is_uppercase);
        let has_flat_name = || tree.children_by(head, "flat").any(|part| words[part].upos == Upos::Propn);
        if words[head].upos != Upos::Propn && !(words[head].upos == Upos::Noun && has_flat_name()) {
            return None;
        }
        if r#type == EntityType::Person && document.is_description(head) {
            return None;
        }
        let title_at = |word: usize| title(&plain(document.form(word)));
        let whole = tree.compound(head);
        let (mut start, mut end) = (whole.start.max(head.saturating_sub(REACH)), whole.end.min(head + REACH));
        let is_mark = |word: usize| words[word].upos == Upos::Punct && !matches!(document.form(word), "-" | "." | "&");
        start = (start..head).rfind(|&word| is_mark(word)).map_or(start, |mark| mark + 1);
        // A nickname may stand in quotation marks between two names.
        let is_nicknamed = r#type == EntityType::Person && words[end - 1].upos == Upos::Propn;
        let is_inner = |word: usize| is_nicknamed && matches!(document.form(word), "\"" | "“" | "”" | "'" | "‘" | "’");
        end = (head + 1..end).find(|&word| is_mark(word) && !is_inner(word)).unwrap_or(end);
        // The parser often cuts "Ki-moon" at its hyphen.
        let is_hyphenated = |hyphen: usize| {
            let touches = |word: usize| words.get(word + 1).is_some_and(|next| next.start == words[word].end);
            touches(hyphen - 1)
                && touches(hyphen)
                && document.form(hyphen) == "-"
                && continues_name(document, hyphen + 1)
        };
        let is_tail = |word: usize| {
            let tail = || document.form(word).strip_prefix('-').filter(|tail| (2..=SYLLABLE).contains(&tail.len()));
            words.get(word).is_some_and(|it| it.start == words[word - 1].end)
                && tail().is_some_and(|it| it.starts_with(char::is_alphabetic) && !it.ends_with("ed"))
        };
        if r#type == EntityType::Person {
            end += if is_hyphenated(end) { 2 } else { usize::from(is_tail(end)) };
        }
        // The parser often leaves a title loose.
        if start > 0 && is_capital(start - 1) && matches!(title_at(start - 1), Some("mr" | "mrs" | "miss" | "dr")) {
            start -= 1;
        }
        let is_person = r#type == EntityType::Person || matches!(title_at(start), Some("mr" | "mrs" | "miss"));
        let titled = (start..end - 1).rfind(|&word| is_person && title_at(word).is_some());
        let described = (start..head).rfind(|&word| {
            is_person && (words[word].relation == "nmod:desc" || words[word].upos == Upos::Noun && !is_capital(word))
        });
        // An office may go on after its noun: "Secretary of State Ada Orwin".
        let is_office = |&&word: &&usize| {
            let describes = word < head && (words[word].relation == "nmod:desc" || title_at(word).is_some());
            is_person && describes && words[word + 1].upos == Upos::Adp
        };
        let office = tree.children(head).iter().rfind(is_office);
        let after_office = office.map(|&office| if has_flat_name() { head } else { tree.reach(office).end.min(head) });
        let first = titled.max(described).map_or(start, |word| word + 1).max(after_office.unwrap_or(0));
        let first = (first..end).find(|&word| is_capital(word) || words[word].upos == Upos::Propn)?;
        if !is_person || first == end - 1 && title_at(first).is_some() {
            let is_next = |&owner: &usize| tree.reach(owner).start == end && document.form(end) == "of";
            let owner = tree.children_by(head, "nmod").find(is_next).filter(|&owner| words[owner].upos == Upos::Propn);
            match owner {
                Some(owner) => end = tree.compound(owner).end.min(end + REACH),
                None if is_person && titled.is_none() => return None,
                None => {}
            }
        }
        let parts = (first..end).map(|word| plain(document.form(word).trim_start_matches('-')));
        let parts: Vec<SmolStr> = parts.filter(|part| part.contains(char::is_alphanumeric) || part == "&").collect();
        // "Prime Minister" keeps both of its words.
        let written = titled.filter(|&word| is_capital(word) && word + 1 == first).map_or(first, |word| {
            match (word > start).then(|| document.form(word - 1)) {
                Some("Prime" | "Vice" | "Chief" | "Attorney" | "Secretary") => word - 1,
                Some("-") if word > start + 1 => word - 2,
                _ => word,
            }
        });
        (!parts.is_empty()).then(|| Self { words: written..end, title: titled.and_then(title_at), parts })
    }

    pub(crate) fn last(&self) -> &SmolStr {
        &self.parts[self.parts.len() - 1]
    }

    /// Whether this may be a shorter way to call the person who has the `fuller` name.
    pub(crate) fn shortens(&self, fuller: &Name) -> bool {
        let is_given = |part: &str, full: &str| {
            part == full || is_nickname(part, full) || is_nickname(full, part) && fuller.parts.len() > 1
        };
        let is_initial = |part: &str, full: &str| part.chars().count() == 1 && full.starts_with(part);
        match &self.parts[..] {
            _ if self.title_clashes(fuller) => false,
            [only] if only == fuller.last() => {
                // "Sir Henry" is not called after his surname, though "Lord Byron" is.
                !matches!(self.title, Some("sir" | "dame")) || fuller.parts.len() == 1
            }
            [only] if fuller.parts.len() == 1 => self.title.is_none() && is_nickname(only, fuller.last()),
            [only] => {
                self.title.is_none_or(|title| FIRST_NAME_TITLES.has(title))
                    && (is_given(only, &fuller.parts[0]) || fuller.parts.contains(only))
            }
            [given @ .., last] => {
                let mut rest = fuller.parts[..fuller.parts.len() - 1].iter();
                let mut is_found = |part: &SmolStr| rest.any(|full| is_given(part, full) || is_initial(part, full));
                last == fuller.last() && given.iter().all(&mut is_found)
                    || fuller.parts.starts_with(&self.parts) && !matches!(&**fuller.last(), "jr" | "junior")
            }
            [] => false,
        }
    }

    pub(crate) fn title_clashes(&self, other: &Name) -> bool {
        self.title.zip(other.title).is_some_and(|(a, b)| titles_clash(a, b))
    }

    /// Whether it has a word that the `fuller` name has only in another form, as "Tom" does for Thomas.
    pub(crate) fn is_only_similar(&self, fuller: &Name) -> bool {
        self.parts.iter().any(|part| part.chars().count() > 1 && !fuller.parts.contains(part))
    }

    /// The acronyms that may stand for it: without its small words, and with them.
    pub(crate) fn acronyms(&self) -> [SmolStr; 2] {
        let is_small = |part: &str| matches!(part, "of" | "the" | "and" | "for" | "&");
        [false, true].map(|with_small| {
            self.parts
                .iter()
                .filter(|part| with_small || !is_small(part))
                .filter_map(|part| part.chars().next())
                .collect()
        })
    }
}

/// Whether the word after a hyphen is the rest of a name, and not the "led" of "Brown-led".
fn continues_name(document: &Document, word: usize) -> bool {
    matches!(document.words[word].upos, Upos::Propn | Upos::X)
        || document.words[word].upos == Upos::Noun && document.form(word).len() <= SYLLABLE
}
