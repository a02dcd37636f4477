//! The numbers that a sentence gives, each with what it counts.

use std::ops::Range;

use taleweft_document::{Document, Upos};
use taleweft_lexicon::words::{
    DEATH_WORDS, HURT_WORDS, LOWER_BOUNDS, ROUGH_WORDS, SCALES, SMALL_NUMBERS, TENS, UPPER_BOUNDS,
};

use crate::account::{Account, Term, term, terms_of};

/// A rough figure agrees with any that is within this share of it.
const ROUGHLY: f64 = 0.12;

/// How a figure is hedged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hedge {
    None,
    About,
    AtLeast,
    AtMost,
}

/// A number with what it counts: "at least 12 passengers".
pub(crate) struct Figure {
    pub value: f64,
    pub hedge: Hedge,
    pub words: Range<usize>,
    pub unit: Term,
    /// What is said of those that are counted. All words for dying are one here, and all for being hurt.
    pub predicate: Term,
    pub is_toll: bool,
    /// Whether it is a share, a speed, a distance or a time, which change from hour to hour and from place to place.
    pub is_measure: bool,
    /// The words that narrow the unit down: "Iraqi", "of aid". Sorted.
    pub modifiers: Vec<Term>,
    /// The nearest words that say something, on both sides. Sorted.
    pub around: Vec<Term>,
}

/// Whether two figures cannot both be right. Two lower bounds can, but a reader would want to see both.
pub(crate) fn differ(a: (f64, Hedge), b: (f64, Hedge)) -> bool {
    let ((low, below), (high, above)) = if a.0 < b.0 { (a, b) } else { (b, a) };
    let is_round = |value: f64| value >= 100.0 && value % 10.0 == 0.0;
    let is_rough = [below, above].contains(&Hedge::About) || is_round(low) || is_round(high);
    let is_within = below == Hedge::AtLeast && above != Hedge::AtLeast || above == Hedge::AtMost && below != above;
    high - low > if is_rough { ROUGHLY * high } else { 0.0 } && !is_within
}

fn value_of(word: &str) -> Option<f64> {
    let place = |list: &[&str]| list.iter().position(|own| *own == word).map(|at| at as f64);
    let written = || word.replace(',', "").parse().ok().filter(|_| word.starts_with(|it: char| it.is_ascii_digit()));
    place(&SMALL_NUMBERS).map(|at| at + 1.0).or(place(&TENS).map(|at| 10.0 * (at + 2.0))).or_else(written)
}

/// "2.5 million", "twenty-one"
fn value(words: impl Iterator<Item = String>) -> Option<f64> {
    let mut total = None;
    for word in words.filter(|word| word != "-") {
        total = Some(match (SCALES.iter().find(|(own, _)| *own == word), total) {
            (Some((_, scale)), _) => total.unwrap_or(1.0) * scale,
            (None, None) => value_of(&word)?,
            // Digits after a number make a range or a score.
            (None, Some(before)) => before + value_of(&word).filter(|_| word.starts_with(char::is_alphabetic))?,
        });
    }
    total
}

pub(crate) fn figures(account: &Account) -> Vec<Figure> {
    let (document, all) = (&account.source.document, account.source.words_in(account.sentence));
    let is_number = |at: usize| all.contains(&at) && document.words[at].upos == Upos::Num;
    let is_part =
        |at: usize| is_number(at) || at > 0 && is_number(at - 1) && is_number(at + 1) && document.form(at) == "-";
    let starts = all.clone().filter(|&at| is_number(at) && (at == 0 || !is_part(at - 1)));
    let runs = starts.map(|start| start..start + (start..).take_while(|&at| is_part(at)).count());
    let is_time = |run: &Range<usize>| {
        document.times_in(account.sentence).iter().any(|time| time.span().contains(document.words[run.start].span()))
    };
    // "10 to 15", "three of 20"
    let is_paired = |run: &Range<usize>| {
        let joins = |at: usize| document.words[at].upos != Upos::Noun && document.words[at].upos != Upos::Punct;
        is_number(run.end + 1) && joins(run.end) || run.start > 1 && is_number(run.start - 2) && joins(run.start - 1)
    };
    runs.filter(|run| !is_time(run) && !is_paired(run)).filter_map(|run| figure(document, all.clone(), run)).collect()
}

fn figure(document: &Document, sentence: Range<usize>, run: Range<usize>) -> Option<Figure> {
    let (words, lemma) = (&document.words, |at: usize| document.words[at].lemma.to_lowercase());
    let top = run.clone().find(|&at| words[at].head.is_none_or(|head| !run.contains(&head)))?;
    let noun = words[top].head.filter(|&head| words[top].base_relation() == "nummod" && head + 1 >= run.start);
    let counted = noun.unwrap_or(top);
    let below = || sentence.clone().filter(|&at| words[at].head == Some(counted) && !run.contains(&at));
    let near = || below().chain([counted]).chain(words[counted].head.filter(|_| words[counted].relation != "conj"));
    let toll = [("die", &DEATH_WORDS), ("hurt", &HURT_WORDS)];
    let toll = near().find_map(|at| toll.iter().find(|(_, list)| list.has(&lemma(at))).map(|(name, _)| *name));
    let unit = match noun.map(lemma) {
        Some(unit) if toll.is_none() || !matches!(&*unit, "people" | "person" | "other") => unit,
        _ => toll.map(|_| "person")?.into(),
    };

    let start = noun.map_or(run.start, |noun| noun.min(run.start));
    let hedge_at = |at: usize| {
        let (form, is_denied) = (document.form(at).to_lowercase(), at > 0 && lemma(at - 1) == "no");
        let lists = [(&LOWER_BOUNDS, Hedge::AtLeast), (&UPPER_BOUNDS, Hedge::AtMost), (&ROUGH_WORDS, Hedge::About)];
        lists.iter().find(|(list, _)| list.has(&form) && !is_denied).map(|(_, hedge)| *hedge)
    };
    let before = start.saturating_sub(2).max(sentence.start)..start;
    let is_joined = |&at: &usize| at + 1 == start || matches!(&*lemma(at + 1), "than" | "to" | "as");
    let hedged = before.rev().filter(is_joined).find_map(|at| Some((at, hedge_at(at)?)));
    let first = hedged.map_or(start, |(at, _)| at - usize::from(at > 0 && matches!(&*lemma(at - 1), "at" | "as")));
    let end = noun.map_or(run.end, |noun| run.end.max(noun + 1));
    let says = |at: &usize| words[*at].upos.is_content();
    let around = (sentence.start..first).rev().filter(says).take(3).chain((end..sentence.end).filter(says).take(3));
    Some(Figure {
        value: value(run.clone().map(|at| document.form(at).to_lowercase()))?,
        hedge: hedged.map_or(Hedge::None, |(_, hedge)| hedge),
        words: first..end,
        unit: term(&unit),
        predicate: term(&toll.map_or_else(|| words[counted].head.map(lemma).unwrap_or_default(), String::from)),
        is_toll: toll.is_some(),
        is_measure: matches!(&*unit, "%" | "percent" | "°")
            || unit != "$" && matches!(words[counted].supersense.as_deref(), Some("noun.quantity" | "noun.time")),
        modifiers: terms_of(below().filter(says).filter(|&at| hedge_at(at).is_none()).map(lemma)),
        around: terms_of(around.map(lemma)),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Hedge::{About, AtLeast, AtMost};
    use super::*;

    #[test]
    fn numbers_are_read_in_digits_and_words() {
        let read = |text: &str| value(text.split(' ').map(String::from));
        assert_eq!(["2.5 million", "twenty - one", "1,200"].map(read), [Some(2_500_000.0), Some(21.0), Some(1200.0)]);
        assert_eq!(["3 - 2", "infinity", "iv"].map(read), [None; 3]);
    }

    #[test]
    fn a_figure_agrees_with_those_that_its_hedge_allows() {
        let exact = |value: f64| (value, Hedge::None);
        for other in [(10.0, AtLeast), (20.0, AtMost), (13.0, About), exact(12.0)] {
            assert!(!differ(exact(12.0), other), "{other:?}");
        }
        for other in [(15.0, AtLeast), (10.0, AtMost), (20.0, About), exact(13.0)] {
            assert!(differ(exact(12.0), other), "{other:?}");
        }
        assert!(differ((12.0, AtLeast), (15.0, AtLeast)) && !differ(exact(300.0), exact(304.0)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn it_does_not_count_which_figure_came_first(values in [0..400_u16, 0..400], hedges in [0..4_usize, 0..4]) {
            let [a, b] = [0, 1].map(|at| (f64::from(values[at]), [Hedge::None, About, AtLeast, AtMost][hedges[at]]));
            prop_assert_eq!(differ(a, b), differ(b, a));
            prop_assert!(!differ(a, (a.0, b.1)));
        }
    }
}
