//! Steps, gaps and lists of roles read back as they are written, and any model answers any gap.
#![no_main]

use std::sync::LazyLock;

use taleweft_document::Document;
use taleweft_events::{Notation, Roles, Slot};
use taleweft_fuzz::{ask, use_one_thread, vectors};
use taleweft_scripts::{Gap, Learner, Model, ModelKind, Monitor, Settings, parse_steps};

static DOCUMENT: LazyLock<Document> = LazyLock::new(taleweft_fuzz::bread);
static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let chain = "enter:subj(x,#1,•)(PERSON,GROUP,•) order:subj(x,#2,•)(PERSON,FOOD,•) eat:subj(x,#2,•) pay:subj";
    let learn = |&(kind, ..): &(ModelKind, &str, &str)| {
        let mut learner = Learner::new(Settings { dimensions: 4, epochs: Some(1), ..Settings::new(kind) }).unwrap();
        learner.add(&[parse_steps(chain).unwrap()]);
        learner.finish(vectors, &Monitor::default()).unwrap()
    };
    ModelKind::ALL.iter().map(learn).collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    use_one_thread();
    if let Ok(slot) = text.parse::<Slot>() {
        assert_eq!(slot.to_string().parse(), Ok(slot));
    }
    if let Ok(steps) = parse_steps(text) {
        assert_eq!(parse_steps(&steps.join(" ")), Ok(steps));
    }
    Gap::is_meant(text);
    if let Ok(gap) = text.parse::<Gap>() {
        ask(&MODELS[text.len() % MODELS.len()], &gap);
        assert_eq!(gap.to_string().parse(), Ok(gap));
    }
    if let Ok(roles) = text.parse::<Roles>() {
        for steps in roles.write(&DOCUMENT, &DOCUMENT.chains) {
            assert_eq!(parse_steps(&steps.join(" ")).unwrap(), steps);
        }
    }
});
