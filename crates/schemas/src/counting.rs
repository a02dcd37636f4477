//! The counts of one document.

use rustc_hash::FxHashSet;
use taleweft_document::SmolStr;

use crate::counts::{Key, Kind, Term};
use crate::outline::{Action, Part};
use crate::{Counts, Method, Outline, verbs};

/// The default method counts a thing once in so many sentences: once in an article, and once in a novel's scene.
pub(crate) const SCENE: usize = 60;
/// How far back in its chain a step is paired, so that a hero's pairs do not grow with the square of a novel.
const REACH: usize = 12;
const PAPER_REACH: usize = 50;
/// Verbs are near within so many sentences and events.
const NEAR_SENTENCES: usize = 3;
const NEAR_EVENTS: usize = 8;
/// The votes of "arrested and charged", where two steps of a chain have one.
const TIE_VOTES: u64 = 6;

impl Counts {
    /// The counts of one document.
    pub fn of(outline: &Outline, method: Method) -> Self {
        let mut tally = Tally::default();
        tally.met.reserve(outline.actions.len().min(1000) * 16);
        tally.counts.add(Key::new(Kind::Documents, &[]), 1);
        match method {
            Method::Careful => tally.carefully(outline),
            Method::Paper => tally.as_the_paper(outline),
        }
        tally.counts
    }
}

#[derive(Default)]
struct Tally {
    counts: Counts,
    /// The keys that each scene has had.
    met: FxHashSet<(usize, Key)>,
}

/// An action with its terms.
struct Act<'a> {
    action: &'a Action,
    verb: Term,
    /// Whether its verb may join any schema.
    is_telling: bool,
    /// Each part's slot and filler.
    parts: Vec<(Term, Option<Term>)>,
}

/// A step of a chain.
struct Step<'a> {
    chain: usize,
    act: &'a Act<'a>,
    slot: Term,
    filler: Option<Term>,
}

impl Tally {
    fn carefully(&mut self, outline: &Outline) {
        let actions = outline.actions.iter().filter(|action| !action.is_nominal && !verbs::is_empty(&action.verb));
        let acts: Vec<Act> = actions.map(|action| self.act(action, |part| part.filler.as_ref())).collect();
        let mut steps = Vec::new();
        for act in &acts {
            let scene = act.action.sentence / SCENE;
            self.once(scene, Key::new(Kind::Verb, &[act.verb]));
            for (part, &(slot, filler)) in act.action.parts.iter().zip(&act.parts) {
                self.once(scene, Key::new(Kind::Slot, &[slot]));
                filler.map(|filler| self.once(scene, Key::new(Kind::Filler, &[slot, filler])));
                steps.push(Step { chain: outline.actors[part.actor].kin, act, slot, filler });
            }
        }
        let telling: Vec<&Act> = acts.iter().filter(|act| act.is_telling).collect();
        for (at, second) in telling.iter().enumerate() {
            for first in telling[at.saturating_sub(NEAR_EVENTS)..at].iter().filter(|first| first.verb != second.verb) {
                let (scene, distance) =
                    (second.action.sentence / SCENE, second.action.sentence - first.action.sentence);
                if distance <= NEAR_SENTENCES {
                    self.pair(scene, Kind::Near, Kind::Neighbours, [first.verb, second.verb]);
                }
                if distance == 0 {
                    self.tie(first, second);
                    self.beside(scene, first, second);
                }
            }
        }
        for_each_pair(&mut steps, REACH, |first, second| {
            let (scene, distance) =
                (second.act.action.sentence / SCENE, second.act.action.sentence - first.act.action.sentence);
            if distance <= SCENE && (first.act.is_telling || second.act.is_telling) {
                self.pair(scene, Kind::Pair, Kind::Paired, [first.slot, second.slot]);
                self.vote(scene, first.act, second.act);
                self.beside(scene, first.act, second.act);
            }
        });
    }

    fn as_the_paper(&mut self, outline: &Outline) {
        let actions = outline.actions.iter().filter(|action| !action.is_nominal);
        let acts: Vec<Act> =
            actions.map(|it| self.act(it, |part| outline.actors[part.actor].head_word.as_ref())).collect();
        let mut steps = Vec::new();
        for act in &acts {
            self.once(0, Key::new(Kind::Verb, &[act.verb]));
            for (part, &(slot, filler)) in act.action.parts.iter().zip(&act.parts) {
                if part.is_subject_or_object() {
                    self.counts.add(Key::new(Kind::Slot, &[slot]), 1);
                    filler.into_iter().for_each(|filler| self.counts.add(Key::new(Kind::Filler, &[slot, filler]), 1));
                    steps.push(Step { chain: part.actor, act, slot, filler });
                }
            }
        }
        for_each_pair(&mut steps, PAPER_REACH, |first, second| {
            let [a, b] = self.sorted([first.slot, second.slot]);
            self.counts.add(Key::new(Kind::Shared, &[a, b]), 1);
            first.filler.into_iter().for_each(|filler| self.counts.add(Key::new(Kind::Typed, &[a, b, filler]), 1));
            self.vote(0, first.act, second.act);
        });
    }

    fn act<'a>(&mut self, action: &'a Action, filler: impl Fn(&'a Part) -> Option<&'a SmolStr>) -> Act<'a> {
        let counts = &mut self.counts;
        let parts =
            action.parts.iter().map(|it| (counts.term(&it.slot), filler(it).map(|it| counts.term(it)))).collect();
        Act { action, verb: counts.term(&action.verb), is_telling: !verbs::goes_with_everything(&action.verb), parts }
    }

    /// Counts a key unless the scene has had it, and tells which.
    fn once(&mut self, scene: usize, key: Key) -> bool {
        let is_new = self.met.insert((scene, key));
        if is_new {
            self.counts.add(key, 1);
        }
        is_new
    }

    fn pair(&mut self, scene: usize, kind: Kind, margin: Kind, terms: [Term; 2]) {
        if self.once(scene, Key::new(kind, &self.sorted(terms))) {
            terms.into_iter().for_each(|term| self.counts.add(Key::new(margin, &[term]), 1));
        }
    }

    fn beside(&mut self, scene: usize, first: &Act, second: &Act) {
        for (act, other) in [(first, second), (second, first)].into_iter().filter(|(a, b)| a.is_telling && b.is_telling)
        {
            if self.once(scene, Key::new(Kind::Beside, &[act.verb, other.verb])) {
                for &(slot, filler) in &act.parts {
                    self.once(scene, Key::new(Kind::Beside, &[slot, other.verb]));
                    filler.map(|filler| self.once(scene, Key::new(Kind::Cast, &[slot, other.verb, filler])));
                }
            }
        }
    }

    fn vote(&mut self, scene: usize, first: &Act, second: &Act) {
        let is_in_order = first.action.time_rank <= second.action.time_rank;
        let verbs = if is_in_order { [first.verb, second.verb] } else { [second.verb, first.verb] };
        self.once(scene, Key::new(Kind::Before, &verbs));
    }

    fn tie(&mut self, first: &Act, second: &Act) {
        for (early, late) in [(first, second), (second, first)] {
            if late.action.ties[0] == Some(early.action.event) || early.action.ties[1] == Some(late.action.event) {
                self.counts.add(Key::new(Kind::Before, &[early.verb, late.verb]), TIE_VOTES);
            }
        }
    }

    fn sorted(&self, [a, b]: [Term; 2]) -> [Term; 2] {
        if self.counts.names[a as usize] <= self.counts.names[b as usize] { [a, b] } else { [b, a] }
    }
}

/// Visits each two steps of one chain that have different verbs, the earlier first.
fn for_each_pair(steps: &mut [Step], reach: usize, mut visit: impl FnMut(&Step, &Step)) {
    steps.sort_by_key(|link| link.chain);
    for chain in steps.chunk_by(|a, b| a.chain == b.chain) {
        for (at, second) in chain.iter().enumerate() {
            let earlier = chain[at.saturating_sub(reach)..at].iter().filter(|first| first.act.verb != second.act.verb);
            earlier.for_each(|first| visit(first, second));
        }
    }
}
