use serde_json::{Value, json};

use crate::{Folder, Run};

const TEXTS: [(&str, &str, &str); 5] = [
    (
        "a",
        "Harbour news",
        "Klaus Röhl opened the Lintel Bridge in 1961. Smugglers crossed it at night. They paid no toll.",
    ),
    ("b", "Secret ledger", "The bridges of Kelder were OPENED by the mayor. A smuggler named Meinhof was not there."),
    ("c", "Tolls", "War and peace came to the lintel-bridge. Ulrike Meinhof paid the toll of 5 crowns in 1970."),
    ("d", "A ferry", "Ada Orwin built the ferry at Kelder in 1902. The ferry was painted red."),
    ("e", "Kelder's boats", "Kelder's only ferry was built by Ada Orwin, an engineer from Hull."),
];

fn library() -> Folder {
    let rows = TEXTS.map(|(id, title, text)| format!("{}\n", json!({"id": id, "title": title, "text": text})));
    let folder = Folder::with(&[("all.jsonl", &rows.concat())]);
    assert_eq!(folder.run("add all.jsonl").code, Some(0));
    folder
}

fn find(folder: &Folder, arguments: &str) -> (Vec<Value>, Run) {
    let run = folder.run(&format!("find {arguments} --format jsonl"));
    (run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), run)
}

/// Each result as its document and the words that match.
fn matches(folder: &Folder, query: &str) -> String {
    let (rows, run) = find(folder, &format!("--exact {query}"));
    assert_eq!(run.code, Some(0), "{run:?}");
    let shown = rows.iter().map(|row| {
        let (id, _, text) = TEXTS.into_iter().find(|(id, ..)| row["document"] == *id).unwrap();
        let offsets = |name: &str| row[name].as_array().unwrap().iter().map(|it| it.as_u64().unwrap() as usize);
        let words = offsets("match_starts").zip(offsets("match_ends"));
        let words: Vec<String> = words.map(|(start, end)| text.chars().take(end).skip(start).collect()).collect();
        format!("{id}: {}", words.join(", "))
    });
    shown.collect::<Vec<_>>().join(" | ")
}

#[test]
fn an_exact_search_gives_every_match_and_no_other() {
    let folder = library();
    for (query, expected) in [
        ("bridge", "a: Bridge | c: bridge"),
        ("opened NOT mayor", "a: opened"),
        ("\"lintel bridge\"", "a: Lintel Bridge | c: lintel-bridge"),
        ("\"bridge lintel\"", ""),
        ("ROHL", "a: Röhl"),
        ("smuggl*", "a: Smugglers | b: smuggler"),
        ("Mienhoff~", "b: Meinhof | c: Meinhof"),
        ("paid AND (crowns OR mayor)", "c: paid, crowns"),
        ("toll NEAR/2 Meinhof", "c: Meinhof, toll"),
        ("toll NEAR/1 Meinhof~", ""),
        ("war and peace", "c: War, and, peace"),
        ("\"at night. They paid\"", "a: at night. They paid"),
        ("\"1961 smugglers crossed it at night they\"", "a: 1961. Smugglers crossed it at night. They"),
        ("Röhl toll", ""),
        ("Röhl toll --documents", "a: Röhl"),
        ("bridge NOT smugglers --documents", "c: bridge"),
        ("night NEAR/2 paid --documents", "a: night, paid"),
        ("night NEAR/0 paid --documents", ""),
        ("paid --since 1965", "c: paid"),
        ("ferry --skip 1 --top 1", "d: ferry"),
        ("forms:toll", ""),
    ] {
        assert_eq!(matches(&folder, query), expected, "{query}");
    }
    assert!(find(&folder, "--exact ferry --top 1").1.stderr.contains("found 3 passages; 1 shown"));
    let absent = find(&folder, "--exact ledger").1.stderr;
    assert!(absent.contains("no passage matches") && absent.contains("title matches in 1 document: b"), "{absent}");
    let wrong = find(&folder, "--exact toll AND (bridge").1;
    assert!(
        wrong.code == Some(2) && wrong.stderr.contains("character 10") && wrong.stderr.contains("example"),
        "{wrong:?}"
    );

    folder.run("remove c");
    assert_eq!(matches(&folder, "toll OR Ulrike~ OR tolls"), "a: toll");
}

#[test]
fn quotes_in_a_topic_are_matched_exactly_and_a_misspelt_name_is_corrected() {
    let folder = library();
    let documents = |topic: &str| Vec::from_iter(find(&folder, topic).0.into_iter().map(|row| row["document"].clone()));
    assert_eq!(documents("\"was built\" ferry"), ["e"]);
    assert!(documents("\"built ferry\"").is_empty() && documents("built ferry").len() > 1);
    for query in ["Ulrike Meinhoff", "--exact Ulrike Mienhof"] {
        assert!(find(&folder, query).1.stderr.contains("did you mean: Ulrike Meinhof\n"), "{query}");
    }
    assert!(!find(&folder, "lentil").1.stderr.contains("did you mean"));
}

#[test]
fn an_answer_is_given_once_with_its_sources_or_not_at_all() {
    let folder = library();
    let (rows, _) = find(&folder, "Who built the ferry at Kelder?");
    assert_eq!(Vec::from_iter(rows.iter().filter_map(|row| row["answer"].as_str())), ["Ada Orwin"]);
    let sources = rows[0]["answer_sources"].as_array().unwrap();
    assert!(sources.len() == 2 && sources.contains(&json!("d")) && sources.contains(&json!("e")), "{rows:?}");

    let (rows, run) = find(&folder, "How much did the ferry at Kelder cost?");
    assert!(!rows.is_empty() && rows.iter().all(|row| row["answer"].is_null()), "{rows:?}");
    assert!(run.stderr.contains("no answer"), "{run:?}");
    let long = find(&folder, &format!("Who built the {}ferry?", "old ".repeat(100))).1;
    assert!(long.code == Some(2) && long.stderr.contains("limit is 400"), "{long:?}");
}

#[test]
fn what_only_a_reply_quotes_is_not_called_absent() {
    let reply =
        "From: ada@post.test\nSubject: Re: Tea\n\nI agree.\n\nOn Monday Bo wrote:\n> Burn the green\n> ledger.\n";
    let folder = Folder::with(&[("a.eml", reply)]);
    for steps in [
        &["add a.eml"][..],
        &["correct a.eml --title Coffee", "reread --from-text"],
        &["export -o all.jsonl", "remove a.eml", "add all.jsonl"],
    ] {
        steps.iter().for_each(|step| _ = folder.output(step));
        let (rows, run) = find(&folder, "--exact green NEAR ledger");
        assert!(rows.is_empty() && run.stderr.contains("quoted mail matches in 1 document: a.eml"), "{run:?}");
    }
    assert!(folder.rows("events --verb burn").is_empty());
    folder.output("read -o all.conllu");
    assert_eq!(folder.rows("read all.conllu")[0]["quoted_mail"], "On Monday Bo wrote:\n> Burn the green\n> ledger.");
}
