//! However a text lays out its speech, with labels, dashes or marks, its entities and quotes are valid.
#![no_main]

use std::sync::LazyLock;

use taleweft_document::{Document, EntityType, Span, Upos, Word};
use taleweft_entities::{Candidate, Link, Scorers};
use unicode_segmentation::UnicodeSegmentation;

static SCORERS: LazyLock<Scorers> =
    LazyLock::new(|| Scorers::load(include_bytes!("../../../models/entities.model").into()).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut document = parsed(text);
    let is_mention = |word: &usize| matches!(document.words[*word].upos, Upos::Propn | Upos::Pron);
    let candidate = |(at, word): (usize, usize)| {
        let links = (at.saturating_sub(3)..at).map(|antecedent| Link { antecedent, score: 1.0 }).collect();
        Candidate { word, probability: 1.0, r#type: EntityType::Person, links }
    };
    let candidates = (0..document.words.len()).filter(is_mention).enumerate().map(candidate).collect();
    taleweft_entities::resolve(&mut document, candidates, &SCORERS);
    taleweft_entities::doubts(&document);
    taleweft_fuzz::follow_events(document).speech();
});

/// Flat trees, so that no model is needed: a sentence ends at a stop, and its words hang on its first verb.
fn parsed(text: &str) -> Document {
    let (mut document, mut end) = (Document::new("speech", text), 0);
    for form in text.split_word_bounds() {
        let start = end;
        end += form.chars().count();
        let (upos, relation) = match form {
            _ if form.trim().is_empty() => continue,
            "I" | "you" | "he" | "she" | "we" | "they" => (Upos::Pron, "nsubj"),
            "said" | "asked" | "told" => (Upos::Verb, "parataxis"),
            _ if form.starts_with(char::is_uppercase) => (Upos::Propn, "nsubj"),
            _ if form.starts_with(char::is_numeric) => (Upos::Num, "obl"),
            _ if form.starts_with(char::is_alphabetic) => (Upos::Noun, "obj"),
            _ => (Upos::Punct, "punct"),
        };
        let lemma = if form == "said" { "say" } else { form }.into();
        document.words.push(Word { start, end, lemma, upos, relation: relation.into(), ..Word::default() });
    }
    let mut first = 0;
    for words in document.words.split_inclusive_mut(|word| matches!(&*word.lemma, "." | "?" | "!")) {
        let root = words.iter().position(|word| word.upos == Upos::Verb).unwrap_or(0);
        words.iter_mut().for_each(|word| word.head = Some(first + root));
        (words[root].head, words[root].relation) = (None, "root".into());
        document.sentences.push(Span { start: words[0].start, end: words[words.len() - 1].end });
        first += words.len();
    }
    document
}
