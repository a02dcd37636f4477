//! Who says what to whom.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Entity, Quote, Span};
use taleweft_lexicon::places::fold;
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;

/// A speaker's label, or a tag in a sentence of its own, ends within so many words of the quote.
const NEAR: usize = 6;

/// A text's quotes and its reported speech, in its order. The default has them all.
#[derive(Clone, Debug, Default)]
pub struct Quotes {
    /// Only those whose speaker has these words in one of its names.
    pub speaker: Option<String>,
    /// Whether to leave out reported speech.
    pub only_direct: bool,
}

/// One quote, or one piece of reported speech.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct QuoteRow {
    /// The document's id.
    pub document: String,
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its words as the text has them, with any marks.
    pub text: String,
    /// The name of who speaks, if that is known.
    pub speaker: Option<String>,
    /// The name of who is spoken to, if that is known.
    pub addressee: Option<String>,
    /// Whether these are the speaker's own words, and not the text's report of them.
    pub direct: bool,
    /// Whether the text names the speaker beside it, or has a sure mention there. Else the speaker is inferred.
    pub sure: bool,
    /// The page on which it starts, if the source has pages.
    pub page: Option<usize>,
    /// The chapter in which it starts, if the text has chapters.
    pub chapter: Option<usize>,
    /// The time at which it starts, if the source is a recording's transcript.
    pub timecode: Option<String>,
}

impl Row for QuoteRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("text", Kind::Text),
        ("speaker", Kind::Text),
        ("addressee", Kind::Text),
        ("direct", Kind::Boolean),
        ("sure", Kind::Boolean),
        ("page", Kind::Integer),
        ("chapter", Kind::Integer),
        ("timecode", Kind::Text),
    ];
}

impl Report for Quotes {
    type Row = QuoteRow;

    fn rows(&self, document: &Document) -> Vec<QuoteRow> {
        let fits = self.speaker.as_deref().map(|name| called(&document.entities, &fold(name)));
        let name = |entity: Option<usize>| entity.map(|entity| document.entities[entity].name.clone());
        let is_kept = |&(quote, direct): &(&Quote, bool)| {
            (direct || !self.only_direct) && fits.as_ref().is_none_or(|fits| quote.speaker.is_some_and(|it| fits[it]))
        };
        let rows = document.speech().into_iter().filter(is_kept).map(|(quote, direct)| QuoteRow {
            document: document.id.clone(),
            start: quote.start,
            end: quote.end,
            text: document.text.slice(quote.span()).into(),
            speaker: name(quote.speaker),
            addressee: name(quote.addressee),
            direct,
            sure: has_sure_speaker(document, quote, direct),
            page: document.page_at(quote.start),
            chapter: document.chapter_at(quote.start),
            timecode: document.timecode_at(quote.start).map(String::from),
        });
        rows.collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let mut chapter = None;
        for (at, row) in self.rows(document).into_iter().enumerate() {
            if at == 0 {
                page.heading(document);
            }
            if let Some(number) = row.chapter.filter(|&number| chapter.replace(number) != Some(number)) {
                page.line(2, 2).words(Ink::Faint, &format!("chapter {number}"));
            }
            let doubt = if row.sure { "" } else { "?" };
            page.line(2, 6).words(Ink::Name, &format!("{}{doubt}", row.speaker.unwrap_or_default()));
            if let Some(addressee) = row.addressee {
                page.words(Ink::Faint, "to").words(Ink::Name, &addressee);
            }
            page.words(Ink::Faint, if row.direct { "·" } else { "(reported) ·" }).words(Ink::Plain, &row.text);
        }
    }
}

/// For each entity, whether it has this very name, or if none has, a name with all its words.
fn called(entities: &[Entity], wanted: &str) -> Vec<bool> {
    let each = |fits: &dyn Fn(&str) -> bool| -> Vec<bool> {
        entities.iter().map(|it| it.aliases.iter().chain([&it.name]).any(|name| fits(&fold(name)))).collect()
    };
    let has_all = |name: &str| wanted.split(' ').all(|word| name.split(' ').any(|own| own == word));
    Some(each(&|name| name == wanted)).filter(|fits| fits.contains(&true)).unwrap_or_else(|| each(&has_all))
}

/// Whether the speaker's nearest mention in the narration beside the quote tells who it is.
pub fn has_sure_speaker(document: &Document, quote: &Quote, direct: bool) -> bool {
    let (Some(speaker), words) = (quote.speaker, document.words_in(quote.span())) else { return false };
    let [first, last] = [words.start, words.end - 1].map(|word| document.sentences[document.sentence_of(word)]);
    let sentences = document.words_in(Span { start: first.start, end: last.end });
    let near = sentences.start.min(words.start.saturating_sub(NEAR))..sentences.end.max(words.end + NEAR);
    let mentions = &document.entities[speaker].mentions;
    let from = mentions.partition_point(|mention| mention.start < document.words[near.start].start);
    let is_beside = |head: usize| {
        let between = if head < words.start { head + 1..words.start + 1 } else { words.end..head + 1 };
        let offset = document.words[head].start;
        let last_quote = document.quotes[..document.quotes.partition_point(|it| it.start <= offset)].last();
        let is_quoted = last_quote.is_some_and(|it| offset < it.end && (direct || !it.span().contains(quote.span())));
        // Only an introduction that ends in a colon reaches into the next paragraph.
        let is_break =
            |word: usize| document.gap_before(word).matches('\n').count() > 1 && document.form(word - 1) != ":";
        !words.contains(&head) && !is_quoted && !between.clone().any(is_break)
    };
    let beside = mentions[from..].iter().take_while(|it| it.head < near.end).filter(|it| is_beside(it.head));
    let distance = |head: usize| words.start.saturating_sub(head) + head.saturating_sub(words.end - 1);
    // A subject tells who speaks better than a "his" that happens to stand nearer.
    let is_subject = |head: usize| document.words[head].base_relation() == "nsubj";
    beside
        .min_by_key(|it| (!is_subject(it.head), distance(it.head)))
        .is_some_and(|mention| document.is_evident(mention))
}
