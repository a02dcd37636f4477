use proptest::prelude::*;

use serde_json::json;
use taleweft_document::{Date, DateError, DateRange, Precision};

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

#[test]
fn fields_are_read_as_people_write_them() {
    let third_of_march = [
        " 2005-03-03 ",
        "2005-03-03T23:30:00-08:00",
        "2005-03-03 10:15:00.123+00",
        "20050303T101500Z",
        "Thu, 03 Mar 2005 23:30:00 -0800",
        "Thu Mar  3 10:15:00 UTC 2005",
        "3 March 2005",
        "Thursday, the 3rd of March, 2005",
        "March 3, 2005 at 4:15 PM",
        "MAR. 3 2005",
        "03-Mar-2005",
        "2005/3/03",
        "03/03/2005",
        "20050303",
        "1109844900",
        "1109844900000",
    ];
    for text in third_of_march {
        assert_eq!(Date::from_written(text), Ok(date("2005-03-03")), "{text}");
    }
    for (field, expected) in [
        (json!(1961), Some("1961")),
        (json!(1961.0), Some("1961")),
        (json!("August 1961"), Some("1961-08")),
        (json!("08/1961"), Some("1961-08")),
        (json!("13.8.1961"), Some("1961-08-13")),
        (json!("8/13/1961"), Some("1961-08-13")),
        (json!(null), None),
        (json!(" "), None),
    ] {
        assert_eq!(Date::from_field(&field), Ok(expected.map(date)), "{field}");
    }
}

#[test]
fn doubtful_fields_name_their_cause() {
    assert!(matches!(Date::from_written("01/02/2024"), Err(DateError::DayOrMonth(_))));
    assert!(matches!(Date::from_written("31/12/05"), Err(DateError::NoCentury(_))));
    assert!(matches!(Date::from_written("2023-02-29"), Err(DateError::Impossible(_))));
    for text in ["45321", "soon", "March 3", "1939-1945"] {
        assert!(matches!(Date::from_written(text), Err(DateError::Unreadable(_))), "{text}");
    }
}

#[test]
fn dates_keep_their_precision() {
    let sorted = ["-0043-03-15", "19XX", "196X", "1961", "1961-01", "1961-01-01", "1961-08-13"];
    assert!(sorted.map(date).is_sorted());
    assert_eq!(sorted.map(|text| date(text).to_string()), sorted);
    assert_eq!(date("196X").last_day(), date("1969-12-31"));
    assert_eq!(date("2024-01-31").shifted(1, Precision::Month), Some(date("2024-02-29")));
    assert_eq!(date("1961").shifted(3, Precision::Day), None);
    assert_eq!(date("1961-08-13").weekday(), Some(6));
    assert!("1945/1939".parse::<DateRange>().is_err());
    assert_eq!(json!("1939-09/1945".parse::<DateRange>().unwrap()), json!("1939-09/1945"));
}

#[test]
fn a_program_s_unknown_date_is_none() {
    for unknown in ["0000", "0000-00-00 00:00:00", "0001-01-01T00:00:00Z", "00000101", "0101-01-01", "9999-12-31"] {
        assert_eq!(Date::from_field(&json!(unknown)), Ok(None), "{unknown}");
    }
    assert_eq!(Date::from_field(&json!("0079-08-24")), Ok(Some(date("0079-08-24"))));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_coarser_date_holds_the_day_and_prints_as_it_parses(
        year in -9999..=9999, month in 1..=12u8, day in 1..=28u8, level in 0..5usize,
    ) {
        use Precision::*;
        let day = Date::new(year, Some(month), Some(day)).unwrap();
        let coarse = day.coarsened([Century, Decade, Year, Month, Day][level]);
        prop_assert!( coarse.first_day() <= day && day <= coarse.last_day());
        prop_assert_eq!(date(&coarse.to_string()), coarse);
    }

    #[test]
    fn any_field_gives_a_date_or_an_error(text in "(mar|[0-9]{1,8}|[-/.: TXé]){0,8}") {
        if let Ok(read) = Date::from_written(&text) {
            prop_assert_eq!(Date::from_written(&read.to_string()), Ok(read));
        }
    }
}
