//! A compact way to write documents: `[nsubj det=the cat] sat/VBD`.
//!
//! A bracket holds a relation, then the dependents and the one bare word that heads them; `relation=word` is short for
//! a bracket of one word, and `|` parts sentences. A word is `form/TAG@entity`. Verbs need their tags, and other words
//! are tagged by their relations. `/VBD!` marks realis, and `@3+1+2` makes entity 3 a group of 1 and 2.

use taleweft_document::{Document, Entity, EntityType, Event, Mention, Span, Upos, Word};
use taleweft_lexicon::{Pos, lemmas};

pub fn document(trees: &str) -> Document {
    let (mut document, mut text) = (Document::default(), String::new());
    for tree in trees.split('|') {
        let start = text.len();
        // Each open bracket's relation, head and dependents.
        let mut open = vec![("root", None, Vec::new())];
        let spaced = tree.replace(']', " ]");
        for token in spaced.split_whitespace().chain(["]"]) {
            if let Some(relation) = token.strip_prefix('[') {
                open.push((relation, None, Vec::new()));
            } else if token == "]" {
                let (_, head, dependents) = open.pop().unwrap();
                dependents.into_iter().for_each(|word: usize| document.words[word].head = head);
                open.last_mut().into_iter().for_each(|outer| outer.2.push(head.expect(tree)));
            } else {
                let (bracket, head, dependents) = open.last_mut().unwrap();
                let (relation, token) =
                    token.split_once('=').inspect(|_| dependents.push(document.words.len())).unwrap_or_else(|| {
                        assert!(head.replace(document.words.len()).is_none(), "two heads in {tree}");
                        (bracket, token)
                    });
                add_word(&mut document, &mut text, relation, token);
            }
        }
        assert!(open.is_empty(), "an open bracket in {tree}");
        document.sentences.push(Span { start, end: text.len() - 1 });
    }
    document.text = text.into();
    taleweft_events::annotate(&mut document);
    document
}

fn add_word(document: &mut Document, text: &mut String, relation: &str, token: &str) {
    let (token, entities) = token.split_once('@').unwrap_or((token, ""));
    let (form, tag) = token.split_once('/').unwrap_or((token, ""));
    let (xpos, lower) = (tag.trim_end_matches('!'), form.to_lowercase());
    let pronouns = "i me he him his she her it we us they them you who whom whose which that nobody nothing none there";
    let upos = match (xpos, relation.split(':').next().unwrap()) {
        (_, "aux" | "cop") => Upos::Aux,
        ("JJ", _) | (_, "amod") if !xpos.starts_with('V') => Upos::Adj,
        ("IN", _) | (_, "case") => Upos::Adp,
        _ if xpos.starts_with('V') => Upos::Verb,
        (_, "punct") => Upos::Punct,
        (_, "advmod") => Upos::Adv,
        (_, "det") => Upos::Det,
        (_, "cc") => Upos::Cconj,
        (_, "mark") => Upos::Sconj,
        _ if pronouns.split(' ').any(|pronoun| pronoun == lower) => Upos::Pron,
        _ if lower != form => Upos::Propn,
        _ => Upos::Noun,
    };
    let lemma = match upos {
        Upos::Verb | Upos::Aux if xpos != "VB" => lemmas(&lower, Pos::Verb).first().copied().unwrap_or(form),
        Upos::Noun => lemmas(&lower, Pos::Noun).first().copied().unwrap_or(form),
        _ => form,
    };
    let (start, end, head) = (text.len(), text.len() + form.len(), document.words.len());
    *text += &format!("{form} ");
    let (lemma, xpos, relation, realis) = (lemma.into(), xpos.into(), relation.into(), tag.ends_with('!'));
    document.words.push(Word { start, end, lemma, upos, xpos, relation, realis, ..Word::default() });

    let mut numbers = entities.split_terminator('+').map(|number| number.parse::<usize>().unwrap());
    if let Some(entity) = numbers.next() {
        let blank = Entity::unnamed(EntityType::Person, vec![]);
        document.entities.resize(document.entities.len().max(entity + 1), blank);
        let entity = &mut document.entities[entity];
        if entity.mentions.is_empty() {
            entity.name = form.into();
            entity.r#type = if upos == Upos::Noun { EntityType::Object } else { EntityType::Person };
        }
        entity.members.extend(numbers);
        entity.mentions.push(Mention { start, end, head, confidence: 1.0 });
    }
}

/// `could not put up(subj Ada, dobj tent)`
pub fn shown(event: &Event) -> String {
    let (denial, voice) = (event.negated.then_some("not"), event.passive.then_some("passive"));
    let parts = [event.modality.as_deref(), denial, voice, Some(&event.verb), event.particle.as_deref()];
    let arguments: Vec<_> = event.arguments.iter().map(|it| format!("{} {}", it.role, it.text)).collect();
    format!("{}({})", parts.into_iter().flatten().collect::<Vec<_>>().join(" "), arguments.join(", "))
}

/// Runs every row, and reports all that fail.
pub fn check_with(rows: &[(&str, &str)], show: impl Fn(&Document) -> Vec<String>) {
    let faults = rows.iter().filter_map(|(trees, expected)| {
        let document = document(trees);
        let found = show(&document).join(" ");
        (found != *expected).then(|| format!("{}\n  expected {expected}\n     found {found}\n", document.text.as_str()))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "\n{faults}");
}

/// Checks rows of trees and the events that their verbs name.
pub fn check(rows: &[(&str, &str)]) {
    check_with(rows, |document| document.events.iter().filter(|event| !event.nominal).map(shown).collect());
}
