//! Whether some sentences can be understood with nothing around them.

use std::ops::Range;

use taleweft_document::{EntityType, Mention, Upos};
use taleweft_lexicon::words::{
    ADDING_ADVERBS, COMPARING_WORDS, CONNECTIVES, DEMONSTRATIVES, EMPTY_NOUNS, FIRST_PERSON_PLURAL,
    FIRST_PERSON_SINGULAR, NEUTER_PRONOUNS, PERSONAL_PRONOUNS, POINTING_WORDS, SECOND_PERSON,
};
use taleweft_library::{EntityKey, SentenceKey};
use taleweft_search::{Gap, GapKind, Source};

use crate::account::{Term, term};
use crate::dating::has_year;
use crate::scales::{Scales, Scorer, damped};

/// What a story's reader knows at every step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known<'a> {
    /// Those whom the story is about, and whose surnames are therefore enough.
    pub entities: &'a [EntityKey],
    /// What it is about, sorted. In a story of a hotel, "the hotel" is clear.
    pub terms: &'a [Term],
}

impl<'a> Known<'a> {
    pub fn of(entities: &'a [EntityKey]) -> Self {
        Self { entities, terms: &[] }
    }
}

/// The chance that some sentences stand alone, with names in brackets. It is 0 for what could mislead.
pub(crate) fn clarity(scales: &Scales, source: &Source, sentences: Range<usize>, known: Known) -> f32 {
    if !sentences.clone().all(|sentence| source.is_whole(sentence)) || !source.has_whole_quotes(sentences.clone()) {
        return 0.0;
    }
    let (document, words) = (&source.document, &source.document.words);
    let mut gaps = source.gaps(sentences.clone(), known.entities);
    let lemma = |word: usize| words[word].lemma.to_lowercase();
    let is_known = |gap: &Gap| gap.kind == GapKind::Noun && known.terms.binary_search(&term(&lemma(gap.word))).is_ok();
    let known_nouns = gaps.iter().filter(|gap| is_known(gap)).count();
    gaps.retain(|gap| gap.note.is_none() && gap.kind != GapKind::Hero && !is_known(gap));
    // After a semicolon, "the subject" points back within its own sentence.
    let semicolon = source.words_in(sentences.start).find(|&word| document.form(word) == ";");
    gaps.retain(|gap| gap.kind != GapKind::Noun || semicolon.is_none_or(|word| gap.word < word));
    let is_neuter = |gap: &Gap| NEUTER_PRONOUNS.has(&lemma(gap.word));
    let first = source.words_in(sentences.start);
    let verb = document.main_events(sentences.start).next().map_or(first.end, |event| event.word);
    // Further on, "it" mostly means something in its own sentence, whatever coreference says.
    let is_fatal = |gap: &Gap| match gap.kind {
        GapKind::Pronoun => !is_neuter(gap) || gap.word < verb + 2,
        _ => EMPTY_NOUNS.has(&lemma(gap.word)),
    };
    if gaps.iter().any(is_fatal) || points_outside(source, sentences.clone()) {
        return 0.0;
    }

    let count = |kind: GapKind, test: &dyn Fn(&Gap) -> bool| {
        damped(gaps.iter().filter(|gap| gap.kind == kind && test(gap)).count())
    };
    let is_subject = |gap: &Gap| words[gap.word].base_relation() == "nsubj";
    let is_abstract = |gap: &Gap| {
        let mut own = source.mentions_in(sentences.clone()).iter().filter(|(mention, _)| mention.head == gap.word);
        own.any(|(_, entity)| matches!(document.entities[*entity].r#type, EntityType::Abstract | EntityType::Event))
    };
    let having = |test: &dyn Fn(usize) -> bool| damped(first.clone().filter(|&word| test(word)).count());
    let has_known_subject = |&(mention, entity): &(Mention, usize)| {
        words[mention.head].base_relation() == "nsubj"
            && mention.head <= verb
            && source.library_entity(entity).is_some_and(|key| known.entities.contains(&key))
    };
    let mut times = document.times_in(sentences.start).iter();
    let has_a_year = times.clone().any(|time| has_year(document, time));
    let features = [
        ("which subject", count(GapKind::Noun, &is_subject)),
        ("which object", count(GapKind::Noun, &|gap| words[gap.word].relation == "obj")),
        ("which thing", count(GapKind::Noun, &|_| true)),
        ("which thing, early", count(GapKind::Noun, &|gap| gap.word < verb)),
        ("which thing, known before", count(GapKind::Noun, &|gap| gap.is_known_before)),
        ("which event", count(GapKind::Noun, &is_abstract)),
        ("which thing, bare", count(GapKind::Noun, &|gap| gap.word > 0 && words[gap.word - 1].upos == Upos::Det)),
        ("a known thing", damped(known_nouns)),
        ("whose name", count(GapKind::Name, &|_| true)),
        ("whose name, as subject", count(GapKind::Name, &is_subject)),
        ("it", count(GapKind::Pronoun, &|_| true)),
        ("comparing", having(&|word| COMPARING_WORDS.has(&lemma(word)))),
        ("adding", having(&|word| words[word].upos == Upos::Adv && ADDING_ADVERBS.has(&lemma(word)))),
        ("there", having(&|word| words[word].upos == Upos::Adv && words[word].feature("PronType") == Some("Dem"))),
        ("names", having(&|word| words[word].upos == Upos::Propn)),
        ("a year", f32::from(has_a_year)),
        ("a time without its year", f32::from(!has_a_year && document.date().is_none() && times.next().is_some())),
        ("opens a paragraph", f32::from(!source.continues(sentences.start))),
        ("quotes", f32::from(first.clone().filter(|&word| source.is_quoted(word)).count() > first.len() / 3)),
        ("length", damped(first.len())),
        ("position", damped(sentences.start)),
        ("in a report", f32::from(document.date().is_some())),
        ("a known subject", f32::from(source.mentions_in(sentences.clone()).iter().any(has_known_subject))),
        (
            "the",
            having(&|word| lemma(word) == "the" && words[word].head.is_some_and(|it| words[it].upos == Upos::Noun)),
        ),
        ("opens with the", f32::from(lemma(first.start) == "the" && words[first.start + 1].upos != Upos::Propn)),
    ];
    scales.chance(Scorer::Clarity, &[SentenceKey(source.key, sentences.start)], &features)
}

/// Whether they have a word that can only point to an earlier sentence, or to the writer.
fn points_outside(source: &Source, sentences: Range<usize>) -> bool {
    let (document, first) = (&source.document, source.words_in(sentences.start));
    let verb = document.main_events(sentences.start).next().map_or(first.end, |event| event.word);
    let points = |at: usize| {
        let (word, form) = (&document.words[at], document.form(at).to_lowercase());
        let is_mention = || source.mentions_in(sentences.clone()).iter().any(|(mention, _)| mention.head == at);
        let is_qualified = document.words.get(at + 1).is_some_and(|next| {
            matches!(next.upos, Upos::Adp | Upos::Verb) && word.upos == Upos::Pron && form == "those"
                || matches!(&*next.lemma, "of" | "who" | "which")
        });
        match word.upos {
            Upos::Pron
                if [&FIRST_PERSON_SINGULAR, &FIRST_PERSON_PLURAL, &SECOND_PERSON].iter().any(|it| it.has(&form)) =>
            {
                !source.is_quoted(at)
            }
            _ if at >= first.end || sentences.start == source.lead => false,
            Upos::Pron if PERSONAL_PRONOUNS.has(&form) => {
                word.relation != "expl" && word.feature("Reflex").is_none() && !is_mention() && at < verb + 2
            }
            Upos::Pron | Upos::Det if DEMONSTRATIVES.has(&form) => {
                word.feature("PronType") == Some("Dem") && !is_qualified && !source.is_quoted(at)
            }
            _ => POINTING_WORDS.has(&form) && !is_qualified,
        }
    };
    let opening = source.text(sentences.start..sentences.start + 1).to_lowercase();
    CONNECTIVES.iter().any(|it| opening.strip_prefix(it).is_some_and(|rest| rest.starts_with([' ', ','])))
        || document.words_in(source.span(sentences.clone())).any(points)
}
