use taleweft::events::Order;
use taleweft::library::{Edit, Edits};
use taleweft::reading::{Reading, Wording};
use taleweft::{Document, Pipeline};

fn reading(text: &str) -> Reading {
    Reading::new(Pipeline::new().unwrap().read(Document::new("text", text)).unwrap())
}

#[test]
fn parts_give_back_every_character_and_every_event_once() {
    let paragraph = "Zoë 🎉 poured the\ntea. “Drink it,” she said, and Bo did not answer.\r\n\r\n";
    let text = format!("  {}{}", paragraph.repeat(50), "Bo waited at the door of the café. ".repeat(200));
    let reading = reading(&text);
    assert!(reading.extents().len() > 2);
    let (mut joined, mut marked, mut lined) = (String::new(), Vec::new(), Vec::new());
    for number in 0..reading.extents().len() {
        let part = reading.part(number, &Wording::Plain).unwrap();
        for run in part.paragraphs.iter().flatten().flat_map(|sentence| &sentence.runs) {
            assert_eq!(run.start, joined.chars().count());
            joined += &run.text;
            marked.extend(run.event);
        }
        lined.extend(part.lines.iter().map(|line| line.event));
    }
    assert_eq!(joined, text);
    assert_eq!(marked, Vec::from_iter(0..reading.document().events.len()));
    assert_eq!(lined, marked);
    assert!(reading.part(reading.extents().len(), &Wording::Plain).is_err());
}

#[test]
fn lines_have_names_for_pronouns_and_show_denial() {
    let reading = reading("Ada Orwin stole a boat. She did not hide it. She was arrested.");
    let ada = &reading.actors("orwin", 1).items[0];
    let chain = reading.chain(ada.entity, Order::Text, &Wording::Plain, 10).unwrap();
    let lines: Vec<String> = chain.items.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["Ada Orwin stole a boat", "Ada Orwin not hide boat", "Ada Orwin was arrested"]);
    let chart = reading.chart();
    assert_eq!((chart.rows[0].stretches.len(), chart.ties[0].sentences), (3, 2));
}

#[test]
fn a_line_keeps_its_verb_near_the_start_and_a_nameless_pronoun_as_written() {
    let part = reading("I waited. Ada, Bo, Cy and Di greeted me.").part(0, &Wording::Plain).unwrap();
    assert_eq!(part.lines[1].to_string(), "Ada and others greeted me");
}

#[test]
fn a_line_denies_once() {
    let part = reading("Ada was not told. Nobody saw Ada. Ada had no money.").part(0, &Wording::Plain).unwrap();
    let lines: Vec<String> = part.lines.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["Ada was not told", "Nobody saw Ada", "Ada had no money"]);
}

#[test]
fn an_empty_text_has_no_parts() {
    let reading = reading("");
    assert!(reading.extents().is_empty() && reading.chart().rows.is_empty());
}

#[test]
fn a_corrected_speaker_outlives_storage_a_merge_and_a_new_reading() {
    let text = "Ada Orwin met Bo Lind and Cy Hale. “We sail at dawn,” said Ada. “I am ready,” said Bo.";
    let read = |text: &str| reading(text).document().clone();
    let entity = |document: &Document, name: &str| document.entities.iter().position(|it| it.name == name).unwrap();
    let speakers = |document: &Document| -> Vec<Option<String>> {
        document.quotes.iter().map(|quote| quote.speaker.map(|at| document.entities[at].name.clone())).collect()
    };
    let (mut document, mut edits) = (read(text), Edits::default());
    let (first, second) = (document.quotes[0].start, document.quotes[1].start);
    assert!(edits.add(&document, &Edit::Speaker { quote: first + 1, entity: None }).is_err());
    edits.add(&document, &Edit::Speaker { quote: first, entity: Some(entity(&document, "Cy Hale")) }).unwrap();
    edits.add(&document, &Edit::Speaker { quote: second, entity: None }).unwrap();
    edits.apply(&mut document);
    assert_eq!(speakers(&document), [Some("Cy Hale".into()), None]);

    let merge = Edit::Merge { entity: entity(&document, "Bo Lind"), others: vec![entity(&document, "Cy Hale")] };
    edits.add(&document, &merge).unwrap();
    let stored: Edits = serde_json::from_str(&serde_json::to_string(&edits).unwrap()).unwrap();
    let mut again = read(&format!("It rained. {text}"));
    stored.apply(&mut again);
    assert_eq!(speakers(&again), [Some("Bo Lind".into()), None]);
}
