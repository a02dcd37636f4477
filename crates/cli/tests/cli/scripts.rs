use crate::Folder;

const MEAL: &str = "Ada entered the cafe. She ordered soup. She ate it. She paid.";

/// A story whose first three verbs are steps of its script.
fn inscript(number: usize) -> String {
    let sentence = |(verb, at): (&str, usize)| {
        let token = |(word, place): (&str, usize)| format!(r#"<token content="{word}" id="{at}-{place}"/>"#);
        format!("<sentence>{}</sentence>", ["I", verb, "."].into_iter().zip(1..).map(token).collect::<String>())
    };
    let sentences: String = ["waited", "boarded", "paid", "smiled"].into_iter().zip(1..).map(sentence).collect();
    let labels: String = (1..=3).map(|at| format!(r#"<label from="{at}-2" name="ScrEv_ride"/>"#)).collect();
    let others = r#"<label from="4-2" name="UnrelEv"/><label from="1-1" name="ScrPart_passenger"/>"#;
    format!(r#"<!DOCTYPE story SYSTEM "x.dtd"><story id="{number}" scenario="bus">{sentences}{labels}{others}</story>"#)
}

#[test]
fn the_default_model_answers_slots_and_sentences() {
    let folder = Folder::with(&[("meal.txt", MEAL)]);
    folder.output("learn meal.txt -o m");
    assert_eq!(folder.rows("predict m enter:subj _ eat:subj --top 1")[0]["slot"], "order:subj");
    assert!(folder.output("predict m Bo entered. He ordered soup. --top 1").contains("eat:subj"));
    assert_eq!(folder.output("predict m _ -f csv --top 2").lines().count(), 3);
}

#[test]
fn the_general_model_and_schemas_need_no_corpus() {
    let trial = "Police arrested Tom Lind. They charged him with theft. A jury convicted him. A judge sentenced him.";
    let folder = Folder::with(&[("trial.txt", trial), ("meal.txt", MEAL)]);
    let slots = |arguments: &str| -> Vec<String> {
        folder.rows(arguments).iter().map(|row| row["slot"].as_str().unwrap().into()).collect()
    };
    assert!(slots("predict general Police arrested a man. --top 3").contains(&"charge:dobj".into()));
    let bland = |slots: Vec<String>| slots.iter().any(|it| ["be:subj", "say:subj", "have:subj"].contains(&it.as_str()));
    assert!(!bland(slots("predict general rob:subj --top 5")));
    assert!(bland(slots("predict general rob:subj --top 5 --rank probability")));

    let chain = &folder.rows("generate general A ship left the port. --steps 5")[0]["steps"];
    assert!(chain[0] == "leave:subj" && chain.as_array().unwrap().len() == 6, "{chain}");
    let told = folder.rows("schemas trial.txt --match general");
    assert!(told[0]["steps"].as_array().unwrap().iter().any(|step| step["verb"] == "convict"), "{told:?}");

    folder.output("learn meal.txt --start-from general -o general");
    assert_eq!(slots("predict ./general enter:subj _ eat:subj --top 1"), ["order:subj"]);
    assert!(slots("predict general enter:subj --top 99").len() == 99, "a file does not hide the built-in model");
    let run = folder.run("learn meal.txt --model bigram --start-from general -o m");
    assert!(run.code == Some(2) && run.stderr.contains("only a network"), "{run:?}");
}

#[test]
fn count_models_merge_generate_and_order() {
    let folder = Folder::with(&[("meal.txt", MEAL), ("tea.txt", crate::TEA)]);
    for (inputs, name) in [("meal.txt", "a"), ("tea.txt", "b"), ("tea.txt meal.txt", "whole")] {
        folder.output(&format!("learn {inputs} --model weighted-bigram -o {name}"));
    }
    folder.output("merge-models a b -o sum");
    assert_eq!(std::fs::read(folder.path("sum")).unwrap(), std::fs::read(folder.path("whole")).unwrap());
    let steps = serde_json::json!(["enter:subj", "order:subj", "eat:subj"]);
    assert_eq!(folder.rows("generate a enter:subj --steps 2")[0]["steps"], steps);
    assert_eq!(folder.rows("generate a Bo entered. --steps 2")[0]["steps"], steps);
    assert_eq!(folder.rows("order a eat:subj enter:subj order:subj")[0]["steps"], steps);
    assert!(folder.rows("score a enter:subj order:subj")[0]["score"].as_f64().unwrap() < 0.0);
    for (arguments, code, message) in [
        ("predict a eat:obj", 2, "is no slot"),
        ("predict a Bo ate. --entity Cy", 2, "these have: Bo"),
        ("generate a Bo ate. _ He paid.", 2, "leave out the _"),
        ("predict tea.txt eat:subj", 1, "not a Taleweft script model"),
        ("learn tea.txt -o tea.txt", 2, "where the output goes"),
        ("cloze tea.txt", 1, "nothing to test"),
    ] {
        let run = folder.run(arguments);
        assert!(run.code == Some(code) && run.stderr.contains(message), "{arguments}: {run:?}");
    }
}

#[test]
fn inscript_gets_its_protocol_from_xml_and_once_read() {
    let folder = Folder::with(&[("1.xml", &inscript(1)), ("2.xml", &inscript(2))]);
    let rows = folder.rows("cloze 1.xml 2.xml --model weighted-bigram --against unigram");
    let last = rows.last().unwrap();
    assert!(rows.len() == 4 && rows[2]["scenario"] == "bus" && last["scenario"].is_null(), "{rows:?}");
    assert!(last["tests"] == 6 && last["recall_at_1"] == 1.0 && last["gain_at_1"] == 1.0, "{last}");
    folder.output("read 1.xml 2.xml -o read.jsonl");
    assert_eq!(folder.rows("cloze read.jsonl --model weighted-bigram --against unigram"), rows);
    assert_eq!(folder.rows("cloze read.jsonl --tables").len(), 21 + 12 + 25);
    folder.write("cut.xml", &inscript(3)[..200]);
    assert!(folder.run("read cut.xml").stderr.contains("not valid InScript XML"));
}
