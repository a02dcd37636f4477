use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Running;

const CLIENTS: usize = 50;

#[test]
fn fifty_clients_at_once_lose_no_write() {
    let server = Running::start(None);
    let get = |path: &str| server.send(&format!("GET /api/{path}"), &[], b"").json();
    let post = |path: &str, body: Value| server.send(&format!("POST /api/{path}"), &[], body.to_string().as_bytes());
    let story = json!({"version": 1, "title": "The mill"});
    post("stories/save", json!({"id": "shared", "story": story}));

    let client = |number: usize| {
        let text = format!("Ada Orwin sold {number} mills.");
        assert_eq!(server.send("POST /api/documents/upload?name=same.txt", &[], text.as_bytes()).status, 200);
        assert_eq!(post("stories/save", json!({"story": story})).status, 200);
        assert_eq!(post("library/search", json!({"topic": "mills", "top": 3})).status, 200);
        loop {
            let mut opened = get("stories/open?id=shared");
            opened["story"]["steps"].as_array_mut().unwrap().push(json!({"id": number.to_string()}));
            let changed = json!({"id": "shared", "revision": opened["revision"], "story": opened["story"]});
            match post("stories/save", changed).status {
                409 => {}
                status => break assert_eq!(status, 200),
            }
        }
    };
    std::thread::scope(|scope| (0..CLIENTS).for_each(|number| _ = scope.spawn(move || client(number))));

    let start = Instant::now();
    while !get("jobs").as_array().unwrap().iter().all(|job| job["message"].is_string()) {
        assert!(start.elapsed() < Duration::from_secs(300));
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(get("library")["documents"], CLIENTS);
    assert_eq!(get("stories").as_array().unwrap().len(), CLIENTS + 1);
    assert_eq!(get("stories/open?id=shared")["story"]["steps"].as_array().unwrap().len(), CLIENTS);
}
