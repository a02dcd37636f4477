//! Denial, modals, and whether an event happened.

use crate::trees::{check, check_with};

fn check_happened(rows: &[(&str, &str)]) {
    check_with(rows, |document| {
        document.events.iter().filter(|it| it.happened).map(|it| it.verb.to_string()).collect()
    });
}

#[test]
fn denials() {
    check(&[
        ("nsubj=Bo aux=is advmod=not going/VBG [xcomp mark=to pay/VB]", "will not pay(subj Bo)"),
        ("nsubj=Bo aux=does advmod=not have/VB [xcomp mark=to pay/VB]", "need not pay(subj Bo)"),
        ("[nsubj det=no one] swam/VBD", "not swim(subj no one)"),
        ("nsubj:pass=it aux:pass=was seen/VBN [obl:agent case=by nobody]", "not passive see(dobj it, subj nobody)"),
        ("nsubj=Ada aux=did advmod=not swim/VB", "not swim(subj Ada)"),
        ("nsubj=Ada [advmod advmod=no longer] swims/VBZ", "not swim(subj Ada)"),
        (
            "[nsubj det=no guard] saw/VBD obj=it [conj cc=or spoke/VBD]",
            "not see(subj guard, dobj it) not speak(subj guard)",
        ),
        ("nsubj=Ada ate/VBD obj=nothing [conj cc=and slept/VBD]", "not eat(subj Ada, dobj nothing) sleep(subj Ada)"),
        ("[nsubj cc:preconj=neither Ada [conj cc=nor Bo]] swam/VBD", "not swim(subj Ada, subj Bo)"),
        ("nsubj=Ada cc:preconj=neither swam/VBD [conj cc=nor rowed/VBD]", "not swim(subj Ada) not row(subj Ada)"),
        ("[nsubj none [nmod case=of them]] swam/VBD", "not swim(subj them)"),
        ("nsubj=Bo cop=was det=no fool", "not be(subj Bo, complement fool)"),
        ("nsubj=Bo left/VBD [advcl mark=without paying/VBG]", "leave(subj Bo) not pay(subj Bo)"),
        ("nsubj=Bo failed/VBD [xcomp mark=to pay/VB]", "fail(subj Bo, complement pay) not pay(subj Bo)"),
        ("nsubj=Ada kept/VBD obj=Bo [advcl mark=from falling/VBG]", "keep(subj Ada, dobj Bo) not fall(subj Bo)"),
    ]);
}

#[test]
fn a_denial_keeps_to_its_scope() {
    check(&[
        (
            "nsubj=Ada advmod=not advmod=only swam/VBD [conj cc=but rowed/VBD]",
            "swim(subj Ada, adverb only) row(subj Ada)",
        ),
        (
            "nsubj=Ada aux=could/MD advmod=not eat/VB [conj cc=or sleep/VB]",
            "could not eat(subj Ada) could not sleep(subj Ada)",
        ),
        ("nsubj=Ada aux=did advmod=not eat/VB [conj cc=but slept/VBD]", "not eat(subj Ada) sleep(subj Ada)"),
        (
            "nsubj=Ada aux=would/MD advmod=not pay/VB [conj cc=and aux:pass=was sued/VBN]",
            "would not pay(subj Ada) passive sue(dobj Ada)",
        ),
        ("[nsubj nobody [acl:relcl nsubj=who swam/VBD]] drowned/VBD", "swim(subj nobody) not drown(subj nobody)"),
        ("[nsubj [nummod advmod=no advmod=fewer advmod=than ten] boats] sank/VBD", "sink(subj boats)"),
        ("nsubj=Bo advmod=never failed/VBD [xcomp mark=to pay/VB]", "not fail(subj Bo, complement pay) pay(subj Bo)"),
    ]);
}

#[test]
fn told_events_happened() {
    check_happened(&[
        ("nsubj=Bo used/VBD [xcomp mark=to row/VB]", "row"),
        ("nsubj=Bo had/VBD [xcomp mark=to pay/VB]", "pay"),
        ("[obl:unmarked det=the amod=next day] nsubj=Bo pays/VBZ", "pay"),
        ("nsubj=Ada cop=was ill/JJ [conj cc=and slept/VBD]", "be sleep"),
        ("nsubj=Ada managed/VBD [xcomp mark=to swim/VB]", "manage swim"),
        ("nsubj=Ada said/VBD [ccomp nsubj=Bo swam/VBD]", "say swim"),
        ("nsubj=Ada aux=did advmod=not know/VB [ccomp nsubj=Bo swam/VBD]", "swim"),
        ("[advcl mark=after eating/VBG] nsubj=Ada swam/VBD", "eat swim"),
        ("nsubj=Ada knelt/VBD [advcl mark=to drink/VB!]", "kneel drink"),
        ("nsubj=Ada aux=will/MD thank/VB [obj det=the boy [acl:relcl nsubj=who rang/VBD]]", "ring"),
    ]);
}

#[test]
fn wishes_conditions_questions_and_commands_did_not() {
    check_happened(&[
        ("nsubj=Ada planned/VBD [xcomp mark=to swim/VB!]", "plan"),
        ("nsubj=Ada hoped/VBD [xcomp mark=to begin/VB [xcomp mark=to swim/VB]]", "hope"),
        ("nsubj=Ada saved/VBD [advcl mark=to travel/VB]", "save"),
        ("nsubj=Ada thought/VBD [ccomp nsubj=Bo swam/VBD]", "think"),
        ("[advcl mark=if nsubj=Ada swims/VBZ [conj cc=and nsubj=Bo rows/VBZ]] nsubj=we win/VBP", ""),
        ("[advcl aux=had nsubj=Ada known/VBN] nsubj=she aux=would/MD aux=have come/VBN", ""),
        ("aux=did nsubj=Ada swim/VB punct=?", ""),
        ("shut/VB obj=it [conj cc=and sit/VB]", ""),
        ("nsubj=Ada aux=is going/VBG [xcomp mark=to swim/VB]", ""),
        ("nsubj=Ada advmod=nearly drowned/VBD", ""),
    ]);
}
