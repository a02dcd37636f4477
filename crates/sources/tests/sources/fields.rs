use serde_json::{Value, json};
use taleweft_document::Remediable;
use taleweft_sources::{DateOrder, InputOptions, Inputs};

use crate::{check_fields, load_with};

#[test]
fn dates_become_iso_and_keep_a_time_of_day() {
    check_fields("a.jsonl", r#"{"text": "", "Date": "March 3, 2005"}"#, json!({"date": "2005-03-03"}));
    check_fields("a.csv", "text,Date,date\nA,,2005", json!({"Date": "", "date": "2005"}));
    check_fields("a.csv", "text,date\nA,0000", json!({"date": null, "date_as_written": "0000"}));
    let fields = json!({"date": "2005-03-31", "date_as_written": "31.03.2005 14:30"});
    check_fields("a.csv", "text;DATE\nA;31.03.2005 14:30", fields);
}

#[test]
fn an_ambiguous_date_gets_a_note_until_an_option_settles_it() {
    let load = |date_order| {
        let options = InputOptions { date_order, ..InputOptions::default() };
        let mut records = Inputs::from_bytes("a.csv", &b"text,date\nA,01/02/2024"[..], options).records();
        let loaded = records.next().unwrap().unwrap().load().unwrap();
        (
            loaded.note().map(|note| note.remedy().is_some_and(|it| it.option == "date_order")),
            loaded.document.fields["date"].clone(),
        )
    };
    assert_eq!(load(None), (Some(true), json!("01/02/2024")));
    assert_eq!(load(Some(DateOrder::DayFirst)), (None, json!("2024-02-01")));
    assert_eq!(load(Some(DateOrder::MonthFirst)), (None, json!("2024-01-02")));
}

#[test]
fn named_columns_become_the_known_fields() {
    let options = InputOptions { title_field: Some("headline".into()), ..InputOptions::default() };
    let document = load_with("a.csv", "text,title,Headline\nA,Dr,Tea", options.clone()).remove(0).unwrap();
    assert_eq!(Value::Object(document.fields), json!({"input_title": "Dr", "title": "Tea"}));
    assert!(load_with("a.csv", "text\nA", options).remove(0).unwrap_err().contains("no column is named"));
}
