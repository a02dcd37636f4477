use std::collections::BTreeMap;

use taleweft_scripts::{Discounting, Learner, Model, ModelKind, Monitor, Notation, ScriptError, Settings, Tally};

use crate::{chain, every_model, gap, learn, routines, score, vectors};

#[test]
fn every_distribution_sums_to_one() {
    let documents = routines(60);
    for (discounting, ..) in Discounting::ALL {
        for (model, skip) in [(ModelKind::Bigram, 0), (ModelKind::Bigram, 1), (ModelKind::Mixture, 2)] {
            for backoff in [false, true] {
                let discounting = *discounting;
                let settings = Settings { discounting, backoff, skip, markers: false, ..Settings::new(model) };
                let model = learn(&settings, &documents);
                for first in model.slots().map(|(slot, _)| slot).chain(["unseen:subj"]) {
                    let total: f64 = model.predict(&gap(first), usize::MAX).iter().map(|it| it.score.exp()).sum();
                    assert!((total - 1.0).abs() < 1e-4, "{total} after {first} with {settings:?}");
                }
            }
        }
    }
}

#[test]
fn scores_follow_the_formulas() {
    let documents = [vec![chain("a:subj b:subj c:subj"), chain("a:subj b:subj"), chain("a:subj c:subj")]];
    let plain = Settings { markers: false, ..Settings::new(ModelKind::WeightedBigram) };
    let absolute = Settings { discounting: Discounting::Absolute, ..plain.clone() };
    // Witten-Bell: P(b|a) = (2 + 2 · 2/7) / 5, P(c|b) = (1 + 2/7) / 2 and P(c|a) = (1 + 2 · 2/7) / 5.
    let cases = [
        (&plain, "a:subj _ c:subj", "b:subj", 18.0 / 35.0 * 9.0 / 14.0),
        (&plain, "a:subj b:subj _", "c:subj", (11.0_f64 / 35.0).sqrt() * 9.0 / 14.0),
        (&Settings { backoff: true, ..plain.clone() }, "a:subj _", "b:subj", 2.0 / 5.0),
        (&absolute, "a:subj _", "b:subj", 1.5 / 3.0 + 1.0 / 3.0 * 2.0 / 7.0),
        (&Settings::new(ModelKind::Bigram), "b:subj _", "c:subj", 1.0 - 1.0 / 5.0),
        (&Settings::new(ModelKind::Unigram), "b:subj _", "a:subj", 3.0 / 7.0),
        (&Settings::new(ModelKind::OrderedPmi), "b:subj _", "c:subj", (5.0_f64 / 3.0).powf(0.25)),
        (&Settings::new(ModelKind::Pmi), "c:subj _", "b:subj", (10.0_f64 / 9.0).powf(0.5 * 0.75)),
    ];
    for (settings, question, slot, expected) in cases {
        let found = score(&learn(settings, &documents), question, slot).exp();
        assert!((found - expected).abs() < 1e-5, "{found} for {expected}: {question} with {settings:?}");
    }
}

#[test]
fn kneser_ney_says_why_it_cannot_be_used() {
    let mut learner =
        Learner::new(Settings { discounting: Discounting::KneserNey, ..Settings::new(ModelKind::Bigram) }).unwrap();
    learner.add(&[chain("a:subj b:subj")]);
    let error = learner.finish(vectors, &Monitor::default()).err().unwrap();
    assert!(error.to_string().contains("none has the count 2"), "{error}");
}

#[test]
fn merged_models_and_summed_rows_give_the_same_bytes() {
    let documents = routines(30);
    for settings in every_model() {
        let parts = [learn(&settings, &documents[21..]), learn(&settings, &documents[..21])];
        let merged = Model::merge(&parts, vectors);
        if !settings.model.is_counted() {
            assert!(matches!(merged, Err(ScriptError::NotCounted(_))));
            continue;
        }
        let (mut sums, mut total) = (BTreeMap::<String, u64>::new(), Tally::new(settings.clone()).unwrap());
        for chains in &documents {
            let mut tally = Tally::new(settings.clone()).unwrap();
            tally.add(chains);
            tally.rows().into_iter().for_each(|(key, count)| *sums.entry(key).or_default() += count);
        }
        sums.iter().rev().for_each(|(key, &count)| total.add_row(key, count).unwrap());
        assert!(total.add_row("adjacent\t9\ta:subj\tb:subj", 1).is_err());
        let whole = learn(&settings, &documents).to_bytes();
        assert!(merged.unwrap().to_bytes() == whole, "{settings:?}");
        assert!(Model::from_tally(total, vectors).unwrap().to_bytes() == whole, "{settings:?}");
    }
}

#[test]
fn tuples_tell_apart_what_pairs_cannot() {
    let documents = [vec![chain("take:subj(I,bus,•) ride:subj(I,•,•)"), chain("take:subj(I,bath,•) soak:subj(I,•,•)")]];
    let model = learn(&Settings::new(ModelKind::WeightedBigram).with_notation(Some(Notation::Arguments)), &documents);
    assert_eq!(model.predict(&gap("take:subj(I,bath,•)"), 1)[0].slot, "soak:subj");
    assert_eq!(score(&model, "take:subj", "soak:subj"), score(&model, "take:subj", "ride:subj"));
}

#[test]
fn substitution_knows_entities_only_by_what_is_shared() {
    let documents = [vec![chain("ask:subj(x,#1,•) thank:subj(x,#1,•)"), chain("ask:subj(x,•,•) wait:subj(x,•,•)")]];
    let model = learn(&Settings::new(ModelKind::Substitution), &documents);
    assert_eq!(model.predict(&gap("ask:subj(x,#7,•)"), 1)[0].slot, "thank:subj");
    assert_eq!(model.predict(&gap("ask:subj(x,•,•)"), 1)[0].slot, "wait:subj");
}

#[test]
fn an_unseen_verb_borrows_from_similar_ones() {
    let documents = [vec![chain("arrive:subj win:subj"), chain("fall:subj cry:subj")]];
    let model = learn(&Settings::new(ModelKind::Widened), &documents);
    assert_eq!(model.predict(&gap("appear:subj"), 1)[0].slot, "win:subj");
}

#[test]
fn a_row_with_a_tuple_in_the_place_of_a_slot_gives_no_answer() {
    let mut tally = Tally::new(Settings { skip: 1, ..Settings::new(ModelKind::Unigram) }).unwrap();
    tally.add(&[chain("a:subj b:subj")]);
    tally.add_row("adjacent\t0\ta:subj\tb:subj(I)", 1).unwrap();
    let answers = Model::from_tally(tally, vectors).unwrap().predict(&gap("_"), 9);
    assert_eq!(answers.iter().map(|answer| &answer.slot).collect::<Vec<_>>(), ["a:subj", "b:subj"]);
}
