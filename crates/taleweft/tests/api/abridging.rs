use std::sync::Arc;

use taleweft::library::{Abridged, AddOptions, DocumentKey, Library};
use taleweft::stories::{Finder, Query};
use taleweft::{Document, Pipeline, Record};
use tempfile::TempDir;

const SCENE: &str = "Ada Orwin and Tom Reed came to Halden in 1902. They rented a mill. \"It is damp. It is cold. I \
    like it,\" said Ada. Tom left in 1911, and she stayed. The river rose twice.\n\n";

fn library_of(text: &str) -> (TempDir, Pipeline, Library) {
    let (folder, pipeline) = (TempDir::new().unwrap(), Pipeline::new().unwrap());
    let mut library = Library::open_or_create(&folder.path().join("test.taleweft")).unwrap();
    let records = Box::new([Ok(Record::from(Document::new("mill", text)))].into_iter());
    pipeline.add(&mut library, records, &AddOptions::default(), &mut Vec::new()).unwrap();
    (folder, pipeline, library)
}

/// All that is known of a sentence, by spans and names, which abridging does not change.
fn told(document: &Document, sentence: usize) -> Vec<String> {
    let (words, entities) = (document.words_in(document.sentences[sentence]), document.entities_by_word());
    let name = |entity: Option<usize>| entity.map(|entity| &document.entities[entity].name);
    let of_word = |at: usize| {
        let word = &document.words[at];
        let head = word.head.map(|head| document.words[head].start);
        let mention = entities[at].and_then(|it| document.entities[it].mentions.iter().find(|it| it.head == at));
        let quote = document.quotes.iter().any(|quote| quote.span().contains(word.span()));
        format!("{:?}", (word.span(), &word.lemma, head, name(entities[at]), mention.map(|it| it.span()), quote))
    };
    let events = document.events.iter().filter(|event| words.contains(&event.word)).map(|event| {
        let arguments: Vec<_> = event.arguments.iter().map(|it| (&it.text, it.phrase, name(it.entity))).collect();
        format!("{:?}", (document.form(event.word), event.date, arguments))
    });
    words.clone().map(of_word).chain(events).collect()
}

#[test]
fn any_sentences_of_a_stored_document_are_as_in_the_whole() {
    let (_folder, _, library) = library_of(SCENE);
    let whole = library.document(DocumentKey(1)).unwrap();
    assert!(whole.sentences.len() > 4 && !whole.quotes.is_empty());
    for choice in 0..1 << whole.sentences.len() {
        let sentences: Vec<usize> = (0..whole.sentences.len()).filter(|at| choice >> at & 1 == 1).collect();
        let Abridged { document, entities } = library.packed(DocumentKey(1)).unwrap().abridge(&sentences).unwrap();
        assert!(document.entities.iter().map(|it| &it.name).eq(entities.iter().map(|&it| &whole.entities[it].name)));
        for (at, &sentence) in sentences.iter().enumerate() {
            assert_eq!(told(&document, at), told(&whole, sentence), "{sentences:?}");
        }
    }
}

#[test]
fn a_passage_deep_in_a_long_document_has_its_names_and_its_date() {
    let told = "Greta Lindqvist was a sailor. She raised a sunken barge in 1923.\n\n";
    let text = [&SCENE.repeat(500), told, &SCENE.repeat(100)].concat();
    let (_folder, pipeline, library) = library_of(&text);
    assert!(library.summary(DocumentKey(1)).unwrap().words > 25_000);
    let finder = Finder::new(Arc::new(pipeline));
    let since = |year: &str| Query { since: year.parse().ok(), ..Query::new("Who raised the barge?") };
    let hits = finder.find(&library, &since("1920")).unwrap();
    assert_eq!(hits[0].start, text.find("She raised").unwrap());
    assert_eq!(hits[0].clarified.as_deref(), Some("She [Greta Lindqvist] raised a sunken barge in 1923."));
    assert_eq!(hits[0].answer.as_ref().unwrap().text, "Greta Lindqvist");
    assert_eq!(finder.find(&library, &since("1930")).unwrap(), []);
}
