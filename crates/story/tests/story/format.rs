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
fn faults_are_named() {
    for (old, new, message) in [
        ("\"version\": 1,", "\"version\": 2, \"new\": 1,", "has version 2"),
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
}
