//! Which words fill a role, and how each is shown.

use std::ops::Range;

use taleweft_document::{Argument, Role, SmolStr, Upos};
use taleweft_lexicon::words::{COLLECTIVES, DEGREE_ADVERBS, EXCLUSIVE_ADVERBS, PART_QUANTIFIERS, WHOLE_QUANTIFIERS};

use super::MOST_CARRIED;
use crate::syntax::{Form, Relation, Syntax};

/// The most prepositions that one noun is taken to have: "to and from".
const MOST_PREPOSITIONS: usize = 4;

/// An argument while the rules still move it about.
#[derive(Clone, Debug)]
pub(super) struct Filler {
    pub role: Role,
    pub word: usize,
    /// Whether it stands in the clause itself, and was not carried in.
    pub own: bool,
}

/// A word and those joined to it, less any that are set aside: "Ada and Bo, but not Cy".
pub(super) fn conjuncts(syntax: &Syntax, first: usize) -> impl Iterator<Item = usize> {
    let is_clause = syntax.is_predicate(first);
    let joined = move |word: usize| {
        syntax.children_by(word, Relation::Conjunct).filter(move |&next| is_clause == syntax.is_predicate(next))
    };
    let mut waiting = Vec::new();
    let all = std::iter::successors(Some(first), move |&word| {
        waiting.extend(joined(word).rev());
        waiting.pop()
    });
    // A past tense is no fellow of an infinitive, whatever the parser says.
    let is_stray = move |word| syntax.form(word) == Form::Past && syntax.form(first) == Form::Base;
    all.filter(move |&word| word == first || !if is_clause { is_stray(word) } else { is_set_aside(syntax, word) })
}

fn is_set_aside(syntax: &Syntax, conjunct: usize) -> bool {
    syntax.children(conjunct).iter().any(|&child| match (syntax.relation(child), syntax.lemma(child)) {
        (Relation::Adverb | Relation::Conjunction, "not") => !EXCLUSIVE_ADVERBS.has(syntax.lemma(child + 1)),
        (Relation::Conjunction, "rather" | "instead") | (Relation::Subject, _) => true,
        _ => false,
    })
}

pub(super) fn add_joined(syntax: &Syntax, role: Role, first: usize, fillers: &mut Vec<Filler>) {
    fillers.extend(conjuncts(syntax, first).map(|word| Filler { role: role.clone(), word, own: true }));
}

/// Adds nouns under their prepositions. One that has none is an adverb: "last week".
pub(super) fn add_oblique(syntax: &Syntax, first: usize, fillers: &mut Vec<Filler>) {
    add_under_prepositions(syntax, conjuncts(syntax, first), Role::Adverb, fillers);
}

/// Adds what a copula says of its subject: "was *tired* and *in pain*".
pub(super) fn add_predicate(syntax: &Syntax, head: usize, children: &[usize], fillers: &mut Vec<Filler>) {
    let joined = children.iter().copied().filter(|&child| {
        syntax.relation(child) == Relation::Conjunct && !syntax.is_predicate(child) && !is_set_aside(syntax, child)
    });
    add_under_prepositions(syntax, [head].into_iter().chain(joined), Role::Complement, fillers);
}

fn add_under_prepositions(syntax: &Syntax, words: impl Iterator<Item = usize>, bare: Role, fillers: &mut Vec<Filler>) {
    let mut latest = Vec::new();
    for word in words {
        let own = prepositions(syntax, word);
        if !own.is_empty() || syntax.upos(word) == Upos::Adj {
            latest = own;
        }
        if latest.is_empty() {
            fillers.push(Filler { role: bare.clone(), word, own: true });
        }
        fillers.extend(latest.iter().map(|name| Filler { role: Role::Prep(name.clone()), word, own: true }));
    }
}

/// A noun's prepositions. The words of one are joined by underscores: `out_of`.
pub(super) fn prepositions(syntax: &Syntax, noun: usize) -> Vec<SmolStr> {
    let mut names: Vec<SmolStr> = Vec::new();
    let mut end = None;
    let cases = syntax.children_by(noun, Relation::Case).filter(|&case| syntax.upos(case) != Upos::Part || case < noun);
    let joined = cases.flat_map(|case| [case].into_iter().chain(syntax.children_by(case, Relation::Conjunct)));
    for case in joined.take(MOST_PREPOSITIONS) {
        for word in [case].into_iter().chain(syntax.children_by(case, Relation::Fixed).take(MOST_PREPOSITIONS)) {
            let written = syntax.lower_form(word);
            let name = if written.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                written.into()
            } else {
                crate::slot::token(&syntax.lower_lemma(word))
            };
            match names.last_mut() {
                Some(last) if end == Some(word) => *last = format!("{last}_{name}").into(),
                _ => names.push(name),
            }
            end = Some(word + 1);
        }
    }
    names
}

/// Whether this is a preposition that has lost its noun: "the house she lived *in*".
pub(super) fn is_stranded(syntax: &Syntax, filler: &Filler) -> bool {
    filler.role == Role::Adverb && syntax.upos(filler.word) == Upos::Adp
}

/// The role that a stranded preposition leaves open.
pub(super) fn stranded(syntax: &Syntax, fillers: &[Filler]) -> Option<Role> {
    let filler = fillers.iter().find(|filler| is_stranded(syntax, filler))?;
    Some(Role::Prep(crate::slot::token(&syntax.lower_lemma(filler.word))))
}

/// An event's arguments in the text's order, each once.
pub(super) fn arguments(syntax: &Syntax, predicate: usize, fillers: impl Iterator<Item = Filler>) -> Vec<Argument> {
    let mut arguments: Vec<_> = fillers.map(|filler| remembered(syntax, predicate, filler)).collect();
    arguments.sort_by(|a, b| (a.word, &a.role).cmp(&(b.word, &b.role)));
    arguments.dedup_by(|a, b| a.word == b.word && a.role == b.role);
    // "Ada is a doctor" describes Ada. Naming her again would lose the doctor.
    let subject = arguments.iter().find(|argument| argument.role == Role::Subj).and_then(|argument| argument.entity);
    let object = arguments.iter().find(|argument| argument.role == Role::Dobj).and_then(|argument| argument.entity);
    for argument in arguments.iter_mut().filter(|argument| argument.role == Role::Complement) {
        argument.entity.take_if(|entity| [subject, object].contains(&Some(*entity)));
    }
    arguments
}

/// The head of a long list may be carried to as many verbs, and its dependents should be read only once.
fn remembered(syntax: &Syntax, predicate: usize, filler: Filler) -> Argument {
    if syntax.children(filler.word).len() < MOST_CARRIED || filler.own {
        return argument(syntax, predicate, filler);
    }
    let mut known = syntax.list_heads.borrow_mut();
    known.entry((filler.word, filler.role.clone())).or_insert_with(|| argument(syntax, predicate, filler)).clone()
}

fn argument(syntax: &Syntax, predicate: usize, Filler { role, word: outer, .. }: Filler) -> Argument {
    let (document, tree) = (syntax.document, &syntax.tree);
    let is_own_predicate = syntax.head(predicate) == Some(outer) && syntax.relation(predicate) == Relation::Copula;
    let is_clause = match syntax.upos(outer) {
        Upos::Verb | Upos::Aux => true,
        _ => role == Role::Complement && !is_own_predicate && syntax.is_predicate(outer),
    };
    let (word, text) = match partitive(syntax, outer) {
        Some((whole, true)) => (whole, tree.compound(whole)),
        Some((whole, false)) => (outer, outer..tree.compound(whole).end),
        None if syntax.lemma(outer) == "one" && syntax.has_child(outer, Relation::Determiner, &["no"]) => {
            (outer, tree.reach(outer).start..outer + 1)
        }
        None if is_clause => (outer, outer..outer + 1),
        None => (outer, tree.compound(outer)),
    };
    let phrase = match syntax.upos(outer) {
        _ if is_clause => clause_phrase(syntax, outer, is_own_predicate.then_some(predicate)),
        Upos::Adj | Upos::Adv => graded_phrase(syntax, outer),
        _ => tree.phrase(outer),
    };
    Argument {
        role,
        word,
        entity: syntax.entity_of(word).filter(|_| !is_clause),
        text: document.text_of(text).into(),
        phrase: document.span_of(phrase),
    }
}

/// For "some of the men": the men, and whether the phrase stands for them all.
fn partitive(syntax: &Syntax, word: usize) -> Option<(usize, bool)> {
    if syntax.lemma(word + 1) != "of" {
        return None;
    }
    let whole = syntax.head(word + 1).filter(|&whole| whole > word && syntax.head(whole) == Some(word))?;
    let lemma = syntax.lower_lemma(word);
    let mentions = |word: usize| syntax.entities[word].map_or(0, |at| syntax.document.entities[at].mentions.len());
    // Later words may refer to either noun, and the chain should follow them.
    let is_followed = mentions(word) > mentions(whole).max(1);
    let is_definite = matches!(syntax.upos(whole), Upos::Pron | Upos::Det)
        || syntax.child_by(whole, Relation::Possessor).is_some()
        || syntax.child_by(whole, Relation::Determiner).is_some();
    if WHOLE_QUANTIFIERS.has(&lemma) {
        Some((whole, !is_followed))
    } else if PART_QUANTIFIERS.has(&lemma) || COLLECTIVES.has(&lemma) || syntax.upos(word) == Upos::Num {
        let is_measure = lemma == "one" || syntax.has_child(word, Relation::Determiner, &["the"]);
        Some((whole, !is_followed && !is_definite && !is_measure))
    } else {
        None
    }
}

/// A clause without its later conjuncts, the copula above it, or the punctuation around it.
fn clause_phrase(syntax: &Syntax, head: usize, outer_copula: Option<usize>) -> Range<usize> {
    let parts = syntax.children(head).iter().filter(|&&child| match syntax.relation(child) {
        Relation::Punctuation | Relation::Conjunction => false,
        Relation::Conjunct => !syntax.is_predicate(child),
        _ => outer_copula.is_none_or(|copula| child > copula),
    });
    let reaches = parts.map(|&child| syntax.tree.reach(child));
    reaches.fold(head..head + 1, |range, reach| range.start.min(reach.start)..range.end.max(reach.end))
}

/// An adjective or adverb with the words that grade it: "much too late".
fn graded_phrase(syntax: &Syntax, word: usize) -> Range<usize> {
    let mut range = syntax.tree.phrase(word);
    if let Some(grade) = range.start.checked_sub(1).filter(|&before| syntax.head(before) == Some(word))
        && (DEGREE_ADVERBS.has(syntax.lemma(grade)) || syntax.lemma(grade) == "no")
    {
        range.start = syntax.tree.reach(grade).start;
    }
    range
}
