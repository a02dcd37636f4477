use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_document::Locator;

use super::*;

const POEM: &str = "O Berlin, bright upon the Spree,\nThy lindens whisper peace to me;\n\
    Thy towers gleam, thy bells ring clear,\nAnd all I love is gathered here.";

#[test]
fn each_genre_is_told() {
    let cases = [
        (Genre::Poem, POEM),
        (Genre::Letter, "My dear Tomas,\n\nI have your note of Monday, and will come if I can.\n\nEver yours,\nAda"),
        (
            Genre::News,
            "Police in Kelder arrested two men on Tuesday after a theft at the harbour, officials said. A spokesman \
             told reporters that the pair are expected to appear in court on Friday.",
        ),
        (
            Genre::Fiction,
            "The old man looked at her for a long time, and then he went to the door.\n\n\"You had better come in,\" \
             said he, and she followed him into the dark little room.",
        ),
        (
            Genre::Transcript,
            "Ada: So, um, where were you?\nTomas: Yeah, I was at the quay.\nAda: Okay. All night?\nTomas: Yeah.\n\
             Ada: And then?\nTomas: I don't know, I went home.",
        ),
        (
            Genre::Reference,
            "Kelder (formerly Keldar) is a port and municipality in the north of the province. It was founded in 1240 \
             and is known for its ferry, which was built between 1899 and 1902.",
        ),
        (Genre::Other, "Tea, milk, bread"),
    ];
    assert_eq!(cases.map(|(_, text)| Genre::of_text(text)), cases.map(|(genre, _)| genre));
}

#[test]
fn the_input_and_its_format_outweigh_the_text() {
    let with = |name: &str, value: &str| {
        Genre::of(&Document { fields: [(name.into(), value.into())].into_iter().collect(), ..Document::new("", POEM) })
    };
    assert_eq!([with("genre", " News"), with("genre", "ode")], [Genre::News, Genre::Poem]);
    assert_eq!([with("from", "ada@example.org"), with("from", "Collected Poems")], [Genre::Letter, Genre::Poem]);
    let locators = vec![Locator { timecode: Some("00:00:01".into()), ..Locator::default() }];
    assert_eq!(Genre::of(&Document { locators, ..Document::new("", POEM) }), Genre::Transcript);
}

#[test]
fn the_model_has_the_genres_in_our_order() {
    let header = include_str!("../../../models/genre.tsv").lines().next().unwrap();
    assert!(header.split('\t').skip(1).eq(Genre::ALL.map(Genre::as_str)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gets_probabilities(part in "(\\PC|\n| |[A-Z][a-z]: ){0,60}", times in 1..200_usize) {
        let text = part.repeat(times);
        prop_assert!((probabilities(&text).iter().sum::<f32>() - 1.0).abs() < 1e-4);
    }
}
