use taleweft_library::{AssetKind, Coordinates, Library, PointOfInterest};
use taleweft_stories::{Audience, Link, Picture, Step, Story, atlas, date_from_words, date_in_words, pictures, shelf};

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
        shelf::save(&mut library, name, None, &Story { published: name == "open", steps, ..Story::new(name) }).unwrap();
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
        shelf::delete_picture(&mut library, &secret, revision).unwrap_err().to_string().contains("shows this picture")
    );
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
    shelf::delete_picture(&mut library, &described.picture.id, described.revision).unwrap();
    assert_eq!(pictures::find(&library, "").unwrap().len(), 1);
}

#[test]
fn places_are_found_by_name_area_or_coordinates() {
    let point = Coordinates { latitude: 48.858, longitude: 2.294 };
    let own = [PointOfInterest { name: "Old Paris Quay".into(), aliases: vec![], point, description: String::new() }];
    let names = |text| Vec::from_iter(atlas::named(&own, text, 2).into_iter().map(|found| found.place.name));
    assert_eq!(names("paris"), ["Old Paris Quay", "Paris"]);
    assert!(names(" ").is_empty());
    assert!(atlas::named(&[], "Paris, Texas", 6)[0].place.longitude < -90.0);
    let centre = atlas::named(&[], "48.86, 2.35", 6).remove(0).place;
    let around = atlas::around(&own, &centre, 10.0, 1);
    assert_eq!(Vec::from_iter(around.into_iter().map(|place| place.name)), ["Paris", "Old Paris Quay"]);
}

#[test]
fn dates_are_read_as_they_are_shown_and_typed() {
    for iso in ["1961-08-13", "1961-08", "1961", "196X", "1939/1945", "1961-08-13/1989-11-09", "-0043", "0079"] {
        let date = iso.parse().unwrap();
        assert_eq!(date_from_words(&date_in_words(date)), Ok(date), "{iso}");
        assert_eq!(date_from_words(iso), Ok(date));
    }
    for typed in ["1939-1945", "1939 to 1945", " 1939–1945 "] {
        assert_eq!(date_from_words(typed).unwrap().to_string(), "1939/1945");
    }
    for wrong in ["soon", "1945-1939", "01/02/1961", "30 February 1961"] {
        assert!(date_from_words(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_story_that_cannot_be_opened_keeps_its_id_until_it_is_deleted() {
    let (_folder, mut library) = library();
    library.save_asset(AssetKind::Story, "walk", None, &Default::default(), br#"{"version": 99}"#).unwrap();
    assert!(shelf::load(&library, "walk").is_err());
    assert!(shelf::save_new(&mut library, "walk", &Story::new("")).unwrap_err().to_string().contains("already"));
    shelf::delete(&mut library, "walk", None).unwrap();
    assert!(shelf::list(&library).unwrap().is_empty());
}
