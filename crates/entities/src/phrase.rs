//! What a mention's own words say about it.

use std::ops::Range;

use taleweft_document::{Document, EntityType, Gender, SmolStr, Tree, Upos};
use taleweft_lexicon::words::{PAIRS, QUANTITY_WORDS};

use crate::candidate::joined_by;
use crate::kind::{Kind, gender, plain, pronoun};
use crate::names::Name;

pub(crate) struct Phrase {
    pub(crate) head: usize,
    pub(crate) words: Range<usize>,
    pub(crate) kind: Kind,
    pub(crate) r#type: EntityType,
    /// The head's lemma in lower case, or for "hundreds of workers" that of the workers.
    pub(crate) lemma: SmolStr,
    pub(crate) gender: Option<Gender>,
    pub(crate) is_plural: bool,
    /// Whether it is "the couple", "both" or the like.
    pub(crate) is_pair: bool,
    pub(crate) is_reflexive: bool,
    pub(crate) name: Option<Box<Name>>,
}

impl Phrase {
    pub(crate) fn new(document: &Document, tree: &Tree, head: usize, r#type: EntityType) -> Self {
        let (word, form) = (&document.words[head], plain(document.form(head)));
        let pronoun = pronoun(&form).filter(|_| matches!(word.upos, Upos::Pron | Upos::Det));
        let name = Name::new(document, tree, head, r#type).map(Box::new);
        let joined = conjuncts(document, tree, head);
        let kind = match pronoun {
            Some((kind, _)) => kind,
            None if name.is_some() => Kind::Name,
            None if !joined.is_empty() => Kind::Joined,
            None if matches!(word.upos, Upos::Noun | Upos::Propn) => noun_kind(document, tree, head),
            None => Kind::Other,
        };
        let is_pair = is_pair(document, tree, head);
        let is_plural = matches!(kind, Kind::We | Kind::They | Kind::Joined)
            || is_pair
            || kind != Kind::You && (word.feature("Number") == Some("Plur") || matches!(&*word.xpos, "NNS" | "NNPS"));
        let lemma = plain(&document.words[counted(document, tree, head).unwrap_or(head)].lemma);
        let gender = match (&name, pronoun) {
            (Some(name), _) => name.title.and_then(gender),
            (_, Some((_, gender))) => gender,
            _ => gender(&lemma).filter(|_| r#type == EntityType::Person && !is_plural),
        };
        let phrases = joined.into_iter().chain([head]).map(|word| tree.phrase(word));
        let words = phrases.fold(head..head + 1, |a, b| a.start.min(b.start)..a.end.max(b.end));
        let is_reflexive = pronoun.is_some() && (form.ends_with("self") || form.ends_with("selves"));
        Self { head, words, kind, r#type, lemma, gender, is_plural, is_pair, is_reflexive, name }
    }

    pub(crate) fn is_thing(&self) -> bool {
        matches!(self.r#type, EntityType::Object | EntityType::Substance | EntityType::Plant)
    }

    pub(crate) fn is_one_person(&self) -> bool {
        self.r#type == EntityType::Person && !self.is_plural
    }
}

/// The noun that a word of quantity counts: "workers" in "hundreds of workers".
pub(crate) fn counted(document: &Document, tree: &Tree, head: usize) -> Option<usize> {
    let words = &document.words;
    let is_number = words[head].upos == Upos::Num;
    let is_counted = |&noun: &usize| {
        let is_of = tree.child_by(noun, "case").is_some_and(|case| words[case].lemma == "of");
        // "The number of workers" is a figure, and "the 5 of May" a date.
        let is_figure = words[head].lemma == "number" && noun_kind(document, tree, head) == Kind::Definite;
        is_of && words[noun].upos == Upos::Noun && !is_figure
    };
    let is_quantity = is_number || {
        let lemma = plain(&words[head].lemma);
        QUANTITY_WORDS.has(&lemma) || lemma.strip_suffix('s').is_some_and(|one| QUANTITY_WORDS.has(one))
    };
    is_quantity.then(|| tree.children_by(head, "nmod").find(is_counted))?
}

fn is_pair(document: &Document, tree: &Tree, head: usize) -> bool {
    let (word, is_definite) = (&document.words[head], || noun_kind(document, tree, head) == Kind::Definite);
    PAIRS.has(&word.lemma)
        && (word.lemma == "both" || is_definite())
        && !matches!(word.base_relation(), "det" | "cc" | "nummod")
        && tree.child_by(head, "nmod").is_none()
}

fn noun_kind(document: &Document, tree: &Tree, head: usize) -> Kind {
    match tree.children_by(head, "det").next_back().map(|word| plain(&document.words[word].lemma)).as_deref() {
        _ if tree.child_by(head, "nmod:poss").is_some() => Kind::Possessed,
        Some("the" | "this" | "that" | "these" | "those") => Kind::Definite,
        Some(_) => Kind::Indefinite,
        None if tree.child_by(head, "nummod").is_some() => Kind::Indefinite,
        None => Kind::Bare,
    }
}

/// The heads of the phrases that a conjunction joins.
pub(crate) fn conjuncts(document: &Document, tree: &Tree, word: usize) -> Vec<usize> {
    /// A longer list is cut, so that a text of nothing but a list takes no longer than another.
    const MOST: usize = 64;
    let Some([first, last]) = joined_by(&document.words, word) else { return Vec::new() };
    // A predicate noun's conjuncts may be whole clauses.
    let is_phrase = |&conjunct: &usize| conjunct <= last && document.words[conjunct].upos != Upos::Verb;
    [first].into_iter().chain(tree.children_by(first, "conj").take(MOST)).filter(is_phrase).collect()
}
