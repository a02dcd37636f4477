//! The embedded heads on what the embedded reader gives them.

use std::sync::LazyLock;

use taleweft_appraisal::{Tone, nuclearity, tone};
use taleweft_document::{Document, Vector};
use taleweft_reader::Reader;

static READER: LazyLock<Reader> = LazyLock::new(Reader::embedded);

const FLOOD: &str = "A flood destroyed the old bridge at Harwell on Monday and cut the town off from its hospital. \
    It was raining. The bridge had carried the town's only road since 1890. \"We were asleep,\" one man said. \
    Engineers hope to give Harwell a new bridge by spring. Nobody knows more.";

fn read(text: &str) -> Document {
    let mut document = Document::new("", text);
    READER.read(&mut document);
    document
}

#[test]
fn praise_is_positive_and_ruin_negative() {
    for (text, expected) in [
        ("The garden is beautiful, and everyone loved the concert.", Tone::Positive),
        ("She won the prize and was celebrated as a brilliant painter.", Tone::Positive),
        ("The plan failed, and the company collapsed in debt.", Tone::Negative),
        ("The prisoners were beaten and left to starve.", Tone::Negative),
        ("The station lies north of the river.", Tone::Neutral),
    ] {
        let value = tone(&READER.vector(text));
        assert_eq!(Tone::of(value), expected, "{text} has {value}");
    }
    assert_eq!(tone(&Vector::default()), 0.0);
}

#[test]
fn tones_are_named() {
    assert_eq!(Tone::ALL.map(|tone| tone.to_string().parse()), Tone::ALL.map(Ok));
    assert!("glad".parse::<Tone>().unwrap_err().to_string().contains("negative, neutral, positive"));
}

#[test]
fn the_lead_outweighs_asides_with_and_without_vectors() {
    let mut document = read(FLOOD);
    for _ in 0..2 {
        let weights = nuclearity(&document);
        assert_eq!(weights.len(), 6);
        assert!(weights[1..].iter().all(|&weight| weight < weights[0]), "{weights:?}");
        assert!(weights[4] > weights[5], "{weights:?}");
        document.vectors.clear();
    }
}

#[test]
fn odd_documents_get_weights_from_0_to_1() {
    assert!(nuclearity(&read("")).is_empty());
    assert_eq!(nuclearity(&read("Rain.")), [0.5]);
    for text in ["?\n\n!\n\n…", &"Go on. ".repeat(40)] {
        assert!(nuclearity(&read(text)).iter().all(|weight| (0.0..=1.0).contains(weight)));
    }
}
