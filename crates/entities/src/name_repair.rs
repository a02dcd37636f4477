//! Names that the parser cuts or joins wrongly: lists with a name on each line, firms with "&", and speakers' labels.

use std::ops::Range;

use rustc_hash::FxHashSet;
use taleweft_document::{Document, EntityType, Upos, Word};

use crate::layout::{LabelledTurn, Line};
use crate::{Candidate, Link};

/// A line of more words may have been wrapped.
const LONGEST_LINE: usize = 6;
/// A firm's name has no more words than this to each side of its "&".
const LONGEST_SIDE: usize = 3;

/// Gives each such name a phrase of its own in the tree, and one candidate.
pub(crate) fn repair(
    document: &mut Document,
    candidates: Vec<Candidate>,
    lines: &[Line],
    turns: &[LabelledTurn],
) -> Vec<Candidate> {
    let mut all = Candidates { old: candidates, new: Vec::new() };
    for names in lists(document, lines) {
        let run = names[0].start..names[names.len() - 1].end;
        let Some(&Candidate { probability, r#type, .. }) = all.best_in(&run) else { continue };
        if part_list(&mut document.words, &names) {
            for name in names {
                let r#type = match document.words[name.start].supersense.as_deref() {
                    Some("noun.person") => EntityType::Person,
                    Some("noun.location") => EntityType::Place,
                    Some("noun.group") => EntityType::Organization,
                    _ => r#type,
                };
                all.replace(&name, Candidate { word: name.start, probability, r#type, links: Vec::new() });
            }
        }
    }
    let firms = firms(document).into_iter().map(|firm| (firm, EntityType::Organization));
    for (mut name, r#type) in firms.chain(turns.iter().map(|turn| (turn.label.clone(), EntityType::Person))) {
        let sentence = document.words_in(document.sentences[document.sentence_of(name.end - 1)]);
        name.start = name.start.max(sentence.start);
        flatten(&mut document.words, name.clone(), sentence);
        if r#type == EntityType::Person && document.words[name.start].head.is_some() {
            document.words[name.start].relation = "dep".into();
        }
        let links = all.best_in(&name).map(|best| best.links.clone()).unwrap_or_default();
        let links = links.into_iter().filter(|link| all.old[link.antecedent].word < name.start).collect();
        all.replace(&name, Candidate { word: name.start, probability: 1.0, r#type, links });
    }
    all.merged()
}

/// The reader's candidates, and those that take the place of some.
struct Candidates {
    old: Vec<Candidate>,
    /// Each with the old ones that it stands for. Its links count in the old.
    new: Vec<(Range<usize>, Candidate)>,
}

impl Candidates {
    fn within(&self, words: &Range<usize>) -> Range<usize> {
        let from = |word: usize| self.old.partition_point(|candidate| candidate.word < word);
        from(words.start)..from(words.end)
    }

    fn best_in(&self, words: &Range<usize>) -> Option<&Candidate> {
        self.old[self.within(words)].iter().max_by(|a, b| a.probability.total_cmp(&b.probability))
    }

    fn replace(&mut self, words: &Range<usize>, candidate: Candidate) {
        self.new.push((self.within(words), candidate));
    }

    fn merged(self) -> Vec<Candidate> {
        if self.new.is_empty() {
            return self.old;
        }
        let mut words: Vec<usize> = self.old.iter().map(|candidate| candidate.word).collect();
        let replaced: FxHashSet<usize> = self.new.iter().flat_map(|(old, _)| old.clone()).collect();
        self.new.iter().for_each(|(old, candidate)| words[old.clone()].fill(candidate.word));
        let kept = self.old.into_iter().enumerate().filter(|(at, _)| !replaced.contains(at));
        let mut all: Vec<Candidate> = self.new.into_iter().rev().map(|it| it.1).chain(kept.map(|it| it.1)).collect();
        all.sort_by_key(|candidate| candidate.word);
        all.dedup_by_key(|candidate| candidate.word);
        let places: Vec<usize> = words.iter().map(|&word| all.partition_point(|it| it.word < word)).collect();
        for (at, candidate) in all.iter_mut().enumerate() {
            candidate.links.iter_mut().for_each(|link| *link = Link { antecedent: places[link.antecedent], ..*link });
            candidate.links.retain(|link| link.antecedent < at);
        }
        all
    }
}

/// Each run of proper nouns that lines cut into several names, as in a cast list or a byline.
fn lists(document: &Document, lines: &[Line]) -> Vec<Vec<Range<usize>>> {
    let words = &document.words;
    // Wrapped prose has longer lines, and words in lower case.
    let is_prose = |word: usize| {
        document.form(word).starts_with(char::is_lowercase)
            && !matches!(words[word].upos, Upos::Propn | Upos::Adp | Upos::Cconj)
    };
    let is_cut = |pair: &&[Line]| {
        let (entry, next) = (&pair[0].words, &pair[1].words);
        [entry.end - 1, next.start].iter().all(|&word| words[word].upos == Upos::Propn)
            && entry.len() <= LONGEST_LINE
            && (entry.len() > 1 || next.len() == 1)
            && !entry.clone().any(is_prose)
            && document.sentence_of(entry.end - 1) == document.sentence_of(next.start)
    };
    let mut lists = Vec::<Vec<Range<usize>>>::new();
    for cut in lines.windows(2).filter(is_cut).map(|pair| pair[1].words.start) {
        if let Some(names) = lists.last_mut().filter(|names| names[names.len() - 1].contains(&cut)) {
            let last = names.len() - 1;
            let end = std::mem::replace(&mut names[last].end, cut);
            names.push(cut..end);
        } else {
            let sentence = document.words_in(document.sentences[document.sentence_of(cut)]);
            let is_other = |&word: &usize| words[word].upos != Upos::Propn;
            let start = (sentence.start..cut).rfind(is_other).map_or(sentence.start, |other| other + 1);
            lists.push(vec![start..cut, cut..(cut..sentence.end).find(is_other).unwrap_or(sentence.end)]);
        }
    }
    lists
}

/// Makes a list of some names, if they are one phrase in the tree.
fn part_list(words: &mut [Word], names: &[Range<usize>]) -> bool {
    let last = &names[names.len() - 1];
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

/// "Johnson & Pike", but not two whom the text also names apart, nor two full names.
fn firms(document: &Document) -> Vec<Range<usize>> {
    let words = &document.words;
    let is_name = |&word: &usize| words[word].upos == Upos::Propn && words[word].lemma != "&";
    let signs: Vec<usize> = (1..words.len().saturating_sub(1)).filter(|&word| words[word].lemma == "&").collect();
    if signs.is_empty() {
        return Vec::new();
    }
    let is_beside = |word: usize| words.get(word).is_some_and(|it| it.upos == Upos::Propn || it.lemma == "&");
    let is_alone = |&word: &usize| is_name(&word) && !is_beside(word.wrapping_sub(1)) && !is_beside(word + 1);
    let alone: FxHashSet<&str> = (0..words.len()).filter(is_alone).map(|word| document.form(word)).collect();
    let (mut firms, mut done) = (Vec::new(), 0);
    for sign in signs {
        let sentence = document.words_in(document.sentences[document.sentence_of(sign)]);
        let before = (sentence.start.max(done)..sign).rev().take(LONGEST_SIDE).take_while(is_name).count();
        let after = (sign + 1..sentence.end).take(LONGEST_SIDE).take_while(is_name).count();
        let is_person = |word: usize| words[word].supersense.as_deref() == Some("noun.person");
        let are_two = before > 1 && after > 1 && is_person(sign - 1) && is_person(sign + 1)
            || [sign - 1, sign + 1].iter().all(|&word| alone.contains(document.form(word)));
        if before > 0 && after > 0 && !are_two {
            done = sign + 1 + after;
            firms.push(sign - before..done);
        }
    }
    firms
}

/// Makes some words of a sentence one name under the first, which takes the place of the highest in the tree.
fn flatten(words: &mut [Word], name: Range<usize>, sentence: Range<usize>) {
    let depth = |&word: &usize| std::iter::successors(Some(word), |&word| words[word].head).count();
    let Some(top) = name.clone().min_by_key(depth) else { return };
    let (head, relation) = (words[top].head, words[top].relation.clone());
    for word in &mut words[sentence] {
        word.head = word.head.map(|head| if name.contains(&head) { name.start } else { head });
    }
    for word in &mut words[name.clone()] {
        (word.head, word.relation) = (Some(name.start), "flat".into());
        if !matches!(word.upos, Upos::Punct | Upos::Cconj | Upos::Propn) {
            (word.upos, word.xpos, word.features) = (Upos::Propn, "NNP".into(), "Number=Sing".into());
        }
    }
    (words[name.start].head, words[name.start].relation) = (head, relation);
}
