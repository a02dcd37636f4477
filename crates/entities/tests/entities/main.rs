//! Whatever the words, links and edits, a document stays valid and keeps its mentions.

mod links;

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_document::{Document, EntityType};
use taleweft_entities::{Aliases, Candidate, Link, Scorers, complete, merge, resolve, split, without_pronouns};

static SCORERS: LazyLock<Scorers> =
    LazyLock::new(|| Scorers::load(include_bytes!("../../../../models/entities.model").into()).unwrap());

#[rustfmt::skip]
const WORDS: [(&str, &str); 16] = [
    ("Ada", "PROPN"), ("Mr.", "PROPN"), ("Reed", "PROPN"), ("he", "PRON"), ("she", "PRON"), ("I", "PRON"),
    ("you", "PRON"), ("they", "PRON"), ("say", "VERB"), ("and", "CCONJ"), ("\"", "PUNCT"), ("“", "PUNCT"),
    ("”", "PUNCT"), ("'", "PUNCT"), (",", "PUNCT"), ("boat", "NOUN"),
];
const RELATIONS: [&str; 8] = ["nsubj", "obj", "flat", "compound", "conj", "cc", "appos", "vocative"];

#[test]
fn the_names_of_groups_within_groups_stay_short() {
    let line = |at: usize| {
        let members: Vec<_> = (at.saturating_sub(2)..at).map(|member| format!("e{member}<e{at}")).collect();
        format!("1\tthey\tthey\tPRON\t_\t_\t0\troot\t_\tEntity=(e{at})|SplitAnte={}\n\n", members.join(","))
    };
    let mut document = Document::from_conllu(&(0..25).map(line).collect::<String>()).unwrap();
    complete(&mut document, &SCORERS);
    assert_eq!(document.entities[2].name, "they and they");
    assert!(document.entities.iter().all(|entity| entity.name.len() < 2000));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn documents_stay_valid(rows in prop::collection::vec((0..16usize, 0..8usize, 0..99usize), 1..40), edit in 0..99usize) {
        let line = |(at, &(word, relation, head)): (usize, &(usize, usize, usize))| {
            let ((form, upos), head) = (WORDS[word], if at == 0 { 0 } else { 1 + head % at });
            format!("{}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{}\t_\t_\n", at + 1, RELATIONS[relation])
        };
        let mut document = Document::from_conllu(&rows.iter().enumerate().map(line).collect::<String>()).unwrap();
        let candidate = |word: usize| {
            let score = [9.0, 9.0, 9.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY][edit % 6];
            let links = (word > 0).then(|| Link { antecedent: rows[word].2 % word, score }).into_iter().collect();
            Candidate { word, probability: 1.0, r#type: EntityType::Person, links }
        };
        resolve(&mut document, (0..rows.len()).map(candidate).collect(), &SCORERS);
        prop_assert_eq!(document.validate(), Ok(()));
        prop_assert!(without_pronouns(&document).matches("Reed").count() >= document.text.as_str().matches("Reed").count());

        let count = document.entities.len();
        let merged = merge(&mut document, edit % count, &[0, count - 1]).unwrap();
        let is_divisible = document.entities[merged].mentions.len() > 1;
        prop_assert_eq!(split(&mut document, merged, &[0]).is_ok(), is_divisible);
        "Ada = Reed\nhe != she".parse::<Aliases>().unwrap().apply(&mut document);
        prop_assert_eq!(document.validate(), Ok(()));
        prop_assert_eq!(document.entities.iter().map(|entity| entity.mentions.len()).sum::<usize>(), rows.len());
    }
}
