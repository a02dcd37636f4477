use taleweft_schemas::{FileError, Schemas, svg};

use crate::corpus::arrest;

const VERSION_1: &str = include_str!("version-1.schemas");

#[test]
fn a_file_opens_as_it_was_saved() {
    assert_eq!(arrest().to_file().parse(), Ok(arrest()));
}

#[test]
fn version_1_opens() {
    let schemas: Schemas = VERSION_1.parse().unwrap();
    assert_eq!(schemas.schemas[0].steps(), ["baker knead dough", "dough rise in bowl"]);
    assert_eq!(schemas.schemas[0].examples[0].passages[0].text, "Mia kneaded the dough, and it rose.");
}

#[test]
fn a_step_without_a_subject_still_reads() {
    let steps = |text: String| text.parse::<Schemas>().unwrap().schemas[0].steps();
    let passive = VERSION_1.replace(r#"["knead:subj"]"#, "[]");
    assert_eq!(steps(passive.clone())[0], "someone knead dough");
    assert_eq!(steps(passive.replace("knead", "bear"))[0], "dough is born");
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let error = |text: &str| text.parse::<Schemas>().unwrap_err();
    assert_eq!(error(&VERSION_1[..100]), FileError::Foreign);
    assert_eq!(error(r#"{"format": "other", "version": 1}"#), FileError::Foreign);
    assert_eq!(error(&VERSION_1.replace(r#""version":1"#, r#""version":2"#)), FileError::Version(2));
    assert!(matches!(error(&VERSION_1.replace("knead:subj", "bake:subj")), FileError::Damaged(_)));
}

#[test]
fn a_picture_has_a_stop_for_each_shared_slot_and_keeps_text_as_text() {
    let mut schemas = arrest().schemas;
    schemas[0].examples[0].passages[0].text = "<script>a & b\u{7}</script>".into();
    schemas[0].roles[0].name = "<b>".into();
    let picture = svg(&schemas);
    assert_eq!(picture.matches("<circle").count(), 9);
    assert!(picture.contains("&lt;script&gt;a &amp; b &lt;/script&gt;") && !picture.contains("<b>"));
}
