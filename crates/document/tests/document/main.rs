//! Documents that come from files.

mod chapter;
mod conllu;
mod date;
mod tree;
mod validate;

use proptest::test_runner::{Config, RngSeed};
use taleweft_document::Document;

/// CoNLL-U from lines whose columns are set apart by spaces.
fn conllu(lines: &str) -> String {
    let line = |line: &str| if line.starts_with('#') { line.into() } else { line.replace(' ', "\t") };
    lines.trim().lines().map(|each| line(each.trim()) + "\n").collect()
}

fn read(lines: &str) -> Document {
    let document = Document::from_conllu(&conllu(lines)).unwrap();
    document.validate().unwrap();
    document
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const FERRY: &str = "
    # newdoc id = ferry
    # global.Entity = GRP-etype
    # meta::outlet = Harbour Post
    1 Ada Ada PROPN NNP _ 6 nsubj _ Entity=(1-person(2-person)
    2 and and CCONJ CC _ 3 cc _ _
    3 Bo Bo PROPN NNP _ 1 conj _ Entity=(3-person)1)
    4-5 didn't _ _ _ _ _ _ _ _
    4 did do AUX VBD _ 6 aux _ _
    5 n't not PART RB _ 6 advmod _ _
    6 take take VERB VB _ 0 root _ Supersense=verb.motion|Realis=Yes
    6.1 took take VERB VB _ _ _ _ _
    7 the the DET DT _ 9 det _ Entity=(4-object
    8 night night NOUN NN _ 9 compound _ _
    9 ferry ferry NOUN NN _ 6 obj _ Entity=4)|SpaceAfter=No
    10 . . PUNCT . _ 6 punct _ _

    # newpar
    # text = It sank.
    1 It it PRON PRP _ 2 nsubj _ Entity=(4-object)
    2 sank _ _ VBD _ 0 root _ _
    3 . . PUNCT . _ 2 punct _ _";
