//! Who is who: the reader's scored links to entities, quotations and speakers, and users' corrections to them.
//!
//! Names are joined across the whole text first. Each other mention then chooses a group, the surest first, and two
//! groups join only if they agree. Speakers come next, and last the "I" and "you" of their quotations.

mod agreement;
mod aliases;
mod assembly;
mod candidate;
mod clusters;
mod editing;
mod kind;
mod layout;
mod linking;
mod mentions;
mod name_clusters;
mod name_lists;
mod names;
mod naming;
mod phrase;
mod pronouns;
mod scorer;
mod speakers;

use std::sync::LazyLock;

pub use aliases::{Aliases, AliasesError};
pub use candidate::{Candidate, Link, candidates};
pub use editing::{EditError, merge, rename, split};
pub use pronouns::without_pronouns;
pub use scorer::{Decision, Question, Scorers};
use taleweft_document::Document;

use crate::clusters::Clusters;
use crate::linking::Linking;
use crate::mentions::Mentions;
use crate::scorer::Judge;

static EMBEDDED: LazyLock<Scorers> = LazyLock::new(|| {
    Scorers::load(include_bytes!("../../../models/entities.model").into()).expect("the embedded model is whole")
});

/// Fills in the entities and quotes of a document that has its words. The candidates are in the text's order.
pub fn resolve(document: &mut Document, candidates: &[Candidate]) {
    resolve_with(document, candidates, &EMBEDDED, &mut |_| {});
}

/// The same with other scorers, showing each of their decisions to `watch`. Training uses this.
pub fn resolve_with(
    document: &mut Document,
    candidates: &[Candidate],
    scorers: &Scorers,
    watch: &mut dyn FnMut(&Decision),
) {
    let candidates = candidate::at_heads(&document.words, candidates);
    let candidates = name_lists::part(document, candidates);
    let (mentions, judge) = (Mentions::new(document, &candidates), &mut Judge { scorers, watch });
    let mut linking = Linking::new(&mentions);
    linking.link_others(judge);
    let exchanges = speakers::exchanges(&mentions, &linking.clusters, judge);
    linking.link_speech(exchanges, judge);
    linking.link_predicates();
    let (entities, entity_of) = assembly::entities(&mentions, &linking.clusters, &linking.confidences);
    (document.quotes, document.entities) = (assembly::quotes(&mentions, &linking.exchanges, &entity_of), entities);
    naming::name(document);
}

/// Gives the entities that another tool found their names, and finds the document's quotes if it has none.
pub fn complete(document: &mut Document) {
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
        let mentions = Mentions::new(document, &candidates);
        let (mut clusters, mut firsts) = (Clusters::new(&mentions), vec![None; document.entities.len()]);
        for (mention, &entity) in entity_of.iter().flatten().enumerate() {
            clusters.join(*firsts[entity].get_or_insert(mention), mention);
        }
        let exchanges =
            speakers::exchanges(&mentions, &clusters, &mut Judge { scorers: &EMBEDDED, watch: &mut |_| {} });
        document.quotes = assembly::quotes(&mentions, &exchanges, &entity_of);
    }
    naming::name(document);
}
