use serde_json::{Value, json};

use crate::Folder;

const NEWS: &str = include_str!("../../../../docs/examples/harbour-news.jsonl");

fn library_of(lines: &str) -> Folder {
    let folder = Folder::with(&[("news.jsonl", lines)]);
    assert_eq!(folder.run("add news.jsonl").code, Some(0));
    folder
}

/// The rows of a command that must succeed, and its notes.
fn rows(folder: &Folder, arguments: &[&str]) -> (Vec<Value>, String) {
    let run = folder.command("").args(arguments).args(["--format", "jsonl"]).output().unwrap();
    let notes = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success(), "{arguments:?}: {notes}");
    (serde_json::Deserializer::from_slice(&run.stdout).into_iter().map(Result::unwrap).collect(), notes)
}

#[test]
fn storylines_come_largest_first_with_their_dates_and_actors() {
    let folder = library_of(NEWS);
    let (storylines, note) = rows(&folder, &["storylines"]);
    assert_eq!(note, "note: 2 storylines in 8 documents, with 1 left alone\n");
    let [ferry, strike] = &storylines[..] else { panic!("{storylines:?}") };
    assert_eq!(ferry["documents"], json!(["herald-1", "courier-1", "herald-2", "courier-2", "herald-3"]));
    assert_eq!((&ferry["since"], &ferry["until"]), (&json!("2024-03-04"), &json!("2024-04-02")));
    assert_eq!((&ferry["actors"][0], &strike["documents"]), (&json!("Tomas Lind"), &json!(["herald-4", "courier-3"])));
    assert!(strike["title"].as_str().unwrap().contains("Orwin Mills"), "{strike}");

    assert_eq!(rows(&folder, &["storylines", "--top", "1"]).0, storylines[..1]);
    assert_eq!(rows(&folder, &["storylines", "--since", "2024-03-10"]).0, storylines[1..]);
    assert_eq!(rows(&folder, &["storylines", "--since", "2030"]).0, [] as [Value; 0]);
    let backwards = library_of(&NEWS.lines().rev().map(|line| format!("{line}\n")).collect::<String>());
    assert_eq!(rows(&backwards, &["storylines"]).0, storylines);
}

#[test]
fn a_storyline_without_titles_or_dates_is_named_by_a_sentence_and_keeps_its_reprints() {
    let text =
        "Kelder, by wire\n\nThe ferry Petrel sank off Kelder in a storm. Fishermen rescued its captain from the water.";
    let lines = [("a", text), ("b", &format!("{text} More follows.")), ("c", "?!")];
    let folder = library_of(&lines.map(|(id, text)| format!("{}\n", json!({"id": id, "text": text}))).concat());
    let (storylines, _) = rows(&folder, &["storylines"]);
    assert_eq!((storylines.len(), &storylines[0]["documents"]), (1, &json!(["a", "b"])));
    assert_eq!(storylines[0]["title"], "The ferry Petrel sank off Kelder in a storm.");
    assert!(storylines[0]["since"].is_null());
}

#[test]
fn an_undated_event_stands_at_the_date_of_its_report_but_not_of_its_history() {
    let years = (1900..1912).map(|year| format!("In {year} Ada Orwin built a boat. ")).collect::<String>();
    let lines = [
        json!({"id": "report", "date": "2024-03-04", "text": "Tomas Lind owns a ferry."}),
        json!({"id": "history", "date": "2024-03-04", "text": format!("Ada Orwin is famous. {years}")}),
    ];
    let folder = library_of(&lines.map(|line| format!("{line}\n")).concat());
    let (owning, _) = rows(&folder, &["timeline", "Tomas Lind", "--since", "2024"]);
    assert_eq!((&owning[0]["date"], &owning[0]["dated_by_report"]), (&json!("2024-03-04"), &json!(true)));
    assert!(folder.output("timeline Lind").starts_with("(2024-03-04) Tomas Lind owns a ferry."));
    assert_eq!(rows(&folder, &["timeline", "Tomas Lind", "--dated"]).0, [] as [Value; 0]);
    let (life, _) = rows(&folder, &["timeline", "Ada Orwin"]);
    assert!(life.len() == 13 && life.iter().all(|row| row["dated_by_report"] == false), "{life:?}");
}

#[test]
fn an_event_that_rests_on_a_doubted_mention_is_unsure() {
    let folder = Folder::with(&[("tea.txt", "Ada Orwin made tea. She drank it.")]);
    let mut document = folder.rows("read tea.txt").remove(0);
    document["entities"][0]["mentions"][0]["confidence"] = json!(0.99);
    document["entities"][0]["mentions"][1]["confidence"] = json!(0.6);
    let folder = library_of(&format!("{document}\n"));
    let unsure = Vec::from_iter(folder.rows("timeline Orwin").iter().map(|row| row["unsure"].clone()));
    assert_eq!(unsure, [false, true]);
    let page = folder.output("timeline Orwin");
    assert!(page.contains("make:subj ·") && page.contains("drink:subj (unsure) ·"), "{page}");
}

#[test]
fn a_chronology_keeps_to_its_topic_its_people_and_its_dates() {
    let folder = library_of(NEWS);
    let documents = |arguments: &[&str]| {
        let (rows, _) = rows(&folder, &[&["timeline"], arguments].concat());
        let mut ids = Vec::from_iter(rows.iter().map(|row| row["document"].as_str().unwrap().to_owned()));
        ids.dedup();
        ids
    };
    assert_eq!(documents(&["Orwin Mills strike"]), ["herald-4", "courier-3"]);
    assert_eq!(documents(&["Orwin Mills strike", "--since", "2024-03-15"]), ["courier-3"]);
    assert_eq!(documents(&["Orwin Mills strike", "--top", "1"]).len(), 1);
    assert_eq!(documents(&["Tomas Lind", "--with", "Greta Moen"]), ["courier-2", "herald-3"]);
    assert_eq!(documents(&["Tomas Lind", "--with", "Lena Falk"]), [""; 0]);
    let unknown = folder.run("timeline volcanoes");
    assert!(unknown.code == Some(1) && unknown.stderr.contains("The nearest documents are"), "{unknown:?}");
}

#[test]
fn a_chronology_has_each_development_once_with_its_sources_and_their_disagreements() {
    let folder = library_of(NEWS);
    let (all, _) = rows(&folder, &["timeline", "Kelder ferry sinking"]);
    let telling = |words: &str| Vec::from_iter(all.iter().filter(|row| row["text"].as_str().unwrap().contains(words)));
    let ([sinking], [arrest], [wreck]) = (&telling("sank")[..], &telling("arrested")[..], &telling("wreck")[..]) else {
        panic!("{all:#?}")
    };
    assert_eq!(sinking["sources"], json!(["herald-1", "courier-1", "herald-2"]));
    assert_eq!([&sinking["date"], &sinking["first_reported_by"]], ["2024-03-04", "Herald"]);
    assert_eq!(sinking["versions"], json!(["12 passengers", "15 passengers"]));
    assert_eq!(
        (&arrest["disagreements"], &arrest["versions"]),
        (&json!(["date"]), &json!(["2024-03-07", "2024-03-08"]))
    );
    assert_eq!((&wreck["date"], &wreck["dated_by_report"]), (&json!("2024-04-02"), &json!(true)));
    assert!(all.is_sorted_by_key(|row| row["date"].as_str()) && sinking["dated_by_report"] == false);

    let (warning, _) = rows(&folder, &["timeline", "Tomas Lind", "--developments"]);
    let denied = warning.iter().find(|row| row["disagreements"] == json!(["denial"])).unwrap();
    assert_eq!(denied["version_documents"], json!(["herald-2", "courier-2"]));
}
