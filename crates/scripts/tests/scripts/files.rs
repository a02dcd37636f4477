use fastrand::Rng;
use taleweft_neural::{FormatError, Seal};
use taleweft_scripts::{Model, ModelKind, Ranking, ScriptError, Settings};

use crate::{chain, every_model, gap, learn, routines, vectors};

#[test]
fn a_model_is_the_same_for_any_threads_and_order_and_after_saving() {
    let (documents, question) = (routines(16), gap("<s> sit:subj(x,#1,•) _ eat:subj"));
    let reversed: Vec<_> = documents.iter().rev().cloned().collect();
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for settings in every_model() {
        let model = pool(1).install(|| learn(&settings, &documents));
        let bytes = model.to_bytes();
        assert!(bytes == pool(3).install(|| learn(&settings, &reversed)).to_bytes(), "{:?}", settings.model);
        assert_eq!(Model::from_bytes(&bytes, vectors).unwrap().predict(&question, 99), model.predict(&question, 99));
    }
}

#[test]
fn a_compact_network_is_smaller_lacks_rare_slots_and_is_the_same_after_saving() {
    let mut documents = routines(120);
    documents.push(vec![chain("sit:subj juggle:subj")]);
    let (settings, question) = (Settings { epochs: Some(8), ..Settings::default() }, gap("sit:subj order:subj _"));
    let (whole, compact) = (learn(&settings, &documents), learn(&Settings { compact: true, ..settings }, &documents));
    let bytes = compact.to_bytes();
    assert!(bytes.len() * 10 < whole.to_bytes().len() * 6);
    assert!(whole.knows("juggle:subj") && !compact.knows("juggle:subj"));
    assert_eq!(compact.predict(&question, 1)[0].slot, "eat:subj");
    assert_eq!(Model::from_bytes(&bytes, vectors).unwrap().predict(&question, 99), compact.predict(&question, 99));
}

#[test]
fn damage_is_refused_and_wrong_content_never_panics() {
    let mut random = Rng::with_seed(3);
    for model in [ModelKind::Notations, ModelKind::Pmi, ModelKind::Word2vec] {
        let bytes = learn(&Settings { dimensions: 2, ..Settings::new(model) }, &routines(3)).to_bytes();
        for _ in 0..300 {
            let mut changed = bytes.clone();
            changed[random.usize(24..bytes.len())] ^= random.u8(1..);
            assert_eq!(Model::from_bytes(&changed, vectors).err(), Some(ScriptError::Format(FormatError::Damaged)));
            let header = Seal { kind: "script", version: 2 }.header(&changed[24..]);
            changed[..24].copy_from_slice(&header);
            _ = Model::from_bytes(&changed, vectors).map(|model| model.predict(&gap("sit:subj _ eat:subj"), 3));
        }
    }
}

/// Each was learned from "Ada entered the cafe. She ordered soup. She ate it. She paid."
#[test]
fn files_of_version_1_open() {
    for name in ["notations", "word2vec", "network"] {
        let bytes = std::fs::read(format!("{}/tests/fixtures/{name}-1.model", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let model = Model::from_bytes(&bytes, vectors).unwrap();
        assert!(model.settings().model.as_str() == name && model.to_bytes()[24..] == bytes[24..]);
        let best = model.predict_by(Ranking::Probability, &gap("enter:subj _"), 1).remove(0).slot;
        assert_eq!(best, if name == "word2vec" { "enter:subj" } else { "order:subj" });
    }
}
