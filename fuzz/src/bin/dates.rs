//! The first line is a document's date, as anyone might write it. Each later line is a sentence with times in it.
#![no_main]

use taleweft_document::{Date, DateRange, Document, Span, Upos, Word};
use taleweft_story::{date_from_words, date_in_words};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (date, sentences) = input.split_once('\n').unwrap_or((input, ""));
    let ranges = [Date::from_written(date).map(Into::into), date.parse(), date_from_words(date)];
    ranges.into_iter().flatten().for_each(check);

    let mut document = parsed(sentences);
    document.fields.insert("date".into(), date.into());
    taleweft_fuzz::follow_events(document).times.iter().filter_map(|time| time.date).for_each(check);
});

fn check(range: DateRange) {
    assert_eq!(range.to_string().parse(), Ok(range));
    assert!(range.overlaps(range) && range.start().first_day() <= range.start().last_day());
    date_in_words(range);
}

/// Plain trees, so that no model is needed: each word hangs on the verb before it, and a preposition on the next word.
fn parsed(sentences: &str) -> Document {
    let (mut document, mut text, mut start) = (Document::default(), String::new(), 0);
    for line in sentences.lines().filter(|line| !line.trim().is_empty()) {
        let forms: Vec<&str> = ["She", "left"].into_iter().chain(line.split_whitespace()).collect();
        let first = document.words.len();
        let mut verb = first + 1;
        for (at, &form) in (first..).zip(&forms) {
            let next = Some(at + 1).filter(|next| next - first < forms.len()).or(Some(verb));
            let (upos, xpos, relation, head) = match form {
                _ if at == first => (Upos::Pron, "PRP", "nsubj", Some(verb)),
                _ if at == verb => (Upos::Verb, "VBD", "root", None),
                "in" | "on" | "from" | "to" | "until" | "since" | "by" | "after" => (Upos::Adp, "IN", "case", next),
                "will" | "had" => (Upos::Aux, "MD", "aux", next),
                _ if form.ends_with("ed") => (Upos::Verb, "VBD", "conj", Some(std::mem::replace(&mut verb, at))),
                _ if form.starts_with(char::is_numeric) => (Upos::Num, "CD", "obl", Some(verb)),
                _ if form.starts_with(char::is_uppercase) => (Upos::Propn, "NNP", "obl", Some(verb)),
                _ if form.starts_with(char::is_lowercase) => (Upos::Noun, "NN", "obl:tmod", Some(verb)),
                _ => (Upos::Punct, ",", "punct", Some(verb)),
            };
            let (end, lemma, xpos, relation) =
                (start + form.chars().count(), form.into(), xpos.into(), relation.into());
            document.words.push(Word { start, end, lemma, upos, xpos, relation, head, ..Word::default() });
            text.extend([form, " "]);
            start = end + 1;
        }
        document.sentences.push(Span { start: document.words[first].start, end: start - 1 });
    }
    document.text = text.into();
    document
}
