use proptest::prelude::*;
use proptest::sample::Index;
use taleweft_document::{Tree, Word};

use crate::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn children_and_reaches_are_those_of_a_walk_up_from_each_word(
        order in Just((0..12).collect::<Vec<usize>>()).prop_shuffle(),
        heads: [Index; 12],
    ) {
        let mut words = vec![Word::default(); order.len()];
        for (place, &word) in order.iter().enumerate().skip(2) {
            words[word].head = Some(order[heads[place].index(place)]);
        }
        let tree = Tree::new(&words);
        for top in 0..words.len() {
            let children: Vec<_> = (0..words.len()).filter(|&word| words[word].head == Some(top)).collect();
            let is_under = |&word: &usize| std::iter::successors(Some(word), |&at| words[at].head).any(|at| at == top);
            let under: Vec<_> = (0..words.len()).filter(is_under).collect();
            prop_assert_eq!((tree.children(top), tree.reach(top)), (&children[..], under[0]..under[under.len() - 1] + 1));
        }
    }
}
