//! Speech that a text gives in its own words: "Ada said that the boat leaked".

use std::ops::Range;

use taleweft_document::{Document, EntityType, Event, Quote, Role, Span, Upos};
use taleweft_lexicon::words::STATEMENT_VERBS;

use crate::syntax::{Relation, Syntax};

/// The reported speech of a document that has its events, in the order of its starts.
pub(crate) fn find(document: &Document) -> Vec<Quote> {
    let reports = |event: &&Event| {
        event.happened && !event.negated && !event.passive && !event.nominal && STATEMENT_VERBS.has(&event.verb)
    };
    let statements: Vec<&Event> = document.events.iter().filter(reports).collect();
    let sources: Vec<usize> = (0..document.words.len()).filter(|&word| is_according(document, word)).collect();
    if statements.is_empty() && sources.is_empty() {
        return Vec::new();
    }
    let syntax = Syntax::new(document);
    let statements = statements.into_iter().filter_map(|event| statement(&syntax, event));
    let mut found: Vec<Quote> =
        statements.chain(sources.into_iter().filter_map(|word| source(&syntax, word))).collect();
    found.sort_by_key(|quote| quote.start);
    found.dedup_by_key(|quote| quote.start);
    found
}

fn is_according(document: &Document, word: usize) -> bool {
    document.words[word].relation == "case" && document.form(word).eq_ignore_ascii_case("according")
}

/// "Ada said that the boat leaked" and "The boat leaked, Ada said".
fn statement(syntax: &Syntax, event: &Event) -> Option<Quote> {
    let verb = event.word;
    let complement = syntax.children(verb).iter().find(|&&child| syntax.relation(child) == Relation::ClausalComplement);
    let words = match complement {
        Some(&clause) => syntax.tree.reach(clause),
        None if syntax.relation(verb) == Relation::Parataxis => beside(syntax, syntax.head(verb)?, verb),
        None => return None,
    };
    let party = |is_chosen: &dyn Fn(&Role) -> bool| {
        let arguments = event.arguments.iter().filter(|argument| is_chosen(&argument.role));
        arguments.filter_map(|argument| argument.entity).find(|&entity| can_speak(syntax, entity))
    };
    let speaker = party(&|role| *role == Role::Subj)?;
    let addressee = party(&|role| matches!(role, Role::Dobj | Role::Iobj) || *role == Role::Prep("to".into()));
    quote(syntax, words, verb, speaker, addressee.filter(|&addressee| addressee != speaker))
}

/// "According to Ada, the boat leaked".
fn source(syntax: &Syntax, according: usize) -> Option<Quote> {
    let source = syntax.head(according).filter(|&source| syntax.relation(source) == Relation::Oblique)?;
    let speaker = syntax.entities[source].filter(|&entity| can_speak(syntax, entity))?;
    quote(syntax, beside(syntax, syntax.head(source)?, source), source, speaker, None)
}

/// Countries speak as their governments do.
fn can_speak(syntax: &Syntax, entity: usize) -> bool {
    matches!(syntax.document.entities[entity].r#type, EntityType::Person | EntityType::Organization | EntityType::Place)
}

/// A clause without the tag that opens or ends it. One that the tag interrupts stays whole.
fn beside(syntax: &Syntax, clause: usize, tag: usize) -> Range<usize> {
    let (whole, tag) = (syntax.tree.reach(clause), syntax.tree.reach(tag));
    let is_empty = |mut words: Range<usize>| words.all(|word| matches!(syntax.upos(word), Upos::Punct | Upos::Cconj));
    match () {
        () if is_empty(whole.start..tag.start) => tag.end..whole.end,
        () if is_empty(tag.end..whole.end) => whole.start..tag.start,
        () => whole,
    }
}

/// The words as reported speech, unless they are a quotation. `cue` is the word that attributes them.
fn quote(syntax: &Syntax, words: Range<usize>, cue: usize, speaker: usize, addressee: Option<usize>) -> Option<Quote> {
    let document = syntax.document;
    let is_stop = |word: usize| matches!(document.form(word), "," | "." | ":" | ";" | "-" | "--" | "—");
    let is_that = |word: usize| syntax.relation(word) == Relation::Mark && syntax.lemma(word) == "that";
    let first = words.clone().find(|&word| !is_stop(word) && !is_that(word))?;
    let Span { start, end } = document.span_of(first..words.clone().rfind(|&word| !is_stop(word))? + 1);
    let opening = words.clone().find(|&word| syntax.upos(word) != Upos::Punct && !is_that(word))?;
    let (opening, cue) = (document.words[opening].span(), document.words[cue].span());
    // Quotations nest only a little, so one that holds the first word is among the last few that start before it.
    let before = &document.quotes[..document.quotes.partition_point(|quote| quote.start <= opening.start)];
    let mut near = before.iter().rev().take(4).filter(|quote| quote.span().contains(opening));
    // In "I said that it leaked", the quotation has the speaker's words already.
    let is_direct = near.any(|quote| !quote.span().contains(cue) || quote.speaker == Some(speaker));
    (!is_direct).then_some(Quote { start, end, speaker: Some(speaker), addressee })
}
