use taleweft_curation::findings;
use taleweft_library::Library;
use taleweft_story::{Passage, Step};

use crate::library;

fn keep(library: &mut Library, text: &str) -> String {
    let passage = Passage { document: "notes.txt".into(), end: text.len(), text: text.into(), ..Passage::default() };
    findings::keep(library, &Step { passages: vec![passage], ..Step::default() }).unwrap()
}

fn told(library: &Library) -> String {
    findings::load(library).unwrap().main_line().iter().map(|step| step.passages[0].text.as_str()).collect()
}

#[test]
fn findings_are_kept_once_and_stay_one_line_in_any_order() {
    let (_folder, mut library) = library();
    let [a, b, again, c] = ["a", "b", "a", "c"].map(|text| keep(&mut library, text));
    assert_eq!((told(&library).as_str(), &again), ("abc", &a));
    for (id, before, order) in [(&a, Some(&c), "bac"), (&c, Some(&b), "cba"), (&c, None, "bac"), (&a, Some(&a), "bac")]
    {
        findings::reorder(&mut library, id, before.map(String::as_str)).unwrap();
        assert_eq!(told(&library), order);
    }
    findings::remove(&mut library, &[a.clone(), "gone".into()]).unwrap();
    assert_eq!(told(&library), "bc");
    assert!(findings::reorder(&mut library, &b, Some(&a)).is_err());
}

#[test]
fn a_note_never_replaces_one_that_its_writer_has_not_seen() {
    let (_folder, mut library) = library();
    let id = keep(&mut library, "a");
    findings::annotate(&mut library, &id, "", "Ask the mayor").unwrap();
    // A request may be sent again if its answer was lost.
    findings::annotate(&mut library, &id, "", "Ask the mayor").unwrap();
    let refusal = findings::annotate(&mut library, &id, "", "Ask the captain").unwrap_err();
    assert!(refusal.to_string().contains("Ask the mayor"), "{refusal}");
    keep(&mut library, "a");
    assert_eq!(findings::load(&library).unwrap().steps[0].text, "Ask the mayor");
}

#[test]
fn editors_who_keep_at_once_lose_nothing() {
    let (_folder, library) = library();
    std::thread::scope(|scope| {
        for texts in [["a", "b", "c", "d"], ["e", "f", "g", "h"]] {
            let mut own = library.reopen().unwrap();
            scope.spawn(move || texts.map(|text| keep(&mut own, text)));
        }
    });
    assert_eq!(told(&library).len(), 8);
}
