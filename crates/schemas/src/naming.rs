//! The names of a schema's roles.

use std::collections::BTreeMap;

use taleweft_lexicon::words::{ANYONE, doer_noun, role_noun};

use crate::context::Context;
use crate::count_index::{CountIndex, best};
use crate::counts::{Kind, Term};
use crate::fillers;

/// What is left of the score of a filler that fits anyone, and of one that stands for the names of things.
const ANYONE_WEIGHT: f64 = 0.6;
const TYPE_WEIGHT: f64 = 0.4;
/// A filler with this share of the best one's worth is about as good a name.
const CLOSE: f64 = 0.6;
/// The share of a role's fillers that a noun needs to name it, for persons and for others: few who cry are princesses.
const LEAST_SHARES: [f64; 2] = [0.1, 0.04];
/// A slot's votes for what its person is called: by the list, by its verb's doer, and the factor for the seed's.
const LISTED_VOTES: f64 = 2.0;
const DOER_VOTES: f64 = 0.6;
const SEED_WEIGHT: f64 = 2.5;
/// The votes for each slot that such a noun needs, unless it is a filler too: one who waits is seldom a waiter.
const LEAST_VOTES: f64 = 0.33;

/// Names for a role, the best first. `ranked` are its fillers with their scores.
///
/// A telling filler leads. Then comes what a person in such slots is called, and then the role's kind. The last name
/// has one of its slots in it, so no other role can have taken it.
pub(crate) fn names(context: Context, slots: &[Term], ranked: &[(Term, f64)]) -> Vec<String> {
    let index = context.index;
    let (kind, called) = (kind_of(index, slots), called(index, context.verbs[0], slots));
    let is_person = kind == Some("person");
    let weights: Vec<(Term, f64)> = slots.iter().flat_map(|&slot| context.fillers(slot)).collect();
    let is_usual = |name: &str| {
        let sum: f64 = weights.iter().filter(|it| index.name(it.0) == name).map(|it| it.1).sum();
        sum >= LEAST_SHARES[usize::from(!is_person)] * slots.len() as f64
    };

    let is_vague = |name: &str| fillers::is_type(name) || ANYONE.has(name);
    let worth = |&(filler, score): &(Term, f64)| match index.name(filler).as_str() {
        name if name == "PERSON" || ANYONE.has(name) => (name, score * ANYONE_WEIGHT),
        name if fillers::is_type(name) => (name, score * TYPE_WEIGHT),
        name => (name, score),
    };
    let mut ranked: Vec<_> = ranked.iter().map(worth).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let most = ranked.first().map_or(0.0, |&(_, most)| most);
    let telling = |least: f64| {
        ranked.iter().filter(move |it| it.1 >= most * least && !is_vague(it.0) && is_usual(it.0)).map(|it| it.0)
    };

    let is_borne_out = |&&(noun, votes): &&(&str, f64)| {
        is_person && (votes >= LEAST_VOTES * slots.len() as f64 || ranked.iter().any(|&(filler, _)| filler == noun))
    };
    let sure = telling(1.0).chain(called.iter().find(is_borne_out).map(|it| it.0)).chain(telling(CLOSE)).chain(kind);
    let is_subject = slots.iter().any(|&slot| index.role_of(slot) == "subj");
    let others = called.iter().filter(|_| is_person || is_subject).chain(&ranked).map(|it| it.0);
    let plain = match (is_person, is_subject) {
        (true, _) => ["counterpart", "participant"],
        (false, true) => ["agent", "thing"],
        (false, false) => ["thing", "target"],
    };
    let names = sure.chain(others.filter(|name| !fillers::is_type(name))).chain(plain);
    names.map(String::from).chain(slots.first().map(|&slot| described(index, slot))).collect()
}

/// The commonest class of what fills the slots: "person", "place".
fn kind_of<'a>(index: &'a CountIndex, slots: &[Term]) -> Option<&'a str> {
    let mut shares = BTreeMap::<Term, f64>::new();
    for &slot in slots {
        let uses = index.count(Kind::Slot, &[slot]);
        index.rows(Kind::Class, &[slot]).for_each(|([_, it, _], count)| *shares.entry(it).or_default() += count / uses);
    }
    best(shares).map(|(class, _)| index.name(class).as_str())
}

/// What a person in the slots is called, with the slots' votes, the most first.
fn called(index: &CountIndex, seed: Term, slots: &[Term]) -> Vec<(&'static str, f64)> {
    let mut votes = BTreeMap::<&str, f64>::new();
    for (&slot, verb) in slots.iter().filter_map(|slot| Some((slot, index.verb_of(*slot)?))) {
        let (role, name) = (index.role_of(slot), index.name(verb));
        let listed = role_noun(name, role == "subj").filter(|_| matches!(role, "subj" | "dobj"));
        let doer = || Some((doer_noun(name).filter(|_| role == "subj")?, DOER_VOTES));
        if let Some((noun, own)) = listed.map(|noun| (noun, LISTED_VOTES)).or_else(doer) {
            *votes.entry(noun).or_default() += if verb == seed { own * SEED_WEIGHT } else { own };
        }
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_by(|a, b| b.1.total_cmp(&a.1));
    votes
}

fn described(index: &CountIndex, slot: Term) -> String {
    let verb = index.name(slot).split(':').next().unwrap_or_default();
    let words = match index.role_of(slot) {
        "subj" => format!("subject of {verb}"),
        "dobj" => format!("object of {verb}"),
        "iobj" => format!("recipient of {verb}"),
        role => format!("object of {verb} {}", role.trim_start_matches("prep:")),
    };
    words.replace('_', " ")
}
