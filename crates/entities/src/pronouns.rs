//! A text with names in the place of its pronouns.

use taleweft_document::{Document, Entity, Span, Tree, Upos};

use crate::kind::{Kind, plain, pronoun};
use crate::phrase::Phrase;

/// The text with each "he", "she", "it" and "they", in any form but the reflexive, replaced by its entity's name.
///
/// "I", "we" and "you" stay, since their verbs would not agree with a name.
pub fn without_pronouns(document: &Document) -> String {
    let tree = Tree::new(&document.words);
    let names: Vec<Option<String>> =
        document.entities.iter().map(|entity| phrase(document, &tree, entity, true)).collect();
    let (mut text, mut done) = (String::new(), 0);
    for (at, entity) in document.entities_by_word().into_iter().enumerate() {
        let Some(name) = entity.and_then(|entity| names[entity].as_deref()) else { continue };
        let (word, form) = (&document.words[at], plain(document.form(at)));
        let is_third = matches!(pronoun(&form), Some((Kind::HeOrShe | Kind::It | Kind::They, _)));
        if !is_third || word.upos != Upos::Pron || form.contains("sel") || word.start < done {
            continue;
        }
        text += document.text.slice(Span { start: done, end: word.start });
        let mut letters = name.chars();
        if document.form(at).starts_with(char::is_uppercase) {
            text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        text.extend(letters);
        let is_her_own = form == "her" && (word.xpos == "PRP$" || word.relation == "nmod:poss");
        if is_her_own || matches!(&*form, "his" | "hers" | "its" | "their" | "theirs") {
            let is_plural = form.starts_with("their") && name.ends_with('s') && !name.contains(" and ");
            text += if is_plural { "'" } else { "'s" };
        }
        done = word.end;
        if let Some(next) = document.words.get(at + 1).filter(|next| next.start == word.end) {
            let spelled = match (&*plain(document.form(at + 1)).replace('’', "'"), &*next.lemma) {
                ("'s", "have") => " has",
                ("'s", _) => " is",
                ("'d", "have") => " had",
                ("'d", _) => " would",
                ("'re", _) => " are",
                ("'ve", _) => " have",
                ("'ll", _) => " will",
                _ => continue,
            };
            text += spelled;
            done = next.end;
        }
    }
    text + document.text.slice(Span { start: done, end: document.text.len() })
}

/// An entity's name as it would stand in a sentence, unless it is only a pronoun.
fn phrase(document: &Document, tree: &Tree, entity: &Entity, with_members: bool) -> Option<String> {
    if let (true, [first, second]) = (with_members, &entity.members[..]) {
        let [first, second] = [first, second].map(|&member| phrase(document, tree, &document.entities[member], false));
        return Some(format!("{} and {}", first?, second?));
    }
    if entity.mentions.len() < 2 && with_members || pronoun(&plain(&entity.name)).is_some() {
        return None;
    }
    let phrases = || entity.mentions.iter().map(|mention| Phrase::new(document, tree, mention.head, entity.r#type));
    let is_the = |word: usize| plain(document.form(word)) == "the";
    Some(match phrases().find(|phrase| phrase.kind == Kind::Name) {
        Some(name) if tree.child_by(name.head, "det").is_some_and(is_the) && !name.is_one_person() => {
            format!("the {}", entity.name)
        }
        None if entity.members.is_empty() && phrases().any(|phrase| phrase.kind.is_noun()) => {
            // A noun that opened its sentence loses its capital.
            let is_lemma = phrases().any(|phrase| document.words[phrase.head].lemma.starts_with(char::is_lowercase));
            let is_one_word = !entity.name.contains(' ') && entity.name.contains(char::is_lowercase);
            format!("the {}", if is_lemma && is_one_word { entity.name.to_lowercase() } else { entity.name.clone() })
        }
        _ => entity.name.clone(),
    })
}
