//! The event filter and the triples.

use taleweft_events::{EventFilter, Triple, triples};

use crate::trees::{check_with, document};

#[test]
fn a_filter_matches_whole_words_of_texts_lemmas_and_names() {
    let mut document = document(
        "nsubj=Ada@0 gave/VBD compound:prt=up [obj compound=fishing boats] [obl case=in Leeds] \
        | nsubj=she@0 relied/VBD [obl case=on Adam] | nsubj=Adam gave/VBD iobj=her@0 obj=figs",
    );
    document.entities[0].aliases.push("Dr. Orwin".into());
    let any = EventFilter::default;
    for (filter, expected) in [
        (any(), &[0, 1, 2][..]),
        (any().verbs(["Given"]), &[0, 2]),
        (any().verbs(["give up", "relies on"]), &[0, 1]),
        (any().subjects(["ADA"]), &[0, 1]),
        (any().subjects(["dr orwin"]), &[0, 1]),
        (any().subjects(["ada"]).verbs(["give"]), &[0]),
        (any().objects(["the fishing boat"]), &[0]),
        (any().objects(["Ada"]), &[2]),
        (any().objects(["Adam"]), &[1]),
        (any().objects(["Leeds", "fish", "?"]), &[]),
    ] {
        let found: Vec<_> = (0..3).filter(|&at| filter.matches(&document, &document.events[at])).collect();
        assert_eq!(found, expected, "{filter:?}");
    }
}

#[test]
fn triples_keep_denials_particles_and_prepositions() {
    let rows = [
        ("nsubj=Ada@0 swam/VBD | nsubj=she@0 fed/VBD obj=hens", "(Ada; swim; ) (Ada; feed; hens)"),
        (
            "nsubj=Ada aux=could/MD advmod=not put/VB compound:prt=up [obl case=with Bo]",
            "(Ada; could not put up with; Bo)",
        ),
        ("[nsubj Ada [conj cc=and Bo]] sold/VBD [obj det=no figs]", "(Ada; not sell; figs) (Bo; not sell; figs)"),
        ("nsubj=Ada lent/VBD iobj=Bo obj=oars", "(Ada; lend to; Bo) (Ada; lend; oars)"),
        ("nsubj:pass=Bo aux:pass=was seen/VBN [obl case=in Oslo]", "(; see; Bo) (Bo; be seen in; Oslo)"),
        ("nsubj=Bo wants/VBZ [xcomp mark=to buy/VB obj=oars]", "(Bo; want; to buy oars) (Bo; buy; oars)"),
    ];
    check_with(&rows, |document| {
        let show = |Triple { subject, relation, object, .. }| {
            format!("({}; {relation}; {})", subject.unwrap_or_default(), object.unwrap_or_default())
        };
        document.events.iter().flat_map(|event| triples(document, event)).map(show).collect()
    });
}
