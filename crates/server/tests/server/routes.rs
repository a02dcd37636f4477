use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Running;

/// The job that adds a file, once it has ended.
fn upload(server: &Running, name: &str, bytes: &[u8]) -> Value {
    server.send(&format!("POST /api/documents/upload?name={name}"), &[], bytes);
    let start = Instant::now();
    loop {
        let job = server.send("GET /api/jobs", &[], b"").json().as_array_mut().unwrap().pop().unwrap();
        if job["message"].is_string() {
            return job;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "{job}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn advice_names_only_options_that_the_form_has() {
    let server = Running::start(None);
    let problem = |name, bytes| upload(&server, name, bytes)["problems"][0].as_str().unwrap().to_owned();
    let undated = problem("a.csv", &b"text,date\nAda made tea.,01/02/2024\n"[..]);
    assert!(!undated.contains("--") && undated.ends_with("; the document is read without a date"), "{undated}");
    assert!(problem("b.csv", b"body\nAda made tea.\n").ends_with("fill in “Text column” under “More options”"));
    let reply = server.send("POST /api/points/import?name=p.csv", &[], &[0; 9]).json();
    assert!(reply["problems"][0].as_str().unwrap().ends_with("binary data, not text"), "{reply}");
}

#[test]
fn a_timeline_s_table_counts_reprints_once() {
    let server = Running::start(None);
    // The third is the first again.
    for (name, end) in [("a.txt", '.'), ("b.txt", '!'), ("c.txt", '.')] {
        upload(&server, name, format!("Ada Orwin built a mill. She painted it red{end}").as_bytes());
    }
    let ada = &server.send("GET /api/entities?top=1", &[], b"").json()[0];
    let table = server.send(&format!("GET /api/entity/timeline.csv?key={}", ada["key"]), &[], b"").body;
    let marked = server.send(&format!("GET /api/entity/timeline.csv?key={}&excel=true", ada["key"]), &[], b"").body;
    assert_eq!(marked.strip_prefix("\u{feff}".as_bytes()), Some(&table[..]));
    assert_eq!((ada["documents"].as_u64(), String::from_utf8(table).unwrap().lines().count()), (Some(2), 3));
}

#[test]
fn claims_are_listed_by_their_source_and_by_whom_they_are_about() {
    let server = Running::start(None);
    let text = "Ada Orwin alleged that Carl Voss forged the deed and fled. Voss denied stealing the seal.";
    upload(&server, "a.txt", text.as_bytes());
    let key = &server.send("GET /api/entities?name=Voss&top=1", &[], b"").json()[0]["key"];
    let claims = |query: &str| server.send(&format!("GET /api/entity/claims?key={key}&{query}"), &[], b"").json();
    let (about, own) = (claims("side=about&top=5"), claims("side=source&top=5"));
    assert_eq!([&about["total"], &own["total"], &claims("side=about&top=0")["total"]], [1, 1, 1]);
    let (about, own) = (&about["items"][0], &own["items"][0]);
    assert_eq!([&about["source"], &about["stance"], &about["verbs"][1]], ["Ada Orwin", "alleged", "flee"]);
    assert_eq!([&own["stance"], &own["text"]], ["denied", "Voss denied stealing the seal."]);
}

#[test]
fn a_sentence_is_one_claim_for_each_source() {
    let server = Running::start(None);
    let text = "Police said that Carl Voss stole the seal and might flee. \
                Ada Orwin said that Voss had lied and allegedly forged the deed. \
                Orwin said that Voss lied, but Lind said that Voss slept.";
    upload(&server, "a.txt", text.as_bytes());
    let key = &server.send("GET /api/entities?name=Voss&top=1", &[], b"").json()[0]["key"];
    let claims = server.send(&format!("GET /api/entity/claims?key={key}&side=about&top=9"), &[], b"").json();
    let stances = Vec::from_iter(claims["items"].as_array().unwrap().iter().map(|it| it["stance"].as_str().unwrap()));
    assert_eq!(stances, ["reported", "alleged", "reported", "reported"]);
}

#[test]
fn the_general_scripts_answer_in_an_empty_library() {
    let server = Running::start(None);
    let post = |path: &str, body: &str| server.send(&format!("POST /api/scripts/{path}"), &[], body.as_bytes());
    let forecast = post("predict", r#"{"general": true, "text": "Police arrested a man.", "top": 3}"#).json();
    let guesses = forecast["guesses"].as_array().unwrap();
    assert!(guesses.iter().any(|guess| guess["text"] == "someone will charge the man"), "{forecast}");
    let chain = post("generate", r#"{"general": true, "text": "A ship left the port.", "steps": 3}"#).json();
    assert!(chain["entity"] == "ship" && chain["steps"].as_array().unwrap().len() == 4, "{chain}");
    assert_eq!(post("predict", r#"{"text": "Police arrested a man.", "top": 3}"#).status, 404);
    let schemas = server.send("GET /api/scripts/schemas?general=true&words=convict&top=1", &[], b"").json();
    assert!(schemas["items"][0]["schema"]["verbs"].as_array().unwrap().contains(&"convict".into()), "{schemas}");
}

fn with_harbour_news() -> Running {
    let server = Running::start(None);
    upload(&server, "news.jsonl", include_bytes!("../../../../docs/examples/harbour-news.jsonl"));
    server
}

#[test]
fn storylines_come_with_their_totals_and_as_a_table() {
    let server = with_harbour_news();
    let overview = server.send("GET /api/storylines?top=1", &[], b"").json();
    assert_eq!([&overview["total"], &overview["documents"], &overview["alone"]], [2, 8, 1]);
    assert_eq!(overview["items"].as_array().unwrap().len(), 1);
    assert_eq!(overview["items"][0]["documents"][0]["title"], "Ferry Petrel sinks off Kelder");
    let table = String::from_utf8(server.send("GET /api/storylines.csv?since=2024-03-10", &[], b"").body).unwrap();
    assert!(table.lines().count() == 2 && table.contains("Orwin Mills"), "{table}");
}

#[test]
fn each_tally_is_the_total_of_the_search_that_it_narrows_to() {
    let server = with_harbour_news();
    let post =
        |path: &str, query: &Value| server.send(&format!("POST {path}"), &[], query.to_string().as_bytes()).json();
    for documents in [false, true] {
        let query = json!({"topic": "ferry OR strike", "exact": true, "documents": documents});
        let tallies = post("/api/library/tallies", &query);
        for kind in ["months", "people", "genres"] {
            assert!(tallies[kind][0].is_object(), "{tallies}");
            for tally in tallies[kind].as_array().unwrap() {
                let (mut narrowed, value) = (query.clone(), &tally["value"]);
                match kind {
                    "months" => (narrowed["since"], narrowed["until"]) = (value.clone(), value.clone()),
                    "people" => narrowed["entities"] = json!([format!("#{}", value["key"])]),
                    _ => narrowed["genre"] = value.clone(),
                }
                assert_eq!(post("/api/library/search", &narrowed)["total"], tally["matches"], "{narrowed}");
            }
        }
    }
}

#[test]
fn a_finding_is_whole_sentences_and_comes_back_from_its_word_document() {
    let server = with_harbour_news();
    let post = |path: &str, body: Value| server.send(&format!("POST {path}"), &[], body.to_string().as_bytes());
    assert_eq!(post("/api/findings/keep", json!({"key": 1, "start": 900, "end": 901})).status, 422);
    let kept = post("/api/findings/keep", json!({"key": 1, "start": 4, "end": 9})).json()["items"][0].clone();
    let (sentence, note) = ("The ferry Petrel sank off Kelder on Monday, killing 12 passengers.", "12 < 15 & </w:t>");
    assert_eq!(kept["passage"]["text"], sentence);
    let citation = kept["citation"].as_str().unwrap();
    assert_eq!(citation, "Ferry Petrel sinks off Kelder, Herald, 4 March 2024 (herald-1)");
    let story = &post("/api/findings/annotate", json!({"id": kept["id"], "former": "", "note": note})).json()["story"];
    let file = post("/api/stories/export", json!({"name": "findings", "story": story, "format": "docx"})).body;
    upload(&server, "findings.docx", &file);
    let text = server.send("GET /api/document/version?key=9&version=1", &[], b"").json()["text"].to_string();
    assert!([sentence, note, citation].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn shown_rows_become_a_table_without_formulas() {
    let rows = json!({"name": "hits", "rows": [["text", "page"], ["=1+1; né", 3], ["a\nb", null]]});
    let table = Running::start(None).send("POST /api/table.csv", &[], rows.to_string().as_bytes()).body;
    assert_eq!(String::from_utf8(table).unwrap(), "\u{feff}text,page\n\"'=1+1; né\",3\n\"a\nb\",\n");
}

#[test]
fn a_mail_leads_to_its_own_attachments_and_back() {
    let server = Running::start(None);
    let get = |path: &str| server.send(&format!("GET /api/{path}"), &[], b"").json();
    // Both files have one name, as mails from two folders may.
    for who in ["Ada", "Bo"] {
        let part = |name: &str| format!("--b\nContent-Disposition: attachment; filename={who}.{name}\n\n{who} left.\n");
        let head = format!("From: {who}@example.org\nMessage-ID: <{who}@example.org>\nSubject: {who}");
        let parts = format!("--b\n\nHere is the note of {who}.\n{}{}--b--\n", part("txt"), part("exe"));
        let parts = parts.replace(".exe\n", ".exe\nContent-Type: application/octet-stream\n");
        upload(&server, "a.eml", format!("{head}\nContent-Type: multipart/mixed; boundary=b\n\n{parts}").as_bytes());
    }
    let mail = get("documents?top=1&genre=letter")["items"][0].clone();
    let attachments = get(&format!("document/about?key={}", mail["key"]))["attachments"].clone();
    assert!(attachments[0]["title"] == "Bo.txt" && attachments[1].is_null(), "{attachments}");
    assert_eq!(get(&format!("document/about?key={}", attachments[0]["key"]))["mail"]["key"], mail["key"]);

    let post = |path: &str, body: Value| {
        server.send(&format!("POST /api/{path}"), &["Content-Type: application/json"], body.to_string().as_bytes())
    };
    post("documents/correct", serde_json::json!({"documents": [mail["key"]], "details": {"title": "The note"}}));
    assert_eq!(get(&format!("document/details?key={}", mail["key"]))["title"], "The note");
    post("library/unread/dismiss", serde_json::json!({"sources": ["a.eml/Ada.exe"]}));
    let unread = get("library/unread");
    assert!(unread[0]["source"] == "a.eml/Bo.exe" && unread[1].is_null(), "{unread}");
}

#[test]
fn an_open_document_follows_a_new_name_and_its_undoing() {
    let server = Running::start(None);
    upload(&server, "a.txt", b"Ada Orwin built a mill. \"It is red,\" said Ada Orwin.");
    let names = || {
        let get = |line: &str| server.send(line, &[], b"").json();
        let (actors, quotes) = (get("GET /api/document/actors?key=1&top=1"), get("GET /api/quotes?top=1"));
        [actors["items"][0]["name"].clone(), quotes["items"][0]["speaker"].clone()]
    };
    assert_eq!(names(), ["Ada Orwin"; 2]);
    let ada = &server.send("GET /api/entities?top=1", &[], b"").json()[0];
    server.send("POST /api/entity/rename", &[], format!(r#"{{"key": {}, "name": "Ada Vane"}}"#, ada["key"]).as_bytes());
    assert_eq!(names(), ["Ada Vane"; 2]);
    assert_eq!(
        server.send("POST /api/corrections/undo", &[], b"{}").json()["description"],
        "Rename Ada Orwin to Ada Vane"
    );
    assert_eq!(names(), ["Ada Orwin"; 2]);
    assert_eq!(server.send("POST /api/corrections/undo", &[], b"{}").status, 422);
}

#[test]
fn a_chronology_comes_with_its_sources_and_as_a_table() {
    let (server, asked) = (with_harbour_news(), "topic=Tomas+Lind&with=Greta+Moen");
    let chronology = server.send(&format!("GET /api/timeline?{asked}&top=1"), &[], b"").json();
    assert_eq!((chronology["items"].as_array().unwrap().len(), chronology["total"].as_u64()), (1, Some(2)));
    assert!(chronology["items"][0]["sources"][0]["outlet"].is_string(), "{chronology}");
    let table = String::from_utf8(server.send(&format!("GET /api/timeline.csv?{asked}"), &[], b"").body).unwrap();
    assert!(table.lines().count() == 3 && table.contains("in prison"), "{table}");
}
