use proptest::prelude::*;
use taleweft_document::{Document, Span, Text};

/// A book whose chapters have these headings, and about so many bytes.
fn book(headings: &[&str], length: usize) -> String {
    let body = "Zoë rowed across the bay and back again, as on each day.\n".repeat(length / 57);
    headings.iter().map(|heading| format!("{heading}\n\n{body}\n")).collect()
}

fn numbers(text: &str) -> Vec<usize> {
    Text::from(text).chapters().iter().map(|chapter| chapter.number).collect()
}

#[test]
fn headings_are_counted_through_the_book() {
    for (headings, expected) in [
        (&["Chapter 1", "CHAPTER II. The Pool", "_Chapter Three_"][..], &[1, 2, 3][..]),
        (&["VOLUME I", "CHAPTER I", "CHAPTER II", "VOLUME II", "CHAPTER I"], &[1, 2, 3]),
        (&["CHAPTER TWENTY", "CHAPTER TWENTY-ONE", "CHAPTER XXIII--CONCLUSION"], &[20, 21, 23]),
        (&["CHAPTER I", "CHAPTER XII", "CHAPTER III"], &[1, 2, 3]),
        (&["I", "II. The Return", "1917", "I Remember It Well.", "III"], &[1, 2, 3]),
        (&["Chapter 1", "I", "II", "Chapter 2"], &[1, 2]),
        (&["LETTER I", "LETTER II"], &[1, 2]),
        (&["Chapter 1 shows how.", "Chapter 2, in turn, does not."], &[]),
    ] {
        assert_eq!(numbers(&book(headings, 5000)), expected, "{headings:?}");
    }
}

#[test]
fn contents_and_stanzas_are_no_chapters() {
    let contents = "Chapter 1\n\nChapter 2\n\nChapter 3\n\n".to_owned() + &book(&["Preface"], 1000);
    let document = Document::new("book", contents.clone() + &book(&["Chapter 1", "Chapter 2", "Chapter 3"], 1000));
    let (start, end) = (contents.chars().count(), document.text.len());
    assert_eq!([start - 1, start, end].map(|at| document.chapter_at(at)), [None, Some(1), Some(3)]);
    assert_eq!(numbers(&book(&["I", "II", "III"], 200)), [0; 0]);
    assert_eq!(numbers(&book(&["Chapter 1", "Chapter 2"], 60)), [1, 2]);
}

#[test]
fn a_row_s_own_chapter_counts_where_its_text_has_none() {
    let mut document = Document::new("row", "Ada rowed.");
    document.fields.insert("chapter".into(), "7".into());
    assert_eq!(document.chapter_at(0), Some(7));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn chapters_rise_and_start_with_their_headings(text in "((Chapter |Part |)(1|2|3|I|IV|é|One-)\\.? ?\n{1,2}(é.{0,200}\n\n)?){0,8}") {
        let text = Text::from(text);
        for chapter in text.chapters() {
            let first = chapter.heading.split(' ').next().unwrap();
            let span = Span { start: chapter.start, end: chapter.end };
            prop_assert!(text.slice(span).starts_with(first));
        }
        prop_assert!(text.chapters().windows(2).all(|it| it[0].end == it[1].start && it[0].number < it[1].number));
    }
}
