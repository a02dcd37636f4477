use taleweft_story::{ExportFormat, Story, date_from_words, date_in_words};

use crate::{FIXTURE, export, fixture};

#[test]
fn version_1_opens_whole_and_survives_a_round_trip() {
    let story = fixture();
    let ids: Vec<_> = story.reading_order().iter().map(|step| step.id.as_str()).collect();
    assert_eq!(ids, ["quay", "light", "wreck"]);
    assert_eq!(story.summary(), "A tour · 2 stops · about 20 minutes");
    assert_eq!(story.steps[1].passages[0].credit_line(), "Bo Lind, Harbour notes, The Tide, 1 March 1950");
    assert_eq!(Story::from_json(&serde_json::to_string(&story).unwrap()).unwrap(), story);
    assert_eq!(Story::from_json(&export(&story, ExportFormat::Json).unwrap()).unwrap().steps, story.steps);
    assert_eq!(Story::from_json(&format!("\u{feff}{FIXTURE}")).unwrap(), story);
}

#[test]
fn a_story_is_of_version_2_only_while_it_cites_a_page_or_a_time() {
    let exported = |story: &Story| Story::from_json(&export(story, ExportFormat::Json).unwrap()).unwrap();
    let mut story = fixture();
    assert_eq!(exported(&story).version, 1);
    story.steps[1].passages[0].page = Some(12);
    let mut newer = exported(&story);
    assert_eq!((newer.version, &newer.steps), (2, &story.steps));
    assert!(export(&newer, ExportFormat::Markdown).unwrap().contains("1 March 1950, p. 12"));
    newer.steps[1].passages[0].page = None;
    assert_eq!(exported(&newer), exported(&fixture()));
}

#[test]
fn faults_are_named() {
    for (old, new, message) in [
        ("\"version\": 1,", "\"version\": 3, \"new\": 1,", "has version 3"),
        ("\"version\": 1,", "", "missing field `version`"),
        ("\"published\"", "\"publish\"", "unknown field `publish`"),
        ("\"start\": \"quay\"", "\"start\": \"pier\"", "starts at the step \"pier\""),
        ("\"to\": \"wreck\"", "\"to\": \"reef\"", "step 2 (id \"quay\") has a branch to the step \"reef\""),
        ("54.325", "154.325", "step 3 (id \"light\") lies at 154.325"),
        ("1902-05-04", "1902-02-30", "not in the calendar"),
        ("data:image/gif", "data:image/svg+xml", "has a picture whose data"),
        ("RAA7", "\\\" onload=\\\"", "has a picture whose data"),
        ("\"start\": 31", "\"start\": 99", "ends before that"),
    ] {
        let error = Story::from_json(&FIXTURE.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut story = fixture();
    story.steps.push(story.steps[0].clone());
    assert!(story.validate().unwrap_err().to_string().contains("step 4 (id \"wreck\") has the id of an earlier"));
}

#[test]
fn a_loop_ends_the_main_line() {
    let mut story = fixture();
    story.steps[2].branches = vec![taleweft_story::Branch { to: "quay".into(), ..Default::default() }];
    assert_eq!(story.main_line().len(), 2);
}

#[test]
fn dates_read_as_people_write_them() {
    for (date, words) in
        [("1961-08-13", "13 August 1961"), ("196X", "1960s"), ("-0043-03", "March 44 BC"), ("1939/1945", "1939 – 1945")]
    {
        assert_eq!(date_in_words(date.parse().unwrap()), words);
    }
}

#[test]
fn dates_are_read_as_they_are_shown_and_typed() {
    for iso in ["1961-08-13", "1961-08", "1961", "196X", "1939/1945", "1961-08-13/1989-11-09", "-0043", "0079"] {
        let date = iso.parse().unwrap();
        assert_eq!(date_from_words(&date_in_words(date)), Ok(date), "{iso}");
        assert_eq!(date_from_words(iso), Ok(date));
    }
    for typed in ["1939-1945", "1939 to 1945", " 1939–1945 "] {
        assert_eq!(date_from_words(typed).unwrap().to_string(), "1939/1945");
    }
    for wrong in ["soon", "1945-1939", "01/02/1961", "30 February 1961"] {
        assert!(date_from_words(wrong).is_err(), "{wrong}");
    }
    for half in ["196", "1939–", "1939–1", "1939 - 1", "1905–07", "1939–19", "1939–194", "1961-02-", "1961-02-3"]
    {
        assert!(date_from_words(half).is_err(), "{half}");
    }
    for (whole, iso) in [("AD 196", "0196"), ("800", "0800"), ("1961-2-3", "1961-02-03"), ("1905-07", "1905-07")] {
        assert_eq!(date_from_words(whole).unwrap().to_string(), iso);
    }
}

#[test]
fn a_tour_is_measured_along_its_main_line() {
    let stop = |id: &str, latitude: f64, to: &[&str]| {
        let branches: Vec<_> = to.iter().map(|to| serde_json::json!({"to": to})).collect();
        let stale = serde_json::json!({"travel": "walk", "metres": 1.0, "minutes": 99.0});
        let place = serde_json::json!({"name": id, "latitude": latitude, "longitude": 10.0});
        serde_json::json!({"id": id, "place": place, "leg": stale, "branches": branches})
    };
    let aside = serde_json::json!({"id": "aside", "branches": [{"to": "c"}]});
    let steps = [stop("a", 54.0, &["b"]), stop("b", 54.01, &["aside"]), aside, stop("c", 54.03, &[])];
    let json = serde_json::json!({"version": 1, "title": "Walk", "kind": "tour", "steps": steps});
    let mut story = Story::from_json(&json.to_string()).unwrap();
    // A hundredth of a degree is 1,112 m, and streets are 1.3 times as long.
    let hundredths = |story: &mut Story| {
        story.measure_legs();
        Vec::from_iter(story.steps.iter().map(|step| step.leg.map(|leg| (leg.metres / 1445.5).round() as u8)))
    };
    assert_eq!(hundredths(&mut story), [None, Some(1), None, Some(2)]);
    story.start = Some("b".into());
    assert_eq!(hundredths(&mut story), [None, None, None, Some(2)]);
    story.request = Some(serde_json::from_value(serde_json::json!({"near": story.steps[0].place})).unwrap());
    assert_eq!(hundredths(&mut story), [None, Some(1), None, Some(2)]);
}
