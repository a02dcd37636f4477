//! The embedded WordNet, against facts from its database files and NLTK's documented similarities.

mod places;

use taleweft_lexicon::Pos::{Adjective, Adverb, Noun, Verb};
use taleweft_lexicon::{Ancestry, frequency, irregular, is_kind_of, is_lemma, lemmas, senses, transitivity, verb_of};

#[test]
fn forms_give_exceptions_then_endings_then_themselves() {
    assert_eq!(lemmas("ate", Verb), ["eat"]);
    assert_eq!(lemmas("injured", Verb), ["injure"]);
    assert_eq!(lemmas("saw", Verb), ["see", "saw"]);
    assert_eq!(lemmas("hoping", Verb), ["hope", "hop"]);
    assert_eq!(lemmas("glasses", Noun), ["glass", "glasses"]);
    assert_eq!(lemmas("firemen", Noun), ["fireman"]);
    assert_eq!(lemmas("wider", Adjective), ["wide"]);
    assert_eq!(irregular("best", Adverb).collect::<Vec<_>>(), ["well"]);
}

#[test]
fn unknown_words_have_nothing() {
    for word in ["", "zzyzxed", "Zoë", &"long".repeat(100)] {
        assert!(!is_lemma(word, Verb) && lemmas(word, Verb).is_empty());
        assert_eq!((frequency(word, Noun), senses(word, Noun).count(), verb_of(word)), (0, 0, None));
    }
}

#[test]
fn frequencies_sum_the_tagged_senses() {
    assert_eq!(frequency("destruction", Noun), 14);
    assert!(frequency("hope", Verb) > frequency("hop", Verb));
}

#[test]
fn senses_come_in_order_with_their_kinds() {
    let classes: Vec<_> = senses("destruction", Noun).map(|sense| sense.supersense()).collect();
    assert_eq!(classes, ["noun.act", "noun.event", "noun.state"]);
    assert_eq!(senses("rain", Verb).next().unwrap().supersense(), "verb.weather");
    assert!(is_kind_of("berlin", "city", Noun) && is_kind_of("stroll", "move", Verb));
    assert!(!is_kind_of("vehicle", "ferry", Noun));
}

#[test]
fn distances_are_those_of_nltks_path_similarity() {
    let first = |lemma| Ancestry::of(senses(lemma, Noun).next());
    assert_eq!([first("dog"), first("cat")].map(|other| first("dog").distance(&other)), [Some(0), Some(4)]);
}

#[test]
fn an_ancestry_gives_the_nearest_pair_of_senses() {
    for (a, b) in [("driver", "conductor"), ("bus", "ticket"), ("coach", "bus")] {
        let each = |lemma| senses(lemma, Noun).map(|sense| Ancestry::of([sense]));
        let nearest = each(a).flat_map(|a| each(b).filter_map(move |b| a.distance(&b))).min().unwrap();
        assert_eq!(Ancestry::of(senses(a, Noun)).distance(&Ancestry::of(senses(b, Noun))), Some(nearest));
    }
}

#[test]
fn event_nouns_give_their_verbs() {
    for (noun, verb) in [("arrest", "arrest"), ("death", "die"), ("explosion", "explode"), ("arrival", "arrive")] {
        assert_eq!(verb_of(noun), Some(verb));
    }
    assert_eq!(verb_of("teacher"), None);
}

#[test]
fn transitivity_tells_verbs_that_want_an_object() {
    assert!(transitivity("arrest").unwrap() > 0.9 && transitivity("smile").unwrap() < 0.1);
    assert_eq!(transitivity("table_lamp"), None);
}
