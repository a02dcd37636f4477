use serde::Serialize;
use serde_json::{Value, json};
use taleweft_tables::{Kind, Output, OutputFormat, Row, Rows, Table};

#[derive(Serialize)]
struct Step {
    verb: &'static str,
    events: Vec<usize>,
}

impl Row for Step {
    const COLUMNS: &[(&str, Kind)] = &[("verb", Kind::Text), ("events", Kind::Integers)];
}

fn written(format: OutputFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut table = Table::<Step>::new(format, Output::new(&mut bytes)).unwrap();
    for (verb, events, fields) in [
        ("@go", vec![], json!({"size": -1, "mixed": 1, "verb": "a\"b"})),
        ("say", vec![1, 2], json!({"size": 0.5, "mixed": {"a": 1}, "tags": ["-x", "y"]})),
    ] {
        table.write(Rows::new(format, &[Step { verb, events }], fields.as_object().unwrap())).unwrap();
    }
    table.finish().unwrap();
    bytes
}

#[test]
fn json_lines_have_the_fields_beside_the_row() {
    let bytes = written(OutputFormat::Jsonl);
    let first: Value = serde_json::Deserializer::from_slice(&bytes).into_iter().next().unwrap().unwrap();
    assert_eq!(first, json!({"verb": "@go", "events": [], "size": -1, "mixed": 1, "input_verb": "a\"b"}));
}

#[test]
fn csv_has_late_fields_and_no_formulas() {
    let expected = r#"verb,events,input_verb,mixed,size,tags
'@go,,"a""b",1,-1,
say,"1; 2",,"{""a"":1}",0.5,"'-x; y"
"#;
    assert_eq!(String::from_utf8(written(OutputFormat::Csv)).unwrap(), expected);
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_has_a_type_that_fits_each_field() {
    use std::io::Write;

    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&written(OutputFormat::Parquet)).unwrap();
    let reader = parquet::file::reader::SerializedFileReader::new(file).unwrap();
    let rows: Vec<String> = reader.into_iter().map(|row| row.unwrap().to_string()).collect();
    let expected = [
        r#"{verb: "@go", events: [], input_verb: "a"b", mixed: "1", size: -1E0, tags: null}"#,
        r#"{verb: "say", events: [1, 2], input_verb: null, mixed: "{"a":1}", size: 0.5, tags: ["-x", "y"]}"#,
    ];
    assert_eq!(rows, expected);
}

#[test]
fn only_excel_s_csv_starts_with_a_byte_order_mark() {
    assert_eq!(written(OutputFormat::ExcelCsv), [b"\xef\xbb\xbf".to_vec(), written(OutputFormat::Csv)].concat());
}

#[test]
fn no_two_columns_differ_only_in_case() {
    let mut bytes = Vec::new();
    let mut table = Table::<Step>::new(OutputFormat::Csv, Output::new(&mut bytes)).unwrap();
    for fields in [json!({"Verb": 1, "Desk": 2, "input_verb": 3}), json!({"desk": 4, "DESK": 5, "Outlet": 6})] {
        let rows = [Step { verb: "go", events: vec![] }];
        table.write(Rows::new(OutputFormat::Csv, &rows, fields.as_object().unwrap())).unwrap();
    }
    table.finish().unwrap();
    let expected = "verb,events,input_input_DESK,input_Desk,Outlet,desk,input_input_Verb,input_verb
go,,,2,,,1,3
go,,5,,6,4,,
";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}
