//! What dating and ordering ask about each event: its tense, and where it stands.

use taleweft_document::{Event, Role, Span, Upos};
use taleweft_lexicon::words::{LATER_ADVERBS, REPORTING_VERBS, SPEECH_VERBS, WordList};

use crate::syntax::{Form, Relation, Syntax};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tense {
    PastPerfect,
    Past,
    Perfect,
    #[default]
    Present,
    /// Also what is only planned or possible.
    Future,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Clause {
    /// The word that its dependents hang on: a copula's predicate, or else the event's own word.
    pub head: usize,
    /// The nearest event above it.
    pub governor: Option<usize>,
    /// Its own tense, or else one that follows from its governor's.
    pub tense: Tense,
    pub is_finite: bool,
    pub sentence: usize,
}

pub(super) struct Clauses<'a> {
    pub syntax: &'a Syntax<'a>,
    pub events: &'a [Event],
    /// One for each event.
    pub list: Vec<Clause>,
    /// The events, sentence by sentence, each after its governor.
    pub downwards: Vec<usize>,
    /// For each word, the nearest event that it heads or lies under.
    pub within: Vec<Option<usize>>,
    /// For each word, whether it stands between quotation marks.
    pub is_quoted: Vec<bool>,
    /// Each sentence's paragraph.
    pub paragraphs: Vec<usize>,
}

impl<'a> Clauses<'a> {
    pub fn new(syntax: &'a Syntax<'a>) -> Self {
        let (events, paragraphs) = (&syntax.document.events[..], paragraphs(syntax));
        let mut clauses = Self {
            syntax,
            events,
            list: vec![Clause::default(); events.len()],
            downwards: Vec::with_capacity(events.len()),
            within: vec![None; syntax.words.len()],
            is_quoted: quoted_words(syntax, &paragraphs),
            paragraphs,
        };
        let mut headed: Vec<(usize, bool, usize)> = (events.iter().enumerate())
            .map(|(number, event)| {
                let predicate = syntax.head(event.word).filter(|_| syntax.relation(event.word) == Relation::Copula);
                (predicate.unwrap_or(event.word), event.nominal, number)
            })
            .collect();
        headed.sort_unstable();
        let mut firsts = vec![headed.len(); syntax.words.len()];
        headed.iter().enumerate().rev().for_each(|(at, &(head, ..))| firsts[head] = at);

        let mut waiting: Vec<usize> =
            (0..syntax.words.len()).rev().filter(|&word| syntax.head(word).is_none()).collect();
        while let Some(word) = waiting.pop() {
            clauses.within[word] = syntax.head(word).and_then(|head| clauses.within[head]);
            for (at, &(.., event)) in headed[firsts[word]..].iter().take_while(|own| own.0 == word).enumerate() {
                clauses.add(event, word);
                if at == 0 {
                    clauses.within[word] = Some(event);
                }
            }
            waiting.extend(syntax.children(word).iter().rev());
        }
        clauses
    }

    fn add(&mut self, event: usize, head: usize) {
        let (syntax, governor) = (self.syntax, self.within[head]);
        let Event { word, happened, nominal, .. } = self.events[event];
        let own = (!nominal).then(|| own_tense(syntax, word, head)).flatten();
        let tense = own.unwrap_or_else(|| match governor.map(|governor| self.list[governor].tense) {
            Some(tense) if syntax.relation(head) == Relation::Conjunct => tense,
            _ if !happened && syntax.has_child(head, Relation::Mark, &["to"]) => Tense::Future,
            Some(Tense::Present) | None if !nominal && syntax.form(word) == Form::Participle => Tense::Past,
            _ if matches!(self.link(head), "after" | "following" | "since") && happened => Tense::Past,
            tense => tense.unwrap_or_default(),
        });
        let sentence = syntax.document.sentence_of(head);
        self.list[event] = Clause { head, governor, tense, is_finite: own.is_some(), sentence };
        self.downwards.push(event);
    }

    /// The event that a word heads.
    pub fn headed_by(&self, word: usize) -> Option<usize> {
        self.within[word].filter(|&event| self.list[event].head == word)
    }

    pub fn relation(&self, event: usize) -> Relation {
        self.syntax.relation(self.list[event].head)
    }

    /// The word that ties a clause or a noun to its head, or nothing: "after", "when", "in".
    pub fn link(&self, head: usize) -> &'a str {
        let syntax = self.syntax;
        let is_link = |&&child: &&usize| match syntax.relation(child) {
            Relation::Mark => true,
            Relation::Case => syntax.child_by(head, Relation::Mark).is_none(),
            Relation::Adverb => child < head && syntax.lemma(child) == "when",
            _ => false,
        };
        let nearest = syntax.children(head).iter().take(MOST_BEFORE_LINK).find(is_link);
        nearest.map_or("", |&child| syntax.lemma(child))
    }

    pub fn has_adverb(&self, event: usize, adverbs: &WordList) -> bool {
        let mut own = self.syntax.children_by(self.list[event].head, Relation::Adverb);
        own.any(|adverb| adverbs.has(&self.syntax.lower_form(adverb)))
    }

    /// Whether a word such as "later" puts it after the last event told.
    pub fn is_later(&self, event: usize) -> bool {
        self.has_adverb(event, &LATER_ADVERBS)
    }

    pub fn is_speech(&self, event: usize) -> bool {
        let (Event { verb, nominal, .. }, head) = (&self.events[event], self.list[event].head);
        let tells = self.syntax.child_by(head, Relation::ClausalComplement).is_some();
        !nominal && (REPORTING_VERBS.has(verb) || tells && SPEECH_VERBS.has(verb))
    }

    /// The entity that the event is about: its subject, or a passive's object.
    pub fn protagonist(&self, event: usize) -> Option<usize> {
        let event = &self.events[event];
        let role = if event.passive { Role::Dobj } else { Role::Subj };
        event.arguments.iter().find(|argument| argument.role == role)?.entity
    }
}

/// A link is one of its head's first dependents.
const MOST_BEFORE_LINK: usize = 4;

fn own_tense(syntax: &Syntax, verb: usize, head: usize) -> Option<Tense> {
    let auxiliary = syntax.child_by(head, Relation::Auxiliary);
    let is_perfect = syntax.has_child(head, Relation::Auxiliary, &["have"]);
    let first = auxiliary.unwrap_or(verb);
    match (auxiliary.map(|auxiliary| syntax.lemma(auxiliary)), syntax.form(first)) {
        (Some("will" | "shall"), _) => Some(Tense::Future),
        (Some("would" | "could" | "should" | "may" | "might" | "must"), _) => {
            Some(if is_perfect { Tense::Past } else { Tense::Future })
        }
        (_, Form::Past | Form::Gerund) if is_perfect => Some(Tense::PastPerfect),
        _ if is_perfect => Some(Tense::Perfect),
        (_, Form::Past) => Some(Tense::Past),
        (_, Form::Present) => Some(Tense::Present),
        _ => None,
    }
}

/// Blank lines part paragraphs, and in a text that has none, line ends do.
fn paragraphs(syntax: &Syntax) -> Vec<usize> {
    let document = syntax.document;
    let gaps = document.sentences.windows(2).map(|pair| Span { start: pair[0].end, end: pair[1].start });
    let line_ends: Vec<usize> = gaps.map(|gap| document.text.slice(gap).matches('\n').count()).collect();
    let least = if line_ends.iter().any(|&count| count > 1) { 2 } else { 1 };
    let later = line_ends.iter().scan(0, |paragraph, &count| {
        *paragraph += usize::from(count >= least);
        Some(*paragraph)
    });
    [0].into_iter().chain(later).collect()
}

fn quoted_words(syntax: &Syntax, paragraphs: &[usize]) -> Vec<bool> {
    let (document, mut is_open) = (syntax.document, false);
    let mut quoted = vec![false; syntax.words.len()];
    let is_spaced =
        |word: usize| word == 0 || syntax.words.get(word).is_none_or(|own| syntax.words[word - 1].end < own.start);
    for (number, &sentence) in document.sentences.iter().enumerate() {
        is_open &= paragraphs[number] == paragraphs[number.saturating_sub(1)];
        for word in document.words_in(sentence) {
            is_open = match document.form(word) {
                "“" | "``" | "‘" => true,
                "”" | "''" => false,
                "’" => is_open && syntax.upos(word) != Upos::Punct,
                // The spaces tell more than counting does, since a lone mark would turn all that follows inside out.
                "\"" if is_spaced(word) != is_spaced(word + 1) => is_spaced(word),
                "\"" => !is_open,
                _ => is_open,
            };
            quoted[word] = is_open;
        }
    }
    quoted
}
