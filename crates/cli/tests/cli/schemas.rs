use serde_json::json;

use crate::Folder;

/// Twelve different articles on each of three topics.
fn news() -> Vec<String> {
    let names = "Adams Baker Clark Davis Evans Fisher Green Harris Irwin Jones King Lewis".split(' ');
    let articles = names.flat_map(|name| {
        [
            format!("Police arrested Tom {name}. Prosecutors charged {name}. A jury convicted {name}."),
            format!("The party nominated Ann {name}. Voters elected {name}. {name} resigned."),
            format!("The ship left Port {name}. It hit a rock near {name} Island. The ship sank off {name} Bay."),
        ]
    });
    articles.enumerate().map(|(id, text)| format!("{}\n", json!({"id": id, "text": text}))).collect()
}

#[test]
fn schemas_are_learned_kept_drawn_and_found_again() {
    let story = "Officers arrested Eva Holm on Monday. A court convicted her in May.";
    let folder = Folder::with(&[("news.jsonl", &news().concat()), ("story.txt", story)]);
    let rows = folder.rows("schemas news.jsonl --seed arrested --save kept.schemas");
    assert_eq!(rows[0]["verbs"], json!(["arrest", "charge", "convict"]));
    assert_eq!(rows[0]["roles"][0]["slots"], json!(["arrest:dobj", "charge:dobj", "convict:dobj"]));
    assert_eq!(folder.rows("schemas --load kept.schemas"), rows);
    assert!(folder.output("schemas --load kept.schemas").contains("1. police arrest suspect"));
    assert!(folder.output("schemas --load kept.schemas --format csv").starts_with("seed,score,verbs,"));
    folder.output("schemas --load kept.schemas -o picture.svg");
    assert!(folder.read("picture.svg").starts_with("<svg"));

    let told = folder.rows("schemas story.txt --match kept.schemas");
    assert_eq!((&told[0]["roles"][0]["name"], &told[0]["missing"]), (&json!("Eva Holm"), &json!(["charge"])));
}

#[test]
fn order_threads_and_reprints_change_no_schema() {
    let folder = Folder::with(&[("news.jsonl", &news().concat())]);
    let twice: String = news().into_iter().rev().chain(news()).collect();
    let run = folder.pipe(&twice, "schemas - --from jsonl --threads 1 --format jsonl");
    assert_eq!(run.stdout.lines().count(), 3, "{run:?}");
    assert_eq!(run.stdout, folder.output("schemas news.jsonl --format jsonl"));
    assert!(run.stderr.contains("left out 36 reprint"), "{run:?}");
}

#[test]
fn too_little_text_gets_a_note() {
    let run = Folder::with(&[]).run("schemas SAMPLES");
    assert!(run.code == Some(0) && run.stdout.is_empty() && run.stderr.contains("no schemas"), "{run:?}");
}

#[test]
fn wrong_calls_and_files_lose_nothing() {
    let folder = Folder::with(&[("kept.schemas", "yesterday's"), ("story.txt", crate::TEA)]);
    for (arguments, code, message) in [
        ("schemas missing.txt --save kept.schemas", 1, "missing.txt"),
        ("schemas story.txt --match kept.schemas", 1, "--save"),
        ("schemas story.txt --save story.txt", 2, "story.txt"),
        ("schemas story.txt --save both.jsonl -o both.jsonl", 2, "--save"),
        ("schemas story.txt --match kept.schemas -o kept.schemas -f jsonl", 2, "--match"),
        ("schemas story.txt --match kept.schemas --format svg", 2, "SVG"),
        ("schemas story.txt --verbs 13", 2, "from 2 to 12 verbs"),
    ] {
        let run = folder.run(arguments);
        assert!(run.code == Some(code) && run.stderr.contains(message), "{arguments}: {run:?}");
    }
    assert_eq!([folder.read("kept.schemas"), folder.read("story.txt")], ["yesterday's", crate::TEA]);
}
