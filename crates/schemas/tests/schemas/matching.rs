use taleweft_schemas::{Matcher, Outline, Telling};

use crate::corpus::{arrest, document};

fn tellings(text: &str) -> Vec<Telling> {
    Matcher::new(&arrest()).tellings(&Outline::of(&document("story", text)))
}

#[test]
fn a_telling_has_players_steps_and_what_is_left_out() {
    let text = "Zoë sing. Jury convict Zoë. marshals arrest Zoë";
    let [telling] = &tellings(text)[..] else { panic!() };
    let players: Vec<_> = telling.roles.iter().map(|player| format!("{} {}", player.role, player.name)).collect();
    assert_eq!(players, ["suspect Zoë", "police marshals", "court Jury"]);
    assert_eq!(telling.missing, ["question", "charge", "sentence"]);
    let slice = |start, end| text.chars().take(end).skip(start).collect::<String>();
    assert_eq!(telling.steps.iter().map(|step| slice(step.start, step.end)).collect::<Vec<_>>(), ["arrest", "convict"]);
    assert!(telling.passages.len() == 2 && telling.passages.iter().all(|it| it.text == slice(it.start, it.end)));
}

#[test]
fn verbs_without_a_shared_player_tell_nothing() {
    assert_eq!(tellings("police arrest Ann. court convict Bo"), []);
    assert_eq!(tellings("police arrest Ann. Ann convict Bo"), []);
    assert_eq!(tellings(&format!("police arrest Ann. {}court convict Ann", "bird sing. ".repeat(100))), []);
}

#[test]
fn two_heroes_are_two_tellings() {
    let found = tellings("police arrest Ann. Lee charge Ann. Kim convict Bo. Max sentence Bo");
    let heroes: Vec<_> = found.iter().map(|telling| (telling.roles[0].name.as_str(), telling.steps.len())).collect();
    assert_eq!(heroes, [("Ann", 2), ("Bo", 2)]);
}

#[test]
fn a_nameless_player_may_be_the_named_hero() {
    let text = format!("police arrest sailor. {}Lee charge Ann. court convict Ann", "bird sing. ".repeat(8));
    assert_eq!(tellings(&text)[0].steps.len(), 3);
    assert_eq!(tellings("police arrest Bo. Lee charge Ann. court convict Ann")[0].steps.len(), 2);
}

#[test]
fn a_denied_step_is_left_out() {
    let mut story = document("story", "police arrest Ann. Lee charge Ann. court convict Ann");
    story.events[2].negated = true;
    assert_eq!(Matcher::new(&arrest()).tellings(&Outline::of(&story))[0].missing, ["question", "convict", "sentence"]);
}

#[test]
fn the_examples_are_the_fullest_tellings() {
    let examples = &arrest().schemas[0].examples;
    assert_eq!(examples.iter().map(|example| example.steps.len()).collect::<Vec<_>>(), [5, 5, 5]);
}

#[test]
fn each_hero_of_a_long_text_has_the_steps_near_their_own() {
    let story = |at: usize| {
        format!("police arrest man{at}. Lee charge Ann{at}. Kim convict Ann{at}. {}", "bird sing. ".repeat(20))
    };
    let found = tellings(&(0..30).map(story).collect::<String>());
    let events = found.iter().map(|telling| telling.steps.iter().map(|step| step.event).collect::<Vec<_>>());
    assert!(events.eq((0..30).map(|at| vec![23 * at, 23 * at + 1, 23 * at + 2])), "{found:?}");
}
