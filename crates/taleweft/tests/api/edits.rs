//! Corrections inside one document.

use taleweft::Document;
use taleweft::library::{self, DocumentKey, Edit, Filter, Library, Reviewed, Verdict};

use crate::library::{PIPELINE, add, empty, entity, steps};

const TIRED: &str =
    "A fisherman mended a net. Tom Reed said that the net was old. \"I am tired,\" said Olivia Langdon.";

fn edit(library: &mut Library, key: DocumentKey, edit: &Edit) -> Document {
    library::edit(library, key, library.summary(key).unwrap().revision, edit).unwrap().0
}

#[test]
fn a_new_speaker_takes_the_i_along_and_undoing_brings_the_reading_back() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "net", TIRED);
    let read = library.document(key).unwrap();
    let speaker = Edit::Speaker { quote: read.quotes[0].start, entity: Some(entity(&read, "Tom Reed")) };
    let spoken = edit(&mut library, key, &speaker);
    assert_eq!([steps(&spoken, "Tom Reed"), steps(&spoken, "Olivia Langdon")], [vec!["say", "be"], vec!["say"]]);

    let named = edit(&mut library, key, &Edit::Rename { entity: 0, name: "Jon Berg".into() });
    assert_eq!(taleweft::events::triples(&named, &named.events[0])[0].subject.as_deref(), Some("Jon Berg"));
    assert_eq!(named.reported_speech[0].speaker, Some(entity(&named, "Tom Reed")));
    assert_eq!(library.entities_meant("Jon Berg").unwrap()[0].documents, 1);

    // The first is undone while the second stays.
    PIPELINE.undo(&mut library, Some(1)).unwrap();
    let document = library.document(key).unwrap();
    assert_eq!([steps(&document, "Olivia Langdon"), steps(&document, "Jon Berg")], [vec!["be", "say"], vec!["mend"]]);
    PIPELINE.undo(&mut library, None).unwrap();
    assert_eq!(library.document(key).unwrap(), read);
    assert!(library.edits("net").unwrap().is_empty());
}

#[test]
fn an_edit_is_undone_also_after_the_text_has_changed() {
    let (_folder, mut library) = empty();
    let key = add(&mut library, "net", TIRED);
    let read = library.document(key).unwrap();
    let [tom, olivia] = ["Tom Reed", "Olivia Langdon"].map(|name| entity(&read, name));
    edit(&mut library, key, &Edit::Merge { entity: tom, others: vec![olivia] });
    edit(&mut library, key, &Edit::Rename { entity: tom, name: "Tim Reed".into() });
    add(&mut library, "net", &format!("It rained. {TIRED}"));
    assert!(PIPELINE.undo(&mut library, Some(1)).unwrap_err().to_string().contains("undo it first"));
    (0..2).for_each(|_| _ = PIPELINE.undo(&mut library, None).unwrap());
    assert_eq!(steps(&library.document(key).unwrap(), "Olivia Langdon"), ["be", "say"]);
}

#[test]
fn an_unsure_step_is_confirmed_or_taken_away() {
    let (_folder, mut library) = empty();
    let mut document = PIPELINE.read(Document::new("mill", "Ada Orwin built a mill. She painted it.")).unwrap();
    document.entities[0].mentions[1].confidence = 0.6;
    let key = add(&mut library, "mill", document.text.as_str());
    let (revision, provenance) = (library.summary(key).unwrap().revision, library.packed(key).unwrap().provenance);
    library.put_again(&[(key, revision, library::Entry::new(document, provenance))]).unwrap();
    let doubts = |library: &Library| -> Vec<_> {
        let ada = library.entities_meant("Ada Orwin").unwrap()[0].key;
        let episodes = library::episodes(library, ada, &Filter::default(), false, 9).unwrap().items;
        episodes.iter().map(|it| it.doubted.map(|word| word.start)).collect()
    };
    assert_eq!(doubts(&library), [None, Some(24)]);
    // A new name vouches for no pronoun.
    edit(&mut library, key, &Edit::Rename { entity: 0, name: "Ada Orwin".into() });
    assert_eq!(doubts(&library), [None, Some(24)]);
    for (verdict, expected) in [(Verdict::Right, vec![None, None]), (Verdict::Wrong(None), vec![None])] {
        let ada = library.entities_meant("Ada Orwin").unwrap()[0].key;
        library::judge(&mut library, ada, key, 24, verdict).unwrap();
        assert_eq!(doubts(&library), expected);
        PIPELINE.undo(&mut library, None).unwrap();
    }
}

#[test]
fn the_review_of_a_book_finds_a_couple_in_one_and_one_person_in_two() {
    let (_folder, mut library) = empty();
    let text = "Mr. Orwin rode home. Mrs. Orwin baked bread. She sold it. Thomas Reed sang. Later Tom Reed slept.";
    let mut document = PIPELINE.read(Document::new("book", text)).unwrap();
    let owner = |document: &Document, word: &str| {
        let has = |it: &taleweft::document::Entity| it.mentions.iter().any(|at| document.text.slice(at.span()) == word);
        document.entities.iter().position(has).unwrap()
    };
    let (husband, wife) = (owner(&document, "Mr. Orwin"), owner(&document, "Mrs. Orwin"));
    taleweft::entities::merge(&mut document, husband, &[wife]).unwrap();
    let thomas = owner(&document, "Thomas Reed");
    if thomas == owner(&document, "Tom Reed") {
        taleweft::entities::split(&mut document, thomas, &[1]).unwrap();
    }
    let key = add(&mut library, "book", text);
    let (revision, provenance) = (library.summary(key).unwrap().revision, library.packed(key).unwrap().provenance);
    library.put_again(&[(key, revision, library::Entry::new(document, provenance))]).unwrap();

    let book = Reviewed::Document(key);
    let doubts = library::review(&library, &book, 9).unwrap().items;
    let questions: Vec<&str> = doubts.iter().map(|it| &*it.question).collect();
    assert_eq!(questions, ["Is Mrs. Orwin someone other than Mr. Orwin?", "Is Tom Reed the same as Thomas Reed?"]);
    doubts.iter().for_each(|doubt| _ = library::answer(&mut library, &book, &doubt.id, true).unwrap());
    let document = library.document(key).unwrap();
    assert_eq!(
        [steps(&document, "Mrs. Orwin"), steps(&document, "Thomas Reed")],
        [["bake", "sell"], ["sing", "sleep"]]
    );
    assert_eq!(library::review(&library, &book, 9).unwrap().total, 0);
}
