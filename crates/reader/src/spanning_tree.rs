//! The best tree over a sentence's words, by the algorithm of Chu, Liu and Edmonds.

/// Each word's head in the highest-scoring tree with one root. `score(word, word)` is the word's score as the root.
pub(crate) fn best_tree(count: usize, score: impl Fn(usize, usize) -> f32) -> Vec<Option<usize>> {
    // Node `count` stands above the root.
    let arc = |word: usize, head: usize| f64::from(score(word, if head == count { word } else { head }));
    let mut heads = best_heads(count, &arc);
    if heads.iter().filter(|&&head| head == count).count() != 1 || cycle(&heads).is_some() {
        // With every root this costly, the best tree has only the one that it must.
        let costly =
            |word: usize, head: usize| arc(word, head).clamp(-1e3, 1e3) - if head == count { 1e6 } else { 0.0 };
        heads = arborescence((0..count).map(|word| (0..=count).map(|head| costly(word, head)).collect()).collect());
    }
    heads.into_iter().map(|head| (head < count).then_some(head)).collect()
}

fn best(choices: impl Iterator<Item = usize>, score: impl Fn(usize) -> f64) -> usize {
    let scored = choices.map(|choice| (choice, score(choice)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(choice, _)| choice)
}

fn best_heads(count: usize, score: &impl Fn(usize, usize) -> f64) -> Vec<usize> {
    (0..count).map(|word| best((0..=count).filter(|&head| head != word), |head| score(word, head))).collect()
}

fn cycle(heads: &[usize]) -> Option<Vec<usize>> {
    let mut reached_from = vec![None; heads.len()];
    for start in 0..heads.len() {
        let mut at = start;
        while at < heads.len() && reached_from[at].is_none() {
            reached_from[at] = Some(start);
            at = heads[at];
        }
        if reached_from.get(at) == Some(&Some(start)) {
            return Some(
                std::iter::successors(Some(at), |&word| Some(heads[word]).filter(|&next| next != at)).collect(),
            );
        }
    }
    None
}

/// `scores[node][head]`, where the last head is the top. Contracts one cycle to a node, solves the rest, and opens it.
fn arborescence(scores: Vec<Vec<f64>>) -> Vec<usize> {
    let count = scores.len();
    let mut heads = best_heads(count, &|node, head| scores[node][head]);
    let Some(cycle) = cycle(&heads) else { return heads };

    // The smaller graph has the cycle first, then the other nodes, then the top.
    let others: Vec<usize> = (0..=count).filter(|node| !cycle.contains(node)).collect();
    let gain = |node: usize, head: usize| scores[node][head] - scores[node][heads[node]];
    let entry = |head: usize| best(cycle.iter().copied(), |node| gain(node, head));
    let exit = |node: usize| best(cycle.iter().copied(), |head| scores[node][head]);
    let mut smaller = vec![[0.0].into_iter().chain(others.iter().map(|&head| gain(entry(head), head))).collect()];
    for &node in &others[..others.len() - 1] {
        smaller.push([exit(node)].iter().chain(&others).map(|&head| scores[node][head]).collect());
    }

    let chosen = arborescence(smaller);
    let above = others[chosen[0] - 1];
    let entered = entry(above);
    heads[entered] = above;
    for (&node, &head) in others.iter().zip(&chosen[1..]) {
        heads[node] = if head == 0 { exit(node) } else { others[head - 1] };
    }
    heads
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn is_tree(heads: &[Option<usize>]) -> bool {
        let reaches_root = |word| std::iter::successors(Some(word), |&word| heads[word]).nth(heads.len()).is_none();
        heads.iter().filter(|head| head.is_none()).count() == 1 && (0..heads.len()).all(reaches_root)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_tree_scores_higher(count in 1..6usize, scores in vec(-20..20i8, 25)) {
            let score = |word: usize, head: usize| f32::from(scores[word * 5 + head]);
            let total = |heads: &[Option<usize>]| (0..count).map(|word| score(word, heads[word].unwrap_or(word))).sum::<f32>();
            let every = (0..count.pow(count as u32)).map(|code| {
                (0..count).map(|word| Some(code / count.pow(word as u32) % count).filter(|&head| head != word)).collect::<Vec<_>>()
            });
            let highest = every.filter(|heads| is_tree(heads)).map(|heads| total(&heads)).fold(f32::MIN, f32::max);
            let found = best_tree(count, score);
            prop_assert!(is_tree(&found));
            prop_assert_eq!(total(&found), highest);
        }
    }
}
