//! Who is who: the cast, speakers, names for pronouns, and corrections.

use serde_json::{Value, json};

use crate::Folder;

fn document(text: &str) -> Value {
    Folder::with(&[("a.txt", text)]).rows("read a.txt").remove(0)
}

fn speakers(text: &str) -> Vec<String> {
    let document = document(text);
    let name = |quote: &Value| quote["speaker"].as_u64().map(|at| &document["entities"][at as usize]["name"]);
    let names = document["quotes"].as_array().unwrap().iter().map(name);
    names.map(|name| name.and_then(Value::as_str).unwrap_or("?").to_owned()).collect()
}

#[test]
fn quotations_of_each_kind_get_their_speakers() {
    for (text, expected) in [
        ("“Is it far?” asked Nora.\n\n“Two miles,” said Ivan.\n\n“Then we can walk.”", &["Nora", "Ivan", "Nora"][..]),
        ("'I don't like the boys' tent,' said Nora.", &["Nora"]),
        ("Nora said, \"We sailed at dawn.\n\n\"By noon we were lost.\"", &["Nora"]),
        ("\"Ivan shouted, 'Run for it!' and we ran,\" said Nora.", &["Nora", "Ivan"]),
        ("Nora stayed at the \"Blue Anchor\" for a week.", &[]),
    ] {
        assert_eq!(speakers(text), expected, "{text}");
    }
}

#[test]
fn the_cast_has_names_actions_and_quotes() {
    let folder = Folder::with(&[("a.txt", "Nora Quill bought a boat. \"I love the sea,\" Quill said.")]);
    let nora = &folder.rows("entities a.txt")[0];
    assert_eq!([&nora["name"], &nora["aliases"], &nora["count"]], [&json!("Nora Quill"), &json!(["Quill"]), &json!(3)]);
    assert_eq!((&nora["actions"][0], &nora["quotes"]), (&json!("buy:subj"), &json!(["\"I love the sea,\""])));
    assert!(folder.output("entities a.txt").contains("Nora Quill (person, 3 mentions)"));
}

#[test]
fn names_stay_joined_and_apart_beyond_the_models_reach() {
    let filler = "The wind shook the door of the barn. ".repeat(200);
    let text = format!("Mr. Thomas Reed married Mrs. Reed. {filler}Tom laughed. Mrs. Reed frowned.");
    let cast = Folder::with(&[("a.txt", &text)]).rows("entities a.txt --type person");
    let cast: Vec<_> = cast.iter().map(|row| row["mentions"].clone()).collect();
    assert_eq!(cast, [json!(["Mr. Thomas Reed", "Tom"]), json!(["Mrs. Reed", "Mrs. Reed"])]);
}

#[test]
fn text_has_names_for_pronouns() {
    let folder = Folder::with(&[("a.txt", "Nora bought a boat. She's painting it for her father.")]);
    let expected = "Nora bought a boat. Nora is painting the boat for Nora's father.\n\n";
    assert_eq!(folder.output("read a.txt --format text"), expected);
}

#[test]
fn aliases_correct_documents_that_were_read_before() {
    let text = "Nora Quill hired Ivan. Quill paid well. Mr. Brandt thanked the crew.";
    let list = "# mine\nIvan Brandt = ivan = Mr Brandt\nNora Quill != Quill\n";
    let folder = Folder::with(&[("a.txt", text), ("list.txt", list), ("bad.txt", "A = B\nB != A")]);
    folder.output("read a.txt -o a.jsonl");
    let cast = folder.rows("entities a.jsonl --aliases list.txt --type person");
    let cast: Vec<_> = cast.iter().map(|row| json!([row["name"], row["actions"]])).take(3).collect();
    let ivan = json!(["Ivan Brandt", ["hire:dobj", "thank:subj"]]);
    assert_eq!(cast, [ivan, json!(["Nora Quill", ["hire:subj"]]), json!(["Quill", ["pay:subj"]])]);
    let run = folder.run("entities a.jsonl --aliases bad.txt");
    assert!(run.code == Some(1) && run.stderr.contains("line 2 keeps apart"), "{run:?}");
}

fn people(text: &str) -> Vec<String> {
    let rows = Folder::with(&[("a.txt", text)]).rows("entities a.txt --type person");
    let mut names: Vec<String> = rows.iter().map(|row| row["name"].as_str().unwrap().into()).collect();
    names.sort();
    names
}

#[test]
fn names_on_their_own_lines_stay_apart_and_wrapped_ones_whole() {
    let text = "Cast\n\nJohn Smith\nMary Jones\nPeter Brown\n\nBy Anna Berg\nTom Hale\n\n\
        The play opened on Monday. Mary Jones sang, and Nora\nQuill danced.";
    for text in [text, &text.replace('\n', "\r\n")] {
        assert_eq!(people(text), ["Anna Berg", "John Smith", "Mary Jones", "Nora Quill", "Peter Brown", "Tom Hale"]);
    }
}

#[test]
fn an_office_is_no_part_of_a_name() {
    for office in ["Secretary of State", "Minister of Defence", "Mayor of London", "Prime Minister of New Zealand"] {
        let names = people(&format!("{office} Helen Quill flew home."));
        assert!(names.contains(&"Helen Quill".into()), "{names:?}");
    }
    assert_eq!(people("The Duke of York flew home."), ["Duke of York"]);
}
