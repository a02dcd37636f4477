//! Chains, their selection and their notations.

use taleweft_document::{Document, Role};
use taleweft_events::{Arguments, ChainOptions, Details, Notation, Pairs, Roles, Selection, Slot, Supersenses, chains};

use crate::trees::document;

const RIDE: &str = "nsubj=I@0 took/VBD [obj det=the compound=night bus@1] | nsubj=it@1 cop=was late/JJ \
    | [nsubj det=the conductor@2] sold/VBD iobj=me@0 obj=tickets | nsubj=I@0 aux=did advmod=not doze/VB compound:prt=off";

fn written(notation: &dyn Notation, document: &Document) -> Vec<String> {
    notation.write(document, &document.chains).iter().map(|steps| steps.join(" ")).collect()
}

#[test]
fn pairs() {
    let expected = ["take:subj sell:iobj not_doze_off:subj", "take:dobj be:subj", "sell:subj"];
    assert_eq!(written(&Pairs, &document(RIDE)), expected);
}

#[test]
fn argument_tuples() {
    let chains = written(&Arguments, &document(RIDE));
    assert_eq!(chains[1..], ["take:dobj(PRP,night_bus,•) be:subj(PRP,late,•)", "sell:subj(conductor,ticket,PRP)"]);
    let chains = written(&Arguments, &document("[nsubj Ada@0 [conj cc=and Bo@1]] swam/VBD"));
    assert_eq!(chains, ["swim:subj(Ada,•,•)", "swim:subj(Bo,•,•)"]);
}

#[test]
fn details_have_the_verbs_other_words_and_no_other_verb() {
    let tree = "[nsubj det=the driver@0] advmod=then decided/VBD [xcomp mark=to stop/VB [obl case=at det=the inn]]";
    let expected = "decide:subj(driver,•,•,then,=driver) stop:subj(driver,•,•,to,at,inn,=driver)";
    assert_eq!(written(&Details, &document(tree)), [expected]);
    assert_eq!(written(&Details, &document(RIDE))[1], "take:dobj(PRP,night_bus,•,=bus) be:subj(PRP,late,•,=bus)");
}

#[test]
fn an_entity_has_one_supersense() {
    let mut document = document(RIDE);
    assert_eq!(written(&Supersenses, &document)[1], "take:dobj(PERSON,ARTIFACT,•) be:subj(ARTIFACT,•,•)");
    document.words[4].supersense = Some("noun.group".into());
    assert_eq!(written(&Supersenses, &document)[1], "take:dobj(PERSON,GROUP,•) be:subj(GROUP,•,•)");
}

#[test]
fn roles_go_to_the_nearest_label() {
    let with = |list: &str| written(&list.parse::<Roles>().unwrap(), &document(RIDE));
    let chains = with("\u{feff}# a ride\r\nrider: I, me\r\nbus staff: drivers, conductors\r\nvehicle\r\n\r\nticket");
    assert_eq!(chains[1], "take:dobj(rider,vehicle,•) be:subj(vehicle,•,•)");
    assert_eq!(chains[2], "sell:subj(bus_staff,ticket,rider)");
    // To WordNet, "I" is iodine.
    assert_eq!(with("iodine\nsoup")[1], "take:dobj(•,•,•) be:subj(•,•,•)");
}

#[test]
fn only_likely_senses_give_roles() {
    let role = |roles: &Roles, noun: &str, supersense: Option<&str>| {
        let mut document = document(&format!("[nsubj det=the {noun}@0] fell/VBD"));
        document.words[1].supersense = supersense.map(Into::into);
        written(roles, &document)[0].split(['(', ',']).nth(1).unwrap().to_owned()
    };
    let roles: Roles = "bus staff: driver, conductor\nrider: passenger\nbird".parse().unwrap();
    for noun in ["bus", "seat", "button", "friend", "iron"] {
        assert_eq!(role(&roles, noun, None), "•", "{noun}");
    }
    assert_eq!(
        [role(&roles, "chauffeur", None), role(&roles, "commuter", Some("noun.person"))],
        ["bus_staff", "rider"]
    );
    assert_eq!(
        [role(&roles, "crane", Some("noun.animal")), role(&roles, "crane", Some("noun.artifact"))],
        ["bird", "•"]
    );
    assert_eq!(role(&roles.by_any_sense(), "iron", None), "bus_staff");
}

#[test]
fn a_bad_list_of_roles_names_its_line() {
    for (list, expected) in [
        ("bus\n\nstaff:", "line 3: \"staff\" has no words"),
        (": driver", "line 1: no label"),
        ("bus\nbus: coach", "line 2: \"bus\" is listed twice"),
        ("bus, ticket", "line 1: \"bus, ticket\" is more than one label"),
        ("# none\n", "the list names no roles"),
    ] {
        let message = list.parse::<Roles>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_group_shares_its_steps_with_its_members_once() {
    let document =
        document("[nsubj Ada@0 [conj cc=and@2+0+1 Bo@1]] met/VBD | nsubj=they@2 swam/VBD | nsubj=Bo@1 slept/VBD");
    let expected = ["meet:subj swim:subj", "meet:subj swim:subj sleep:subj", "meet:subj swim:subj"];
    assert_eq!(written(&Pairs, &document), expected);
}

#[test]
fn nouns_and_prepositions_are_steps_on_request() {
    let mut document = document("nsubj=we relied/VBD [obl case=on Bo@0] [obl case=until nmod:poss=his@0 arrest]");
    assert_eq!(document.chains, []);
    for (nominal, prepositions, expected) in [(true, false, "arrest:dobj"), (false, true, "rely:prep:on")] {
        document.chains = chains(&document, ChainOptions { nominal, prepositions, ..ChainOptions::default() });
        assert_eq!(written(&Pairs, &document), [expected]);
    }
}

#[test]
fn selections() {
    let steps = [1, 2, 5, 4, 5].iter().enumerate().flat_map(|(at, &n)| vec![format!("nsubj=Bo@{at} swam/VBD"); n]);
    let document = document(&steps.collect::<Vec<_>>().join("|"));
    for (name, expected) in [("all", &[1, 2, 3, 4][..]), ("longest", &[2]), ("long", &[2, 4])] {
        let chosen = name.parse::<Selection>().unwrap().select(&document.chains);
        assert_eq!(chosen.iter().map(|chain| chain.entity).collect::<Vec<_>>(), expected);
    }
    assert!("short".parse::<Selection>().is_err());
}

#[test]
fn slots_parse_as_they_print() {
    for text in ["arrest:dobj", "not_give_up:subj", "climb:prep:out_of"] {
        assert_eq!(text.parse::<Slot>().unwrap().to_string(), text);
    }
    for text in ["arrest", ":subj", "arrest:object", "give up:subj", "go:prep:"] {
        assert!(text.parse::<Slot>().is_err(), "{text}");
    }
    assert_eq!(Slot::bare(&document(RIDE).events[3], Role::Subj).to_string(), "doze:subj");
}
