//! Clusters of the names that mean the same kind of actor.
//!
//! Vectors alone put "police" nearer to "criminals" than to "detectives", and WordNet alone takes a father for a priest.
//! So both must agree.

use std::collections::HashMap;

use taleweft_document::Vector;
use taleweft_lexicon::words::member_of_collective;
use taleweft_lexicon::{Ancestry, Pos, Sense, lemmas, senses};

/// The least cosine between the nearest names of two clusters that become one.
const NEAR: f32 = 0.55;
/// The same where a word before the noun may make another thing of it: "tax officers".
const NEAR_COMPOUND: f32 = 0.8;
/// How many of a noun's senses count, and how many links one may lie below another.
const SENSES: usize = 3;
const LINKS: u32 = 2;

/// What WordNet says of a name.
struct Meaning {
    senses: Vec<Sense>,
    ancestry: Ancestry,
    /// Whether it knows only the last word.
    is_compound: bool,
}

impl Meaning {
    fn of(name: &str) -> Self {
        let last = name.rsplit(' ').next().unwrap_or(name);
        let whole = lemmas(&name.replace(' ', "_"), Pos::Noun);
        let is_compound = whole.is_empty() && last != name;
        let nouns = if is_compound { lemmas(last, Pos::Noun) } else { whole };
        let nouns = nouns.into_iter().flat_map(|noun| member_of_collective(noun).into_iter().chain([noun]));
        let mut senses: Vec<Sense> = nouns.flat_map(|noun| senses(noun, Pos::Noun).take(SENSES)).collect();
        senses.retain(|sense| matches!(sense.supersense(), "noun.person" | "noun.group"));
        Self { ancestry: Ancestry::of(senses.iter().copied()), senses, is_compound }
    }

    /// Whether the two are synonyms, or one is a kind of the other.
    fn fits(&self, other: &Self) -> bool {
        let is_own = |sense: Sense| self.senses.contains(&sense) || other.senses.contains(&sense);
        self.ancestry.distance_through(&other.ancestry, is_own).is_some_and(|links| links <= LINKS)
    }
}

/// Each name's cluster, which is called by its first name. The names come with their vectors, the commonest first.
pub fn clusters(names: &[(String, Vector)]) -> HashMap<String, String> {
    let meanings: Vec<Meaning> = names.iter().map(|(name, _)| Meaning::of(name)).collect();
    let mut links = Vec::new();
    for (later, (_, vector)) in names.iter().enumerate() {
        for (earlier, (_, other)) in names[..later].iter().enumerate() {
            let (cosine, pair) = (vector.cosine(&other.0), [&meanings[earlier], &meanings[later]]);
            let least = if pair.iter().any(|it| it.is_compound) { NEAR_COMPOUND } else { NEAR };
            links.extend((cosine >= least && pair[0].fits(pair[1])).then_some((cosine, earlier, later)));
        }
    }
    links.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut firsts: Vec<usize> = (0..names.len()).collect();
    for (_, one, other) in links {
        let (first, second) = (firsts[one].min(firsts[other]), firsts[one].max(firsts[other]));
        // Every name must fit the first, or links would lead from sons through children to daughters.
        let mut members = (0..names.len()).filter(|&name| firsts[name] == second);
        if first != second && members.all(|name| meanings[first].fits(&meanings[name])) {
            firsts.iter_mut().filter(|it| **it == second).for_each(|it| *it = first);
        }
    }
    names.iter().zip(firsts).map(|((name, _), first)| (name.clone(), names[first].0.clone())).collect()
}
