//! The one passage that best says who or what an entity is.

use std::cmp::Reverse;

use taleweft_appraisal::Tone;
use taleweft_document::{EntityType, Mention};
use taleweft_lexicon::places;
use taleweft_lexicon::words::SITE_WORDS;
use taleweft_library::{LibraryEntity, fold};
use taleweft_search::{Scope, Source, is_title_of, keep_best};

use crate::Teller;
use crate::clarity::{Known, clarity};
use crate::error::Result;
use crate::excerpt::{Excerpt, liking};

/// How many words of sources are looked through.
const WORDS: usize = 40_000;
/// The reach of a town, in kilometres.
const TOWN: f64 = 18.0;
/// Below this prominence, a sentence only mentions the entity in passing.
pub(crate) const PROMINENT: f32 = 0.3;

impl Teller<'_> {
    pub(crate) fn portrait(
        &self,
        entity: &LibraryEntity,
        scope: &Scope,
        tone: Option<Tone>,
        is_new: &dyn Fn(&Excerpt) -> bool,
    ) -> Result<Option<Excerpt>> {
        let mut appearances = self.engine.library.appearances_of(entity.key)?;
        appearances.retain(|it| self.engine.catalog.position(it.document).is_some_and(|card| scope.allowed[card]));
        let title = |key| self.engine.catalog.card(key).and_then(|card| card.title.as_deref());
        let is_own = |key| title(key).is_some_and(|title| is_title_of(title, &entity.name));
        // How far the place is from the town that a document is about. A far town has a namesake of it.
        let distance = |key| {
            let (towns, here) = (places::candidates(title(key)?), entity.coordinates?);
            towns.iter().filter(|town| !town.kind.is_area()).map(|town| town.point.kilometres_to(here)).reduce(f64::min)
        };
        appearances.retain(|it| is_own(it.document) || distance(it.document).is_none_or(|it| it < TOWN));
        appearances.sort_by_cached_key(|it| {
            (!is_own(it.document), distance(it.document).is_none(), Reverse(it.mentions), it.document)
        });
        let has_own = appearances.first().is_some_and(|it| is_own(it.document));
        let keys = appearances.iter().map(|it| it.document).take(if has_own { 1 } else { 8 });

        let (mut offered, mut last_resorts, own_key) = (Vec::new(), Vec::new(), [entity.key]);
        let (scales, known) = (&self.scales, Known::of(&own_key));
        for (source, appearance) in
            self.engine.sources(&self.engine.within_words(keys, WORDS))?.iter().zip(&appearances)
        {
            let lead = source.lead;
            if has_own && !source.is_empty() && source.is_whole(lead) {
                offered.push(Excerpt::around(scales, source, lead, 2.0, known).unwrap_or(Excerpt::new(
                    source,
                    lead..lead + 1,
                    2.0,
                )));
            }
            for &sentence in &appearance.sentences {
                let own = source.named_in(sentence..sentence + 1).filter(|(key, ..)| *key == entity.key);
                let mentions = Vec::from_iter(own.map(|(_, mention, _)| mention));
                let prominence =
                    mentions.iter().map(|&it| prominence(source, sentence, it, entity)).fold(0.0, f32::max);
                let weight = prominence * (0.7 + 0.6 * source.nuclearity[sentence]);
                if prominence >= PROMINENT {
                    offered.extend(Excerpt::around(scales, source, sentence, weight, known));
                }
                // That it stands at the start is seen without any tag, so no close call of the reader loses the place.
                let opens = mentions.iter().any(|it| it.start == source.document.sentences[sentence].start);
                let clarity = if opens { clarity(scales, source, sentence..sentence + 1, known) } else { 0.0 };
                if prominence > 0.0 && clarity > 0.0 && source.document.date().is_none() {
                    last_resorts.push(Excerpt::new(source, sentence..sentence + 1, weight * clarity));
                }
            }
        }
        for excerpts in [&mut offered, &mut last_resorts] {
            keep_best(excerpts, usize::MAX, |it| it.weight * liking(&it.source, it.sentences.start, tone));
        }
        let best = offered.into_iter().chain(last_resorts).find(is_new);
        Ok(best.map(|it| Excerpt { date: it.stated_date().filter(|_| it.sentences.start > 0), ..it }))
    }
}

/// How far a sentence is about a mention, from 0 to 1: most as its subject, less as its scene, least in a list.
pub(crate) fn prominence(source: &Source, sentence: usize, mention: Mention, entity: &LibraryEntity) -> f32 {
    let words = &source.document.words;
    let word = &words[mention.head];
    // Another name in its entity is a slip of coreference.
    if !fold(source.document.text.slice(mention.span())).contains(&fold(&entity.name)) {
        return 0.0;
    }
    let is_main = word.head.is_some_and(|head| words[head].head.is_none());
    let is_place = entity.coordinates.is_some() || entity.r#type == EntityType::Place;
    let defines = source.document.main_events(sentence).any(|event| event.verb == "be");
    let sense = word.head.and_then(|verb| words[verb].supersense.as_deref()).filter(|_| word.relation == "nsubj");
    let acts = matches!(sense, Some("verb.communication" | "verb.social" | "verb.cognition" | "verb.competition"));
    let has_site = source.words_in(sentence).any(|at| SITE_WORDS.has(&words[at].lemma.to_lowercase()));
    let mut own = source.mentions_in(sentence..sentence + 1).iter().filter(|(other, _)| other.head == mention.head);
    let is_body = own.any(|(_, own)| source.document.entities[*own].r#type == EntityType::Organization);
    let is_day =
        |at: usize| words[at].lemma.ends_with("day") && words[at].lemma.len() > 3 || words[at].lemma == "tonight";
    let is_undated_day =
        source.words_in(sentence).any(is_day) && source.document.sentence_date(sentence).is_none_or(|it| !it.has_year);
    let is_report = source.document.date().is_some() || is_undated_day;
    let role = match word.base_relation() {
        // A building that passes laws is the body that meets in it.
        "nsubj" if is_place && acts => 0.2,
        // One day's news is not what a visitor wants to know of a place.
        _ if is_place && is_report && !(defines && word.relation == "nsubj" && is_main) => 0.2,
        role if is_place && is_body && !has_site && role != "nsubj" => 0.2,
        "nsubj" if is_main && defines => 1.2,
        "nsubj" if is_main => 1.0,
        "root" => 0.8,
        "obj" if is_main => 0.6,
        "obl" if is_main && is_place => 0.6,
        "nsubj" | "appos" => 0.5,
        "obl" | "obj" | "nmod" if is_place => 0.42,
        _ => 0.2,
    };
    let is_listed =
        source.words_in(sentence).any(|at| words[at].head == Some(mention.head) && words[at].relation == "conj");
    let others = source.named_in(sentence..sentence + 1).count().saturating_sub(3) as f32;
    role * if is_listed { 0.6 } else { 1.0 } / (1.0 + 0.15 * others)
}
