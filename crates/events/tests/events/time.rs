//! The order of events, from tenses, connectives and dates alone.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use taleweft_document::{Document, OrderScore};
use taleweft_events::{ChainOptions, KnownOrder, Order, annotate, chains};

use crate::trees::{check_with, document};

fn in_time(document: &Document) -> Vec<String> {
    let mut events: Vec<_> = document.events.iter().collect();
    events.sort_by_key(|event| event.time_rank);
    events.iter().map(|event| event.verb.to_string()).collect()
}

#[test]
fn connectives_and_tenses_give_an_order_without_the_model() {
    let rows = [
        ("nsubj=Ada ate/VBD [conj cc=and slept/VBD]", "eat sleep"),
        ("nsubj=Ada slept/VBD [advcl mark=after nsubj=she ate/VBD]", "eat sleep"),
        ("[advcl mark=before nsubj=she slept/VBD] nsubj=Ada ate/VBD", "eat sleep"),
        ("nsubj=Ada slept/VBD | nsubj=she aux=had/VBD eaten/VBN", "eat sleep"),
        ("nsubj=Ada said/VBD [ccomp nsubj=she ate/VBD]", "eat say"),
        ("nsubj=Ada slept/VBD [advcl mark=because nsubj=she ate/VBD]", "eat sleep"),
        ("nsubj=Ada fled/VBD [obl case=after det=the explosion]", "explode flee"),
    ];
    check_with(&rows, in_time);
}

#[test]
fn a_partial_order_has_only_the_pairs_that_are_told() {
    let pairs = |document: &Document| {
        let mut events: Vec<usize> = (0..document.events.len()).collect();
        events.sort_by_key(|&event| document.events[event].time_rank);
        let verb = |at: usize| &document.events[events[at]].verb;
        KnownOrder::of(document).among(&events).into_iter().map(|(a, b)| format!("{}<{}", verb(a), verb(b))).collect()
    };
    let rows = [
        ("nsubj=Ada ate/VBD [conj cc=and slept/VBD] | nsubj=she left/VBD", "eat<sleep sleep<leave"),
        ("nsubj=Ada slept/VBD [advcl mark=after nsubj=she ate/VBD]", "eat<sleep"),
        ("nsubj=Ada fled/VBD [obl case=after det=the explosion]", "explode<flee"),
        ("nsubj=Ada ate/VBD | nsubj=she stood/VBD compound:prt=up", "eat<stand"),
        ("nsubj=Ada sang/VBD [advcl mark=while nsubj=she ate/VBD]", ""),
        ("nsubj=Ada sang/VBD | advmod=meanwhile nsubj=Bo ate/VBD", ""),
        ("nsubj=Ada rose/VBD | nsubj=she cop=was cold/JJ | nsubj=she dressed/VBD", "rise<dress"),
    ];
    check_with(&rows, pairs);
}

#[test]
fn the_readers_scores_turn_a_pair() {
    let mut document = document("nsubj=Ada@0 slipped/VBD | nsubj=Bo pushed/VBD obj=her@0");
    document.order_scores = vec![OrderScore { first: 1, second: 3, backwards: 10 }];
    annotate(&mut document);
    let steps = |order| {
        let chain = chains(&document, ChainOptions { order, ..ChainOptions::default() }).remove(0);
        chain.steps.iter().map(|step| step.event).collect::<Vec<_>>()
    };
    assert_eq!((steps(Order::Text), steps(Order::Time)), (vec![0, 1], vec![1, 0]));
}

#[test]
fn a_flashback_moves_only_its_own_neighbours() {
    let days = "| nsubj=Ada walked/VBD ".repeat(5000);
    let told = format!("nsubj=Ada came/VBD [obl case=in 1820] {days} | nsubj=Bo sailed/VBD [obl case=in 1757] {days}");
    let ranks: Vec<usize> = document(&told).events.iter().map(|event| event.time_rank).collect();
    assert_eq!(ranks[5001..5005], [0, 1, 2, 3]);
    assert!([&ranks[..5001], &ranks[5005..]].concat().is_sorted());
}

const TIMES: &str = "1961 1960s 1939-1945 2005-03-03 May Monday yesterday ago later last next that the year \
    days spring 3rd 31 two age aged of to ( ) \" - 999 BC century ran/VBD had/VBD said/VBD";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn ranks_never_contradict_dates(
        sentences in prop::collection::vec(prop::collection::vec(select(Vec::from_iter(TIMES.split(' '))), 1..4), 1..9),
        scores in prop::collection::vec((any::<Index>(), any::<i8>()), 0..6),
        is_dated: bool,
    ) {
        let tree = |words: &Vec<&str>| {
            let others: String = words[1..].iter().map(|word| format!(" nmod={word}")).collect();
            format!("nsubj=Ada@0 swam/VBD [obl case=in {}{others}]", words[0])
        };
        let mut document = document(&sentences.iter().map(tree).collect::<Vec<_>>().join("|"));
        document.fields.extend(is_dated.then(|| ("date".into(), "2005-03-03".into())));
        let pairs: Vec<_> = document.events.windows(2).map(|pair| (pair[0].word, pair[1].word)).collect();
        for (index, backwards) in scores.into_iter().filter(|_| !pairs.is_empty()) {
            let &(first, second) = index.get(&pairs);
            document.order_scores.push(OrderScore { first, second, backwards });
        }
        document.order_scores.sort_by_key(|score| score.first);
        annotate(&mut document);

        prop_assert_eq!(document.validate(), Ok(()));
        prop_assert!(document.times.is_sorted_by(|a, b| a.end <= b.start));
        let mut events: Vec<_> = document.events.iter().collect();
        events.sort_by_key(|event| event.time_rank);
        prop_assert!(events.iter().enumerate().all(|(rank, event)| event.time_rank == rank));
        let dates: Vec<_> = events.iter().filter_map(|event| event.date).collect();
        for (at, date) in dates.iter().enumerate() {
            prop_assert!(dates[at..].iter().all(|later| !later.when.precedes(date.when)));
        }
    }
}
