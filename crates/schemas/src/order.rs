//! The usual order of a schema's verbs.

use taleweft_document::Document;

use crate::count_index::{CountIndex, best};
use crate::counts::{Kind, Term};

/// The event that the grammar sets just before this one, and the one just after.
///
/// News tells the latest first, so its order misleads, but "arrested and charged" and "jailed after stealing" do not.
pub(crate) fn ties(document: &Document, event: usize) -> [Option<usize>; 2] {
    let (at, words) = (document.events[event].word, &document.words);
    let Some(head) = words[at].head else { return [None; 2] };
    let other = document.events.binary_search_by_key(&head, |event| event.word).ok();
    let leads = (at.saturating_sub(20)..at).filter(|&word| words[word].head == Some(at));
    let lead = leads.into_iter().find(|&word| matches!(words[word].base_relation(), "mark" | "cc" | "case"));
    match (words[at].base_relation(), lead.map_or("", |word| &words[word].lemma)) {
        ("conj", "and" | "" | "but") | ("advcl" | "obl", "before" | "until") => [other, None],
        ("advcl" | "obl", "after" | "since" | "when" | "once" | "because" | "for" | "of" | "with") => [None, other],
        ("advcl", "" | "to") if head < at => [other, None],
        _ => [None; 2],
    }
}

/// The order that agrees best with the votes on each two verbs, found over all subsets.
pub(crate) fn usual_order(index: &CountIndex, verbs: &[Term]) -> Vec<Term> {
    let lead = |a: Term, b: Term| {
        let (before, after) = (index.count(Kind::Before, &[a, b]), index.count(Kind::Before, &[b, a]));
        (before - after) / (before + after + 10.0)
    };
    let leads: Vec<Vec<f64>> = verbs.iter().map(|&a| verbs.iter().map(|&b| lead(a, b)).collect()).collect();
    // For each subset, the last verb of its best order and that order's score.
    let mut ends = vec![(0, 0.0); 1 << verbs.len()];
    for subset in 1..ends.len() {
        let members = (0..verbs.len()).rev().filter(|verb| subset >> verb & 1 == 1);
        let score = |last: usize| ends[subset ^ 1 << last].1 + members.clone().map(|it| leads[it][last]).sum::<f64>();
        ends[subset] = best(members.clone().map(|last| (last, score(last)))).unwrap_or_default();
    }
    let (mut subset, mut order) = (ends.len() - 1, Vec::new());
    while subset > 0 {
        order.insert(0, verbs[ends[subset].0]);
        subset ^= 1 << ends[subset].0;
    }
    order
}
