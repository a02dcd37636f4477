//! Choosing events by their verb, their participants and who claims them.

use taleweft_document::{Argument, Document, Event, Role, Stance, Upos};
use taleweft_lexicon::{Pos, lemmas};

/// Chooses events by verb, participants, source and stance. It compares whole words and ignores case.
///
/// An event must match every part that is given, and one of a part's alternatives. The default matches every event.
///
/// ```
/// let filter = taleweft_events::EventFilter::default().verbs(["arrested", "detain"]).subjects(["police"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct EventFilter {
    verbs: Vec<Verb>,
    subjects: Vec<Vec<String>>,
    objects: Vec<Vec<String>>,
    sources: Vec<Vec<String>>,
    topics: Vec<Vec<String>>,
    stances: Vec<Stance>,
}

#[derive(Clone, Debug)]
struct Verb {
    lemmas: Vec<String>,
    /// Its particle and prepositions.
    rest: Vec<String>,
}

impl EventFilter {
    /// Adds verbs in any form. "Give" also finds "give up", while "give up" or "rely on" needs its second word.
    #[must_use]
    pub fn verbs(mut self, verbs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for verb in verbs {
            let verb = verb.as_ref().to_lowercase();
            let mut words = verb.split([' ', '_']).filter(|word| !word.is_empty()).map(String::from);
            let first = words.next().unwrap_or_default();
            let lemmas = lemmas(&first, Pos::Verb).into_iter().map(String::from).chain([first]).collect();
            self.verbs.push(Verb { lemmas, rest: words.collect() });
        }
        self
    }

    /// Adds subjects: words of the argument, its lemma, or words of a name of its entity or of a member of that.
    #[must_use]
    pub fn subjects(mut self, subjects: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.subjects.extend(subjects.into_iter().map(|subject| words(subject.as_ref())));
        self
    }

    /// Adds objects, direct or indirect, which match as subjects do. In an event that has neither, complements and
    /// the objects of prepositions count.
    #[must_use]
    pub fn objects(mut self, objects: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.objects.extend(objects.into_iter().map(|object| words(object.as_ref())));
        self
    }

    /// Adds those who claim the event, by words of their names.
    #[must_use]
    pub fn sources(mut self, sources: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.sources.extend(sources.into_iter().map(|source| words(source.as_ref())));
        self
    }

    /// Adds those of whom others claim the event. They match in any role, as subjects do.
    #[must_use]
    pub fn about(mut self, topics: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.topics.extend(topics.into_iter().map(|topic| words(topic.as_ref())));
        self
    }

    /// Adds stances.
    #[must_use]
    pub fn stances(mut self, stances: impl IntoIterator<Item = Stance>) -> Self {
        self.stances.extend(stances);
        self
    }

    /// Whether any event could pass in a document that has, in its text, lemmas and names, only such words as `has`
    /// allows. They are in lower case.
    pub fn may_match(&self, has: impl Fn(&str) -> bool) -> bool {
        let may_name =
            |names: &Vec<Vec<String>>| names.is_empty() || names.iter().any(|name| name.iter().all(|word| has(word)));
        (self.verbs.is_empty() || self.verbs.iter().flat_map(|verb| &verb.lemmas).any(|lemma| has(lemma)))
            && [&self.subjects, &self.objects, &self.sources, &self.topics].into_iter().all(may_name)
    }

    /// Whether one of the document's events passes.
    pub fn matches(&self, document: &Document, event: &Event) -> bool {
        let has_object = event.arguments.iter().any(|argument| matches!(argument.role, Role::Dobj | Role::Iobj));
        let is_object = |argument: &Argument| match argument.role {
            Role::Dobj | Role::Iobj => true,
            Role::Prep(_) | Role::Complement => !has_object && document.words[argument.word].upos != Upos::Verb,
            Role::Subj | Role::Adverb => false,
        };
        let finds = |wanted: &[Vec<String>], has_role: &dyn Fn(&Argument) -> bool| {
            wanted.is_empty() || event.arguments.iter().any(|it| has_role(it) && is_named(document, it, wanted))
        };
        let is_topic = |it: &Argument| is_claimed_of(event, it.entity) && is_named(document, it, &self.topics);
        (self.verbs.is_empty() || self.verbs.iter().any(|verb| verb.matches(event)))
            && finds(&self.subjects, &|argument| argument.role == Role::Subj)
            && finds(&self.objects, &is_object)
            && (self.sources.is_empty() || event.source.is_some_and(|it| has_name(document, it, &self.sources)))
            && (self.topics.is_empty() || event.arguments.iter().any(is_topic))
            && (self.stances.is_empty() || event.stance.is_some_and(|stance| self.stances.contains(&stance)))
    }
}

/// Whether an event is the claim of someone other than its `participant`, though the text may not say whose.
pub fn is_claimed_of(event: &Event, participant: Option<usize>) -> bool {
    use Stance::{Alleged, Believed, Reported, Rumoured};
    match event.source {
        Some(source) => participant != Some(source),
        None => matches!(event.stance, Some(Reported | Alleged | Rumoured | Believed)),
    }
}

impl Verb {
    fn matches(&self, event: &Event) -> bool {
        let has = |word: &String| {
            let is_under = |argument: &Argument| matches!(&argument.role, Role::Prep(name) if name.split('_').any(|part| part == word));
            event.particle.as_deref() == Some(word) || event.arguments.iter().any(is_under)
        };
        self.lemmas.iter().any(|lemma| *lemma == event.verb) && self.rest.iter().all(has)
    }
}

fn is_named(document: &Document, argument: &Argument, wanted: &[Vec<String>]) -> bool {
    let compounds = argument.text.strip_suffix(document.form(argument.word)).unwrap_or_default();
    let singular = format!("{compounds}{}", document.words[argument.word].lemma);
    argument.entity.is_some_and(|entity| has_name(document, entity, wanted))
        || [&*argument.text, &singular].into_iter().any(|name| has_words(name, wanted))
}

/// A group also has its members' names.
fn has_name(document: &Document, entity: usize, wanted: &[Vec<String>]) -> bool {
    let entities = [&entity].into_iter().chain(&document.entities[entity].members).map(|&it| &document.entities[it]);
    entities.flat_map(|entity| entity.aliases.iter().chain([&entity.name])).any(|name| has_words(name, wanted))
}

fn has_words(name: &str, wanted: &[Vec<String>]) -> bool {
    let name = words(name);
    wanted.iter().any(|wanted| !wanted.is_empty() && name.windows(wanted.len()).any(|window| window == wanted))
}

/// The runs of letters and digits, in lower case, without a leading article.
fn words(text: &str) -> Vec<String> {
    let runs = text.split(|character: char| !character.is_alphanumeric()).filter(|run| !run.is_empty());
    let mut words: Vec<_> = runs.map(str::to_lowercase).collect();
    if words.len() > 1 && matches!(&*words[0], "the" | "a" | "an") {
        words.remove(0);
    }
    words
}
