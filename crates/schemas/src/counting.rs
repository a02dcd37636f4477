//! The counts of one document.
//!
//! *Bonds* choose a schema's verbs. *Details* then give it its order and its roles. Most counts are details, of which
//! only those matter whose two verbs end up in one schema.

use rustc_hash::FxHashSet;
use taleweft_document::SmolStr;
use taleweft_lexicon::words::{EMPTY_VERBS, GENERAL_VERBS};

use crate::counts::{Key, Kind, Term};
use crate::outline::{Action, Part};
use crate::{Counts, Method, Outline};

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
    /// All the counts of one document.
    pub fn of(outline: &Outline, method: Method) -> Self {
        let (mut tally, acts) = Tally::new(outline, method);
        tally.bonds(&acts);
        tally.details(&acts, |_, _| true);
        tally.counts
    }

    /// Only the counts that [`Drafts::new`](crate::Drafts::new) needs.
    pub fn of_bonds(outline: &Outline, method: Method) -> Self {
        let (mut tally, acts) = Tally::new(outline, method);
        tally.bonds(&acts);
        tally.counts
    }

    /// Only the details of verbs that `number` knows, and whose numbers are in `pairs`.
    pub(crate) fn of_details(
        outline: &Outline,
        method: Method,
        number: impl Fn(&str) -> Option<Term>,
        pairs: &FxHashSet<[Term; 2]>,
    ) -> Self {
        let (mut tally, acts) = Tally::new(outline, method);
        let numbers: Vec<_> = tally.counts.names.iter().map(|name| number(name)).collect();
        let number = |act: &Act| numbers[act.verb as usize];
        tally.details(&acts, |a, b| number(a).zip(number(b)).is_some_and(|(a, b)| pairs.contains(&[a, b])));
        tally.counts
    }
}

struct Tally {
    method: Method,
    counts: Counts,
    /// The keys that each scene has had.
    met: FxHashSet<(u32, Key)>,
}

/// An action with its terms.
struct Act<'a> {
    action: &'a Action,
    verb: Term,
    scene: u32,
    /// Whether its verb may join any schema.
    is_telling: bool,
    parts: Vec<Filled>,
}

/// A slot with its filler, and the chain that it is in.
#[derive(Clone, Copy)]
struct Filled {
    chain: usize,
    slot: Term,
    filler: Option<Term>,
    class: Option<Term>,
}

/// A step of a chain.
type Step<'a> = (&'a Act<'a>, Filled);

impl Tally {
    fn new<'a>(outline: &'a Outline, method: Method) -> (Self, Vec<Act<'a>>) {
        let (mut counts, is_paper) = (Counts::default(), method == Method::Paper);
        let actions = outline.actions.iter().filter(|it| !it.is_nominal && (is_paper || !EMPTY_VERBS.has(&it.verb)));
        let act = |action: &'a Action| {
            let Action { verb, sentence, parts, .. } = action;
            let filled = |part: &Part| {
                let actor = &outline.actors[part.actor];
                let (chain, filler): (_, &Option<SmolStr>) =
                    if is_paper { (part.actor, &actor.head_word) } else { (actor.kin, &part.filler) };
                let [filler, class] = [filler, &part.class].map(|name| name.as_ref().map(|it| counts.term(it)));
                Filled { chain, slot: counts.term(&part.slot), filler, class }
            };
            let parts = parts.iter().filter(|part| !is_paper || part.is_subject_or_object()).map(filled).collect();
            let scene = if is_paper { 0 } else { (sentence / SCENE) as u32 };
            Act { action, verb: counts.term(verb), scene, is_telling: !GENERAL_VERBS.has(verb), parts }
        };
        let acts = actions.map(act).collect();
        (Self { method, counts, met: FxHashSet::default() }, acts)
    }

    fn bonds(&mut self, acts: &[Act]) {
        self.met.reserve(acts.len().min(1000) * 12);
        self.counts.add(Key::new(Kind::Documents, &[]), 1);
        for act in acts {
            self.once(act.scene, Key::new(Kind::Verb, &[act.verb]));
            for &Filled { slot, filler, class, .. } in &act.parts {
                let filler = filler.map(|filler| Key::new(Kind::Filler, &[slot, filler]));
                let class = class.map(|class| Key::new(Kind::Class, &[slot, class]));
                for key in [Key::new(Kind::Slot, &[slot])].into_iter().chain(filler).chain(class) {
                    match self.method {
                        Method::Careful => _ = self.once(act.scene, key),
                        Method::Paper => self.counts.add(key, 1),
                    }
                }
            }
        }
        if self.method == Method::Paper {
            return for_each_pair(acts, self.method, |(_, first), (_, second)| {
                let [a, b] = self.sorted([first.slot, second.slot]);
                self.counts.add(Key::new(Kind::Shared, &[a, b]), 1);
                first.filler.into_iter().for_each(|it| self.counts.add(Key::new(Kind::Typed, &[a, b, it]), 1));
            });
        }
        for_each_near(acts, NEAR_SENTENCES, |first, second| {
            self.pair(second.scene, Kind::Near, Kind::Neighbours, [first.verb, second.verb]);
        });
        for_each_pair(acts, self.method, |(_, first), (act, second)| {
            self.pair(act.scene, Kind::Pair, Kind::Paired, [first.slot, second.slot]);
        });
    }

    fn details(&mut self, acts: &[Act], is_wanted: impl Fn(&Act, &Act) -> bool) {
        let is_careful = self.method == Method::Careful;
        for_each_near(if is_careful { acts } else { &[] }, 0, |first, second| {
            if is_wanted(first, second) {
                self.tie(first, second);
                self.beside(first, second);
            }
        });
        for_each_pair(acts, self.method, |(first, _), (second, _)| {
            if is_wanted(first, second) {
                self.vote(first, second);
                if is_careful && first.is_telling && second.is_telling {
                    self.beside(first, second);
                }
            }
        });
    }

    /// Counts a key unless the scene has had it, and tells which.
    fn once(&mut self, scene: u32, key: Key) -> bool {
        let is_new = self.met.insert((scene, key));
        if is_new {
            self.counts.add(key, 1);
        }
        is_new
    }

    fn pair(&mut self, scene: u32, kind: Kind, margin: Kind, terms: [Term; 2]) {
        if self.once(scene, Key::new(kind, &self.sorted(terms))) {
            terms.into_iter().for_each(|term| self.counts.add(Key::new(margin, &[term]), 1));
        }
    }

    fn beside(&mut self, first: &Act, second: &Act) {
        for (act, other) in [(first, second), (second, first)] {
            if self.once(second.scene, Key::new(Kind::Beside, &[act.verb, other.verb])) {
                for &Filled { slot, filler, .. } in &act.parts {
                    self.once(second.scene, Key::new(Kind::Beside, &[slot, other.verb]));
                    filler.map(|filler| self.once(second.scene, Key::new(Kind::Cast, &[slot, other.verb, filler])));
                }
            }
        }
    }

    fn vote(&mut self, first: &Act, second: &Act) {
        let is_in_order = first.action.time_rank <= second.action.time_rank;
        let verbs = if is_in_order { [first.verb, second.verb] } else { [second.verb, first.verb] };
        self.once(second.scene, Key::new(Kind::Before, &verbs));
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

fn distance(first: &Act, second: &Act) -> usize {
    second.action.sentence - first.action.sentence
}

/// Visits each two different telling verbs within so many sentences, the earlier first.
fn for_each_near(acts: &[Act], sentences: usize, mut visit: impl FnMut(&Act, &Act)) {
    let telling: Vec<&Act> = acts.iter().filter(|act| act.is_telling).collect();
    for (at, second) in telling.iter().enumerate() {
        for first in &telling[at.saturating_sub(NEAR_EVENTS)..at] {
            if first.verb != second.verb && distance(first, second) <= sentences {
                visit(first, second);
            }
        }
    }
}

/// Visits each two steps of one chain that the method pairs, the earlier first.
fn for_each_pair(acts: &[Act], method: Method, mut visit: impl FnMut(Step, Step)) {
    let mut steps: Vec<Step> = acts.iter().flat_map(|act| act.parts.iter().map(move |&part| (act, part))).collect();
    steps.sort_by_key(|(_, part)| part.chain);
    let is_paper = method == Method::Paper;
    for chain in steps.chunk_by(|a, b| a.1.chain == b.1.chain) {
        for (at, &second) in chain.iter().enumerate() {
            for &first in &chain[at.saturating_sub(if is_paper { PAPER_REACH } else { REACH })..at] {
                let (a, b) = (first.0, second.0);
                if a.verb != b.verb && (is_paper || distance(a, b) <= SCENE && (a.is_telling || b.is_telling)) {
                    visit(first, second);
                }
            }
        }
    }
}
