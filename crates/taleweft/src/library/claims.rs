//! What one of a library's entities claims, and what others claim of it.

use std::collections::HashSet;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Event, Span, Stance, named};
use taleweft_events::is_claimed_of;
use taleweft_library::{EntityKey, Filter, Library, Result};

use super::Heading;
use super::browsing::heading;
use crate::Portion;

/// So many documents are fetched, and then decoded side by side.
const DECODED_AT_ONCE: usize = 64;

named! {
    /// Which claims of an entity are wanted.
    ClaimSide, "side of a claim" {
        /// What it claims.
        Source = "source",
        /// What others claim of it.
        About = "about",
    }
}

/// What one source puts forward in one way, in one sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Claim {
    /// Who claims it, by the document's name for them, if it says.
    pub source: Option<String>,
    /// How it is put forward.
    pub stance: Stance,
    /// The verbs, with "not" before those that are negated.
    pub verbs: Vec<String>,
    /// Whether the entity's nearest mention is not sure.
    pub unsure: bool,
    /// The sentence.
    pub text: String,
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its document.
    pub document: Heading,
}

/// The `top` claims on one side in the documents that pass a filter, the latest first. Reprints count once.
pub fn claims(
    library: &Library,
    entity: EntityKey,
    side: ClaimSide,
    filter: &Filter,
    top: usize,
) -> Result<Portion<Claim>> {
    library.snapshot(|library| {
        library.entity(entity)?;
        let filter = Filter { entities: vec![entity], without_reprints: true, ..filter.clone() };
        let headings = library.keys(&filter)?.into_iter().map(|key| heading(library, key));
        let mut headings = headings.collect::<Result<Vec<_>>>()?;
        headings.sort_by(|a, b| (b.date, a.key).cmp(&(a.date, b.key)));
        let mut claims = Portion { items: Vec::new(), total: 0 };
        let fetch = |heading: &Heading| {
            let own = library.entity_keys_in(heading.key)?.into_iter().filter(|it| it.1 == entity).map(|it| it.0);
            Ok((library.packed(heading.key)?, own.collect::<HashSet<usize>>()))
        };
        for headings in headings.chunks(DECODED_AT_ONCE) {
            let fetched = headings.iter().map(fetch).collect::<Result<Vec<_>>>()?.into_par_iter().zip(headings);
            let found = fetched.map(|((packed, own), heading)| Ok(in_document(&packed.unpack()?, heading, &own, side)));
            for found in found.collect::<Result<Vec<_>>>()? {
                claims.total += found.len();
                claims.items.extend(found.into_iter().take(top - claims.items.len()));
            }
        }
        Ok(claims)
    })
}

fn in_document(document: &Document, heading: &Heading, own: &HashSet<usize>, side: ClaimSide) -> Vec<Claim> {
    let is_own =
        |it: &usize| own.contains(it) || document.entities[*it].members.iter().any(|member| own.contains(member));
    let party = |event: &Event| match (side, event.source.filter(is_own)) {
        (ClaimSide::Source, source) => source,
        (ClaimSide::About, Some(_)) => None,
        (ClaimSide::About, None) => {
            event.arguments.iter().filter_map(|it| it.entity).find(is_own).filter(|&it| is_claimed_of(event, Some(it)))
        }
    };
    let mut claims: Vec<Claim> = Vec::new();
    for event in &document.events {
        let Some((party, stance)) = party(event).zip(event.stance) else { continue };
        let source = event.source.map(|source| document.entities[source].name.clone());
        let Span { start, end } = document.sentences[document.sentence_of(event.word)];
        let parts = [event.negated.then_some("not"), Some(&*event.verb), event.particle.as_deref()];
        let verb = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let mut in_sentence = claims.iter_mut().rev().take_while(|claim| claim.start == start);
        if let Some(claim) = in_sentence.find(|claim| claim.stance == stance && claim.source == source) {
            claim.verbs.push(verb);
            continue;
        }
        let mentions = &document.entities[party].mentions;
        let after = mentions.partition_point(|mention| mention.head < event.word);
        let near = mentions.iter().skip(after.saturating_sub(1)).take(2);
        let unsure = near.min_by_key(|it| it.head.abs_diff(event.word)).is_some_and(|it| !it.is_sure());
        let text = document.sentence_around(event.word);
        claims.push(Claim { source, stance, verbs: vec![verb], unsure, text, start, end, document: heading.clone() });
    }
    // A sentence is listed once for each source that it names, or else once.
    claims.sort_by_key(|claim| (claim.start, claim.source.is_none(), claim.source.clone(), rank(claim.stance)));
    claims.dedup_by(|next, kept| next.start == kept.start && (next.source.is_none() || next.source == kept.source));
    claims
}

/// Which of a sentence's stances is shown, the lowest first. A charge must not pass for a plain report.
fn rank(stance: Stance) -> u8 {
    match stance {
        Stance::Alleged | Stance::Rumoured | Stance::Denied => 0,
        Stance::Reported | Stance::Believed => 1,
        _ => 2,
    }
}
