use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_schemas::{Counts, Drafts, Examples, Matcher, Method, Originals, Outline, learn};

use crate::corpus::{counts, document, news, options, schemas};

fn noise() -> impl Strategy<Value = Vec<String>> {
    let sentence = "(police|Ann|plane) (arrest|charge|fly|resign|sing|feel)( suspect| Ann| bird)?";
    prop::collection::vec(prop::collection::vec(sentence, 1..6).prop_map(|sentences| sentences.join(". ")), 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn summed_and_pruned_rows_in_any_order_give_the_same_schemas(
        texts in noise(),
        shuffled in Just((0..90).collect::<Vec<usize>>()).prop_shuffle(),
        method in prop::sample::select(&Method::ALL[..]),
    ) {
        let noise = texts.iter().map(|text| Outline::of(&document(text, text)));
        let (all, options): (Vec<_>, _) = (news().into_iter().chain(noise).collect(), options(method, &[]));
        let other: Vec<&Outline> = all[90..].iter().chain(shuffled.iter().map(|&at| &all[at])).collect();

        let mut sums = BTreeMap::<String, u64>::new();
        for (key, count) in other.iter().flat_map(|outline| Counts::of(outline, method).rows()) {
            *sums.entry(key).or_default() += count;
        }
        prop_assert_eq!(counts(&all, method).rows(), sums.clone().into_iter().collect::<Vec<_>>());
        let (thresholds, mut summed): (BTreeMap<_, _>, _) = (Counts::thresholds().collect(), Counts::default());
        for (key, &sum) in sums.iter().rev().filter(|&(key, &sum)| sum >= thresholds[key.split(' ').next().unwrap()]) {
            summed.add_row(key, sum).unwrap();
        }

        let (mut learned, _) = learn(&summed, &options);
        let [mut bonds, mut details] = [Counts::default(), Counts::default()];
        all.iter().for_each(|outline| bonds.merge(&Counts::of_bonds(outline, method)));
        let drafts = Drafts::new(&bonds, &options);
        all.iter().for_each(|outline| details.merge(&drafts.details(outline)));
        prop_assert_eq!(&drafts.finish(&details).0, &learned, "two passes give what one gives");

        let (matcher, mut examples) = (Matcher::new(&learned), Examples::default());
        for part in other.chunks(7) {
            let mut some = Examples::default();
            part.iter().for_each(|outline| some.add(&matcher, &Outline::from_bytes(&outline.to_bytes()).unwrap()));
            examples.merge(serde_json::from_value(serde_json::to_value(some).unwrap()).unwrap());
        }
        examples.attach(&mut learned);
        prop_assert!(!learned.schemas.is_empty());
        prop_assert_eq!(learned, schemas(&all, &options));
    }
}

#[test]
fn a_key_that_is_none_is_refused() {
    for key in ["", "pair arrest:dobj", "couple a b"] {
        assert!(Counts::default().add_row(key, 1).is_err(), "{key}");
    }
}

#[test]
fn a_heros_rows_grow_no_faster_than_the_novel() {
    for method in Method::ALL {
        let rows = |steps: usize| {
            let text = (0..steps).map(|step| format!("Ann verb{step}")).collect::<Vec<_>>().join(". ");
            Counts::of(&Outline::of(&document("", &text)), method).rows().len()
        };
        assert!(rows(2000) < rows(200) * 12);
    }
}

#[test]
fn of_reprints_the_same_one_is_kept_in_any_order() {
    let story = |word: &str| (0..100).map(|at| format!("Name{at} verb{at} {word}{at}")).collect::<Vec<_>>().join(". ");
    let texts = [story("a"), story("a"), format!("Agency reports. {}", story("a").replace(". ", ".  ")), story("b")];
    let signature = |(id, text): (usize, &String)| {
        let mut document = document(&id.to_string(), "Ann sing");
        document.text = text.as_str().into();
        Outline::of(&document).signature
    };
    let mut signatures: Vec<_> = texts.iter().enumerate().map(signature).collect();
    signatures.push(signatures[3]);
    let mut kept = Vec::new();
    for _ in 0..signatures.len() {
        signatures.rotate_left(1);
        let originals: Originals = signatures.iter().copied().collect();
        let mut ranks: Vec<_> = signatures.iter().copied().filter(originals.sieve()).map(|it| it.rank).collect();
        ranks.sort_unstable();
        kept.push(ranks);
    }
    assert!(kept.iter().all(|ranks| ranks.len() == 2 && *ranks == kept[0]), "{kept:?}");
}
