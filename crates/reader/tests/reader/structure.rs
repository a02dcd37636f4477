use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_document::{Document, Word};
use taleweft_reader::is_needed;

use crate::{READER, place, read};

const STORY: &str =
    "The ferryman woke early. He untied his boat, and two travellers paid him. \"Is it far?\" one asked. ";

#[track_caller]
fn assert_well_formed(document: &Document) {
    document.validate().unwrap();
    assert_eq!(document.vectors.len(), document.sentences.len());
    for &sentence in &document.sentences {
        let words = document.words_in(sentence);
        let roots: Vec<_> = words.clone().filter(|&word| document.words[word].head.is_none()).collect();
        assert_eq!(roots, words.filter(|&word| document.words[word].relation == "root").collect::<Vec<_>>());
        assert_eq!(roots.len(), 1);
    }
}

#[test]
fn a_sentence_longer_than_the_window_is_one_tree() {
    let clause = "the guards closed the heavy gates of the town, and ";
    let document = read(&format!("At night {}the mayor slept. Dawn came.", clause.repeat(30)));
    assert_well_formed(&document);
    assert_eq!(document.sentences.len(), 2);
    assert_eq!(document.words[place(&document, "mayor")].head, Some(place(&document, "slept")));
}

#[test]
fn text_without_sentences_or_spaces_is_still_read() {
    for text in ["x".repeat(20_000), "a1-".repeat(4000), "pears, ".repeat(5000), "雨".repeat(500), "\n.\n".repeat(500)]
    {
        let document = read(&text);
        assert_well_formed(&document);
        assert_eq!(document.words.last().unwrap().end, text.trim_end().chars().count());
    }
}

#[test]
fn threads_do_not_change_a_long_document() {
    let text = STORY.repeat(250);
    let [one, three] = [1, 3]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| read(&text)));
    assert_well_formed(&one);
    assert!(one == three);
}

#[test]
fn given_trees_are_kept_and_gain_what_they_lack() {
    let whole = read(&STORY.repeat(12));
    let bare = |word: &Word| Word { supersense: None, realis: false, lemma: "".into(), ..word.clone() };
    let mut given = Document { words: whole.words.iter().map(bare).collect(), entities: Vec::new(), ..whole.clone() };
    given.words[3].relation = "obl:odd".into();
    assert!(is_needed(&given));
    READER.read(&mut given);

    assert!(!is_needed(&given));
    assert_eq!(given.sentences, whole.sentences);
    assert!(
        given.words.iter().zip(&whole.words).all(|(a, b)| (a.span(), a.head, &a.lemma) == (b.span(), b.head, &b.lemma))
    );
    assert_eq!(given.words[3].relation, "obl:odd");
    assert_eq!(given.words[1].supersense.as_deref(), Some("noun.person"));
    let entities = given.entities_by_word();
    assert_eq!(given.entities[entities[place(&given, "He")].unwrap()].name, "ferryman");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_trees_and_spans_that_fit(text in "(Ada |and |she |ran|n't|http://|www.|[ .,?\"_\n]|\\PC|\u{200d}|\u{301}){0,200}") {
        let mut document = read(&text);
        assert_well_formed(&document);
        document.entities.clear();
        READER.read(&mut document);
        assert_well_formed(&document);
    }
}

#[test]
fn documents_read_together_equal_those_read_alone() {
    let words: Vec<&str> = STORY.split(' ').cycle().take(150).collect();
    // From no words to more than a window has, so that texts start in every lane.
    let texts =
        (0..60).map(|count| count * count % 37).chain(90..110).map(|count| words[count % 7..][..count].join(" "));
    let mut documents: Vec<_> = texts.map(|text| Document::new("test", text)).collect();
    READER.read_all(&mut documents.iter_mut().collect::<Vec<_>>());
    for document in documents {
        assert_eq!(document, read(document.text.as_str()));
    }
}
