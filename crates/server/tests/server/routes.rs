use std::time::{Duration, Instant};

use serde_json::Value;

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
