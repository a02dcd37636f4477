//! From trees to events.
//!
//! Clauses are read from the root down, so that each can take what it lacks from the finished clause above it.

mod argument;
mod claim;
mod clause;
mod control;
mod coordination;
mod event;
mod factuality;
mod light;
mod nominal;
mod predicate;
mod relative;
mod stance;

use argument::Filler;
use clause::{Clause, Link};

use rustc_hash::FxHashSet;
use taleweft_document::{Document, Event, Role};

use crate::syntax::Syntax;

/// The most arguments that a clause takes from another, which keeps a long list of nouns and verbs from multiplying.
const MOST_CARRIED: usize = 64;

/// A document's events, in the order of their words.
pub fn events(document: &Document) -> Vec<Event> {
    let syntax = Syntax::new(document);
    let mut clauses = Clauses {
        syntax: &syntax,
        list: Vec::new(),
        earlier_subjects: Vec::new(),
        within: vec![None; document.words.len()],
        quotes: claim::quotes_by_word(document),
    };
    let mut events = Vec::new();
    let mut downwards = Vec::new();
    for root in (0..document.words.len()).filter(|&word| syntax.head(word).is_none()) {
        downwards.push(root);
        while let Some(word) = downwards.pop() {
            clauses.read(word);
            events.extend(nominal::event(&clauses, word));
            downwards.extend(syntax.children(word).iter().rev());
        }
        coordination::share_backwards(&syntax, &mut clauses.list);
        clauses.earlier_subjects.clear();
        let subjects = clauses.list.first().into_iter().flat_map(|main| main.filling(Role::Subj));
        clauses.earlier_subjects.extend(subjects.take(MOST_CARRIED).cloned());
        let predicates = clauses.list.drain(..).filter(|clause| !clause.is_auxiliary(&syntax));
        events.extend(predicates.map(|clause| clause.into_event(&syntax)));
    }
    events.iter_mut().filter(|event| !event.nominal).for_each(|event| light::join(&syntax, event));
    let joined: FxHashSet<usize> = events.iter().filter_map(|event| event.noun).collect();
    events.retain(|event| !(event.nominal && joined.contains(&event.word)));
    events.sort_by_key(|event| event.word);
    events
}

/// The clauses of the sentence at hand, as far as they have been read.
struct Clauses<'a> {
    syntax: &'a Syntax<'a>,
    list: Vec<Clause<'a>>,
    /// For each word, the nearest clause that it heads or lies under.
    within: Vec<Option<usize>>,
    /// For each word, the innermost quotation that it lies in.
    quotes: Vec<Option<usize>>,
    /// The subjects of the sentence before.
    earlier_subjects: Vec<Filler>,
}

impl<'a> Clauses<'a> {
    fn read(&mut self, word: usize) {
        let syntax = self.syntax;
        self.within[word] = syntax.head(word).and_then(|head| self.within[head]);
        for mut clause in Clause::headed_by(syntax, word) {
            clause.governor = self.within[word];
            if clause.link == Link::Joined {
                coordination::carry(self, &mut clause);
            }
            relative::resolve(self, &mut clause);
            control::find_subject(self, &mut clause);
            factuality::judge(self, &mut clause);
            claim::attribute(self, &mut clause);
            clause.stance = stance::of_clause(self, &clause);
            self.within[word] = Some(self.list.len());
            self.list.push(clause);
        }
    }

    fn governor(&self, clause: &Clause) -> Option<&Clause<'a>> {
        clause.governor.map(|governor| &self.list[governor])
    }

    /// The conjunct before this clause.
    fn previous(&self, clause: &Clause) -> Option<&Clause<'a>> {
        clause.previous.map(|previous| &self.list[previous])
    }
}
