//! Links that the reader gets wrong or leaves out, and that the words put right.

use taleweft_document::{Document, EntityType, Upos};
use taleweft_entities::{Candidate, Link, resolve};

/// Resolves sentences of words written `form/XPOS/head/relation`, with `/lemma` if it differs.
///
/// Each noun and pronoun is a candidate, and a form with `?` is a doubtful one. A link is two words and a score.
fn resolved(sentences: &[&str], links: &[(usize, usize, f32)]) -> Document {
    let (mut conllu, mut doubts) = (String::new(), Vec::new());
    for sentence in sentences {
        for (word, number) in sentence.split_whitespace().zip(1..) {
            let parts: Vec<&str> = word.split('/').collect();
            let (form, xpos, head, relation) = (parts[0].trim_end_matches('?'), parts[1], parts[2], parts[3]);
            let upos = match xpos {
                "NNP" => "PROPN",
                "NN" | "NNS" => "NOUN",
                "PRP" => "PRON",
                "VBD" | "VBG" => "VERB",
                "." => "PUNCT",
                _ => "X",
            };
            let lemma = parts.get(4).map_or(form.to_lowercase(), |&lemma| lemma.to_owned());
            conllu += &format!("{number}\t{form}\t{lemma}\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_\n");
            doubts.push(parts[0].ends_with('?'));
        }
        conllu += "\n";
    }
    let mut document = Document::from_conllu(&conllu).unwrap();
    let is_nominal = |&word: &usize| matches!(document.words[word].upos, Upos::Noun | Upos::Propn | Upos::Pron);
    let heads: Vec<usize> = (0..document.words.len()).filter(is_nominal).collect();
    let candidate = |&word: &usize| {
        let is_thing = matches!(&*document.words[word].lemma, "pan" | "cup" | "towel" | "boat");
        let link =
            |&(_, to, score): &(usize, usize, f32)| Link { antecedent: heads.binary_search(&to).unwrap(), score };
        Candidate {
            word,
            probability: if doubts[word] { 0.05 } else { 1.0 },
            r#type: if is_thing { EntityType::Object } else { EntityType::Person },
            links: links.iter().filter(|link| link.0 == word).map(link).collect(),
        }
    };
    let candidates: Vec<_> = heads.iter().map(candidate).collect();
    resolve(&mut document, candidates, &crate::SCORERS);
    assert_eq!(document.validate(), Ok(()));
    document
}

fn are_one(document: &Document, a: usize, b: usize) -> bool {
    let entities = document.entities_by_word();
    entities[a].unwrap() == entities[b].unwrap()
}

#[test]
fn a_name_is_one_mention_when_its_last_word_is_its_head() {
    let sentences = ["Ilse/NNP/2/compound Maren?/NNP/3/nsubj left/VBD/0/root", "She/PRP/2/nsubj ran/VBD/0/root"];
    let document = resolved(&sentences, &[(3, 0, 8.0)]);
    let [ilse] = &document.entities[..] else { panic!("{:?}", document.entities) };
    let heads: Vec<usize> = ilse.mentions.iter().map(|mention| mention.head).collect();
    assert_eq!((&*ilse.name, heads), ("Ilse Maren", vec![1, 3]));
}

#[test]
fn a_quantity_is_named_for_what_it_counts() {
    let sentence = "Dozens/NNS/4/nsubj/dozen of/IN/3/case miners?/NNS/1/nmod/miner left/VBD/0/root";
    assert_eq!(resolved(&[sentence], &[]).entities[0].name, "miners");
}

#[test]
fn a_repeated_thing_is_the_same_and_other_things_are_not() {
    let washed = |things: &str| format!("Ada/NNP/2/nsubj washed/VBD/0/root the/DT/4/det {things}");
    let [pan, cups, towels] = ["pan/NN/2/obj", "cups/NNS/2/obj/cup", "towels/NNS/2/obj/towel"].map(washed);
    assert!(are_one(&resolved(&[&pan, &pan], &[(7, 3, -5.0)]), 3, 7));
    assert!(!are_one(&resolved(&[&cups, &towels], &[(7, 3, 4.0)]), 3, 7));
}

#[test]
fn owners_and_colours_tell_things_apart() {
    for (words, relation) in [(["Her", "His"], "PRP/2/nmod:poss"), (["Green", "Yellow"], "JJ/2/amod")] {
        let [first, second] = words.map(|word| format!("{word}/{relation} boat/NN/3/nsubj sank/VBD/0/root"));
        assert!(!are_one(&resolved(&[&first, &second], &[(4, 1, 4.0)]), 1, 4), "{words:?}");
    }
}

#[test]
fn a_predicate_is_its_subject_unless_it_is_denied() {
    let said = |word: &str| format!("Ada/NNP/5/nsubj was/AUX/5/cop {word}/RB/5/advmod the/DT/5/det pilot/NN/0/root");
    assert!(are_one(&resolved(&[&said("then")], &[]), 0, 4));
    assert!(!are_one(&resolved(&[&said("not")], &[]), 0, 4));
}

#[test]
fn an_office_means_the_one_who_bears_the_title() {
    let sentences = [
        "Captain/NNP/3/nsubj Reed?/NNP/1/flat woke/VBD/0/root Ivan/NNP/3/obj",
        "The/DT/2/det captain/NN/3/nsubj frowned/VBD/0/root",
    ];
    let document = resolved(&sentences, &[(5, 3, 5.0)]);
    assert!(are_one(&document, 0, 5) && !are_one(&document, 3, 5));
}

#[test]
fn whoever_is_called_is_not_the_speaker() {
    let sentences = [
        "Ivan/NNP/2/nsubj met/VBD/0/root Tom/NNP/2/obj ././2/punct",
        "“/./2/punct Run/VBD/8/ccomp ,/./4/punct Tom/NNP/2/vocative ,/./2/punct ”/./2/punct he/PRP/8/nsubj
         said/VBD/0/root/say",
    ];
    let document = resolved(&sentences, &[(10, 2, 9.0), (10, 0, 2.0)]);
    assert_eq!(speakers(&document), ["Ivan"]);
}

#[test]
fn a_mrs_is_not_the_girl_who_goes_by_her_first_name() {
    let [full, married] = [("Ada", "Hale"), ("Mrs.", "Hale")]
        .map(|(first, last)| format!("{first}/NNP/3/nsubj {last}?/NNP/1/flat sang/VBD/0/root"));
    let ada = "Ada/NNP/2/nsubj sang/VBD/0/root";
    let document = resolved(&[&full, &married, ada, ada, ada], &[]);
    assert!(are_one(&document, 0, 6) && !are_one(&document, 0, 3));
}

#[test]
fn a_name_goes_on_after_a_quoted_nickname() {
    let sentence = "Ada/NNP/6/nsubj “/./3/punct Dot?/NNP/1/flat ”/./3/punct Hale?/NNP/1/flat sang/VBD/0/root";
    assert!(resolved(&[sentence], &[]).entities[0].name.ends_with("Hale"));
}

fn speakers(document: &Document) -> Vec<&str> {
    document.quotes.iter().map(|quote| quote.speaker.map_or("?", |at| &document.entities[at].name)).collect()
}

#[test]
fn the_object_of_a_participle_after_a_quotation_does_not_speak() {
    let sentence = "Ada/NNP/2/nsubj said/VBD/0/root/say :/./5/punct “/./5/punct Run/VBD/2/ccomp ,/./5/punct
        ”/./5/punct lifting/VBG/2/advcl the/DT/10/det pan/NN/8/obj";
    assert_eq!(speakers(&resolved(&[sentence], &[])), ["Ada"]);
}

#[test]
fn whoever_is_spoken_of_is_seldom_the_speaker() {
    let sentences = [
        "Ivan/NNP/2/nsubj met/VBD/0/root Tom/NNP/2/obj ././2/punct",
        "“/./3/punct Tom/NNP/3/nsubj lied/VBD/7/ccomp ,/./3/punct ”/./3/punct he/PRP/7/nsubj said/VBD/0/root/say",
    ];
    assert_eq!(speakers(&resolved(&sentences, &[(9, 2, 7.0), (9, 0, 4.0)])), ["Ivan"]);
}
