use proptest::prelude::*;
use serde_json::json;
use taleweft_document::{Document, Locator, Mention, Quote, Span, Upos, Word};

use crate::{FERRY, conllu, read, seeded};

fn arcs(document: &Document) -> String {
    let arc = |(at, word): (usize, &Word)| {
        format!("{}/{}/{}", document.form(at), word.relation, word.head.map_or("", |head| document.form(head)))
    };
    document.words.iter().enumerate().map(arc).collect::<Vec<_>>().join(" ")
}

#[test]
fn text_is_rebuilt_from_tokens() {
    let document = read(FERRY);
    assert_eq!(document.text.as_str(), "Ada and Bo didn't take the night ferry.\n\nIt sank.");
    assert_eq!((document.id.as_str(), document.field("outlet")), ("ferry", Some("Harbour Post")));
    assert_eq!([document.form(3), document.form(4)], ["did", "n't"]);
    let sank = &document.words[11];
    assert_eq!((sank.lemma.as_str(), sank.upos, document.words[10].head), ("", Upos::Verb, Some(11)));
}

#[test]
fn brackets_become_entities_with_heads_from_the_tree() {
    let document = read(FERRY);
    let entities: Vec<_> = (document.entities.iter())
        .map(|entity| {
            (
                document.text.slice(entity.mentions[0].span()),
                entity.mentions.iter().map(|m| m.head).collect(),
                entity.members.clone(),
            )
        })
        .collect();
    let expected = [
        ("Ada", vec![0], vec![]),
        ("Ada and Bo", vec![1], vec![0, 2]),
        ("Bo", vec![2], vec![]),
        ("the night ferry", vec![8, 10], vec![]),
    ];
    assert_eq!(entities, expected);
}

#[test]
fn our_own_reads_back_the_same() {
    let mut document = read(FERRY);
    document.entities.iter_mut().for_each(|entity| entity.name = "it".into());
    document.entities[0].name = "Ada (née O-Ré), 100%|=".into();
    document.entities[0].aliases = vec!["A-da".into(), "Miss, A".into()];
    document.entities[3].mentions[1].confidence = 0.37;
    document.quotes = vec![
        Quote { start: 0, end: 49, speaker: Some(2), addressee: Some(0) },
        Quote { start: 8, end: 10, speaker: None, addressee: None },
    ];
    (document.entities[0].gender, document.entities[0].number) = ("female".parse().ok(), "singular".parse().ok());
    document.id = " odd\nid".into();
    document.fields = json!({"a = b": "x\ny", "year": 1999, "zip": "1999", "tags": ["a"], "empty": "", "pad": " p"})
        .as_object()
        .unwrap()
        .clone();
    assert_eq!(Document::from_conllu(&document.to_conllu()).unwrap(), document);
}

/// The mentions that a reader finds which closes the latest bracket of an id, as udapi does: their lengths and heads.
fn bracketed(conllu: &str) -> Vec<(usize, usize)> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (word, row) in conllu.lines().filter(|line| line.contains('\t')).enumerate() {
        let brackets = row.split_once("Entity=").map_or("", |(_, rest)| rest.split('|').next().unwrap());
        for (at, sign) in brackets.match_indices(['(', ')']) {
            match sign {
                "(" => open.push((word, brackets[at..].split('-').nth(2).unwrap().parse().unwrap())),
                _ => found.extend(open.pop().map(|(start, head)| (word + 1 - start, head))),
            }
        }
    }
    assert!(open.is_empty() && !conllu.contains("[1/1]"), "{conllu}");
    found
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn crossing_mentions_of_one_entity_nest_and_read_back(
        reaches in prop::collection::btree_map(0..10usize, (0..5usize, 1..5usize), 1..5),
    ) {
        let mut document = read(FERRY);
        let mention = |(&head, &(before, after)): (&usize, &(usize, usize))| {
            let Span { start, end } = document.span_of(head.saturating_sub(before)..(head + after).min(10));
            Mention { start, end, head, ..document.entities[0].mentions[0] }
        };
        let mentions = reaches.iter().map(mention).collect();
        document.entities.truncate(1);
        (document.entities[0].name, document.entities[0].mentions) = ("it".into(), mentions);
        let conllu = document.to_conllu();
        prop_assert!(bracketed(&conllu).iter().all(|(length, head)| (1..=*length).contains(head)), "{}", conllu);
        prop_assert_eq!(Document::from_conllu(&conllu).unwrap(), document);
    }
}

#[test]
fn locators_give_an_offset_s_page_or_time_and_read_back() {
    let mut document = read(FERRY);
    let cue = Locator { start: 41, timecode: Some("00:01:02".into()), ..Locator::default() };
    document.locators = vec![Locator { start: 4, page: Some(7), timecode: None }, cue];
    assert_eq!([3, 4, 40, 41].map(|offset| document.page_at(offset)), [None, Some(7), Some(7), None]);
    assert_eq!(document.timecode_at(45), Some("00:01:02"));
    assert_eq!(Document::from_conllu(&document.to_conllu()).unwrap().locators, document.locators);
}

#[test]
fn older_labels_are_renamed() {
    let document = read(
        "1 Bo Bo PROPN _ _ 4 nsubjpass _ _
         2 was be AUX _ _ 4 auxpass _ _
         3 not not PART _ _ 4 neg _ _
         4 seen see VERB _ _ 0 root _ _
         5 in in ADP _ _ 6 case _ _
         6 town town NOUN _ _ 4 nmod _ _",
    );
    let expected = "Bo/nsubj:pass/seen was/aux:pass/seen not/advmod/seen seen/root/ in/case/town town/obl/seen";
    assert_eq!(arcs(&document), expected);
}

#[test]
fn spacy_trees_are_turned_the_universal_way() {
    let document = read(
        "1 Bo Bo PROPN NNP _ 2 nsubj _ _
         2 was be AUX VBD _ 0 ROOT _ _
         3 cook cook NOUN NN _ 2 attr _ _
         4 on on ADP IN _ 3 prep _ _
         5 ships ship NOUN NNS _ 4 pobj _ _
         6 and and CCONJ CC _ 5 cc _ _
         7 rigs rig NOUN NNS _ 5 conj _ _",
    );
    let expected = "Bo/nsubj/cook was/cop/cook cook/root/ on/case/ships ships/nmod/cook and/cc/rigs rigs/conj/ships";
    assert_eq!(arcs(&document), expected);
}

#[test]
fn tokens_without_trees_are_only_text() {
    let document = read("1 Bo _ _ _ _ _ _ _ _\n2 left _ _ _ _ _ _ _ _");
    assert_eq!((document.text.as_str(), document.words.len()), ("Bo left", 0));
}

#[test]
fn faults_are_named_with_their_line() {
    for (lines, line, fault) in [
        ("1 a a X _ _ 0 root _ _\n2 b", 2, "10 columns"),
        ("1 a a X _ _ 2 dep _ _\n2 b b X _ _ 1 dep _ _", 1, "under itself"),
        ("# c\n1 a a X _ _ 7 dep _ _", 2, "head \"7\""),
        ("1 a a X _ _ 0 root _ _\n1 b b X _ _ 0 root _ _", 2, "blank line"),
        ("1-3 ab _ _ _ _ _ _ _ _\n1 a a X _ _ 0 root _ _", 1, "range"),
        ("1 a a X _ _ 0 root _ _\n2 b b X _ _ _ _ _ _", 2, "no head"),
    ] {
        let error = Document::from_conllu(&conllu(lines)).unwrap_err();
        assert!(error.line == line && error.fault.contains(fault), "{lines}: {error:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_spaces_read_back(first in "[ \n]{0,2}", pairs in prop::collection::vec(("[a_#é|]{1,3}", "[ \n\r\t\u{a0}\u{200b}|]{0,3}"), 1..6)) {
        let (mut text, mut words) = (first, Vec::new());
        for (form, gap) in pairs {
            let start = text.chars().count();
            let (end, relation) = (start + form.chars().count(), "root".into());
            words.push(Word { start, end, lemma: form.as_str().into(), relation, ..Word::default() });
            text += &(form + &gap);
        }
        let sentences: Vec<Span> = words.iter().map(Word::span).collect();
        let document = Document { sentences, words, ..Document::new("d", text) };
        prop_assert_eq!(Document::from_conllu(&document.to_conllu()).unwrap(), document);
    }

    #[test]
    fn damaged_conllu_is_refused_or_valid(edits in prop::collection::vec((0..200usize, "[0-9]|_|1-2|prep|pobj|attr|conj|cc|AUX|Entity=[()12]{1,4}"), 1..8)) {
        let text = conllu(FERRY);
        let mut cells: Vec<String> = text.split_inclusive(['\t', '\n']).map(String::from).collect();
        for (at, value) in edits {
            let at = at % cells.len();
            cells[at] = value + &cells[at][cells[at].len() - 1..];
        }
        if let Ok(document) = Document::from_conllu(&cells.concat()) {
            prop_assert_eq!(document.validate(), Ok(()));
        }
    }
}
