use std::sync::LazyLock;

use serde_json::json;
use taleweft::document::Vector;
use taleweft::library::{self, *};
use taleweft::{Document, Error, Fields, InputOptions, Inputs, Output, Pipeline, Record};
use tempfile::TempDir;

pub static PIPELINE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::new().unwrap());

const MILL: &str = "Ada Orwin built a mill. She painted it red. Tom Reed visited Halden Tower. He praised the view.";
const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/fixtures/version-1.taleweft");

pub fn empty() -> (TempDir, Library) {
    let folder = TempDir::new().unwrap();
    let library = Library::open_or_create(&folder.path().join("test.taleweft")).unwrap();
    (folder, library)
}

pub fn add(library: &mut Library, id: &str, text: &str) -> DocumentKey {
    let records = Box::new([Ok(Record::from(Document::new(id, text)))].into_iter());
    let mut problems = Vec::new();
    PIPELINE.add(library, records, &AddOptions::default(), &mut problems).unwrap();
    assert!(problems.is_empty(), "{problems:?}");
    library.key_of(id).unwrap()
}

fn tower() -> PointOfInterest {
    let point = Coordinates { latitude: 53.8, longitude: -1.5 };
    PointOfInterest {
        name: "The Old Tower".into(),
        aliases: vec!["Halden Tower".into()],
        point,
        description: "A ruin".into(),
    }
}

pub fn steps(document: &Document, name: &str) -> Vec<String> {
    let chains = document.chains.iter().filter(|chain| document.entities[chain.entity].name == name);
    chains.flat_map(|chain| &chain.steps).map(|step| document.events[step.event].verb.to_string()).collect()
}

pub fn entity(document: &Document, name: &str) -> usize {
    document.entities.iter().position(|entity| entity.name == name).unwrap()
}

/// A library with one of everything. The fixture is such a file.
fn furnish(library: &mut Library) {
    let key = add(library, "mill", MILL);
    let rename = Edit::Rename { entity: 0, name: "Ada May Orwin".into() };
    library::edit(library, key, library.summary(key).unwrap().revision, &rename).unwrap();
    let tom = library.entities_meant("Reed").unwrap()[0].key;
    library.rename_entity(tom, "Thomas Reed").unwrap();
    library.add_points(&[tower()]).unwrap();
    let picture = PictureDetails { caption: "The mills at dawn".into(), ..PictureDetails::default() };
    library.save_asset(AssetKind::Picture, "dawn", None, &(&picture).into(), b"\x89PNG").unwrap();
    library.save_asset(AssetKind::Story, "walk", None, &Fields::new(), b"{}").unwrap();
}

fn assert_furnished(library: &Library) {
    let key = library.key_of("mill").unwrap();
    let document = library.document(key).unwrap();
    assert_eq!((document.text.as_str(), &*document.words[2].lemma), (MILL, "build"));
    assert_eq!(steps(&document, "Ada May Orwin"), ["build", "paint"]);
    assert!(!library.edits("mill").unwrap().is_empty());
    let tom = &library.entities_meant("Tom Reed").unwrap()[0];
    assert_eq!(tom.name, "Thomas Reed");
    assert_eq!(&*library.timeline(tom.key, &Filter::default()).unwrap()[1].text, "He praised the view.");
    assert_eq!(library.sentences_having(&["painting"]).unwrap(), [SentenceKey(key, 1)]);
    assert!(PIPELINE.vector("He admired the scenery.").cosine(&library.vectors_of(key).unwrap()[3].0) > 0.4);
    assert_eq!(library.points().unwrap(), [tower()]);
    assert_eq!(library.search_assets(AssetKind::Picture, &["mill"]).unwrap()[0].name, "dawn");
    assert_eq!(library.asset(AssetKind::Story, "walk").unwrap().1, b"{}");
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("copy.taleweft");
    std::fs::copy(FIXTURE, &copy).unwrap();
    let mut library = Library::open(&copy).unwrap();
    assert_furnished(&library);
    // Names and texts must still hash and fold as they did.
    add(&mut library, "reprint", MILL);
    assert_eq!(library.summaries(&Filter::default()).unwrap()[1].original, library.key_of("mill").ok());
    assert_eq!(library.entities_meant("Thomas Reed").unwrap()[0].documents, 2);
}

#[test]
fn an_export_carries_all_that_a_library_keeps() {
    let ((folder, mut library), (_other, mut copy)) = (empty(), empty());
    furnish(&mut library);
    let file = folder.path().join("export.jsonl");
    PIPELINE.export(&library, &Filter::default(), Output::create(&file).unwrap(), &mut Vec::new()).unwrap();
    for _ in 0..2 {
        let records = Inputs::new([&file], InputOptions::default()).records();
        PIPELINE.add(&mut copy, records, &AddOptions::default(), &mut Vec::new()).unwrap();
    }
    assert_furnished(&copy);
    assert_eq!(copy.assets(AssetKind::Story).unwrap().len(), 1);
    let vectors = |library: &Library| library.vectors_of(library.key_of("mill").unwrap()).unwrap();
    assert_eq!(vectors(&copy), vectors(&library));
    assert_eq!(copy.document_vectors().unwrap(), library.document_vectors().unwrap());
}

#[test]
fn a_long_text_gives_its_sentences_and_vectors_back() {
    let (_folder, mut library) = empty();
    let text = format!("{} Zoë Marsh sold the café.", "Rain fell on the naïve town all night. ".repeat(100));
    let (key, read) = (add(&mut library, "rain", &text), PIPELINE.read(Document::new("rain", &*text)).unwrap());
    let moments = library.timeline(library.entities_meant("zoe marsh").unwrap()[0].key, &Filter::default()).unwrap();
    assert_eq!([&*moments[0].text, read.text.slice(moments[0].span)], ["Zoë Marsh sold the café."; 2]);
    let stored = library.vectors_of(key).unwrap();
    let is_close = |(stored, read): (&Vector, &Vector)| read.cosine(&stored.0) > 0.96;
    assert!(stored.len() == read.sentences.len() && stored.iter().zip(&read.vectors).all(is_close));
    assert_eq!(library.document(key).unwrap(), Document { vectors: Vec::new(), ..read });
}

#[test]
fn search_finds_pronouns_by_name_and_forgets_what_is_gone() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "mill", MILL);
    let found = |library: &Library, term: &str| {
        Vec::from_iter(library.sentences_having(&[term]).unwrap().into_iter().map(|SentenceKey(_, sentence)| sentence))
    };
    assert_eq!(found(&library, "Tom Reed"), [2, 3]);
    for odd in ["", "\"", "mill\" OR \"view", "NEAR(", "names:*", "\0"] {
        assert_eq!(found(&library, odd), [0; 0], "{odd}");
    }
    let before = library.revision().unwrap();
    assert_eq!(add(&mut library, "mill", "Bo sold the mill."), key);
    assert!(library.revision().unwrap() > before);
    assert_eq!((found(&library, "Reed"), found(&library, "mills")), (vec![], vec![0]));
    library.remove(&[key]).unwrap();
    assert!(library.documents_having(&["mill"]).unwrap().is_empty());
    assert!(library.entities(&Filter::default(), "", None, 9).unwrap().is_empty());
}

#[test]
fn a_point_of_interest_reaches_its_entity_whichever_comes_first() {
    for is_point_first in [true, false] {
        let (_folder, mut library) = empty();
        for is_point in [is_point_first, !is_point_first] {
            _ = if is_point {
                library.add_points(&[tower()]).unwrap()
            } else {
                add(&mut library, "mill", MILL).0 as usize
            };
        }
        let near = Circle { centre: tower().point, kilometres: 1.0 };
        assert_eq!(library.places_in(near).unwrap().len(), 1);
        library.remove_points(&["old tower".into()]).unwrap();
        assert_eq!(library.places_in(near).unwrap().len(), 0);
    }
}

#[test]
fn a_stale_save_is_refused() {
    let (_folder, mut library) = empty();
    let mut save =
        |revision, bytes: &[u8]| library.save_asset(AssetKind::Story, "walk", revision, &Fields::new(), bytes);
    let first = save(None, b"1").unwrap();
    let second = save(Some(first), b"2").unwrap();
    for stale in [None, Some(first)] {
        assert!(matches!(save(stale, b"3"), Err(LibraryError::Conflict { revision, .. }) if revision == Some(second)));
    }
    assert_eq!(library.asset(AssetKind::Story, "walk").unwrap().1, b"2");
    library.delete_asset(AssetKind::Story, "walk", second).unwrap();
    assert!(library.save_asset(AssetKind::Story, "walk", None, &Fields::new(), b"4").unwrap() > second);
}

#[test]
fn edits_of_a_document_outlive_a_change_of_its_text() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "mill", MILL);
    let (document, first) = (library.document(key).unwrap(), library.summary(key).unwrap().revision);
    let tom = entity(&document, "Tom Reed");
    let split = Edit::Split { entity: tom, heads: vec![document.entities[tom].mentions[1].head], name: "Guide".into() };
    let (document, second) = library::edit(&mut library, key, first, &split).unwrap();
    assert_eq!(
        (steps(&document, "Tom Reed"), steps(&document, "Guide")),
        (vec!["visit".into()], vec!["praise".into()])
    );
    assert!(matches!(library::edit(&mut library, key, first, &split), Err(Error::Library(LibraryError::Stale(_)))));
    let merge = Edit::Merge { entity: entity(&document, "Ada Orwin"), others: vec![entity(&document, "Tom Reed")] };
    library::edit(&mut library, key, second, &merge).unwrap();

    add(&mut library, "mill", &format!("It rained. {} Tom Reed slept.", MILL.replace("visited", "climbed")));
    let document = library.document(key).unwrap();
    assert_eq!(steps(&document, "Ada Orwin"), ["build", "paint", "climb", "sleep"]);
    assert_eq!(steps(&document, "Guide"), ["praise"]);
}

#[test]
fn a_damaged_line_of_an_export_spoils_nothing_else() {
    let (_folder, mut library) = empty();
    let extras = [
        json!({"asset": {"kind": "story", "name": "walk", "details": {}, "bytes": "!"}}),
        json!({"edits": {"document": "mill", "edits": 7}}),
        json!({"point": {"name": "Pole", "latitude": 91, "longitude": 0, "aliases": [], "description": ""}}),
    ];
    let lines = extras.map(|mut extra| {
        extra["holds"] = "extra".into();
        json!({"text": "", "taleweft_library": extra}).to_string()
    });
    let file = format!("{}\n{}", lines.join("\n"), json!({"id": "mill", "text": MILL}));
    let (records, mut problems) =
        (Inputs::from_bytes("export.jsonl", file.into_bytes(), InputOptions::default()).records(), Vec::new());
    let added = PIPELINE.add(&mut library, records, &AddOptions::default(), &mut problems).unwrap();
    assert_eq!((added.added, problems.len()), (1, 3), "{problems:?}");
    assert!(library.edits("mill").unwrap().is_empty());
}

#[test]
fn an_entity_is_found_by_a_new_name_with_accents() {
    let (_folder, mut library) = empty();
    add(&mut library, "mill", MILL);
    let ada = only_entity(&library, "Ada Orwin").unwrap().key;
    let renamed = library.rename_entity(ada, "Zoë Núñez").unwrap();
    assert_eq!(library.entities(&Filter::default(), "Núñez", None, 9).unwrap(), [renamed]);
}

#[test]
fn a_collection_is_left_by_the_name_that_it_was_joined_by() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "mill", MILL);
    for name in [" drafts ", "best"] {
        library.add_to(name, &[key]).unwrap();
    }
    library.remove_from(" drafts ", &[key]).unwrap();
    assert_eq!(library.summary(key).unwrap().collections, ["best"]);
}

#[test]
fn a_passage_finds_its_source_in_whichever_version_has_it() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "mill", MILL);
    add(&mut library, "mill", &format!("Zoë came. {}", MILL.replace(" He praised the view.", "")));
    let found = |id, start, words| library.quoted(id, start, words).unwrap();
    assert_eq!(found("mill", 24, "She painted it red."), Some(Quoted { key, version: None, start: 34, end: 53 }));
    assert_eq!(found("mill", 75, "He praised the view."), Some(Quoted { key, version: Some(1), start: 75, end: 95 }));
    // Under another id, only at the very same place.
    assert_eq!(found("elsewhere", 34, "She painted it red.").map(|it| it.key), Some(key));
    assert_eq!((found("elsewhere", 0, "She painted it red."), found("mill", 0, "Bo left.")), (None, None));
}

#[test]
fn a_correction_does_not_spread_to_another_document_with_the_same_text() {
    let (_folder, mut library) = empty();
    furnish(&mut library);
    let twin = add(&mut library, "twin", MILL);
    assert_eq!(library.document(twin).unwrap().entities[0].name, "Ada Orwin");
}

#[test]
fn vectors_of_two_spaces_are_not_mixed_until_the_library_is_read_again() {
    let (_folder, mut library) = empty();
    furnish(&mut library);
    let key = library.key_of("mill").unwrap();
    let other = Provenance { reader: "other".into(), space: "elsewhere".into(), given: Given::Text };
    let entry = Entry::new(library.document(key).unwrap(), other);
    library.put_again(&[(key, library.summary(key).unwrap().revision, entry)]).unwrap();

    let records = Box::new([Ok(Record::from(Document::new("tea", "Ada made tea.")))].into_iter());
    let added = PIPELINE.add(&mut library, records, &AddOptions::default(), &mut Vec::new());
    assert!(matches!(added, Err(Error::Library(LibraryError::OtherSpace { .. }))), "{added:?}");
    let found =
        taleweft::stories::Finder::new(PIPELINE.clone().into()).find(&library, &taleweft::stories::Query::new("mill"));
    assert!(matches!(found, Err(taleweft::stories::StoryError::Library(LibraryError::OtherSpace { .. }))), "{found:?}");

    for expected in [(1, 0), (0, 1)] {
        let run = PIPELINE.reread(&mut library, &Filter::default(), RereadOptions::default(), &mut Vec::new()).unwrap();
        assert_eq!((run.reread, run.unchanged), expected);
    }
    assert_furnished(&library);
    assert_eq!(library.summary(key).unwrap().versions, 1);
    add(&mut library, "tea", "Ada made tea.");
}
