//! The index for exact search, which has every word unstemmed.
//!
//! We cut and fold the words ourselves, so that the index, a query and the marks in a result agree on what a word is.
//! A sentence's row ends in a joint: a hash of its last word and the next sentence's first. That finds a phrase which
//! runs over the end of a sentence.

use std::fmt::Write;

use rusqlite::{Connection, params};
use taleweft_document::{Document, Span};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::search::{SENTENCE_BITS, sentence_of_row};
use crate::sql::Statements;
use crate::{DocumentKey, Library, Result, SentenceKey, packing};

/// The number under which a document's title stands among its sentences.
pub const TITLE: usize = (1 << SENTENCE_BITS) - 1;

/// The same for what a reply quotes of earlier mails.
pub const QUOTED_MAIL: usize = TITLE - 1;

impl SentenceKey {
    /// Whether it is a sentence, and not a [`TITLE`] or a [`QUOTED_MAIL`].
    pub fn is_in_text(self) -> bool {
        self.1 < QUOTED_MAIL
    }
}

/// Forms that follow one another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    forms: Vec<String>,
    is_prefix: bool,
}

impl Phrase {
    /// The words of a text, if it has any. With `is_prefix`, the last stands for all that start so.
    pub fn new(text: &str, is_prefix: bool) -> Option<Self> {
        let forms: Vec<String> = forms_of(text).into_iter().map(|(form, _)| form).collect();
        (!forms.is_empty()).then_some(Self { forms, is_prefix })
    }

    /// Its words, folded.
    pub fn forms(&self) -> &[String] {
        &self.forms
    }

    /// Whether a text's forms open with it.
    pub fn opens(&self, text: &[(String, Span)]) -> bool {
        let fits = |(at, own): (usize, &String)| {
            let is_open = self.is_prefix && at + 1 == self.forms.len();
            text.get(at).is_some_and(|(form, _)| if is_open { form.starts_with(own) } else { form == own })
        };
        self.forms.iter().enumerate().all(fits)
    }

    /// A form has only letters and digits, so nothing in it means anything to FTS5.
    fn query(&self) -> String {
        format!("\"{}\"{}", self.forms.join(" "), if self.is_prefix { "*" } else { "" })
    }
}

/// A text's runs of letters and digits, in lower case and without accents or ligatures, each with its span.
pub fn forms_of(text: &str) -> Vec<(String, Span)> {
    let mut forms = Vec::new();
    each_form(text, |form, span| forms.push((form.into(), span)));
    forms
}

fn each_form(text: &str, mut take: impl FnMut(&str, Span)) {
    let (mut form, mut start) = (String::new(), 0);
    for (at, letter) in text.chars().chain([' ']).enumerate() {
        if form.is_empty() {
            start = at;
        }
        match letter {
            _ if letter.is_ascii_alphanumeric() => form.push(letter.to_ascii_lowercase()),
            // These are not seen inside a word.
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {}
            'ß' | 'ẞ' => form += "ss",
            'ς' => form.push('σ'),
            _ if !letter.is_ascii() && is_combining_mark(letter) => {}
            // A raised digit is mostly a footnote's mark, and no part of the word before it.
            _ if letter.is_alphabetic() || letter.is_numeric() && !matches!(letter, '²' | '³' | '¹' | '⁰'..='⁹') =>
            {
                decompose_compatible(letter, |part| {
                    form.extend(part.to_lowercase().filter(|&it| it.is_alphanumeric() && !is_combining_mark(it)));
                });
            }
            _ if form.is_empty() => {}
            _ => {
                take(&form, Span { start, end: at });
                form.clear();
            }
        }
    }
}

/// It starts with a mark that no form has.
fn joint(last: &str, first: &str) -> String {
    format!("¶{:x}", packing::hash(format!("{last} {first}").as_bytes()) & 0xffff)
}

/// What the index is given of a document, each row after its number.
pub(crate) fn rows(document: &Document) -> Vec<(usize, String)> {
    let Document { text, sentences, quoted_mail, .. } = document;
    let mut rows: Vec<String> = sentences.iter().map(|&span| row(text.slice(span))).collect();
    let worded: Vec<usize> = (0..rows.len()).filter(|&at| !rows[at].is_empty()).collect();
    for pair in worded.windows(2) {
        let (last, first) = (rows[pair[0]].split_whitespace().next_back(), rows[pair[1]].split(' ').next());
        let joint = joint(last.unwrap_or_default(), first.unwrap_or_default());
        rows[pair[0]] += &joint;
    }
    let beside = [(QUOTED_MAIL, row(quoted_mail)), (TITLE, row(document.field("title").unwrap_or_default()))];
    rows.into_iter().enumerate().chain(beside.into_iter().filter(|(_, row)| !row.is_empty())).collect()
}

fn row(text: &str) -> String {
    let mut row = String::with_capacity(text.len() + 8);
    each_form(text, |form, _| _ = write!(row, "{form} "));
    row
}

pub(crate) fn insert(connection: &Connection, key: DocumentKey, rows: &[(usize, String)]) -> Result<()> {
    let mut insert = connection.prepare_cached("INSERT INTO sentence_forms (rowid, forms) VALUES (?, ?)")?;
    for (number, forms) in rows {
        insert.execute(params![key.0 << SENTENCE_BITS | *number as i64, forms])?;
    }
    Ok(())
}

pub(crate) fn delete(connection: &Connection, key: DocumentKey, sentences: usize) -> Result<()> {
    for number in (0..sentences).chain([QUOTED_MAIL, TITLE]) {
        connection.run("DELETE FROM sentence_forms WHERE rowid = ?1", [key.0 << SENTENCE_BITS | number as i64])?;
    }
    Ok(())
}

impl Library {
    /// The sentences, [titles](TITLE) and [quoted mails](QUOTED_MAIL) that have any of some phrases, in order.
    pub fn sentences_with_any(&self, phrases: &[Phrase]) -> Result<Vec<SentenceKey>> {
        self.sentences_matching(phrases.iter().map(Phrase::query))
    }

    /// Those that have all phrases of any of some groups, with at most `distance` words between the first and the last.
    pub fn sentences_with_near(&self, groups: &[Vec<&Phrase>], distance: usize) -> Result<Vec<SentenceKey>> {
        let phrases = |group: &Vec<&Phrase>| Vec::from_iter(group.iter().map(|phrase| phrase.query())).join(" ");
        self.sentences_matching(groups.iter().map(|group| format!("NEAR({}, {distance})", phrases(group))))
    }

    /// The sentences in which a phrase starts and then runs on into the next, and a few in which it does not.
    pub fn sentences_broken_off(&self, phrase: &Phrase) -> Result<Vec<SentenceKey>> {
        let forms = &phrase.forms[..phrase.forms.len() - usize::from(phrase.is_prefix)];
        self.sentences_matching((1..forms.len()).map(|at| {
            format!("(\"{} {}\")", forms[at.saturating_sub(3)..at].join(" "), joint(&forms[at - 1], &forms[at]))
        }))
    }

    fn sentences_matching(&self, alternatives: impl Iterator<Item = String>) -> Result<Vec<SentenceKey>> {
        let query = Vec::from_iter(alternatives).join(" OR ");
        if query.is_empty() {
            return Ok(Vec::new());
        }
        self.require_search_tables()?;
        self.connection.all("SELECT rowid FROM sentence_forms(?1) ORDER BY rowid", [query], sentence_of_row)
    }

    /// The first of the library's forms that does not sort before `least`. It takes microseconds.
    pub fn form_from(&self, least: &str) -> Result<Option<String>> {
        self.require_search_tables()?;
        let query = "SELECT term FROM form_instances WHERE term >= ?1 LIMIT 1";
        self.connection.first(query, [least], |row| Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use taleweft_document::Text;

    use super::*;

    #[test]
    fn spellings_that_look_the_same_are_one_form() {
        let forms = forms_of("Ro\u{308}hl's ﬁle, STRAßE in\u{ad}voice² 1,5").into_iter().map(|(form, _)| form);
        assert_eq!(Vec::from_iter(forms), ["rohl", "s", "file", "strasse", "invoice", "1", "5"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_span_has_its_form_and_no_sign(text in "\\PC{0,20}") {
            let whole = Text::from(text.as_str());
            for (form, span) in forms_of(&text) {
                prop_assert!(form.chars().all(char::is_alphanumeric));
                prop_assert_eq!(Phrase::new(whole.slice(span), false).map(|it| it.forms), Some(vec![form]));
            }
        }
    }
}
