use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use taleweft_story::{ExportError, ExportFormat, Story};

use crate::{export, fixture, published};

fn json_of(story: &Story, format: ExportFormat) -> Value {
    serde_json::from_str(&export(story, format).unwrap()).unwrap()
}

/// The fixture with the same words wherever a user can write.
fn filled_with(words: &str) -> Story {
    let mut story = fixture();
    (story.title, story.notice) = (words.into(), Some(words.into()));
    for step in &mut story.steps {
        (step.title, step.text) = (words.into(), words.into());
        step.place.iter_mut().for_each(|place| place.name = format!("{words} place"));
        step.branches.iter_mut().for_each(|branch| branch.label = words.into());
        step.links.iter_mut().for_each(|link| link.label = words.into());
        if let Some(picture) = &mut step.picture {
            (picture.alt, picture.caption, picture.credit) = (words.into(), words.into(), words.into());
        }
        for passage in &mut step.passages {
            (passage.clarified, passage.credit.title) = (Some(words.into()), Some(words.into()));
        }
    }
    story
}

#[test]
fn a_timeline_has_a_start_for_every_slide() {
    let mut story = fixture();
    let events = json_of(&story, ExportFormat::TimelineJs)["events"].clone();
    assert_eq!(events[0]["start_date"], json!({"year": 1902, "month": 5, "day": 4}));
    assert_eq!((&events[1]["end_date"], &events[2]["end_date"]), (&json!({"year": 1945}), &json!({"year": 1939})));

    (story.steps[0].date, story.steps[1].date) = (None, "-0043".parse().ok());
    let side = &json_of(&story, ExportFormat::TimelineJs)["events"][2];
    assert_eq!((&side["start_date"], &side["display_date"]), (&json!({"year": -44}), &json!("Undated")));

    story.steps.iter_mut().for_each(|step| step.date = None);
    assert_eq!(export(&story, ExportFormat::TimelineJs), Err(ExportError::NoDates));
}

#[test]
fn maps_have_their_coordinates_in_each_format_s_order() {
    let mut story = fixture();
    let slides = json_of(&story, ExportFormat::StoryMapJs)["storymap"]["slides"].clone();
    assert_eq!(slides[0]["type"], "overview");
    assert_eq!(slides[3]["location"], json!({"lat": 54.32, "lon": 10.14, "line": false}));

    let features = json_of(&story, ExportFormat::GeoJson)["features"].clone();
    assert_eq!(features[0]["geometry"], json!({"type": "Point", "coordinates": [10.14, 54.32]}));
    assert_eq!(features[2]["geometry"], Value::Null);
    assert_eq!(features[3]["geometry"]["coordinates"], json!([[10.14, 54.32], [10.15, 54.325]]));

    story.steps.iter_mut().for_each(|step| step.place = None);
    assert_eq!(export(&story, ExportFormat::GeoJson), Err(ExportError::NoPlaces));
}

#[test]
fn twee_has_its_special_passages_and_links() {
    let twee = export(&fixture(), ExportFormat::Twee).unwrap();
    assert!(twee.starts_with(":: StoryTitle\nThe ferry at Orwin\n\n:: StoryData\n"));
    let data: Value = serde_json::from_str(twee.split("\n\n").nth(1).unwrap().split_once('\n').unwrap().1).unwrap();
    let shape = data["ifid"].as_str().unwrap().replace(|c| matches!(c, '0'..='9' | 'A'..='F'), "0");
    assert_eq!(shape, "00000000-0000-0000-0000-000000000000");
    assert!(twee.contains(":: Step 3 {\"position\":\"420,100\"}\n"));
    assert!(twee.contains("\n[[Go deeper->Step 3]]\n"));
}

#[test]
fn the_page_links_only_to_its_own_steps_and_to_web_sources() {
    let mut story = fixture();
    story.steps[1].passages[0].credit.source = Some("javascript:alert(1)".into());
    let page = export(&story, ExportFormat::Html).unwrap();
    for address in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        let is_inside = address.strip_prefix('#').is_some_and(|id| page.contains(&format!("id=\"{id}\"")));
        assert!(is_inside || address == "data:,", "{address}");
    }
    assert!(page.contains("She &#91;Ada Orwin&#93; rowed"));
}

#[test]
fn markdown_quotes_credits_and_escapes() {
    let mut story = fixture();
    story.steps[2].text = "1. <b>*not*</b>\n\n- [a](b)".into();
    let markdown = export(&story, ExportFormat::Markdown).unwrap();
    assert!(markdown.contains("> — [Bo Lind, Harbour notes, The Tide, 1 March 1950](<https://example.org/notes>)"));
    assert!(markdown.contains("\n1\\. \\<b\\>\\*not\\*\\</b\\>\n\n\\- \\[a\\](b)\n"), "{markdown}");
    assert!(markdown.contains("- Go deeper → 3"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn users_words_add_no_markup(words in r#"x(<b>|</p>|"|'|\[\[|\]\]|->|\n:: |\(set:|\$a|\{|\\|&lt;| |é){0,8}x"#) {
        let (story, plain) = (filled_with(&words), filled_with("x"));
        for format in [ExportFormat::Html, ExportFormat::TimelineJs, ExportFormat::StoryMapJs, ExportFormat::Twee] {
            let marks = |story: &Story| {
                let text = export(story, format).unwrap();
                // Twee's title is data, which compilers escape.
                let skipped = if format == ExportFormat::Twee { 2 } else { 0 };
                let text = text.lines().skip(skipped).collect::<Vec<_>>().join("\n");
                text.matches(['<', '>', '"', '\'', '[', ']', '(', '$', '{', '\\', '\n']).collect::<String>()
            };
            prop_assert_eq!(marks(&story), marks(&plain));
        }
        prop_assert_eq!(Story::from_json(&export(&story, ExportFormat::Json).unwrap()).unwrap(), story.for_readers(&published()));
    }
}
