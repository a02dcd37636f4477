//! CoNLL-U that parses is valid, has events, and reads back the same from what we write of it.
#![no_main]

use taleweft_document::Document;

libfuzzer_sys::fuzz_target!(|conllu: &str| {
    let Ok(mut document) = Document::from_conllu(conllu) else { return };
    document.validate().unwrap();
    if document.words.is_empty() {
        return;
    }
    let again = Document::from_conllu(&document.to_conllu()).unwrap();
    // A column cannot hold a carriage return, which is written as a space.
    if !conllu.contains('\r') {
        assert_eq!((&again.id, &again.text, &again.sentences), (&document.id, &document.text, &document.sentences));
        assert!(again.fields.keys().eq(document.fields.keys()));
        let tree = |it: &Document| Vec::from_iter(it.words.iter().map(|word| (word.span(), word.head, word.upos)));
        assert_eq!(tree(&again), tree(&document));
        let mentions = |it: &Document| it.entities.iter().map(|entity| entity.mentions.len()).sum::<usize>();
        assert_eq!((mentions(&again), again.quotes.len()), (mentions(&document), document.quotes.len()));
    }
    taleweft_entities::complete(&mut document, &taleweft_entities::Scorers::default());
    taleweft_entities::without_pronouns(&document);
    taleweft_schemas::Outline::of(&taleweft_fuzz::follow_events(document));
});
