//! The material for the course of some events: a running story's reports, or the history of a building or a movement.

use std::cmp::Reverse;
use std::sync::Arc;

use taleweft_library::{SentenceKey, fold};
use taleweft_search::{Card, Matches, Scope, Source, Topic, content_words, is_title_of, short_title};

use crate::Teller;
use crate::account::terms_of;
use crate::developments::REPORT_SENTENCES;
use crate::error::Result;
use crate::gathering::{DOUBTFUL, Gathered, Reach};
use crate::generation::{Brief, IN_PASSING};
use crate::material::{Material, Role};

/// The most that a story draws on.
const REACH: Reach = Reach { documents: 60, words: 70_000, has_reprints: false };
/// How many words of documents that only mention the topic are looked through.
const WORDS: usize = 50_000;

impl Teller<'_> {
    /// The material, with a notice if it only mentions the topic or may be about another.
    pub(crate) fn course(
        &self,
        brief: &Brief,
        topic: &Topic,
        scope: &Scope,
    ) -> Result<(Material<'static>, Option<&'static str>)> {
        let (name, matches) = (brief.request.topic.trim(), self.engine.matches(topic, &scope.allowed)?);
        let mut material = Material::new(None, topic.named(), terms_of(content_words(name)));
        let Gathered { mut sources, is_doubtful, .. } = self.sources_on(topic, &matches, scope, REACH)?;
        let is_dated = |source: &Source| source.document.date().is_some();
        let likely = sources.first().map_or(0.5, |(_, best)| best.min(0.5));
        let has_reports = sources.iter().any(|(source, chance)| is_dated(source) && *chance >= likely);
        let is_long = |source: &Source| source.len() > REPORT_SENTENCES;
        let is_titled = |source: &Source| matches.share(matches.title_bits(source.key)) > 0.99;
        let best = sources.first().map(|(source, _)| source.clone()).filter(|best| {
            (!has_reports || sources.len() == 1) && is_long(best) && (is_titled(best) || best.title().is_none())
        });
        let titled = self.article_on(name, scope)?;
        let (doubt, article) = ((is_doubtful && titled.is_none()).then_some(DOUBTFUL), titled.or(best));
        if let Some(article) = &article {
            material.add(article, Role::Article, 1.0, |_| true);
        }
        // An undated report has no place among dated ones.
        let has_order = has_reports || article.is_some();
        sources.retain(|(source, chance)| match is_dated(source) {
            true => article.is_none() || *chance >= 0.5,
            false => !has_order && !is_long(source),
        });
        sources.iter().for_each(|(source, chance)| material.add(source, Role::Report, *chance, |_| true));
        let is_in_passing = article.is_none() && sources.is_empty();
        if is_in_passing || article.is_some() && !brief.is_met_by(material.words()) {
            self.add_mentions(&mut material, &matches)?;
        }
        Ok((material, is_in_passing.then_some(IN_PASSING).or(doubt)))
    }

    /// The longest document whose title is the topic.
    fn article_on(&self, name: &str, scope: &Scope) -> Result<Option<Arc<Source>>> {
        let catalog = &self.engine.catalog;
        let words = |text: &str| Vec::from_iter(content_words(&fold(text)));
        let wanted = words(name);
        let is_on = |card: &&Card| {
            let title = card.title.as_deref().unwrap_or_default();
            // A report's headline may be any few words, but it does not tell the whole story.
            (is_title_of(title, name) || !wanted.is_empty() && words(short_title(title)) == wanted)
                && (card.date.is_none() || card.sentences > REPORT_SENTENCES)
        };
        let keys = self.engine.library.titles_having(&[name, wanted.first().map_or(name, String::as_str)])?;
        let cards = keys.into_iter().filter_map(|key| catalog.position_among(key, &scope.allowed));
        let best = cards.map(|at| &catalog.cards[at]).filter(is_on).min_by_key(|card| Reverse(card.words));
        Ok(best.map(|card| self.engine.source(card.key)).transpose()?)
    }

    /// Adds the sentences that have all of the topic's words, from the documents with most of them.
    fn add_mentions(&self, material: &mut Material, matches: &Matches) -> Result<()> {
        let sentences = matches.complete();
        let mut documents = Vec::from_iter(sentences.chunk_by(|a, b| a.0 == b.0));
        documents.sort_by_key(|own| Reverse(own.len()));
        let sources = self.engine.sources(&self.engine.within_words(documents.iter().map(|own| own[0].0), WORDS))?;
        for (source, own) in sources.iter().zip(documents) {
            let trust = (own.len() as f32 / source.len() as f32).sqrt();
            material.add(source, Role::Aside, trust, |it| own.binary_search(&SentenceKey(source.key, it)).is_ok());
        }
        Ok(())
    }
}
