use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taleweft_story::{Branch, ExportFormat, Link, Step, Story, Titles, export_file};

use crate::{export, fixture, published};

fn assert_keeps_secret(story: &Story) {
    for format in ExportFormat::ALL {
        // A Word document's parts are not compressed.
        let bytes = export_file(story, format, &published()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("secret"), "{format}: {text}");
    }
}

#[test]
fn no_export_has_drafts_cut_off_steps_or_the_authors_choices() {
    let mut story = fixture();
    for label in ["", "The secret plan"] {
        story.steps[1].links.push(Link { story: "secret-plan".into(), label: label.into() });
    }
    // These two lead to each other and to the main line, but nothing leads to them.
    for (id, to) in [("secret-1", "secret-2"), ("secret-2", "secret-1")] {
        let branches = [to, "light"].map(|to| Branch { to: to.into(), ..Branch::default() }).into();
        story.steps.push(Step { id: id.into(), text: "A secret".into(), branches, ..Step::default() });
    }
    let request = story.request.as_mut().unwrap();
    (request.collection, request.near.as_mut().unwrap().name) = (Some("secret".into()), "My secret home".into());
    assert_keeps_secret(&story);
    assert_eq!(story.cut_off().len(), 2);
    let markdown = export(&story, ExportFormat::Markdown).unwrap();
    assert!(markdown.contains("See also: The keepers") && markdown.contains("The bell still hangs"), "{markdown}");
}

#[test]
fn no_export_has_folders_or_passwords() {
    for place in [
        "/home/secret/notes.txt",
        "secret/notes.zip/secret/notes.txt",
        "../secret/notes",
        "~/secret/notes/",
        r"C:\Users\secret\notes.doc",
        r"Microsoft Word - C:\secret\notes",
        r"\\secret\share\notes",
        "file:///home/secret/notes",
        "smb://secret/notes",
        "/secret/crawl.warc#https://example.org/notes",
        "https://me:secret@example.org/notes",
    ] {
        let (mut story, place) = (fixture(), place.to_owned());
        let step = &mut story.steps[1];
        (step.title, step.picture.as_mut().unwrap().id) = (place.clone(), place.clone());
        let passage = &mut step.passages[0];
        (passage.credit.source, passage.credit.title) = (Some(place.clone()), Some(place.clone()));
        (passage.document, passage.credit.outlet) = (place, None);
        assert_keeps_secret(&story);
    }
}

#[test]
fn words_with_a_slash_and_web_addresses_stay_whole() {
    for words in [
        "AP/Reuters",
        "See https://example.org/a",
        "9/11: a report",
        "AC/DC in the U.S.",
        "https://example.org/@ada/notes.html?a=b/c",
    ] {
        let mut story = fixture();
        story.steps[1].passages[0].credit.source = Some(words.into());
        assert_eq!(story.for_readers(&Titles::new()).steps[1].passages, story.steps[1].passages);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn readers_get_a_whole_story_with_the_same_main_line(
        ways in prop::collection::vec(prop::collection::vec(0..8_usize, 0..3), 8),
        start in prop::option::of(0..8_usize),
    ) {
        let step = |(id, ways): (usize, &Vec<usize>)| {
            let branches = ways.iter().map(|to| Branch { to: to.to_string(), ..Branch::default() }).collect();
            Step { id: id.to_string(), branches, ..Step::default() }
        };
        let (steps, start) = (ways.iter().enumerate().map(step).collect(), start.map(|id| id.to_string()));
        let story = Story { steps, start, ..Story::new("") };
        let given = story.for_readers(&Titles::new());
        prop_assert!(given.validate().is_ok() && given.cut_off().is_empty());
        prop_assert_eq!(given.main_line(), story.main_line());
        prop_assert_eq!(given.steps.len() + story.cut_off().len(), 8);
    }
}
