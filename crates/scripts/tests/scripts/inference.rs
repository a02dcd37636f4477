use taleweft_scripts::{Gap, Learner, ModelKind, Monitor, Ranking, Sampling, ScriptError, Settings};

use crate::{chain, every_model, gap, learn, routines, vectors};

#[test]
fn every_model_but_the_unigram_finds_a_routine() {
    let documents = routines(120);
    for settings in every_model().filter(|settings| settings.model != ModelKind::Unigram) {
        let answers = learn(&settings, &documents).predict(&gap("sit:subj order:subj _ tip:subj"), 7);
        let place = answers.iter().position(|answer| answer.slot == "eat:subj");
        let is_orderless = matches!(settings.model, ModelKind::Pmi | ModelKind::Word2vec);
        assert!(if is_orderless { place.is_some() } else { place == Some(0) }, "{:?}: {answers:?}", settings.model);
        assert!(answers[place.unwrap()].evidence.iter().any(|it| it.slot == "order:subj" && it.count > 30));
    }
}

#[test]
fn chains_are_generated_scored_and_ordered() {
    let model = learn(&Settings::new(ModelKind::WeightedBigram), &routines(120));
    let meal = chain("enter:subj sit:subj order:subj eat:subj tip:subj");
    assert_eq!(model.generate(&meal[..1], 4, None).unwrap(), meal);
    assert_eq!(model.order(&chain("eat:subj tip:subj enter:subj order:subj sit:subj")).unwrap(), meal);
    let total = |steps: &str| model.score(&chain(steps)).iter().map(|step| step.score).sum::<f64>();
    assert!(total("sit:subj order:subj") > total("order:subj sit:subj"));

    let draw = |seed| model.generate(&[], 1000, Some(Sampling { seed, temperature: 1.0 })).unwrap();
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    let mut all = draw(1);
    all.sort();
    assert!(all.iter().eq(model.slots().map(|(slot, _)| slot)), "each slot comes once");
}

#[test]
fn lift_puts_what_the_chain_adds_before_what_is_always_likely() {
    let documents: Vec<_> = (0..90)
        .map(|at| match at % 9 {
            0 => "rob:subj flee:subj".into(),
            1 | 2 => "rob:subj say:subj".into(),
            topic => format!("v{topic}:subj say:subj w{topic}:subj say:subj"),
        })
        .map(|steps: String| vec![chain(&steps)])
        .collect();
    for kind in [ModelKind::WeightedBigram, ModelKind::Network] {
        let (model, question) = (learn(&Settings::new(kind), &documents), gap("rob:subj _"));
        assert_eq!(model.predict_by(Ranking::Probability, &question, 1)[0].slot, "say:subj");
        let answers = model.predict(&question, usize::MAX);
        assert!(answers[0].slot == "flee:subj" && answers[0].lift > 2.0, "{answers:?}");
        assert_eq!(answers.last().unwrap().slot, "rob:subj");
    }
}

#[test]
fn a_step_is_drawn_among_the_best_by_lift() {
    let model = learn(&Settings::new(ModelKind::WeightedBigram), &routines(120));
    let lifts = model.predict(&gap("sit:subj"), 12);
    for seed in 0..40 {
        let drawn = model.generate(&chain("sit:subj"), 1, Some(Sampling { seed, temperature: 50.0 })).unwrap();
        assert!(lifts.iter().any(|answer| answer.slot == drawn[1]), "{drawn:?}");
    }
}

#[test]
fn in_a_small_corpus_one_sighting_does_not_lead() {
    let mut documents = vec![vec![chain("arrest:dobj charge:dobj")]; 7];
    documents.extend([vec![chain("arrest:dobj forge:subj")], vec![chain("stop:dobj charge:dobj")]]);
    let model = learn(&Settings::new(ModelKind::WeightedBigram), &documents);
    assert_eq!(model.predict(&gap("arrest:dobj"), 1)[0].slot, "charge:dobj");
}

#[test]
fn a_generated_chain_has_no_verb_twice() {
    let quarrel = vec![chain("hit:subj hit:dobj not_hit:subj hit:subj leave:subj")];
    let model = learn(&Settings::new(ModelKind::WeightedBigram), &vec![quarrel; 3]);
    for ranking in [Ranking::Lift, Ranking::Probability] {
        assert_eq!(model.generate_by(ranking, &chain("hit:subj"), 9, None).unwrap(), chain("hit:subj leave:subj"));
    }
}

#[test]
fn a_network_that_starts_from_another_knows_what_that_one_saw() {
    let base = learn(&Settings { epochs: Some(8), ..Settings::default() }, &routines(120));
    // These have the answers, and nothing on when each is right.
    let few = [chain("eat:subj"), chain("cycle:subj"), chain("pay:subj"), chain("nap:subj")];
    let mut learner = Learner::new(Settings { epochs: Some(1), ..Settings::default() }).unwrap();
    learner = learner.starting_from(Some(&base)).unwrap();
    learner.add(&few);
    let model = learner.finish(vectors, &Monitor::default()).unwrap();
    for (start, next) in [("order:subj", "eat:subj"), ("dress:subj", "cycle:subj"), ("work:subj", "nap:subj")] {
        assert_eq!(model.predict(&gap(start), 1)[0].slot, next);
    }
    assert!(Learner::new(Settings::new(ModelKind::Bigram)).unwrap().starting_from(Some(&base)).is_err());
}

#[test]
fn gaps_are_read_as_they_are_written() {
    assert_eq!(gap("<s> Enter:subj → ___ rely:prep:on </s>").to_string(), "<s> enter:subj _ rely:prep:on </s>");
    assert!(
        ["a:subj _ _", "a:obj _", "a:subj b"].iter().all(|text| Gap::is_meant(text) && text.parse::<Gap>().is_err())
    );
    assert!(!Gap::is_meant("At 10:30 she said: go to https://example.org. _"));
}

#[test]
fn training_reports_its_progress_and_can_be_cancelled() {
    for settings in every_model() {
        let run = |monitor: &Monitor| {
            let mut learner = Learner::new(settings.clone()).unwrap();
            routines(4).iter().for_each(|chains| learner.add(chains));
            learner.finish(vectors, monitor).err()
        };
        let monitor = Monitor::default();
        assert!(run(&monitor).is_none() && (monitor.share() - 1.0).abs() < 1e-6);
        monitor.cancel();
        assert_eq!(run(&monitor), Some(ScriptError::Cancelled));
    }
}

#[test]
fn word2vec_trains_briefly_on_a_small_corpus() {
    let documents = routines(400);
    let weights = |epochs| {
        let model = learn(&Settings { epochs, dimensions: 8, ..Settings::new(ModelKind::Word2vec) }, &documents);
        model.predict(&gap("sit:subj _"), 5)
    };
    assert_eq!(weights(None), weights(Some(2)));
}

#[test]
fn any_text_is_refused_or_is_a_gap_that_reads_back_and_has_shares() {
    let words = ["sit:subj", "Eat:subj(x,#1,•)", "go:prep:to", "é:dobj(", "a:", ":subj", "_", "<s>", "</s>", "→", ","];
    let models: Vec<_> = every_model().map(|settings| learn(&settings, &routines(8))).collect();
    let (mut random, mut gaps) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let text: Vec<_> = (0..random.usize(..6)).map(|_| words[random.usize(..words.len())]).collect();
        let Ok(read) = text.join(" ").parse::<Gap>() else { continue };
        assert_eq!(gap(&read.to_string()), read);
        for model in &models {
            let total: f64 = model.predict(&read, usize::MAX).iter().map(|answer| answer.probability).sum();
            assert!((total - 1.0).abs() < 1e-4, "{total} for {read} with {:?}", model.settings().model);
        }
        gaps += 1;
    }
    assert!(gaps > 50);
}
