//! Where an exact query matches. The index finds each term, and the text settles what runs over a sentence's end.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::Span;
use taleweft_library::{DocumentKey, Library, Phrase, Prose, SentenceKey, forms_of};

use super::syntax::{Expression, Term};
use crate::error::{Result, SearchError};
use crate::spelling::spellings;

/// The most ways to combine the spellings of terms that are NEAR.
const COMBINATIONS: usize = 500;

pub(crate) struct Evaluation<'a> {
    library: &'a Library,
    /// Whether terms may be anywhere in a document, and need not share a sentence.
    by_document: bool,
    /// What a result is to have marked.
    wanted: Vec<Phrase>,
    /// The sentence after the last, for each match that takes more than one.
    ends: FxHashMap<SentenceKey, usize>,
}

impl<'a> Evaluation<'a> {
    pub fn new(library: &'a Library, by_document: bool) -> Self {
        Self { library, by_document, wanted: Vec::new(), ends: FxHashMap::default() }
    }

    /// The sentences and titles in which a wanted term starts, in order, as far as the whole expression holds there.
    pub fn matches(&mut self, expression: &Expression) -> Result<Vec<SentenceKey>> {
        let mut found = Vec::new();
        match expression {
            Expression::Term(term) => {
                let phrases = self.phrases(term)?;
                found = self.library.sentences_with_any(&phrases)?;
                found.extend(self.broken_off(&term.phrase)?);
            }
            Expression::Near(terms, distance) => found = self.near(terms, *distance)?,
            Expression::Any(parts) => {
                for part in parts {
                    found.extend(self.matches(part)?);
                }
            }
            Expression::All(wanted, unwanted) => {
                found = self.matches(&wanted[0])?;
                for part in &wanted[1..] {
                    let mut own = self.matches(part)?;
                    own.retain(|&sentence| self.shares_unit(&found, sentence));
                    found.retain(|&sentence| self.shares_unit(&own, sentence));
                    found.extend(own);
                    found.sort();
                }
                for part in unwanted {
                    let own = Self::new(self.library, self.by_document).matches(part)?;
                    found.retain(|&sentence| !self.shares_unit(&own, sentence));
                }
            }
        }
        found.sort();
        found.dedup();
        Ok(found)
    }

    /// The sentences that a match takes.
    pub fn extent(&self, sentence: SentenceKey) -> Range<usize> {
        sentence.1..self.ends.get(&sentence).copied().unwrap_or(sentence.1 + 1)
    }

    /// Where the wanted terms stand in a text that starts at the offset `start`.
    pub fn spans_in(&self, text: &str, start: usize) -> Vec<Span> {
        let (forms, mut spans) = (forms_of(text), Vec::<Span>::new());
        for words in occurrences(&self.wanted, &forms) {
            let span = Span { start: start + forms[words.start].1.start, end: start + forms[words.end - 1].1.end };
            match spans.last_mut().filter(|last| last.end > span.start) {
                Some(last) => last.end = last.end.max(span.end),
                None => spans.push(span),
            }
        }
        spans
    }

    /// Whether some sorted sentences have one that counts as being with this one. A title or a quoted mail stands apart.
    fn shares_unit(&self, sorted: &[SentenceKey], sentence: SentenceKey) -> bool {
        let unit = |it: SentenceKey| (it.0, if self.by_document && it.is_in_text() { 0 } else { it.1 });
        sorted.binary_search_by_key(&unit(sentence), |&other| unit(other)).is_ok()
    }

    fn phrases(&mut self, term: &Term) -> Result<Vec<Phrase>> {
        let phrases = if term.is_fuzzy {
            let forms = spellings(self.library, &term.phrase.forms()[0])?;
            forms.iter().filter_map(|(form, _)| Phrase::new(form, false)).collect()
        } else {
            vec![term.phrase.clone()]
        };
        self.wanted.extend_from_slice(&phrases);
        Ok(phrases)
    }

    fn broken_off(&mut self, phrase: &Phrase) -> Result<Vec<SentenceKey>> {
        let candidates = self.library.sentences_broken_off(phrase)?;
        self.confirmed(&candidates, phrase.forms().len(), |forms, own| {
            let all = occurrences(std::slice::from_ref(phrase), forms);
            all.into_iter().find(|words| words.start < own && own < words.end).map(|words| words.end)
        })
    }

    fn near(&mut self, terms: &[Term], distance: usize) -> Result<Vec<SentenceKey>> {
        let terms = terms.iter().map(|term| self.phrases(term)).collect::<Result<Vec<_>>>()?;
        let mut groups: Vec<Vec<&Phrase>> = vec![Vec::new()];
        for phrases in &terms {
            if groups.len() * phrases.len() > COMBINATIONS {
                let message =
                    format!("the words around NEAR have over {COMBINATIONS} spellings together; use ~ on fewer");
                return Err(SearchError::Request(message));
            }
            groups = groups.iter().flat_map(|group| phrases.iter().map(|it| [&group[..], &[it]].concat())).collect();
        }
        let mut found = self.library.sentences_with_near(&groups, distance)?;
        if !self.by_document {
            return Ok(found);
        }
        // In a document that has no such sentence, the terms may still be near across the end of one.
        let settled: FxHashSet<DocumentKey> = found.iter().filter(|it| it.is_in_text()).map(|it| it.0).collect();
        let lists =
            terms.iter().map(|phrases| self.library.sentences_with_any(phrases)).collect::<Result<Vec<_>, _>>()?;
        let is_followed = |&&SentenceKey(key, number): &&SentenceKey| {
            let next = |list: &Vec<SentenceKey>| {
                list.get(list.partition_point(|&other| other < SentenceKey(key, number))).copied()
            };
            SentenceKey(key, number).is_in_text()
                && !settled.contains(&key)
                && lists
                    .iter()
                    .all(|list| next(list).is_some_and(|other| other <= SentenceKey(key, number + distance + 1)))
        };
        let mut candidates: Vec<SentenceKey> = lists.iter().flatten().filter(is_followed).copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let longest = terms.iter().flatten().map(|phrase| phrase.forms().len()).max().unwrap_or(0);
        found.extend(self.confirmed(&candidates, distance + longest, |forms, own| {
            let places: Vec<_> = terms.iter().map(|phrases| occurrences(phrases, forms)).collect();
            places.iter().flatten().filter(|first| first.start < own).find_map(|first| {
                let is_near = |other: &&Range<usize>| (first.start..=first.end + distance).contains(&other.start);
                places.iter().try_fold(0, |end, others| Some(others.iter().find(is_near)?.end.max(end)))
            })
        })?);
        Ok(found)
    }

    /// The candidates in which a match starts. `end_of` gets the forms of a sentence and at least `reach` more, with
    /// the number of its own, and gives the number of the form after the match.
    fn confirmed(
        &mut self,
        candidates: &[SentenceKey],
        reach: usize,
        end_of: impl Fn(&[(String, Span)], usize) -> Option<usize>,
    ) -> Result<Vec<SentenceKey>> {
        let mut found = Vec::new();
        for own in candidates.chunk_by(|a, b| a.0 == b.0) {
            let Prose { text, sentences } = self.library.prose(own[0].0)?;
            for &SentenceKey(key, first) in own.iter().filter(|SentenceKey(_, number)| *number < sentences.len()) {
                let mut forms = forms_of(text.slice(sentences[first]));
                let (count, mut ends) = (forms.len(), BTreeMap::from([(forms.len(), first + 1)]));
                for (number, &span) in sentences.iter().enumerate().skip(first + 1) {
                    if forms.len() > count + reach {
                        break;
                    }
                    forms.extend(forms_of(text.slice(span)));
                    ends.entry(forms.len()).or_insert(number + 1);
                }
                if let Some((_, &end)) = end_of(&forms, count).and_then(|end| ends.range(end..).next()) {
                    self.ends
                        .entry(SentenceKey(key, first))
                        .and_modify(|other| *other = end.max(*other))
                        .or_insert(end);
                    found.push(SentenceKey(key, first));
                }
            }
        }
        Ok(found)
    }
}

/// The runs of a text's forms that are one of some phrases, in the order of their starts.
fn occurrences(phrases: &[Phrase], forms: &[(String, Span)]) -> Vec<Range<usize>> {
    let at = |start: usize| {
        phrases.iter().filter(move |it| it.opens(&forms[start..])).map(move |it| start..start + it.forms().len())
    };
    (0..forms.len()).flat_map(at).collect()
}
