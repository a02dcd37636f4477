//! Who is who: the reader's scored links to entities, quotations and speakers, and users' corrections to them.
//!
//! Rules join only what is nearly certain. Each other mention then chooses a group by a trained score, the surest
//! first. Speakers come next, then the "I" and "you" of their quotations, and last each mention's confidence.

mod agreement;
mod aliases;
mod assembly;
mod candidate;
mod clusters;
mod confidence;
mod doubts;
mod editing;
mod groups;
mod kind;
mod layout;
mod linking;
mod mentions;
mod name_clusters;
mod name_repair;
mod names;
mod naming;
mod narrators;
mod phrase;
mod pronouns;
mod scorer;
mod speakers;

pub use aliases::{Aliases, AliasesError};
pub use candidate::{Candidate, Link, candidates};
pub use doubts::{CastDoubt, CastSide, doubts};
pub use editing::{EditError, merge, rename, split};
pub use pronouns::without_pronouns;
pub use scorer::{Decision, Question, Scorers};
use taleweft_document::Document;

use crate::clusters::Clusters;
use crate::layout::Layout;
use crate::linking::Linking;
use crate::mentions::Mentions;
use crate::scorer::Judge;
use crate::speakers::OpenTags;

/// Fills in the entities and quotes of a document that has its words. The candidates are in the text's order.
pub fn resolve(document: &mut Document, candidates: Vec<Candidate>, scorers: &Scorers) {
    resolve_with(document, candidates, scorers, &mut |_| {});
}

/// The same, showing each decision to `watch`. Training uses this.
pub fn resolve_with(
    document: &mut Document,
    candidates: Vec<Candidate>,
    scorers: &Scorers,
    watch: &mut dyn FnMut(&Decision),
) {
    let (candidates, lines) = (candidate::at_heads(&document.words, candidates), layout::lines(document));
    let labelled = layout::labelled_turns(document, &lines, &candidates);
    let candidates = name_repair::repair(document, candidates, &lines, &labelled);
    let mentions = Mentions::new(Layout::new(document, &lines, &labelled), &candidates);
    let (mut linking, judge) = (Linking::new(&mentions), &mut Judge::new(scorers, watch));
    linking.link_narration(judge);
    linking.link_speech(judge);
    linking.link_predicates();
    let (mut entities, entity_of) = assembly::entities(&mentions, &linking.clusters);
    naming::name(document, &mentions.layout.tree, &mut entities);
    confidence::set(&linking, &entity_of, &mut entities, judge);
    narrators::name_sender(&mentions, &entity_of, &mut entities);
    entities.iter_mut().for_each(|entity| agreement::set_agreement(document, &mentions.layout.tree, entity));
    (document.quotes, document.entities) = (assembly::quotes(&mentions, &linking.exchanges, &entity_of), entities);
}

/// Gives the entities that another tool found their names, and finds the document's quotes if it has none.
pub fn complete(document: &mut Document, scorers: &Scorers) {
    if document.quotes.is_empty() {
        let given = document.entities_by_word().into_iter().enumerate();
        let (words, entity_of): (Vec<_>, Vec<_>) = given.filter(|(_, entity)| entity.is_some()).unzip();
        let candidate = |(&word, &entity): (&usize, &usize)| Candidate {
            word,
            probability: 1.0,
            r#type: document.entities[entity].r#type,
            links: Vec::new(),
        };
        let candidates: Vec<_> = words.iter().zip(entity_of.iter().flatten()).map(candidate).collect();
        let lines = layout::lines(document);
        let labelled = layout::labelled_turns(document, &lines, &candidates);
        let mentions = Mentions::new(Layout::new(document, &lines, &labelled), &candidates);
        let (mut clusters, mut firsts) = (Clusters::new(&mentions), vec![None; document.entities.len()]);
        for (mention, &entity) in entity_of.iter().flatten().enumerate() {
            clusters.join(mention, *firsts[entity].get_or_insert(mention), 1.0);
        }
        let (turns, watch) = (speakers::turns(&mentions, &clusters), &mut |_: &Decision| {});
        let exchanges =
            speakers::exchanges(&mentions, &clusters, &turns, &OpenTags::default(), &mut Judge::new(scorers, watch));
        document.quotes = assembly::quotes(&mentions, &exchanges, &entity_of);
    }
    naming::complete(document);
}
