//! What joined nouns, verbs and prepositions share.

use crate::trees::check;

#[test]
fn joined_nouns_stand_apart() {
    check(&[
        (
            "[nsubj Ada [conj punct=, Bo] [conj cc=and Cy]] sold/VBD [obj figs [conj cc=and dates]]",
            "sell(subj Ada, subj Bo, subj Cy, dobj figs, dobj dates)",
        ),
        ("[nsubj Ada [conj cc=but advmod=not Bo]] swam/VBD", "swim(subj Ada)"),
        (
            "nsubj=Ada wrote/VBD [obl case=to Bo [conj cc=and Cy] [conj cc=and case=about Di]]",
            "write(subj Ada, prep:to Bo, prep:to Cy, prep:about Di)",
        ),
        (
            "nsubj=mice ran/VBD [obl [case into [conj cc=and around]] det=the barn]",
            "run(subj mice, prep:around barn, prep:into barn)",
        ),
    ]);
}

#[test]
fn joined_verbs_share_the_nearest_subject() {
    check(&[
        ("nsubj=Ada rose/VBD | cc=and left/VBD", "rise(subj Ada) leave(subj Ada)"),
        ("[amod new [conj cc=or used/VBN]] vans", ""),
        ("nsubj=Ada rose/VBD [conj cc=and left/VBD]", "rise(subj Ada) leave(subj Ada)"),
        (
            "nsubj=Ada rose/VBD [conj punct=, nsubj=Bo yawned/VBD] [conj cc=and slept/VBD]",
            "rise(subj Ada) yawn(subj Bo) sleep(subj Bo)",
        ),
        ("nsubj=Ada cop=was tired/JJ [conj cc=and slept/VBD]", "be(subj Ada, complement tired) sleep(subj Ada)"),
        (
            "nsubj=Ada told/VBD iobj=Bo [xcomp mark=to wait/VB [conj cc=and left/VBD]]",
            "tell(subj Ada, dobj Bo, complement wait) wait(subj Bo) leave(subj Ada)",
        ),
    ]);
}

#[test]
fn objects_are_shared_only_by_verbs_that_want_them() {
    check(&[
        ("nsubj=Bo coughed/VBD [conj cc=and signed/VBD obj=it]", "cough(subj Bo) sign(subj Bo, dobj it)"),
        ("nsubj=Bo fired/VBD [conj cc=but missed/VBD obj=it]", "fire(subj Bo) miss(subj Bo, dobj it)"),
        ("nsubj=Bo ate/VBD [conj punct=, cc=and paid/VBD obj=Ada]", "eat(subj Bo) pay(subj Bo, dobj Ada)"),
        ("nsubj=Bo washed/VBD [conj cc=and had/VBD obj=lunch]", "wash(subj Bo) have(subj Bo, dobj lunch)"),
        (
            "nsubj=Bo caught/VBD [conj punct=, cleaned/VBD] [conj cc=and fried/VBD obj=trout]",
            "catch(subj Bo, dobj trout) clean(subj Bo, dobj trout) fry(subj Bo, dobj trout)",
        ),
        (
            "nsubj=Bo caught/VBD [conj punct=, cleaned/VBD] [conj cc=and fried/VBD] obj=trout",
            "catch(subj Bo, dobj trout) clean(subj Bo, dobj trout) fry(subj Bo, dobj trout)",
        ),
        ("nsubj=Bo nodded/VBD [conj cc=and took/VBD obj=it]", "nod(subj Bo) take(subj Bo, dobj it)"),
        ("nsubj=Bo laughed/VBD [conj cc=and took/VBD] obj=it", "laugh(subj Bo) take(subj Bo, dobj it)"),
        (
            "nsubj=Bo ate/VBD advmod=early [conj cc=and took/VBD obj=it]",
            "eat(subj Bo, adverb early) take(subj Bo, dobj it)",
        ),
        ("nsubj=Bo took/VBD obj=it [conj cc=and ate/VBD]", "take(subj Bo, dobj it) eat(subj Bo)"),
    ]);
}

#[test]
fn voice_is_shared_only_by_participles() {
    check(&[
        ("nsubj=Bo returns/VBZ [conj punct=, humiliated/VBN]", "return(subj Bo) passive humiliate(dobj Bo)"),
        (
            "nsubj:pass=Bo aux:pass=was caught/VBN [conj cc=and jailed/VBN [obl:agent case=by guards]]",
            "passive catch(dobj Bo, subj guards) passive jail(dobj Bo, subj guards)",
        ),
        (
            "nsubj:pass=Bo aux:pass=was caught/VBN [conj cc=and jailed/VBD]",
            "passive catch(dobj Bo) passive jail(dobj Bo)",
        ),
        (
            "nsubj:pass=Bo aux:pass=was caught/VBN [conj cc=and confessed/VBD]",
            "passive catch(dobj Bo) confess(subj Bo)",
        ),
        ("nsubj=Bo stole/VBD [conj cc=and aux:pass=was jailed/VBN]", "steal(subj Bo) passive jail(dobj Bo)"),
        ("nsubj=Bo aux=has eaten/VBN [conj cc=and paid/VBN]", "eat(subj Bo) pay(subj Bo)"),
    ]);
}
