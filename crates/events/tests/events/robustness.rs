//! Trees that are huge, untagged or nonsense.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use taleweft_document::Stance;
use taleweft_events::{
    Arguments, ChainOptions, KnownOrder, Notation, Pairs, Slot, Supersenses, annotate, chains, triples,
};

use crate::trees::{document, shown};

#[test]
fn long_lists_do_not_multiply() {
    let (nouns, verbs) = ("conj=Bo ".repeat(999), "conj=swam/VBD ".repeat(999));
    let document = document(&format!("[nsubj Ada {nouns}] ran/VBD {verbs}"));
    let counts: Vec<_> = document.events.iter().map(|event| event.arguments.len()).collect();
    assert_eq!((counts.len(), counts[0], counts[999]), (1000, 1000, 64));
}

#[test]
fn joined_verbs_may_end_a_document() {
    assert_eq!(document("nsubj=She left/VBD conj=kicked/VBD").events.len(), 2);
}

#[test]
fn deep_trees_need_no_stack() {
    let document =
        document(&format!("nsubj=Ada@0 tried/VBD {}{}", "[xcomp mark=to try/VB ".repeat(20_000), "]".repeat(20_000)));
    assert_eq!(document.chains[0].steps.len(), 20_001);
}

#[test]
fn rules_work_without_tags() {
    let mut document = document(
        "[nsubj:pass det=a man [acl wanted/VBN [obl case=by police]]] aux:pass=was caught/VBN [conj cc=and jailed/VBN] \
        [advcl mark=after robbing/VBG obj=banks]",
    );
    let tagged: Vec<_> = document.events.iter().map(shown).collect();
    document.words.iter_mut().for_each(|word| word.xpos = "".into());
    annotate(&mut document);
    assert_eq!(document.events.iter().map(shown).collect::<Vec<_>>(), tagged);
}

const RELATIONS: &str = "nsubj nsubj:pass nsubj:outer obj iobj obl obl:agent advmod xcomp ccomp advcl acl acl:relcl conj \
    cc aux aux:pass cop mark case fixed compound compound:prt det nmod nmod:poss appos parataxis punct expl";
const WORDS: &str = "Ada@0 they@1+0+1 and@1 who that where all of/IN to not no nobody , ? easy/JJ arrest was/VBD \
    give/VB said/VBD seen/VBN failing/VBG a:b/VBZ without";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_gives_sound_events(
        words in prop::collection::vec(
            (select(Vec::from_iter(RELATIONS.split(' '))), select(Vec::from_iter(WORDS.split(' '))), any::<Index>(), any::<u8>()),
            1..14,
        ),
    ) {
        let flat: Vec<_> = words.iter().map(|(relation, word, ..)| format!("{relation}={word}")).collect();
        let mut document = document(&format!("{} swam/VBD", flat.join(" ")));
        let mut order: Vec<_> = (0..=words.len()).collect();
        order.sort_by_key(|&word| words.get(word).map_or(64, |word| word.3));
        for (place, &word) in order.iter().enumerate() {
            let above = || words.get(word).map_or(0, |word| word.2.index(place));
            document.words[word].head = (place > 0).then(|| order[above()]);
        }
        annotate(&mut document);

        prop_assert!(document.events.is_sorted_by(|a, b| a.word < b.word));
        for event in &document.events {
            prop_assert!(!(event.negated && event.happened));
            prop_assert_eq!(event.stance.map(Stance::is_fact), Some(event.happened));
            prop_assert!(triples(&document, event).iter().all(|it| !event.negated || it.relation.contains("not ")));
            for argument in &event.arguments {
                prop_assert!(argument.phrase.contains(document.words[argument.word].span()));
                let slot = Slot::new(event, argument.role.clone());
                prop_assert_eq!(slot.to_string().parse(), Ok(slot));
            }
        }
        let chains = chains(&document, ChainOptions { nominal: true, prepositions: true, ..ChainOptions::default() });
        for chain in &chains {
            prop_assert!(chain.steps.is_sorted_by(|a, b| a.event <= b.event && a != b));
        }
        let mut in_time: Vec<usize> = (0..document.events.len()).collect();
        in_time.sort_by_key(|&event| document.events[event].time_rank);
        let order = KnownOrder::of(&document);
        for (first, second) in order.among(&in_time) {
            prop_assert!(first < second && !order.precedes(in_time[second], in_time[first]));
        }
        let slots = Pairs.write(&document, &chains).concat();
        for steps in [Arguments.write(&document, &chains), Supersenses.write(&document, &chains)] {
            let steps = steps.concat();
            let parts = steps.iter().map(|step| (step.split('(').next().unwrap(), step.matches(',').count()));
            prop_assert!(parts.eq(slots.iter().map(|slot| (slot.as_str(), 2))), "{steps:?}");
        }
    }
}
