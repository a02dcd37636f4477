//! A text's candidates for mentions, with their phrases and their places in its trees.

use std::ops::Range;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, EntityType, Word};

use crate::Candidate;
use crate::kind::{Kind, plain};
use crate::layout::Layout;
use crate::names::Name;
use crate::phrase::Phrase;

/// A mention is an index into `candidates` and `phrases`.
pub(crate) struct Mentions<'a> {
    pub(crate) layout: Layout<'a>,
    pub(crate) candidates: &'a [Candidate],
    pub(crate) phrases: Vec<Phrase>,
    /// The model's probability for each of a mention's links.
    pub(crate) shares: Vec<Antecedents>,
}

/// Mentions that one may mean the same as, each with its probability.
pub(crate) type Antecedents = Vec<(usize, f32)>;

impl<'a> Mentions<'a> {
    pub(crate) fn new(layout: Layout<'a>, candidates: &'a [Candidate]) -> Self {
        let document = layout.document;
        let phrase = |candidate: &Candidate| Phrase::new(document, &layout.tree, candidate.word, candidate.r#type);
        let mut phrases: Vec<Phrase> = candidates.iter().map(phrase).collect();
        restore_names(document, &mut phrases);
        Self { layout, candidates, phrases, shares: candidates.iter().map(Candidate::shares).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.phrases.len()
    }

    /// The mention that a word heads.
    pub(crate) fn at(&self, word: usize) -> Option<usize> {
        self.candidates.binary_search_by_key(&word, |candidate| candidate.word).ok()
    }

    /// The mentions whose heads are among some words.
    pub(crate) fn within(&self, words: Range<usize>) -> Range<usize> {
        let first_from = |word: usize| self.candidates.partition_point(|candidate| candidate.word < word);
        first_from(words.start)..first_from(words.end)
    }

    pub(crate) fn word(&self, mention: usize) -> &'a Word {
        &self.layout.document.words[self.phrases[mention].head]
    }

    pub(crate) fn text(&self, words: Range<usize>) -> &'a str {
        self.layout.document.text_of(words)
    }

    pub(crate) fn sentence(&self, mention: usize) -> usize {
        self.layout.sentence(self.phrases[mention].head)
    }

    pub(crate) fn quote(&self, mention: usize) -> Option<usize> {
        self.layout.quote(self.phrases[mention].head)
    }

    pub(crate) fn is_likely(&self, mention: usize) -> bool {
        self.candidates[mention].is_likely()
    }

    pub(crate) fn is_subject(&self, mention: usize) -> bool {
        self.word(mention).base_relation() == "nsubj"
    }

    pub(crate) fn is_main_subject(&self, mention: usize) -> bool {
        let (word, words) = (self.word(mention), &self.layout.document.words);
        // "Ada's face fell" tells of Ada.
        let subject = if word.relation == "nmod:poss" { word.head.map_or(word, |head| &words[head]) } else { word };
        let is_main = |verb: usize| matches!(words[verb].base_relation(), "root" | "conj" | "parataxis");
        subject.base_relation() == "nsubj" && subject.head.is_some_and(is_main)
    }

    pub(crate) fn is_vocative(&self, mention: usize) -> bool {
        self.word(mention).relation == "vocative"
    }

    /// Whether it is an "I" or "you" whose meaning depends on who speaks a quotation.
    pub(crate) fn awaits_speaker(&self, mention: usize) -> bool {
        matches!(self.phrases[mention].kind, Kind::I | Kind::You) && self.quote(mention).is_some()
    }

    /// Whether it is a speaker's label.
    pub(crate) fn is_label(&self, mention: usize) -> bool {
        let (turns, head) = (self.layout.labelled, self.phrases[mention].head);
        turns.get(turns.partition_point(|turn| turn.label.end <= head)).is_some_and(|turn| turn.label.contains(&head))
    }

    /// The antecedent that the model prefers to a new entity.
    pub(crate) fn best(&self, mention: usize) -> Option<usize> {
        self.candidates[mention].links.first().filter(|link| link.score > 0.0).map(|link| link.antecedent)
    }

    /// The model's probability that a mention's antecedent is one of those chosen.
    pub(crate) fn share(&self, mention: usize, is_chosen: impl Fn(usize) -> bool) -> f32 {
        self.shares[mention].iter().filter(|link| is_chosen(link.0)).map(|link| link.1).sum()
    }

    /// Whether two words are the subject and an object of one verb, and so are seldom the same.
    pub(crate) fn are_coarguments(&self, a: usize, b: usize) -> bool {
        let words = &self.layout.document.words;
        let is_object_under = |object: usize, subject: usize| {
            matches!(words[object].base_relation(), "obj" | "iobj" | "obl")
                && words[object].head.and_then(|verb| self.layout.subject(verb)) == Some(subject)
        };
        is_object_under(a, b) || is_object_under(b, a)
    }

    /// The mention that the grammar tells from this one: the owner in "her niece", and the subject in "Bo met him".
    pub(crate) fn disjoint_from(&self, mention: usize) -> Option<usize> {
        let (phrase, word) = (&self.phrases[mention], self.word(mention));
        let (words, tree) = (&self.layout.document.words, &self.layout.tree);
        // "Took it with her" and "worked as the pilot" may well mean the subject.
        let is_directed = || {
            tree.child_by(phrase.head, "case").is_some_and(|case| matches!(&*words[case].lemma, "to" | "for" | "at"))
        };
        let subject = || {
            let verb = match &*word.relation {
                "obj" => word.head?,
                "obl" if is_directed() => word.head?,
                "nmod" if phrase.kind == Kind::HeOrShe && is_directed() => {
                    Some(&words[word.head?]).filter(|it| it.relation == "obj")?.head?
                }
                _ => return None,
            };
            self.at(tree.child_by(verb, "nsubj")?)
        };
        match phrase.kind {
            Kind::Possessed if phrase.is_one_person() && phrase.lemma != "self" => self.dependent(mention, "nmod:poss"),
            Kind::Name | Kind::Definite if phrase.is_one_person() => subject(),
            Kind::HeOrShe | Kind::They if !phrase.is_reflexive => subject(),
            _ => None,
        }
    }

    /// The subject that a noun is said to be: "Ada" for "Ada was the pilot". Denials and doubts have none.
    pub(crate) fn predicated(&self, mention: usize) -> Option<usize> {
        let (tree, words, head) = (&self.layout.tree, &self.layout.document.words, self.phrases[mention].head);
        let is_hedged = |clause: usize| {
            tree.children(clause).iter().any(|&child| {
                matches!(&*words[child].lemma, "not" | "never" | "no" | "if" | "whether" | "unless" | "?")
                    || words[child].xpos == "MD"
            })
        };
        let becomes =
            |&verb: &usize| words[head].relation == "xcomp" && matches!(&*words[verb].lemma, "become" | "remain");
        let clause = tree.child_by(head, "cop").map(|_| head).or(words[head].head.filter(becomes))?;
        let is_phrase = tree.children_by(head, "case").next().is_some();
        self.at(tree.child_by(clause, "nsubj").filter(|_| !is_phrase && !is_hedged(clause) && !is_hedged(head))?)
    }

    /// The mention that this one hangs on by a relation.
    pub(crate) fn governor(&self, mention: usize, relation: &str) -> Option<usize> {
        let word = self.word(mention);
        self.at(word.head.filter(|_| word.base_relation() == relation)?)
    }

    /// The first mention that hangs on this one by a relation.
    pub(crate) fn dependent(&self, mention: usize, relation: &str) -> Option<usize> {
        self.at(self.layout.tree.child_by(self.phrases[mention].head, relation)?)
    }
}

/// The tagger now and then takes a name such as "Hands" or "Rose" for a noun. The rest of the text knows better.
fn restore_names(document: &Document, phrases: &mut [Phrase]) {
    const KNOWN: usize = 3;
    let mut known = FxHashMap::<&str, Vec<EntityType>>::default();
    for phrase in phrases.iter().filter(|phrase| phrase.name.as_ref().is_some_and(|name| name.words.len() == 1)) {
        known.entry(document.form(phrase.head)).or_default().push(phrase.r#type);
    }
    for phrase in phrases.iter_mut().filter(|phrase| phrase.kind == Kind::Bare && phrase.words.len() == 1) {
        let form = document.form(phrase.head);
        if let Some(types) =
            known.get(form).filter(|types| types.len() >= KNOWN && form.starts_with(char::is_uppercase))
        {
            (phrase.r#type, phrase.is_plural) = (types[types.len() / 2], false);
            let name = Name { words: phrase.words.clone(), title: None, parts: vec![plain(form)] };
            (phrase.kind, phrase.name) = (Kind::Name, Some(Box::new(name)));
        }
    }
}
