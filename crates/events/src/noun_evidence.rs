//! Whether a noun names an event, by a logistic regression on what the reader and WordNet say of it. `training/` fits
//! the weights.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, EntityType, SmolStr, Upos};
use taleweft_lexicon::words::HANDLING_VERBS;
use taleweft_lexicon::{Pos, Sense, frequency, senses, verb_of};

use crate::syntax::{Relation, Syntax};

/// How many of a noun's hypernyms are evidence.
const MOST_KINDS: usize = 8;

static WEIGHTS: LazyLock<FxHashMap<String, f32>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../models/noun-weights.json")).expect("the embedded weights are whole")
});

/// Each noun that may name an event, with the names of the features that it has.
pub fn noun_evidence(document: &Document) -> Vec<(usize, Vec<String>)> {
    let syntax = Syntax::new(document);
    let candidates = (0..document.words.len()).filter(|&word| verb_of_candidate(&syntax, word).is_some());
    candidates.map(|noun| (noun, features(&syntax, noun))).collect()
}

/// The verb of a noun that the reader takes for something that happened, or for an act or an event. A noun that has
/// none, such as "earthquake", is its own.
pub(crate) fn verb_of_candidate(syntax: &Syntax, noun: usize) -> Option<SmolStr> {
    let word = &syntax.words[noun];
    if word.upos != Upos::Noun || syntax.relation(noun) == Relation::Piece {
        return None;
    }
    let lemma = syntax.lower_lemma(noun);
    let class = word.supersense.as_deref().or_else(|| Some(senses(&lemma, Pos::Noun).next()?.supersense()));
    if !word.realis && !class.is_some_and(is_eventive) {
        return None;
    }
    // WordNet also knows verbs that hardly anyone uses: "to job", "to speechify".
    let verb = verb_of(&lemma).filter(|verb| verb.len() < lemma.len() || frequency(verb, Pos::Verb) > 0);
    // A revolution does not revolutionize.
    let verb = verb.filter(|verb| verb.len() <= lemma.len() + 1 || !verb.starts_with(&*lemma));
    verb.map(Into::into).or((word.realis || syntax.entity_type(noun) == Some(EntityType::Event)).then_some(lemma))
}

pub(crate) fn names_event(syntax: &Syntax, noun: usize) -> bool {
    let is_object = matches!(&*syntax.words[noun].relation, "obj" | "nsubj:pass");
    let verb = syntax.head(noun).map_or("", |verb| syntax.lemma(verb));
    let is_handled = is_object && HANDLING_VERBS.has(verb)
        || syntax.relation(noun) == Relation::Subject && matches!(verb, "lie" | "hang");
    // The weights say nothing of another parser's words, which the reader has not labelled.
    let is_unlabelled = syntax.words[noun].supersense.is_none();
    let odds = || features(syntax, noun).iter().filter_map(|feature| WEIGHTS.get(feature)).sum::<f32>();
    !is_handled && (is_unlabelled || odds() >= 0.0)
}

fn is_eventive(class: &str) -> bool {
    matches!(class, "noun.act" | "noun.event")
}

fn features(syntax: &Syntax, noun: usize) -> Vec<String> {
    let (word, lemma) = (&syntax.words[noun], syntax.lower_lemma(noun));
    let class_of = |word: usize| syntax.words[word].supersense.as_deref().unwrap_or("none");
    let (class, realis) = (class_of(noun), word.realis);
    let kind = syntax.entity_type(noun).map_or("none", EntityType::as_str);
    let number = if syntax.lower_form(noun) == *lemma { "one" } else { "many" };
    let determiner = match syntax.child_by(noun, Relation::Determiner) {
        Some(determiner) => syntax.lower_lemma(determiner),
        None => SmolStr::new_static(syntax.child_by(noun, Relation::Possessor).map_or("none", |_| "possessor")),
    };
    let (link, head) = syntax.attachment(noun);
    let mut features = vec![
        "bias".into(),
        format!("realis={realis}"),
        format!("class={class}"),
        format!("type={kind}"),
        format!("realis,type={realis},{kind}"),
        format!("realis,eventive={realis},{}", is_eventive(class)),
        format!("lemma={lemma}"),
        format!("ending={}", &lemma[lemma.floor_char_boundary(lemma.len().saturating_sub(3))..]),
        format!("determiner,number={determiner},{number}"),
        format!("link={link}"),
        format!("link,determiner,number={link},{determiner},{number}"),
        format!("relation={}", word.relation),
    ];
    if let Some(head) = head {
        features.push(format!("head={}", syntax.lower_lemma(head)));
        features.push(format!("relation,head={},{}", word.base_relation(), class_of(head)));
    }
    for &child in syntax.children(noun) {
        match syntax.relation(child) {
            _ if syntax.is_time(child) => features.push("has=time".into()),
            Relation::NounModifier => features.push(format!("has={}", syntax.attachment(child).0)),
            Relation::Adjective | Relation::Piece | Relation::NounClause => {
                features.push(format!("has={}", syntax.words[child].base_relation()));
            }
            _ => {}
        }
    }
    add_senses(&lemma, class, &mut features);
    features.sort_unstable();
    features.dedup();
    features
}

fn add_senses(lemma: &str, class: &str, features: &mut Vec<String>) {
    let mut all = senses(lemma, Pos::Noun);
    // Senses come with the commonest first, and each is taken to be as common as one over its rank.
    let weight = |is_counted: &dyn Fn(Sense) -> bool| {
        all.clone()
            .zip(1u16..)
            .filter(|&(sense, _)| is_counted(sense))
            .map(|(_, rank)| 1.0 / f32::from(rank))
            .sum::<f32>()
    };
    let share = weight(&|sense| is_eventive(sense.supersense())) / weight(&|_| true).max(1.0);
    features.extend(
        [1, 3, 5, 7, 9].into_iter().filter(|&it| 10.0 * share > it as f32).map(|it| format!("eventive>0.{it}")),
    );
    features.push(format!("first={}", all.clone().next().map_or("none", Sense::supersense)));
    features
        .push(format!("verb={}", verb_of(lemma).map_or("none", |verb| if verb == lemma { "same" } else { "other" })));
    let sense = all.clone().find(|sense| sense.supersense() == class).or_else(|| all.next());
    let kinds = std::iter::successors(sense, |sense| sense.hypernyms().next());
    features.extend(kinds.take(MOST_KINDS).map(|kind| format!("kind={}", kind.number())));
}
