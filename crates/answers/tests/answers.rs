//! The embedded model on passages of any shape.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_answers::{Answerer, Passage};

const SENTENCE: &str = "In 1902 she [Zoë Orwin] built a ferry in Glasgow for £4,000.";

#[test]
fn each_question_gets_its_own_words() {
    let answerer = Answerer::embedded();
    for (question, answer) in [
        ("Who built the ferry?", "Zoë Orwin"),
        ("When was the ferry built?", "1902"),
        ("Where did Orwin build the ferry?", "Glasgow"),
        ("How much did the ferry cost?", "£4,000"),
    ] {
        let readings = answerer.read(question, &[Passage { title: "", sentence: SENTENCE }]);
        assert_eq!(&SENTENCE[answerer.extract(&[&readings[0]])[0].spans[0].bytes.clone()], answer);
    }
}

#[test]
fn a_score_does_not_depend_on_the_other_passages() {
    let (answerer, long) = (Answerer::embedded(), "word ".repeat(500));
    let passages = [&long, "", SENTENCE, "Rain fell."].map(|sentence| Passage { title: sentence, sentence });
    let together = answerer.read("Who built the ferry?", &passages);
    assert_eq!(together[2].score, answerer.read("Who built the ferry?", &passages[2..3])[0].score);
    assert!(answerer.extract(&[&together[1]])[0].spans.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, ..ProptestConfig::default() })]

    #[test]
    fn spans_lie_in_the_sentence_and_their_chances_add_up(question in ".{0,12}", sentence in "[a1 é\u{301}\u{200b}🎉,\n]{0,30}") {
        let answerer = Answerer::embedded();
        let readings = answerer.read(&question, &[Passage { title: "", sentence: &sentence }]);
        let spans = answerer.extract(&[&readings[0]]).remove(0).spans;
        prop_assert!(spans.iter().all(|span| sentence.get(span.bytes.clone()).is_some_and(|words| !words.is_empty())));
        prop_assert!(spans.iter().map(|span| span.probability).sum::<f32>() < 1.001);
    }
}
