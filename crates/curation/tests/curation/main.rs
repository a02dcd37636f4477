//! Stories and pictures in a library.

mod findings;

use taleweft_curation::{Audience, geocoding, pictures, preview, stored};
use taleweft_library::{AssetKind, Coordinates, Library, PointOfInterest};
use taleweft_story::{Link, Picture, Step, Story};

fn library() -> (tempfile::TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open_or_create(&folder.path().join("library.taleweft")).unwrap();
    (folder, library)
}

fn picture(library: &mut Library, caption: &str) -> Picture {
    let words = Picture { caption: caption.into(), ..Picture::default() };
    pictures::add(library, format!("GIF89a{caption}").as_bytes(), &words).unwrap().picture
}

#[test]
fn a_visitor_sees_only_what_is_published() {
    let (_folder, mut library) = library();
    let [open, secret] = ["open", "secret"].map(|name| {
        let picture = picture(&mut library, name);
        let links = ["open", "secret", "gone"].map(|story| Link { story: story.into(), label: String::new() }).into();
        let steps = vec![Step { id: "1".into(), picture: Some(picture.clone()), links, ..Step::default() }];
        stored::save(&mut library, name, None, &Story { published: name == "open", steps, ..Story::new(name) })
            .unwrap();
        picture.id
    });
    for (audience, seen) in [(Audience::Visitor, &["open"][..]), (Audience::Editor, &["open", "secret"])] {
        assert_eq!(Vec::from_iter(audience.stories(&library).unwrap().into_iter().map(|story| story.id)), seen);
        let links = audience.play(&library, "open").unwrap().steps.remove(0).links;
        assert_eq!(Vec::from_iter(links.into_iter().map(|link| link.label)), seen);
        assert!(audience.picture(&library, &open).is_ok());
        assert_eq!(audience.picture(&library, &secret).is_ok(), audience == Audience::Editor);
        assert_eq!(audience.play(&library, "secret").is_ok(), audience == Audience::Editor);
    }
    let revision = pictures::find(&library, "secret").unwrap()[0].revision;
    assert!(
        stored::delete_picture(&mut library, &secret, revision).unwrap_err().to_string().contains("shows this picture")
    );
}

#[test]
fn a_cut_off_step_is_kept_for_the_editor_and_is_not_there_for_readers() {
    let (_folder, mut library) = library();
    let picture = picture(&mut library, "withdrawn");
    let first = Step { id: "1".into(), ..Step::default() };
    let steps = vec![first, Step { id: "2".into(), picture: Some(picture.clone()), ..Step::default() }];
    let story = Story { published: true, steps, ..Story::new("Walk") };
    stored::save(&mut library, "walk", None, &story).unwrap();
    assert_eq!(stored::load(&library, "walk").unwrap().0, story);
    assert_eq!(preview(&library, &story).unwrap().steps.len(), 2);
    for audience in [Audience::Visitor, Audience::Editor] {
        assert_eq!(audience.play(&library, "walk").unwrap().steps.len(), 1);
    }
    let listed = Audience::Visitor.stories(&library).unwrap().remove(0);
    assert_eq!((listed.id.as_str(), listed.steps, listed.cover), ("walk", 1, None));
    assert!(Audience::Visitor.picture(&library, &picture.id).is_err());
}

#[test]
fn pictures_are_found_by_each_of_their_words() {
    let (_folder, mut library) = library();
    picture(&mut library, "A tram");
    picture(&mut library, "Low water");
    let mut stored = pictures::find(&library, "").unwrap().remove(0);
    (stored.picture.credit, stored.picture.alt) = ("Town archive".into(), "Steps that lead into mud".into());
    let described = pictures::describe(&mut library, stored.clone()).unwrap();
    for words in ["water", "archive", "step", "\"mud"] {
        assert_eq!(pictures::find(&library, words).unwrap(), std::slice::from_ref(&described), "{words}");
    }
    assert!(pictures::describe(&mut library, stored).is_err());
    assert!(pictures::add(&mut library, b"<svg/>", &Picture::default()).is_err());
    stored::delete_picture(&mut library, &described.picture.id, described.revision).unwrap();
    assert_eq!(pictures::find(&library, "").unwrap().len(), 1);
}

#[test]
fn places_are_found_by_name_area_or_coordinates() {
    let point = Coordinates { latitude: 48.858, longitude: 2.294 };
    let own = [PointOfInterest { name: "Old Paris Quay".into(), aliases: vec![], point, description: String::new() }];
    let names = |text| Vec::from_iter(geocoding::named(&own, text, 2).into_iter().map(|found| found.place.name));
    assert_eq!(names("paris"), ["Old Paris Quay", "Paris"]);
    assert!(names(" ").is_empty());
    assert!(geocoding::named(&[], "Paris, Texas", 6)[0].place.longitude < -90.0);
    let centre = geocoding::named(&[], "48.86, 2.35", 6).remove(0).place;
    let around = geocoding::around(&own, &centre, 10.0, 1);
    assert_eq!(Vec::from_iter(around.into_iter().map(|place| place.name)), ["Paris", "Old Paris Quay"]);
}

#[test]
fn a_story_that_cannot_be_opened_keeps_its_id_until_it_is_deleted() {
    let (_folder, mut library) = library();
    library.save_asset(AssetKind::Story, "walk", None, &Default::default(), br#"{"version": 99}"#).unwrap();
    assert!(stored::load(&library, "walk").is_err());
    assert!(stored::save_new(&mut library, "walk", &Story::new("")).unwrap_err().to_string().contains("already"));
    stored::delete(&mut library, "walk", None).unwrap();
    assert!(stored::list(&library).unwrap().is_empty());
}
