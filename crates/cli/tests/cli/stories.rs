use serde_json::{Value, json};

use crate::Folder;

const LIFE: &str = "Ada Orwin (1880–1951) was an English engineer who built ferries. Ada Orwin was born in Hull in 1880. \
    In 1902 she joined a shipyard in Glasgow. The work was hard and badly paid.\n\nHowever, this changed in 1905. \
    She won a gold medal in 1921 for a steam ferry. In 1911 she founded a company in Liverpool. \
    Orwin died in Leeds in 1951.";
const NEWS: [(&str, &str, &str); 5] = [
    (
        "2020-03-09",
        "Lintel Bridge reopens",
        "The Lintel Bridge reopened to traffic on Monday after a month of repairs.",
    ),
    ("2020-02-03", "Lintel Bridge closes", "A barge struck the Lintel Bridge on Monday, and police closed the road."),
    (
        "2020-02-03",
        "Barge hits Lintel Bridge",
        "On Monday a barge struck the Lintel Bridge, so police closed the road.",
    ),
    ("2020-02-17", "Lintel Bridge pilot fined", "A judge fined Bo Lind for steering drunk under the Lintel Bridge."),
    ("2020-02-10", "Baker wins prize", "A baker from York won a national prize for her wonderful, delicious bread."),
];
const TOWNS: &str = "Potsdam is a city of palaces and lakes. Berlin is the capital of Germany.\n\n\
    Kreuzberg is a district of Berlin with many cafes. Moabit is an island of courts and old factories. \
    Charlottenburg is known for its royal palace.";

fn library() -> Folder {
    let news = NEWS.iter().enumerate().map(|(at, (date, title, text))| {
        json!({"id": format!("n{at}"), "date": date, "title": title, "text": text, "outlet": "The Tide"})
    });
    let others = [json!({"id": "ada", "title": "Ada Orwin", "text": LIFE}), json!({"id": "towns", "text": TOWNS})];
    let folder = Folder::with(&[("all.jsonl", &news.chain(others).map(|row| format!("{row}\n")).collect::<String>())]);
    assert_eq!(folder.run("add all.jsonl").code, Some(0));
    folder
}

/// The rows of a run that may leave a note.
fn rows(folder: &Folder, arguments: &str) -> Vec<Value> {
    let run = folder.run(&format!("{arguments} --format jsonl"));
    assert_eq!(run.code, Some(0), "{run:?}");
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(folder: &Folder, arguments: &str, name: &str) -> Vec<String> {
    rows(folder, arguments).iter().map(|row| row[name].as_str().unwrap_or("-").to_owned()).collect()
}

#[test]
fn a_name_finds_its_pronouns_and_spans_point_at_the_source() {
    let hits = library().rows("find Ada Orwin");
    assert!(hits.iter().any(|hit| hit["clarified"] == "In 1902 she [Ada Orwin] joined a shipyard in Glasgow."));
    for hit in &hits {
        let [start, end] = ["start", "end"].map(|name| hit[name].as_u64().unwrap() as usize);
        assert_eq!(hit["text"], LIFE.chars().take(end).skip(start).collect::<String>());
    }
    assert!(hits.is_sorted_by(|a, b| a["score"].as_f64() >= b["score"].as_f64()));
}

#[test]
fn questions_get_their_answers_first() {
    let folder = library();
    for (question, answer) in [
        ("Where was Ada Orwin born?", "Hull"),
        ("When did Orwin win a medal?", "1921"),
        ("Who founded a company?", "Ada Orwin"),
        ("What struck the Lintel Bridge?", "barge"),
    ] {
        let answers = column(&folder, &format!("find {question}"), "answer");
        assert!(answers[0].ends_with(answer), "{question} {answers:?}");
    }
}

#[test]
fn filters_narrow_and_unknown_topics_give_nothing() {
    let folder = library();
    assert_eq!(column(&folder, "find Lintel Bridge --since 2020-03", "document"), ["n0"]);
    assert_eq!(column(&folder, "find Lintel Bridge --mentioning Lind --documents", "document"), ["n3"]);
    assert_eq!(column(&folder, "find Ada Orwin --since 1950", "when"), ["1951"]);
    assert_eq!(column(&folder, "find Ada Orwin --near 55.86,-4.25", "when"), ["1902"]);
    assert_eq!(column(&folder, "find won --tone positive --where outlet=none", "document"), [""; 0]);
    assert_eq!(column(&folder, "find --like n1 --documents --top 1", "document"), ["n2"]);
    for topic in ["quantum chromodynamics", "Ada Lovelace", "\" OR * NEAR("] {
        let run = folder.run(&format!("find {topic}"));
        assert!(run.code == Some(0) && run.stdout.is_empty() && run.stderr.contains("nothing on this"), "{run:?}");
    }
    assert_eq!(folder.run("find ferry --top 5000").code, Some(2));
}

#[test]
fn stories_are_in_order_without_repeats_or_padding() {
    let folder = library();
    let life = folder.run("story Ada Orwin");
    assert!(life.stderr.contains("too little for 3 minutes") && !life.stdout.contains("However"), "{life:?}");
    assert_eq!(column(&folder, "story Ada Orwin", "date"), ["-", "1880", "1902", "1911", "1921", "1951"]);
    assert_eq!(column(&folder, "story Lintel Bridge --kind news", "date"), ["2020-02-03", "2020-02-17", "2020-03-09"]);
    let minutes = |row: &Value| row["minutes"].as_f64().unwrap();
    assert!(rows(&folder, "story Ada Orwin --minutes 0.25").iter().map(minutes).sum::<f64>() < 0.35);

    let lacking = folder.run("story volcanoes");
    assert!(lacking.code == Some(1) && lacking.stderr.contains("no document about"), "{lacking:?}");
    assert_eq!(folder.run("story Ada Orwin --minutes 0").code, Some(2));
}

#[test]
fn a_tour_goes_as_far_as_the_way_of_travel_allows() {
    let (folder, tour) = (library(), "story Berlin --near 52.50,13.41 --minutes 70");
    assert_eq!(column(&folder, tour, "place"), ["Kreuzberg"]);
    assert_eq!(column(&folder, &format!("{tour} --travel cycle"), "place"), ["Kreuzberg", "Moabit", "Charlottenburg"]);
}

#[test]
fn a_story_is_saved_exported_imported_and_planned_again() {
    let folder = library();
    assert_eq!(folder.run("story Ada Orwin --minutes 0.25 --save ada --publish -o ada.json").code, Some(0));
    assert_eq!(folder.run("story Ada Orwin --save ada").code, Some(2));
    assert_eq!(folder.output("story --open ada --export json"), folder.read("ada.json"));
    assert_eq!(
        column(&folder, "story --open ada --from 2 --minutes 2", "date")[1..],
        ["1880", "1902", "1911", "1921", "1951"]
    );
    let suggested = column(&folder, "story --open ada --suggest 2", "text");
    assert!(suggested.iter().any(|text| text.contains("1921")) && !suggested.iter().any(|text| text.contains("born")));

    let fixture = include_str!("../../../story/tests/story/fixtures/version-1.json");
    folder.write("ferry.json", fixture);
    assert_eq!(folder.run("story --import ferry.json --save ferry").code, Some(0));
    assert_eq!(folder.run("story --open ferry -o ferry.html").code, Some(0));
    assert!(folder.read("ferry.html").contains("src=\"data:image/gif;base64,R0lGOD"));
    folder.output("story --delete ada");
    assert_eq!(column(&folder, "story --list", "id"), ["ferry"]);
}

#[test]
fn an_export_names_no_folder_or_draft_and_finds_its_sources_again() {
    let folder = Folder::with(&[("a.txt", "")]);
    for (name, text) in [("other", "Bo Lind was born in Bergen in 1870."), ("private", LIFE)] {
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/ada.txt"), text);
    }
    folder.output("add other private");
    assert_eq!(folder.run("story Ada Orwin --save private-plan -o ada.json").code, Some(0));
    assert!(!folder.read("ada.json").contains("private"));
    assert_eq!(folder.run("story --import ada.json --save again").code, Some(0));
    assert_eq!(column(&folder, "story --open again", "document")[0], "private/ada.txt");
    assert_eq!(column(&folder, "story --import ada.json --from 2", "document")[0], "private/ada.txt");

    let links = json!([{"story": "private-plan"}, {"story": "open"}]);
    let steps = json!([{"id": "1", "links": links}, {"id": "2", "text": "A private thought."}]);
    folder.write("open.json", json!({"version": 1, "title": "For all", "steps": steps}).to_string());
    assert_eq!(folder.run("story --import open.json --save open --publish").code, Some(0));
    let run = folder.run("story --open open --export markdown");
    assert!(run.stdout.contains("See also: For all") && !run.stdout.contains("private"), "{run:?}");
    assert!(run.stderr.contains("leaves out 1 step"), "{run:?}");
}

#[test]
fn sentences_that_lean_on_others_are_no_steps() {
    let leaning = [
        "In 1903 she gave a lecture on the subject.",
        "Meanwhile, she moved to Perth in 1904.",
        "In 1906 she joined another club.",
        "In 1907 she rejected this offer.",
        "She was buried near her brother, who died in 1908.",
    ];
    let text = format!("{LIFE}\n\n{}", leaning.join("\n\n"));
    let folder = Folder::with(&[("ada.jsonl", &json!({"title": "Ada Orwin", "text": text}).to_string())]);
    assert_eq!(folder.run("add ada.jsonl").code, Some(0));
    let told = column(&folder, "story Ada Orwin", "text").join(" ");
    assert!(told.contains("gold medal") && leaning.iter().all(|sentence| !told.contains(sentence)), "{told}");
}

#[test]
fn a_heading_in_the_text_changes_no_story() {
    let news = NEWS.iter().enumerate().map(|(at, (date, title, text))| {
        json!({"id": format!("n{at}"), "date": date, "title": title, "text": format!("{title}\n\n{text}")})
    });
    let life = json!({"id": "ada", "title": "Ada Orwin", "text": format!("Ada Orwin, engineer\n\n{LIFE}")});
    let headed = Folder::with(&[("all.jsonl", &news.chain([life]).map(|row| format!("{row}\n")).collect::<String>())]);
    assert_eq!(headed.run("add all.jsonl").code, Some(0));
    let plain = library();
    for story in ["story Ada Orwin", "story Lintel Bridge --kind news"] {
        assert_eq!(column(&headed, story, "date"), column(&plain, story, "date"), "{story}");
    }
    assert!(column(&headed, "story Ada Orwin", "text")[0].contains("was an English engineer"));
}

#[test]
fn a_notice_tells_the_two_times_apart() {
    let run = library().run("story Lintel Bridge pilot fined --minutes 1");
    assert!(run.stderr.contains("too little for 1 minute") && run.stderr.ends_with(" seconds.\n"), "{run:?}");
}

#[test]
fn a_town_without_stops_is_told_alone() {
    let folder = Folder::with(&[("a.txt", "Lisbon is a city of steep streets. Ada Orwin was born in Kelderby.")]);
    folder.output("add a.txt");
    for town in ["Lisbon", "Kelderby"] {
        let tour = format!("story {town} --kind tour");
        assert!(matches!(&column(&folder, &tour, "text")[..], [only] if only.contains(town)), "{town}");
        assert!(folder.run(&tour).stderr.contains("`taleweft places FILE`"));
    }
    for tour in ["story Lisbon --near 10,10", "story streets --kind tour"] {
        let run = folder.run(tour);
        assert!(run.code == Some(1) && run.stderr.contains("`taleweft places FILE`"), "{run:?}");
    }
}

#[test]
fn a_result_names_its_document_once() {
    let dated = json!({"id": "report-1", "date": "2020-02-03", "text": "A barge struck the bridge."});
    let folder = Folder::with(&[("a.jsonl", &dated.to_string())]);
    folder.output("add a.jsonl SAMPLES");
    assert!(folder.output("find barge --top 1").contains("\n    report-1 3 February 2020\n"));
    assert_eq!(folder.output("find Skagen --top 1").matches("ilse-maren.txt").count(), 1);
}

#[test]
fn a_book_is_drawn_on_only_where_it_is_a_main_source() {
    let told = "Ada Orwin sailed to Oslo in 1930. Bo Lind was born in Bergen in 1870. Bo Lind died in Oslo in 1940.";
    let folder = library();
    folder.write("book.txt", format!("{told}\n\n{}", format!("{}\n\n", "* ".repeat(50)).repeat(510)));
    folder.output("add book.txt");
    assert!(folder.rows("list").iter().any(|row| row["words"].as_u64() > Some(25_000)));
    assert_eq!(column(&folder, "story Ada Orwin", "date"), ["-", "1880", "1902", "1911", "1921", "1951"]);
    assert!(column(&folder, "story Bo Lind", "date").contains(&"1870".into()));
}

#[test]
fn no_step_has_a_date_or_a_name_that_its_words_do_not_support() {
    let text = "Ada Orwin (1880–1951) was an English engineer. Orwin was born before 3 May 1881 in Hull.\n\n\
        A guard, Mary Voss, robbed the office in 1920. In 1921 she received a long sentence for robbery.\n\n\
        In 1930 Orwin founded a college in York. In 1931 the mayor said, \"She built our town.\"";
    let folder = Folder::with(&[("ada.jsonl", &json!({"title": "Ada Orwin", "text": text}).to_string())]);
    folder.output("add ada.jsonl");
    let steps = rows(&folder, "story Ada Orwin");
    let having = |words: &str| steps.iter().find(|step| step["shown"].as_str().unwrap().contains(words));
    assert!(having("born before").unwrap()["date"].is_null(), "{steps:?}");
    assert_eq!(having("college").unwrap()["date"], "1930");
    assert!(having("long sentence").is_none() && having("] built").is_none(), "{steps:?}");
}

#[test]
fn a_building_gets_its_history_and_an_unknown_topic_the_nearest_documents() {
    let text = "The Kelder Tower is a lighthouse on the northern coast. The Kelder Tower was closed in 1987. \
        Ada Orwin built the Kelder Tower in 1902. A storm damaged the Kelder Tower in 1953.";
    let folder = library();
    folder.write("tower.jsonl", json!({"id": "tower", "title": "Kelder Tower", "text": text}).to_string());
    folder.output("add tower.jsonl");
    assert_eq!(column(&folder, "story Kelder Tower", "date"), ["-", "1902", "1953", "1987"]);
    let run = folder.run("story cakes and pastries");
    assert!(run.code == Some(1) && run.stderr.contains("nearest documents are \"Baker wins prize\""), "{run:?}");
}

#[test]
fn a_tour_stops_at_each_point_that_a_sentence_opens_with() {
    let points =
        "name,latitude,longitude\nOld Quay,54.323,10.14\nSalt Market,54.3255,10.135\nNorth Tower,54.329,10.141";
    let notes = include_str!("../../../../web/tests/harbour-notes.txt");
    let folder = Folder::with(&[("notes.txt", notes), ("points.csv", points)]);
    folder.output("add notes.txt");
    assert_eq!(folder.run("places points.csv").code, Some(0));
    let stops = column(&folder, "story --near 54.323,10.14 --minutes 30", "place");
    assert_eq!(stops, ["Old Quay", "Salt Market", "North Tower"]);
}

#[test]
fn a_report_gives_no_fragment_and_no_date_that_is_of_something_else() {
    let reports = [
        ("2020-03-11", "Mayor of Kelder resigns", "Kelder mayor Bo Lind has resigned, effective Monday."),
        ("2020-03-14", "Kelder mayor speaks", "Kelder mayor Bo Lind was quoted in the Herald as saying:"),
    ];
    let lines = reports.map(|(date, title, text)| format!("{}\n", json!({"date": date, "title": title, "text": text})));
    let folder = Folder::with(&[("news.jsonl", &lines.concat())]);
    folder.output("add news.jsonl");
    assert_eq!(column(&folder, "story Kelder mayor --kind news", "date"), ["2020-03-11"]);
}

#[test]
fn a_life_says_what_it_is_known_for_and_takes_no_news_from_after_its_end() {
    let fame = "Orwin is best known for designing steam ferries; her book on the subject was published in 1925.";
    let life = json!({"title": "Ada Orwin", "text": LIFE.replacen("ferries. ", &format!("ferries. {fame} "), 1)});
    let news = json!({"date": "2020-02-03", "title": "Ada Orwin sings", "text": "Ada Orwin sang in Hull on Monday."});
    let folder = Folder::with(&[("all.jsonl", &format!("{life}\n{news}\n"))]);
    folder.output("add all.jsonl");
    let told = column(&folder, "story Ada Orwin", "text").join(" ");
    assert!(told.contains(fame) && !told.contains("sang"), "{told}");
}

#[test]
fn a_neighbouring_matter_never_passes_for_the_topic() {
    let folder = library();
    for (topic, is_there) in [("Lintel Bridge barge", true), ("Lintel Bridge bombing", false), ("York flood", false)] {
        for command in ["story", "timeline"] {
            let run = folder.command(command).arg(topic).output().unwrap();
            let is_doubted = String::from_utf8_lossy(&run.stderr).contains("may have nothing on this very topic");
            assert_eq!(run.status.success() && !is_doubted, is_there, "{command} {topic}: {run:?}");
        }
    }
}
