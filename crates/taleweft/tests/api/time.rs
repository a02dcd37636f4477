//! Dates and order, from raw text.

use std::sync::LazyLock;

use taleweft::{Document, Pipeline};

static PIPELINE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::new().unwrap());

/// A Thursday.
const WRITTEN: Option<&str> = Some("3 March 2005");

fn read(date: Option<&str>, text: &str) -> Document {
    let mut document = Document::new("test", text);
    document.fields.extend(date.map(|date| ("date".into(), date.into())));
    PIPELINE.read(document).unwrap()
}

fn check(date: Option<&str>, rows: &[(&str, &str)], show: impl Fn(&Document) -> Vec<String>) {
    let faults = rows.iter().filter_map(|(text, expected)| {
        let found = show(&read(date, text)).join(" ");
        (found != *expected).then(|| format!("{text}\n  expected {expected}\n     found {found}\n"))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "\n{faults}");
}

fn times(document: &Document) -> Vec<String> {
    document.times.iter().map(|time| time.date.map_or("?".into(), |date| date.to_string())).collect()
}

fn dated_verbs(document: &Document) -> Vec<String> {
    let dated = document.events.iter().filter(|event| !event.nominal).filter_map(|it| Some((&it.verb, it.date?)));
    dated.map(|(verb, date)| format!("{verb}{}{}", if date.inferred { "~" } else { "=" }, date.when)).collect()
}

#[test]
fn dates_and_ranges_keep_their_precision() {
    let rows = [
        ("The wall rose on 13 August 1961 and fell on Nov. 9, 1989.", "1961-08-13 1989-11-09"),
        ("She left in August 1961, in the mid-1960s or in the 19th century.", "1961-08 196X 18XX"),
        ("He served in 1939–45 and taught from March to May 1950.", "1939/1945 1950-03/1950-05"),
        ("They met on 3–5 March 1961 and between 1970 and 1974.", "1961-03-03/1961-03-05 1970/1974"),
        ("The file was saved on 2005-03-03.", "2005-03-03"),
        ("Caesar died in 44 BC.", "-0043"),
        ("They marched in 1500 boats, and the price rose by 2000.", ""),
        ("May Orwin may march to the Sunday Times on 30 February 1961.", "1961-02"),
    ];
    check(None, &rows, times);
}

#[test]
fn relative_expressions_count_from_the_document() {
    let rows = [
        ("Police arrested him on Monday.", "2005-02-28"),
        ("He will appear in court on Monday.", "2005-03-07"),
        ("She resigned yesterday, and will leave tomorrow.", "2005-03-02 2005-03-04"),
        ("The mill closed last week. It opened two years ago.", "2005-02-21/2005-02-27 2003"),
        ("The mayor resigned today. She was elected in November.", "2005-03-03 2004-11"),
        (
            "Floods hit the town over the weekend. The fair will open next weekend.",
            "2005-02-26/2005-02-27 2005-03-05/2005-03-06",
        ),
        ("The town will vote on March 28.", "2005-03-28"),
        ("She spoke today on \"This Week\", and will retire within the next year.", "2005-03-03"),
        ("The firm failed on Tuesday. The next day it was sold.", "2005-03-01 2005-03-02"),
    ];
    check(WRITTEN, &rows, times);
    let rows = [("Police arrested him on Monday.", "?"), ("It opened two years ago, and closed in May.", "? ?")];
    check(None, &rows, times);
}

#[test]
fn relative_expressions_count_from_the_story() {
    let rows = [
        ("In 1933 he fled to Norway. Two years later he married.", "flee=1933 marry=1935"),
        ("She arrived on 4 May 1950. That day she found a room.", "arrive=1950-05-04 find=1950-05-04"),
        ("He fell ill in October 1920. He died the following spring.", "fall=1920-10 die=1921"),
        ("She won in November 1932. In January she resigned.", "win=1932-11 resign=1933-01"),
        ("In 1933 he fled. Three days later he was caught.", "flee=1933"),
        ("In 1933 he fled. Many years later he returned. The next year he died.", "flee=1933"),
        ("In 1904 he moved. He retired six years later, in 1908.", "move=1904 retire=1908"),
    ];
    check(None, &rows, dated_verbs);
}

#[test]
fn only_what_a_date_speaks_of_is_dated() {
    let rows = [
        ("She criticised the 2004 report.", ""),
        ("He left before 1950.", ""),
        ("She rescued nine men during the great storm of November 1921.", "rescue=1921-11"),
        ("He resigned during the 1961 crisis.", "resign=1961"),
        ("In 1933 he fled and changed his name.", "flee=1933 change~1933"),
        ("In 1933 he fled and later changed his name.", "flee=1933"),
        ("He was born in 1913 and grew up in Lübeck.", "bear=1913"),
        ("Ada Orwin (born Ada Smith; 3 May 1901 – 9 June 1980) was a pilot.", "bear=1901-05-03"),
        ("When the war ended in 1945, she went home.", "end=1945 go~1945"),
        (
            "Ada Orwin (3 May 1901 – 9 June 1980) was a pilot. She was born in Leeds. At the age of 20 she emigrated.",
            "bear~1901-05-03 emigrate=1921/1922",
        ),
    ];
    check(None, &rows, dated_verbs);
}

#[test]
fn only_news_is_dated_by_its_own_day() {
    let rows = [
        ("A ferry sank on Tuesday. Officials said that the captain had fled.", "sink=2005-03-01 say~2005-03-03"),
        ("The council has closed the pool. It opened in 1970.", "close~2005-03-03 open=1970"),
        ("The wolf came to the door. \"Let me in today,\" he said.", ""),
        ("In 1933 he fled. In May he returned. He said nothing.", "flee=1933 return=1933-05"),
    ];
    check(WRITTEN, &rows, dated_verbs);
}

#[test]
fn events_are_ranked_as_they_happened() {
    let rows = [
        ("Ada died in 1980. She married in 1930. She studied in 1920.", "study marry die"),
        ("Bo missed the train because he had overslept.", "oversleep miss"),
        ("A court will sentence the man on Friday. Police arrested him on Monday.", "arrest sentence"),
    ];
    check(WRITTEN, &rows, |document| {
        let mut events: Vec<_> = document.events.iter().filter(|event| !event.nominal).collect();
        events.sort_by_key(|event| event.time_rank);
        events.iter().map(|event| event.verb.to_string()).collect()
    });
}
