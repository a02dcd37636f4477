//! A document's trees, with the questions that the rules ask of any word.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;
use taleweft_document::{Argument, Document, EntityType, Role, SmolStr, Tree, Upos, Word};
use taleweft_lexicon::words::{COMPLETE_ALONE, WANT_OBJECT};

/// The relations that the rules tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Subject,
    OuterSubject,
    Expletive,
    Object,
    IndirectObject,
    Oblique,
    Adverb,
    OpenComplement,
    ClausalComplement,
    AdverbialClause,
    NounClause,
    RelativeClause,
    Parataxis,
    Conjunct,
    Conjunction,
    Auxiliary,
    Copula,
    Mark,
    Case,
    Fixed,
    Particle,
    Determiner,
    Possessor,
    NounModifier,
    Adjective,
    Apposition,
    /// A piece of a longer word or name, or a false start.
    Piece,
    Punctuation,
    Root,
    Other,
}

impl Relation {
    fn of(word: &Word) -> Self {
        let base = word.base_relation();
        match (base, &word.relation[base.len()..]) {
            _ if word.head.is_none() => Self::Root,
            ("punct", _) => Self::Punctuation,
            ("case", _) => Self::Case,
            ("nmod" | "det", ":poss") => Self::Possessor,
            ("det", _) => Self::Determiner,
            ("nsubj" | "csubj", ":outer") => Self::OuterSubject,
            ("nsubj" | "csubj", _) => Self::Subject,
            ("expl", _) => Self::Expletive,
            ("obj", _) => Self::Object,
            ("iobj", _) => Self::IndirectObject,
            ("obl", _) => Self::Oblique,
            ("advmod", _) => Self::Adverb,
            ("amod", _) => Self::Adjective,
            ("nmod", _) => Self::NounModifier,
            ("xcomp", _) => Self::OpenComplement,
            ("ccomp", _) => Self::ClausalComplement,
            ("advcl", _) => Self::AdverbialClause,
            ("acl", ":relcl") => Self::RelativeClause,
            ("acl", _) => Self::NounClause,
            ("parataxis", _) => Self::Parataxis,
            ("conj", _) => Self::Conjunct,
            ("cc", _) => Self::Conjunction,
            ("aux", _) => Self::Auxiliary,
            ("cop", _) => Self::Copula,
            ("mark", _) => Self::Mark,
            ("fixed", _) => Self::Fixed,
            ("appos", _) => Self::Apposition,
            ("compound", ":prt") => Self::Particle,
            ("compound" | "flat" | "goeswith" | "reparandum", _) => Self::Piece,
            _ => Self::Other,
        }
    }
}

/// A verb's inflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Base,
    Present,
    /// The past tense, or a participle that no tag tells from it.
    Past,
    Participle,
    Gerund,
}

pub(crate) struct Syntax<'a> {
    pub document: &'a Document,
    pub words: &'a [Word],
    pub tree: Tree<'a>,
    pub entities: Vec<Option<usize>>,
    /// The arguments already made of words with very many dependents.
    pub list_heads: RefCell<FxHashMap<(usize, Role), Argument>>,
    relations: Vec<Relation>,
}

impl<'a> Syntax<'a> {
    pub fn new(document: &'a Document) -> Self {
        let words = &document.words[..];
        let relations = words.iter().map(Relation::of).collect();
        let (tree, entities) = (Tree::new(words), document.entities_by_word());
        Self { document, words, tree, entities, list_heads: RefCell::default(), relations }
    }

    /// A word's head. Like `relation` and `lemma`, this lets a rule look past the document's end.
    pub fn head(&self, word: usize) -> Option<usize> {
        self.words.get(word)?.head
    }

    pub fn relation(&self, word: usize) -> Relation {
        self.relations.get(word).copied().unwrap_or(Relation::Other)
    }

    pub fn upos(&self, word: usize) -> Upos {
        self.words[word].upos
    }

    /// A word's lemma, or nothing past the document's end.
    pub fn lemma(&self, word: usize) -> &'a str {
        self.words.get(word).map_or("", |word| &word.lemma)
    }

    pub fn lower_form(&self, word: usize) -> Cow<'a, str> {
        lower(self.document.form(word))
    }

    pub fn lower_lemma(&self, word: usize) -> SmolStr {
        lower(self.lemma(word)).into()
    }

    pub fn children(&self, word: usize) -> &[usize] {
        self.tree.children(word)
    }

    pub fn children_by(&self, word: usize, relation: Relation) -> impl DoubleEndedIterator<Item = usize> {
        self.children(word).iter().copied().filter(move |&child| self.relation(child) == relation)
    }

    pub fn child_by(&self, word: usize, relation: Relation) -> Option<usize> {
        self.children_by(word, relation).next()
    }

    /// Whether a word has a dependent by this relation with one of these lemmas.
    pub fn has_child(&self, word: usize, relation: Relation, lemmas: &[&str]) -> bool {
        self.children_by(word, relation).any(|child| lemmas.contains(&self.lemma(child)))
    }

    /// Whether a word heads a clause of its own.
    pub fn is_predicate(&self, word: usize) -> bool {
        matches!(self.upos(word), Upos::Verb | Upos::Aux) || self.child_by(word, Relation::Copula).is_some()
    }

    /// A verb's inflection by its tag, else by its features, else by its ending.
    pub fn form(&self, verb: usize) -> Form {
        let word = &self.words[verb];
        match &*word.xpos {
            "VB" => return Form::Base,
            "VBZ" | "VBP" | "MD" => return Form::Present,
            "VBD" => return Form::Past,
            "VBN" => return Form::Participle,
            "VBG" => return Form::Gerund,
            _ => {}
        }
        let written = self.lower_form(verb);
        match (word.feature("VerbForm"), word.feature("Tense")) {
            (Some("Inf"), _) => Form::Base,
            (Some("Part"), Some("Past")) => Form::Participle,
            (Some("Part" | "Ger"), _) => Form::Gerund,
            (_, Some("Past")) => Form::Past,
            (_, Some("Pres")) => Form::Present,
            _ if written == *word.lemma => Form::Base,
            _ if written.ends_with("ing") => Form::Gerund,
            _ if written == "been" => Form::Participle,
            _ if written == "was" => Form::Past,
            _ if written.ends_with('s') || matches!(&*written, "am" | "are") => Form::Present,
            _ => Form::Past,
        }
    }

    /// Whether a verb is incomplete without an object.
    pub fn wants_object(&self, verb: usize) -> bool {
        let lemma = self.lemma(verb);
        WANT_OBJECT.has(lemma) || (self.transitivity(verb) >= 0.45 && !COMPLETE_ALONE.has(lemma))
    }

    /// Whether a verb hardly ever has an object.
    pub fn is_intransitive(&self, verb: usize) -> bool {
        self.transitivity(verb) < 0.1 && self.child_by(verb, Relation::Particle).is_none()
    }

    fn transitivity(&self, verb: usize) -> f32 {
        // New verbs are mostly transitive: "tweet", "google".
        taleweft_lexicon::transitivity(self.lemma(verb)).unwrap_or(0.5)
    }

    /// A noun's preposition, or nothing, and the word that it hangs on. A conjunct has those of the first.
    pub fn attachment(&self, noun: usize) -> (&'a str, Option<usize>) {
        let first = self.head(noun).filter(|_| self.relation(noun) == Relation::Conjunct).unwrap_or(noun);
        // The head of a long list has its preposition among its first dependents.
        let case = |word: usize| self.children(word).iter().take(4).find(|&&it| self.relation(it) == Relation::Case);
        (case(noun).or_else(|| case(first)).map_or("", |&case| self.lemma(case)), self.head(first))
    }

    /// The entity that a word mentions, or else the one of its apposition.
    pub fn entity_of(&self, word: usize) -> Option<usize> {
        self.entities[word].or_else(|| self.entities[self.child_by(word, Relation::Apposition)?])
    }

    pub fn entity_type(&self, word: usize) -> Option<EntityType> {
        self.entities[word].map(|entity| self.document.entities[entity].r#type)
    }

    pub fn is_time(&self, word: usize) -> bool {
        self.entity_type(word) == Some(EntityType::Time) || self.words[word].supersense.as_deref() == Some("noun.time")
    }

    /// Whether a word may stand for something with purposes of its own.
    pub fn can_act(&self, word: usize) -> bool {
        use EntityType::{Animal, Organization, Person};
        self.entity_type(word).is_none_or(|kind| matches!(kind, Person | Organization | Animal))
    }
}

fn lower(text: &str) -> Cow<'_, str> {
    if text.chars().any(char::is_uppercase) { text.to_lowercase().into() } else { text.into() }
}
