//! A case's fields, and how each is checked. A word is given as written, and "he#2" is the second "he".

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use taleweft_document::{Document, EntityType, Event, Quote};
use taleweft_lexicon::places;
use taleweft_reader::Reader;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub kind: String,
    pub known_miss: bool,
    text: String,
    /// The document's own date.
    date: Option<String>,
    /// Its other fields.
    fields: BTreeMap<String, String>,
    /// How many there are.
    sentences: Option<usize>,
    /// Forms that must each be one word.
    words: Vec<String>,
    /// Each must be found once.
    events: Vec<Pattern>,
    /// None must be found.
    absent: Vec<Pattern>,
    /// Groups of words that mention one entity.
    same: Vec<Vec<String>>,
    /// Groups of words that each mention a different entity.
    apart: Vec<Vec<String>>,
    /// For a word, its entity's type, gender or number, or several with spaces between.
    is: BTreeMap<String, String>,
    /// Part of the name of each quote's speaker, in order.
    speakers: Option<Vec<String>>,
    /// For some words, part of the name of who says them, or "" if they lie in no quote.
    said: BTreeMap<String, String>,
    /// For some quoted words, part of their addressee's name, or "" if none is known.
    said_to: BTreeMap<String, String>,
    /// All reported speech, each as "speaker: words" or "speaker to addressee: words".
    reported: Option<Vec<String>>,
    /// For a word, verbs that must be in its entity's chain.
    steps: BTreeMap<String, Vec<String>>,
    /// Each must be a time expression's date, or one end of its range.
    dates: Vec<String>,
    not_dates: Vec<String>,
    /// For part of a place's name, its latitude and longitude within half a degree.
    places: BTreeMap<String, [f64; 2]>,
}

/// An event's `verb`, flags, `stance` and `when`, part of the name of its `source` or "" for none, and for each role
/// part of the name of one filler or of several.
#[derive(Debug, Deserialize)]
struct Pattern(BTreeMap<String, Wanted>);

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Wanted {
    Flag(bool),
    One(String),
    Several(Vec<String>),
}

fn has_part(name: &str, part: &str) -> bool {
    name.to_lowercase().contains(&part.to_lowercase())
}

impl Pattern {
    fn fits(&self, document: &Document, event: &Event) -> bool {
        let fills = |role: &str, part: &String| {
            let mut fillers = event.arguments.iter().filter(|argument| argument.role == role.parse().unwrap());
            fillers.any(|it| has_part(it.entity.map_or(&it.text, |entity| &document.entities[entity].name), part))
        };
        self.0.iter().all(|(key, wanted)| match (&**key, wanted) {
            ("negated", &Wanted::Flag(flag)) => event.negated == flag,
            ("passive", &Wanted::Flag(flag)) => event.passive == flag,
            ("happened", &Wanted::Flag(flag)) => event.happened == flag,
            (_, Wanted::Flag(_)) => panic!("{key} is no flag"),
            ("verb", Wanted::One(verb)) => event.verb == verb,
            ("stance", Wanted::One(stance)) => event.stance == Some(stance.parse().unwrap()),
            ("source", Wanted::One(part)) => {
                has_part(name_of(document, event.source), part) && event.source.is_none() == part.is_empty()
            }
            ("particle", Wanted::One(particle)) => event.particle.as_deref() == Some(particle),
            ("when", Wanted::One(when)) => event.date.is_some_and(|date| date.when.to_string() == *when),
            (role, Wanted::One(part)) => fills(role, part),
            (role, Wanted::Several(parts)) => parts.iter().all(|part| fills(role, part)),
        })
    }
}

/// The entity of the mention that a word heads, else of the shortest one around it.
fn entity_of(document: &Document, reference: &str) -> Option<usize> {
    let (form, nth) = reference.split_once('#').map_or((reference, 1), |(form, nth)| (form, nth.parse().unwrap()));
    let word = (0..document.words.len()).filter(|&word| document.form(word) == form).nth(nth - 1)?;
    let mentions = document.entities.iter().zip(0..).flat_map(|(it, at)| it.mentions.iter().map(move |own| (own, at)));
    let around = mentions.filter(|(mention, _)| mention.span().contains(document.words[word].span()));
    around.map(|(mention, entity)| (mention.head != word, mention.end - mention.start, entity)).min().map(|it| it.2)
}

fn name_of(document: &Document, entity: Option<usize>) -> &str {
    entity.map_or("", |entity| &document.entities[entity].name)
}

impl Case {
    pub fn faults(&self, reader: &Reader) -> Vec<String> {
        let mut document = Document::new("case", &*self.text);
        document.fields.extend(self.date.iter().map(|date| ("date".into(), date.clone().into())));
        document.fields.extend(self.fields.iter().map(|(name, value)| (name.clone(), value.clone().into())));
        reader.read(&mut document);
        taleweft_events::annotate(&mut document);
        assert_eq!(document.validate(), Ok(()), "{}", self.kind);
        let mut faults = Vec::new();
        let mut require = |holds: bool, fault: String| faults.extend((!holds).then_some(fault));
        self.check_events(&document, &mut require);
        self.check_entities(&document, &mut require);
        self.check_speech(&document, &mut require);
        self.check_dates_and_places(&document, &mut require);
        faults
    }

    fn check_events(&self, document: &Document, require: &mut impl FnMut(bool, String)) {
        let count = document.sentences.len();
        require(self.sentences.is_none_or(|wanted| wanted == count), format!("{count} sentences"));
        for form in &self.words {
            require((0..document.words.len()).any(|word| document.form(word) == form), format!("no word {form}"));
        }
        for (patterns, wanted) in [(&self.events, 1), (&self.absent, 0)] {
            for pattern in patterns {
                let count = document.events.iter().filter(|event| pattern.fits(document, event)).count();
                require(count == wanted, format!("{count} of {:?}", pattern.0));
            }
        }
        for (word, verbs) in &self.steps {
            let chains = document.chains.iter().filter(|chain| Some(chain.entity) == entity_of(document, word));
            let own: Vec<_> = chains.flat_map(|it| &it.steps).map(|step| &document.events[step.event].verb).collect();
            require(
                verbs.iter().all(|verb| own.iter().any(|own| *own == verb)),
                format!("{word} has the steps {own:?}"),
            );
        }
    }

    fn check_entities(&self, document: &Document, require: &mut impl FnMut(bool, String)) {
        for (groups, are_apart) in [(&self.same, false), (&self.apart, true)] {
            for group in groups {
                let entities: Vec<_> = group.iter().map(|word| entity_of(document, word)).collect();
                let count = entities.iter().collect::<BTreeSet<_>>().len();
                let holds = !entities.contains(&None) && count == if are_apart { group.len() } else { 1 };
                require(holds, format!("{group:?} are {entities:?}"));
            }
        }
        for (word, wanted) in &self.is {
            let traits = entity_of(document, word)
                .map(|entity| &document.entities[entity])
                .map(|it| [Some(it.r#type.as_str()), it.gender.map(|it| it.as_str()), it.number.map(|it| it.as_str())]);
            let holds = wanted.split(' ').all(|one| traits.is_some_and(|traits| traits.contains(&Some(one))));
            require(holds, format!("{word} is {traits:?}"));
        }
    }

    fn check_speech(&self, document: &Document, require: &mut impl FnMut(bool, String)) {
        if let Some(wanted) = &self.speakers {
            let found: Vec<_> = document.quotes.iter().map(|quote| name_of(document, quote.speaker)).collect();
            let holds = found.len() == wanted.len() && found.iter().zip(wanted).all(|(name, part)| name.contains(part));
            require(holds, format!("the speakers are {found:?}"));
        }
        let quote_around = |words: &str| {
            let at = self.text[..self.text.find(words).unwrap()].chars().count();
            document.quotes.iter().rfind(|quote| (quote.start..quote.end).contains(&at))
        };
        for (words, part) in &self.said {
            let name = quote_around(words).map(|quote| name_of(document, quote.speaker));
            let holds = name.map_or(part.is_empty(), |name| !part.is_empty() && has_part(name, part));
            require(holds, format!("{words:?} is said by {name:?}"));
        }
        for (words, part) in &self.said_to {
            let name = quote_around(words).map(|quote| name_of(document, quote.addressee));
            let holds = name.is_some_and(|name| has_part(name, part) && name.is_empty() == part.is_empty());
            require(holds, format!("{words:?} is said to {name:?}"));
        }
        let written = |quote: &Quote| {
            let to = quote.addressee.map_or(String::new(), |_| format!(" to {}", name_of(document, quote.addressee)));
            format!("{}{to}: {}", name_of(document, quote.speaker), document.text.slice(quote.span()))
        };
        let found: Vec<_> = document.reported_speech.iter().map(written).collect();
        require(self.reported.as_ref().is_none_or(|wanted| *wanted == found), format!("reported are {found:?}"));
    }

    fn check_dates_and_places(&self, document: &Document, require: &mut impl FnMut(bool, String)) {
        let dates: Vec<String> = document.times.iter().filter_map(|time| Some(time.date?.to_string())).collect();
        for (listed, wanted) in [(&self.dates, true), (&self.not_dates, false)] {
            for date in listed {
                let is_found = dates.iter().flat_map(|range| range.split('/')).any(|end| end == date);
                require(is_found == wanted, format!("{date} and the dates {dates:?}"));
            }
        }
        let is_place = |it: &&taleweft_document::Entity| it.r#type == EntityType::Place && document.has_proper_name(it);
        let names: Vec<&str> = document.entities.iter().filter(is_place).map(|entity| &*entity.name).collect();
        for (part, [north, east]) in &self.places {
            let chosen = names.iter().zip(places::choose(&self.text, &names)).filter(|(name, _)| name.contains(part));
            let points: Vec<_> = chosen.filter_map(|(_, place)| Some(place?.point)).collect();
            let is_near = |it: &places::Point| (it.latitude - north).abs() <= 0.5 && (it.longitude - east).abs() <= 0.5;
            require(!points.is_empty() && points.iter().all(is_near), format!("{part} lies at {points:?}"));
        }
    }
}
