//! What a script model expects to come next, in words.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::Role;
use taleweft_events::Slot;
use taleweft_lexicon::words::pronoun_cases;
use taleweft_scripts::{Model, Prediction, Ranking, slot_of};

use crate::Question;

/// What usually comes next in a story.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Forecast {
    /// Whose chain was followed.
    pub entity: Option<String>,
    /// All whose chains could be followed.
    pub entities: Vec<String>,
    /// The slots of that chain.
    pub steps: Vec<String>,
    /// Those of them that the model does not know.
    pub unknown: Vec<String>,
    /// The best first, without those that the chain has already.
    pub guesses: Vec<Guess>,
}

/// One step that may come next.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Guess {
    /// The step in words: "Someone will arrest Ada".
    pub text: String,
    /// The model's answer.
    pub prediction: Prediction,
}

impl Forecast {
    /// The `top` steps that would tell something new in a question's gap.
    pub fn new(model: &Model, question: Question, ranking: Ranking, top: usize) -> Self {
        let steps = question.gap.before.iter().chain(&question.gap.after);
        let steps: Vec<String> = steps.map(|step| slot_of(step).into()).collect();
        let unknown = steps.iter().filter(|step| !model.knows(step)).cloned().collect();
        let name = question.entity.as_deref().unwrap_or("X");
        let guess = |prediction: Prediction| Guess { text: in_words(&prediction.slot, name), prediction };
        // That someone will be something, or be charged once more, is likely and tells nothing.
        let is_news = |it: &Prediction| it.slot != "be:subj" && !steps.contains(&it.slot);
        let predictions = model.predict_by(ranking, &question.gap, top.saturating_add(steps.len() + 1));
        let guesses = predictions.into_iter().filter(is_news).take(top).map(guess).collect();
        Self { entity: question.entity, entities: question.entities, steps, unknown, guesses }
    }
}

fn in_words(slot: &str, name: &str) -> String {
    let Ok(Slot { verb, role }) = slot.parse() else { return slot.into() };
    let verb = verb.replace('_', " ");
    let noun = if name.starts_with(char::is_lowercase) { format!("the {name}") } else { name.into() };
    let [name, object] = pronoun_cases(name).unwrap_or([&noun, &noun]);
    match role {
        Role::Subj => format!("{name} will {verb}"),
        Role::Iobj => format!("someone will {verb} {object} something"),
        Role::Prep(preposition) => format!("someone will {verb} {preposition} {object}"),
        _ => format!("someone will {verb} {object}"),
    }
}
