//! The words in a sentence that answer a question, from the events of both.

use taleweft_document::{Argument, Document, EntityType, Event, Role, Span, Tree, Upos};

use crate::words::is_empty_word;
use crate::{Answer, Source};

/// What a question asks for.
#[derive(Clone, Debug, PartialEq)]
enum Wanted {
    Person,
    Thing,
    Time,
    Place,
    /// A number of the things with this lemma, or of anything.
    Amount(Option<String>),
    Reason,
}

pub(crate) struct Question {
    wanted: Wanted,
    /// The role of "who" or "what".
    role: Option<Role>,
    verb: Option<String>,
    /// The question's own lemmas, which are not its answer.
    given: Vec<String>,
}

/// Verbs and nouns that tell the same event.
const ALIKE: [&str; 9] = [
    "die death kill",
    "kill murder assassinate shoot assassination",
    "bear birth",
    "found establish create form",
    "build construct erect construction",
    "marry wed marriage",
    "buy acquire purchase acquisition",
    "win receive award",
    "invent develop create design",
];

impl Question {
    pub fn of(document: &Document) -> Option<Self> {
        let lemmas: Vec<String> = document.words.iter().map(|word| word.lemma.to_lowercase()).collect();
        // "In which year" starts with a preposition.
        let at = usize::from(document.words.first()?.upos == Upos::Adp);
        let is_asked = document.text.as_str().trim_end().ends_with('?') || !document.text.as_str().contains([',', '.']);
        let after = |by: usize| lemmas.get(at + by).map_or("", String::as_str);
        let wanted = match (after(0), after(1)) {
            _ if !is_asked || document.sentences.len() > 1 => return None,
            ("who" | "whom", _) | ("what" | "which", "person" | "man" | "woman") => Wanted::Person,
            ("when", _) | ("what" | "which", "year" | "day" | "date" | "month") => Wanted::Time,
            ("where", _) | ("what" | "which", "city" | "town" | "country" | "place" | "state") => Wanted::Place,
            ("how", "many") => Wanted::Amount(Some(after(2).into())),
            ("how", "much" | "long" | "old" | "far" | "tall" | "high") => Wanted::Amount(None),
            ("why", _) => Wanted::Reason,
            ("what" | "which", _) => Wanted::Thing,
            _ => return None,
        };
        let verbal = || document.events.iter().filter(|event| !event.nominal);
        let event = verbal().find(|event| !matches!(&*event.verb, "be" | "do")).or_else(|| verbal().next());
        let asks = |argument: &&Argument| argument.word == at || document.words[at].head == Some(argument.word);
        let role = event.and_then(|event| event.arguments.iter().find(asks)).map(|argument| argument.role.clone());
        let given = lemmas.iter().filter(|lemma| !is_empty_word(lemma)).cloned().collect();
        Some(Self { wanted, role, verb: event.map(|event| event.verb.to_string()), given })
    }

    /// The answering words in a sentence, with how sure that is from 0 to 1.
    pub fn answer(&self, source: &Source, sentence: usize) -> Option<(Answer, f32)> {
        let (document, tree) = (&source.document, Tree::new(&source.document.words));
        let events = source.document.events_in(sentence).iter().filter(|event| !event.negated);
        let answers = events.filter_map(|event| {
            let fit = self.fit(source, event)?;
            let (span, entity) = self.part(source, &tree, event, sentence)?;
            let is_pronoun = document.words[document.words_in(span)].iter().all(|word| word.upos == Upos::Pron);
            let text = if is_pronoun { source.name(entity?)? } else { document.text.slice(span) };
            Some((Answer { start: span.start, end: span.end, text: text.into() }, fit))
        });
        answers.rev().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How well an event is the one asked about: by its verb, and by having the question's other words as arguments.
    fn fit(&self, source: &Source, event: &Event) -> Option<f32> {
        let verb = self.verb.as_deref()?;
        let is_alike = |group: &&str| [verb, &event.verb].iter().all(|verb| group.split(' ').any(|own| own == *verb));
        let likeness = if event.verb == verb { 1.0 } else { ALIKE.into_iter().find(is_alike).map(|_| 0.75)? };
        let is_asked_role = |argument: &&Argument| self.role.as_ref() == Some(&argument.role) && verb != "be";
        let others = event.arguments.iter().filter(|argument| !is_asked_role(argument));
        let shares = others
            .filter(|argument| self.is_given(source, argument))
            .map(|it| if it.role.is_core() { 1.0 } else { 0.6 });
        let share = shares.reduce(f32::max).or(matches!(self.wanted, Wanted::Amount(_)).then_some(0.6))?;
        Some(likeness * share * if event.modality.is_some() { 0.5 } else { 1.0 })
    }

    fn is_given(&self, source: &Source, argument: &Argument) -> bool {
        let name = argument.entity.and_then(|entity| source.name(entity)).unwrap_or_default();
        let lemma = &source.document.words[argument.word].lemma;
        let mut words = name.split(' ').chain(argument.text.split(' ')).chain([lemma.as_str()]);
        words.any(|word| self.given.contains(&word.to_lowercase()))
    }

    /// The words of an event that are of the wanted kind, with their entity.
    fn part(&self, source: &Source, tree: &Tree, event: &Event, sentence: usize) -> Option<(Span, Option<usize>)> {
        let document = &source.document;
        let is_of = |argument: &Argument, types: &[EntityType]| {
            argument.entity.is_some_and(|entity| types.contains(&document.entities[entity].r#type))
        };
        let mut fresh = event.arguments.iter().filter(|argument| !self.is_given(source, argument));
        let has_role = |argument: &Argument| match &self.role {
            Some(role) if event.verb != "be" => argument.role == *role,
            _ => argument.role.is_core() || argument.role == Role::Complement,
        };
        let with_preposition = |argument: &Argument, words: &str| match &argument.role {
            Role::Prep(own) => words.split(' ').any(|word| word == own),
            _ => false,
        };
        let argument = match &self.wanted {
            Wanted::Person => fresh.find(|it| has_role(it) && (event.verb == "be" || !is_of(it, &[EntityType::Time]))),
            Wanted::Thing => fresh.find(|it| has_role(it)),
            Wanted::Place => fresh.find(|it| {
                with_preposition(it, "in at to near on from")
                    && is_of(it, &[EntityType::Place, EntityType::Organization])
            }),
            Wanted::Time => {
                let stated = event.date.filter(|date| !date.inferred).and_then(|date| date.expression);
                match stated {
                    Some(expression) => return Some((document.times[expression].span(), None)),
                    None => fresh.find(|it| matches!(it.role, Role::Prep(_)) && is_of(it, &[EntityType::Time])),
                }
            }
            Wanted::Amount(counted) => {
                let mut numbers = source.words_in(sentence).filter(|&word| document.words[word].relation == "nummod");
                let is_counted = |number: &usize| {
                    let Some(noun) = document.words[*number].head else { return false };
                    let is_time = document.words[noun].upos == Upos::Propn;
                    let is_argument = event.arguments.iter().any(|argument| argument.word == noun);
                    is_argument
                        && !is_time
                        && counted.as_ref().is_none_or(|it| it == "people" || document.words[noun].lemma == *it)
                };
                let number = numbers.find(is_counted)?;
                let words = tree.reach(number);
                let noun = document.words[number].head?;
                return Some((document.span_of(words.start.min(noun)..words.end.max(noun + 1)), None));
            }
            Wanted::Reason => return Some((reason(document, tree, event)?, None)),
        }?;
        Some((argument.phrase, argument.entity))
    }
}

/// The clause or phrase that says why an event took place.
fn reason(document: &Document, tree: &Tree, event: &Event) -> Option<Span> {
    let gives_reason = |&child: &usize| {
        let mut marks = tree.children_by(child, "mark").chain(tree.children_by(child, "case"));
        marks.any(|mark| match &*document.words[mark].lemma {
            "because" | "due" | "amid" | "over" => true,
            "since" | "as" | "to" | "after" => document.words[child].relation == "advcl",
            _ => false,
        })
    };
    let mut words = tree.reach(tree.children(event.word).iter().copied().find(gives_reason)?);
    words.start += usize::from(document.words[words.start].upos == Upos::Punct);
    Some(document.span_of(words))
}
