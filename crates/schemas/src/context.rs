//! A verb's slots and fillers as they are beside the other verbs of a schema.
//!
//! Over a whole corpus one lands goals and flies flags. Beside "take off" and "crash", neither has an object.

use std::collections::BTreeMap;

use crate::count_index::{CountIndex, best};
use crate::counts::{Kind, Term};
use crate::fillers;

/// How many sightings beside the other verbs the whole corpus counts for, in shares and in fillers.
const SHARE_PRIOR: f64 = 4.0;
const FILLER_PRIOR: f64 = 8.0;

/// Some verbs that stand together.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub index: &'a CountIndex,
    pub verbs: &'a [Term],
}

impl Context<'_> {
    /// The share of its verb's uses in which a slot is filled.
    pub fn share(&self, slot: Term) -> f64 {
        let Some(verb) = self.index.verb_of(slot) else { return 0.0 };
        let beside = |term: Term| self.verbs.iter().map(|&it| self.index.count(Kind::Beside, &[term, it])).sum::<f64>();
        let anywhere = self.index.count(Kind::Slot, &[slot]) / self.index.count(Kind::Verb, &[verb]);
        (beside(slot) + SHARE_PRIOR * anywhere) / (beside(verb) + SHARE_PRIOR)
    }

    /// A slot's fillers in the order of the terms, with weights whose sum nears 1 as the evidence grows.
    pub fn fillers(&self, slot: Term) -> Vec<(Term, f64)> {
        let mut own = self.all_fillers(slot);
        let Some(objects) = self.optional_object(slot).map(|object| self.all_fillers(object)) else { return own };
        // "The bill passed" beside "the Senate passed the bill" must not make the bill pass itself.
        let is_noun = |&(filler, _): &(Term, f64)| !fillers::is_type(self.index.name(filler));
        let chief = best(objects.iter().copied().filter(is_noun)).map(|(filler, _)| filler);
        if own.iter().any(|&(filler, weight)| Some(filler) == chief && weight > 0.05) {
            own.retain(|&(filler, weight)| !objects.iter().any(|it| it.0 == filler && it.1 * 2.0 > weight));
        }
        own
    }

    /// For a subject, its verb's object if that is there about as often as not.
    fn optional_object(&self, slot: Term) -> Option<Term> {
        let verb = self.index.verb_of(slot).filter(|_| self.index.role_of(slot) == "subj")?;
        let object = self.index.slots_of(verb).iter().copied().find(|&it| self.index.role_of(it) == "dobj");
        object.filter(|&object| (0.3..0.8).contains(&self.share(object)))
    }

    fn all_fillers(&self, slot: Term) -> Vec<(Term, f64)> {
        let (index, mut weights) = (self.index, BTreeMap::<Term, f64>::new());
        let uses = index.count(Kind::Slot, &[slot]) + 10.0;
        for ([_, filler, _], count) in index.rows(Kind::Filler, &[slot]) {
            weights.insert(filler, FILLER_PRIOR * count / uses);
        }
        for ([.., filler], count) in self.verbs.iter().flat_map(|&verb| index.rows(Kind::Cast, &[slot, verb])) {
            *weights.entry(filler).or_default() += count - 1.0;
        }
        let sum = weights.values().sum::<f64>() + 1.0;
        weights.into_iter().map(|(filler, weight)| (filler, weight / sum)).collect()
    }
}
