//! Claims, groups of actors, and partial orders.

use serde_json::{Value, json};

use crate::Folder;

const TRIAL: &str = "Prosecutors allege that Carl Voss forged the letters. Voss said that Ada Orwin wrote them. \
                     Voss denied stealing the seal. The court met on Monday.";
const RAIDS: [(&str, &str); 3] = [
    ("a.txt", "Police arrested a farmer. The police questioned Ada Orwin."),
    ("b.txt", "Detectives arrested a farmer at dawn."),
    ("c.txt", "Officers arrested a farmer in his barn. A nurse questioned Bo Lind."),
];

fn cells(rows: &[Value], columns: &[&str]) -> Value {
    rows.iter().map(|row| columns.iter().map(|column| row[column].clone()).collect::<Value>()).collect()
}

#[test]
fn claims_are_listed_by_their_source_their_subject_and_their_stance() {
    let folder = Folder::with(&[("trial.txt", TRIAL)]);
    let claims = |options: &str| {
        cells(&folder.rows(&format!("events trial.txt {options}")), &["verb", "stance", "event_source", "happened"])
    };
    let forgery = json!([["forge", "alleged", "Prosecutors", false]]);
    let own = json!([["write", "reported", "Carl Voss", true], ["steal", "denied", "Carl Voss", false]]);
    assert_eq!([claims("--source voss"), claims("--about Voss")], [own, forgery.clone()]);
    assert_eq!(claims("--stance alleged,rumoured"), forgery);
    assert!(folder.output("events trial.txt --verb forge").contains("dobj letters (alleged: Prosecutors)\n"));
    let counts = folder.rows("events trial.txt --count-by event_source,stance --verb steal");
    assert_eq!(cells(&counts, &["event_source", "stance", "events"]), json!([["Carl Voss", "denied", 1]]));
}

#[test]
fn a_document_s_own_source_keeps_its_column() {
    let folder = Folder::with(&[("a.jsonl", r#"{"text": "Ada made tea.", "source": "Courier"}"#)]);
    assert_eq!(folder.rows("events a.jsonl")[0]["source"], "Courier");
    assert_eq!(folder.rows("events a.jsonl --count-by source")[0]["source"], "Courier");
}

#[test]
fn actors_count_as_one_by_a_list_or_a_cluster() {
    let folder = Folder::with(&RAIDS);
    folder.write("groups", "police: officer, detective\n");
    for actors in ["groups", "cluster"] {
        let options = format!("a.txt b.txt c.txt --verb arrest --actors {actors}");
        let counts = folder.rows(&format!("events {options} --count-by subject"));
        assert_eq!(cells(&counts, &["subject", "events", "documents"]), json!([["police", 3, 3]]), "{actors}");
        let edges = folder.rows(&format!("network {options} --unnamed"));
        assert_eq!(cells(&edges, &["source", "target", "weight"]), json!([["police", "farmer", 3]]), "{actors}");
        assert_eq!(folder.rows(&format!("events {options} --subject police")).len(), 3);
        let nurse = folder.rows(&format!("events c.txt --verb question --actors {actors}"));
        assert_eq!(cells(&nurse, &["subject", "object"]), json!([[["nurse"], ["Bo Lind"]]]));
    }
}

#[test]
fn a_network_of_types_keeps_what_people_do_to_people() {
    let folder = Folder::with(&[("a.txt", "Ada Orwin and Bo Lind thanked Cy Hale.")]);
    folder.output("add a.txt");
    for input in ["a.txt", ""] {
        let edges = folder.rows(format!("network --actors type {input}").trim_end());
        assert_eq!(cells(&edges, &["source", "target", "weight"]), json!([["person", "person", 1]]));
    }
}

#[test]
fn clusters_tell_of_a_bad_input_once_and_a_bad_list_is_refused() {
    let folder = Folder::with(&RAIDS);
    let run = folder.run("events a.txt gone.txt --actors cluster --triples");
    assert_eq!((run.code, run.stderr.matches("gone.txt").count()), (Some(1), 1), "{run:?}");
    assert!(run.stdout.contains("police · arrest · farmer"), "{run:?}");
    folder.write("groups", "police:\n");
    assert!(folder.run("events a.txt --actors groups").stderr.contains("line 1"));
}

#[test]
fn a_partial_chain_leaves_open_what_the_text_does() {
    let folder = Folder::with(&[("a.txt", "Ada owned a boat. She painted it. Then she sold it.")]);
    let rows = folder.rows("chains a.txt --partial --select longest");
    let steps = json!([[["own:subj", "paint:subj", "sell:subj"], [1], [2]]]);
    assert_eq!(cells(&rows, &["steps", "earlier", "later"]), steps);
    let page = folder.output("chains a.txt --partial --select longest");
    assert!(page.ends_with("    0 own:subj\n    1 paint:subj\n    2 sell:subj after 1\n\n"), "{page}");
}

#[test]
fn an_event_says_when_a_name_is_a_guess() {
    let folder = Folder::with(&[("two.txt", "Ada Orwin met Ruth Adler. She laughed.")]);
    assert_eq!(cells(&folder.rows("events two.txt"), &["verb", "unsure"]), json!([["meet", false], ["laugh", true]]));
}

#[test]
fn a_library_s_events_are_found_by_names_and_lemmas_that_their_text_lacks() {
    let mail = "From: Zoë Hale <z@post.test>\nSubject: Tea\n\nI bought the mice.";
    let files = [("a.txt", "Ada Orwin sank the boat."), ("b.eml", mail), ("names", "Skipper = Ada Orwin")];
    let folder = Folder::with(&files);
    folder.output("add a.txt b.eml");
    let verbs = |options: &str| folder.column(&format!("events {options}"), "verb");
    for options in ["--verb buy", "--object mouse", "--subject HALE", "--subject ZOË --verb sing,buy"] {
        assert_eq!(verbs(options), ["buy"], "{options}");
    }
    assert_eq!([verbs("--subject skipper --aliases names"), verbs("--object object --actors type")], [["sink"]; 2]);
    assert!(verbs("--subject Brandt").is_empty());
    folder.output("rename Orwin Brandt");
    assert_eq!(verbs("--subject Brandt"), ["sink"]);
    assert!(folder.rows("events --verb sing --count-by title").is_empty());
}

#[test]
fn a_triple_is_unsure_where_its_event_is() {
    let folder = Folder::with(&[("a.txt", "Carl Voss met Bo Lind and Tom Hale at the quay. He sold the boat.")]);
    let marks = |options: &str| cells(&folder.rows(&format!("events a.txt {options}")), &["unsure"]);
    assert_eq!([marks("--verb sell --triples"), marks("--verb sell")], [json!([[true]]), json!([[true]])]);
    assert_eq!(marks("--verb meet --triples")[0], json!([false]));
}
