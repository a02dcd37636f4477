//! Each entity's chain of slots, and the choice among chains.

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Chain, Document, Role, Step, named};

/// What counts as a step, besides being a verb's subject or object, and how steps are ordered.
///
/// The default adds nothing, and keeps the text's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChainOptions {
    /// Events that nouns name: "his arrest".
    pub nominal: bool,
    /// Objects of prepositions: `rely:prep:on`.
    pub prepositions: bool,
    /// The order of the steps.
    pub order: Order,
}

named! {
    /// The order of a chain's steps.
    #[derive(Default)]
    Order, "order of steps" {
        /// As they are told.
        #[default]
        Text = "text",
        /// As they happened, by the events' `time_rank`.
        Time = "time",
    }
}

/// A chain for each entity that fills a slot of the document's events, in the order of the entities.
///
/// What a group does is also a step for each of its members.
pub fn chains(document: &Document, options: ChainOptions) -> Vec<Chain> {
    let groups = groups_by_last_conjunct(document);
    let mut steps = vec![Vec::<Step>::new(); document.entities.len()];
    let mut taken = FxHashSet::default();
    let mut waiting = Vec::new();
    for (number, event) in document.events.iter().enumerate().filter(|(_, event)| options.nominal || !event.nominal) {
        taken.clear();
        for argument in &event.arguments {
            let role = &argument.role;
            if !(role.is_core() || options.prepositions && matches!(role, Role::Prep(_))) {
                continue;
            }
            waiting.extend(argument.entity.into_iter().chain(groups.get(&argument.word).copied()));
            while let Some(entity) = waiting.pop() {
                if taken.insert((entity, role)) {
                    steps[entity].push(Step { event: number, role: role.clone() });
                    waiting.extend(&document.entities[entity].members);
                }
            }
        }
    }
    if options.order == Order::Time {
        steps.iter_mut().for_each(|own| own.sort_by_key(|step| document.events[step.event].time_rank));
    }
    let chains = steps.into_iter().enumerate().map(|(entity, steps)| Chain { entity, steps });
    chains.filter(|chain| !chain.steps.is_empty()).collect()
}

/// In "Ada and Bo left", the group is no argument itself. Its mention is the "and", which hangs on "Bo".
fn groups_by_last_conjunct(document: &Document) -> FxHashMap<usize, usize> {
    let groups = document.entities.iter().enumerate().filter(|(_, entity)| !entity.members.is_empty());
    let mentions = groups.flat_map(|(group, entity)| entity.mentions.iter().map(move |mention| (mention.head, group)));
    let conjunctions = mentions.filter(|&(head, _)| document.words[head].base_relation() == "cc");
    conjunctions.filter_map(|(head, group)| Some((document.words[head].head?, group))).collect()
}

named! {
    /// Which of a document's chains to keep. A lone step is no chain to any of them.
    #[derive(Default)]
    Selection, "selection of chains" {
        /// Those of two steps or more.
        #[default]
        All = "all",
        /// The one with the most steps, and of equals the first.
        Longest = "longest",
        /// Those of five steps or more.
        Long = "long",
    }
}

impl Selection {
    /// The chosen ones of a document's chains, in their order.
    pub fn select(self, chains: &[Chain]) -> Vec<Chain> {
        let fewest = if self == Self::Long { 5 } else { 2 };
        let chains = chains.iter().filter(|chain| chain.steps.len() >= fewest);
        match self {
            Self::Longest => chains.rev().max_by_key(|chain| chain.steps.len()).into_iter().cloned().collect(),
            Self::All | Self::Long => chains.cloned().collect(),
        }
    }
}
