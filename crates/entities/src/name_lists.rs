//! Names on lines of their own, as in a cast list or a byline, which the parser takes for one long name.

use std::ops::Range;

use taleweft_document::{Document, EntityType, Span, Upos};

use crate::{Candidate, Link};

/// A line of more words may have been wrapped.
const LONGEST_LINE: usize = 6;

/// Gives each line's name a phrase of its own in the tree, and a candidate.
pub(crate) fn part(document: &mut Document, candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut all: Vec<(Option<usize>, Candidate)> = (0..).map(Some).zip(candidates).collect();
    let count = all.len();
    for names in lists(document) {
        let from = |word: usize| all[..count].partition_point(|(_, candidate)| candidate.word < word);
        let old = from(names[0].start)..from(names[names.len() - 1].end);
        let best = all[old.clone()].iter().map(|(_, it)| it).max_by(|a, b| a.probability.total_cmp(&b.probability));
        let Some(&Candidate { probability, r#type, .. }) = best else { continue };
        if !rebuild(document, &names) {
            continue;
        }
        all[old.clone()].iter_mut().for_each(|(_, candidate)| candidate.probability = 0.0);
        for word in names.iter().map(|name| name.start) {
            let r#type = match document.words[word].supersense.as_deref() {
                Some("noun.person") => EntityType::Person,
                Some("noun.location") => EntityType::Place,
                Some("noun.group") => EntityType::Organization,
                _ => r#type,
            };
            let candidate = Candidate { word, probability, r#type, links: Vec::new() };
            match all[old.clone()].binary_search_by_key(&word, |(_, known)| known.word) {
                Ok(at) => all[old.start + at].1 = candidate,
                Err(_) => all.push((None, candidate)),
            }
        }
    }
    all.sort_by_key(|(_, candidate)| candidate.word);
    let places: Vec<usize> = (0..all.len()).filter(|&at| all[at].0.is_some()).collect();
    for link in all.iter_mut().flat_map(|(_, candidate)| &mut candidate.links) {
        *link = Link { antecedent: places[link.antecedent], ..*link };
    }
    all.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Each run of proper nouns that lines cut into several names.
fn lists(document: &Document) -> Vec<Vec<Range<usize>>> {
    let words = &document.words;
    let starts_line = |word: usize| {
        let gap = || Span { start: words[word - 1].end, end: words[word].start.max(words[word - 1].end) };
        word == 0 || word >= words.len() || document.text.slice(gap()).contains(['\n', '\r'])
    };
    // Wrapped prose has longer lines, and words in lower case.
    let ends_entry = |end: usize| {
        let start = (end.saturating_sub(LONGEST_LINE)..end).rfind(|&word| starts_line(word));
        let is_prose = |word: usize| {
            document.form(word).starts_with(char::is_lowercase)
                && !matches!(words[word].upos, Upos::Propn | Upos::Adp | Upos::Cconj)
        };
        start.is_some_and(|start| !(start..end).any(is_prose) && (start + 1 < end || starts_line(end + 1)))
    };
    let mut lists = Vec::new();
    for &sentence in &document.sentences {
        let (mut start, end) = (document.words_in(sentence).start, document.words_in(sentence).end);
        while start < end {
            let stop = (start..end).find(|&word| words[word].upos != Upos::Propn).unwrap_or(end);
            let cuts: Vec<usize> = (start + 1..stop).filter(|&word| starts_line(word) && ends_entry(word)).collect();
            if !cuts.is_empty() {
                let (starts, ends) = ([start].into_iter().chain(cuts.clone()), cuts.into_iter().chain([stop]));
                lists.push(starts.zip(ends).map(|(start, end)| start..end).collect());
            }
            start = stop + 1;
        }
    }
    lists
}

/// Makes a list of some names, if they are one phrase in the tree.
fn rebuild(document: &mut Document, names: &[Range<usize>]) -> bool {
    let (words, last) = (&mut document.words, &names[names.len() - 1]);
    let run = names[0].start..last.end;
    let mut tops = run.clone().filter(|&word| words[word].head.is_none_or(|head| !run.contains(&head)));
    let (Some(top), None) = (tops.next(), tops.next()) else { return false };
    let (head, relation) = (words[top].head, words[top].relation.clone());
    // Under a byline, the name next to the verb is its subject.
    let main = if head.is_some_and(|head| head >= run.end) { last.start } else { run.start };
    for name in names {
        for word in name.clone() {
            (words[word].head, words[word].relation) = match word {
                _ if word == main => (head, relation.clone()),
                _ if word == name.start => (Some(main), "list".into()),
                _ => (Some(name.start), "flat".into()),
            };
        }
    }
    true
}
