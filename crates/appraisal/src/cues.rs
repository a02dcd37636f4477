//! What hints at a sentence's importance: its place, its form, and how much of the document takes up its matter.

use std::ops::Range;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, Upos, Vector, Word};

/// How many cues a sentence has.
pub const CUES: usize = 32;
/// So many sentences before or after count as near.
const NEAR: usize = 4;

/// The inputs of [`nuclearity`](crate::nuclearity) for each sentence. Training reads them from here too.
pub fn cues(document: &Document) -> Vec<[f32; CUES]> {
    let sentences: Vec<Range<usize>> = document.sentences.iter().map(|&span| document.words_in(span)).collect();
    let forms: Vec<_> = sentences.iter().map(|words| form(&document.words[words.clone()])).collect();
    let (mut meanings, mut entities, mut lemmas) =
        (meanings(document), entities(document), lemmas(document, &sentences));
    standardise(&mut meanings);
    standardise(&mut entities);
    standardise(&mut lemmas);
    let mut clauses_before = 0;
    let of_sentence = |number: usize| {
        let has_clause = forms[number][0] > 0.0;
        let place = [
            f32::from(number == 0),
            1.0 / (1.0 + number as f32).sqrt(),
            number as f32 / sentences.len() as f32,
            f32::from(number + 1 == sentences.len()),
            // A title and a date line come before the lead.
            f32::from(has_clause && clauses_before == 0),
            f32::from(has_clause) / (1.0 + clauses_before as f32).sqrt(),
            f32::from(has_clause && number > 0 && forms[number - 1][0] == 0.0),
        ];
        clauses_before += usize::from(has_clause);
        let mut all =
            [&place[..], &forms[number], &meanings[number], &entities[number], &lemmas[number]].into_iter().flatten();
        std::array::from_fn(|_| *all.next().expect("the parts add up to CUES"))
    };
    (0..sentences.len()).map(of_sentence).collect()
}

/// The first cue is whether the sentence is a whole clause, as a heading or a caption is not.
fn form(words: &[Word]) -> [f32; 12] {
    let any = |test: fn(&Word) -> bool| f32::from(words.iter().any(test));
    let share = |upos: Upos| words.iter().filter(|word| word.upos == upos).count() as f32 / words.len().max(1) as f32;
    let opening = words.iter().find(|word| word.upos != Upos::Punct).map(|word| word.upos);
    let is_closed = words.last().is_some_and(|word| word.upos == Upos::Punct);
    [
        f32::from(is_closed) * any(|word| matches!(word.base_relation(), "nsubj" | "csubj")),
        (words.len().clamp(1, 50) as f32).ln(),
        f32::from(words.len() < 6),
        any(|word| word.lemma == "?"),
        any(|word| matches!(word.lemma.as_str(), "\"" | "“" | "”" | "''")),
        any(|word| word.head.is_none() && word.upos == Upos::Verb),
        any(|word| matches!(word.lemma.as_str(), "I" | "we")),
        f32::from(opening == Some(Upos::Pron)),
        f32::from(matches!(opening, Some(Upos::Cconj | Upos::Adv | Upos::Intj))),
        share(Upos::Propn),
        share(Upos::Num),
        share(Upos::Pron),
    ]
}

/// How like the whole, the opening and its neighbours each sentence is.
fn meanings(document: &Document) -> Vec<[f32; 6]> {
    let (vectors, count) = (&document.vectors, document.sentences.len());
    if vectors.len() != count {
        return vec![[0.0; 6]; count];
    }
    let (whole, opening) = (Vector::mean(vectors), Vector::mean(vectors.iter().take(2)));
    let of_sentence = |(number, vector): (usize, &Vector)| {
        let like = |others: &[Vector]| {
            others.iter().map(|other| vector.cosine(&other.0)).sum::<f32>() / others.len().max(1) as f32
        };
        let before = |reach: usize| like(&vectors[number.saturating_sub(reach)..number]);
        let after = |reach: usize| like(&vectors[number + 1..count.min(number + 1 + reach)]);
        [vector.cosine(&whole.0), vector.cosine(&opening.0), before(1), after(1), before(NEAR), after(NEAR)]
    };
    vectors.iter().enumerate().map(of_sentence).collect()
}

/// How much the text says of the entities that a sentence mentions, brings in, and has as its subject.
fn entities(document: &Document) -> Vec<[f32; 4]> {
    let mut cues = vec![[0.0f32; 4]; document.sentences.len()];
    for entity in &document.entities {
        let (weight, mut previous) = ((entity.mentions.len() as f32).ln(), None);
        for mention in &entity.mentions {
            let (sentence, word) = (document.sentence_of(mention.head), &document.words[mention.head]);
            let Some([mentioned, introduced, subject, named]) = cues.get_mut(sentence) else { continue };
            *mentioned += weight * f32::from(previous != Some(sentence));
            *introduced += weight * f32::from(previous.is_none());
            let is_subject =
                word.base_relation() == "nsubj" && word.head.is_some_and(|head| document.words[head].head.is_none());
            *subject = subject.max(weight * f32::from(is_subject));
            *named = named.max(weight * f32::from(word.upos == Upos::Propn));
            previous = Some(sentence);
        }
    }
    cues
}

/// How often a sentence's content words come again: in all, for each word, and for those that it is the first to use.
fn lemmas(document: &Document, sentences: &[Range<usize>]) -> Vec<[f32; 3]> {
    let content = |words: &Range<usize>| document.words[words.clone()].iter().filter(|word| word.upos.is_content());
    let mut uses = FxHashMap::<&str, (f32, usize)>::default();
    for (number, words) in sentences.iter().enumerate() {
        content(words).for_each(|word| uses.entry(&word.lemma).or_insert((0.0, number)).0 += 1.0);
    }
    let of_sentence = |(number, words)| {
        let (mut all, mut new, mut count) = (0.0, 0.0, 2.0);
        for (times, first) in content(words).map(|word| uses[word.lemma.as_str()]) {
            (all, new, count) = (all + times.ln(), new + times.ln() * f32::from(first == number), count + 1.0);
        }
        [f32::sqrt(all), all / count, f32::sqrt(new)]
    };
    sentences.iter().enumerate().map(of_sentence).collect()
}

/// Measures each cue against the document's own, so that long and short documents are on one scale.
fn standardise<const N: usize>(rows: &mut [[f32; N]]) {
    let count = rows.len() as f32;
    for cue in 0..N {
        let mean = rows.iter().map(|row| row[cue]).sum::<f32>() / count;
        let spread = (rows.iter().map(|row| (row[cue] - mean).powi(2)).sum::<f32>() / count).sqrt().max(1e-3);
        rows.iter_mut().for_each(|row| row[cue] = ((row[cue] - mean) / spread).clamp(-4.0, 4.0));
    }
}
