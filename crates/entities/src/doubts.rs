//! The merges and splits that one document's cast is likeliest to need, for a user to look over.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, EntityType, Gender, Number, Tree, Upos};
use taleweft_lexicon::words::{FIRST_NAME_TITLES, GIVEN_NAMES};

use crate::kind::{Kind, gender, plain, pronoun};
use crate::names::Name;
use crate::naming::written;

/// So many of the most mentioned people are compared, each by so many of their names.
const COMPARED: usize = 250;
const FORMS: usize = 6;
/// A pronoun goes along with the name before it, up to so many words on.
const FOLLOWING: usize = 150;
/// An "I" with so many mentions tells the story.
const NARRATOR: usize = 30;
/// Beside a name that is used so often, one that is used once may be a slip.
const SLIP: usize = 10;

/// That two of a document's entities may be one, or that some mentions of one may be another's.
#[derive(Clone, Debug, PartialEq)]
pub struct CastDoubt {
    /// The one that stays, and the one to merge into it or to split off it. In a split both have the same entity.
    pub sides: [CastSide; 2],
    /// Why it is raised.
    pub reason: String,
    /// Its rank: a rough chance that it is right, times the root of the number of mentions that it would move.
    pub weight: f32,
}

/// Some mentions of one entity.
#[derive(Clone, Debug, PartialEq)]
pub struct CastSide {
    /// The entity.
    pub entity: usize,
    /// Their name.
    pub name: String,
    /// Their head words, in order.
    pub heads: Vec<usize>,
}

/// One way to call someone, with the heads of the mentions that do.
struct Form {
    name: Name,
    text: String,
    heads: Vec<usize>,
}

impl Form {
    fn gender(&self) -> Option<Gender> {
        self.name.title.and_then(gender)
    }

    fn clashes(&self, other: &Self) -> bool {
        // "Sir Walter" and "Sir William"
        let is_first = |form: &Self| matches!(&form.name.parts[..], [only] if GIVEN_NAMES.has(only));
        let shares_title =
            self.name.title == other.name.title && self.name.title.is_some_and(|it| FIRST_NAME_TITLES.has(it));
        shares_title && is_first(self) && is_first(other) && self.name.parts != other.name.parts
            || self.name.title_clashes(&other.name)
            || self.gender().zip(other.gender()).is_some_and(|(a, b)| a != b)
    }

    fn fits(&self, other: &Self) -> bool {
        !self.clashes(other) && (self.name.shortens(&other.name) || other.name.shortens(&self.name))
    }
}

struct Person {
    entity: usize,
    /// The commonest first.
    forms: Vec<Form>,
}

/// The doubts about a document's people, the weightiest first.
pub fn doubts(document: &Document) -> Vec<CastDoubt> {
    let (tree, entities) = (Tree::new(&document.words), &document.entities);
    let mut cast: Vec<usize> = (0..entities.len())
        .filter(|&at| entities[at].r#type == EntityType::Person && entities[at].members.is_empty())
        .filter(|&at| entities[at].number != Some(Number::Plural) && document.has_proper_name(&entities[at]))
        .collect();
    cast.sort_by_key(|&at| std::cmp::Reverse(entities[at].mentions.len()));
    let people = cast.into_iter().take(COMPARED).map(|entity| Person { entity, forms: forms(document, &tree, entity) });
    let people: Vec<Person> = people.filter(|person| !person.forms.is_empty()).collect();
    let mut doubts = merges(document, &people);
    doubts.extend(narrators(document, &people));
    doubts.extend(people.iter().flat_map(|person| splits(document, person)));
    doubts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    doubts
}

fn forms(document: &Document, tree: &Tree, entity: usize) -> Vec<Form> {
    let mut forms = BTreeMap::new();
    for head in document.entities[entity].mentions.iter().map(|mention| mention.head) {
        if let Some(name) = Name::new(document, tree, head, EntityType::Person) {
            let (key, text) = ((name.title, name.parts.clone()), written(document, name.words.clone()));
            forms.entry(key).or_insert(Form { name, text, heads: Vec::new() }).heads.push(head);
        }
    }
    let mut forms: Vec<Form> = forms.into_values().collect();
    forms.sort_by_key(|form| std::cmp::Reverse(form.heads.len()));
    forms
}

fn whole(document: &Document, entity: usize) -> CastSide {
    let own = &document.entities[entity];
    CastSide { entity, name: own.name.clone(), heads: own.mentions.iter().map(|it| it.head).collect() }
}

/// How often two entities take part in one event, or one speaks to the other.
fn meetings(document: &Document) -> FxHashMap<[usize; 2], usize> {
    let mut meetings = FxHashMap::default();
    let mut meet = |a: usize, b: usize| *meetings.entry([a.min(b), a.max(b)]).or_default() += 1;
    for event in &document.events {
        let parties: Vec<usize> = event.arguments.iter().take(FORMS).filter_map(|it| it.entity).collect();
        (1..parties.len()).for_each(|at| parties[..at].iter().for_each(|&other| meet(other, parties[at])));
    }
    document.quotes.iter().filter_map(|it| it.speaker.zip(it.addressee)).for_each(|(a, b)| meet(a, b));
    meetings
}

/// The chance that two ways to call someone mean one person, by their words alone.
fn kinship(one: &Form, other: &Form) -> f32 {
    let (short, long) = if one.name.parts.len() <= other.name.parts.len() { (one, other) } else { (other, one) };
    let (parts, is_single) = (&short.name.parts, short.name.parts.len() == 1);
    match () {
        () if !one.fits(other) => 0.0,
        () if one.text == other.text || !is_single && *parts == long.name.parts => 0.9,
        // "Bill" may be Billy Bones, but "Mr. Harris" is not Harry, nor "Mary" Marmion.
        () if short.name.is_only_similar(&long.name) => {
            let is_nickname = short.name.title.is_none() && GIVEN_NAMES.has(&parts[0]) && long.name.parts.len() > 1;
            if is_nickname { 0.5 } else { 0.0 }
        }
        () if short.name.title.is_some() && short.name.title == long.name.title => 0.8,
        () => 0.6,
    }
}

impl Person {
    /// The forms that are no slip.
    fn usual(&self) -> impl Iterator<Item = &Form> {
        self.forms.iter().take(FORMS).filter(|form| form.heads.len() > 1 || self.forms[0].heads.len() < SLIP)
    }

    fn full_name(&self) -> Option<&Form> {
        self.forms.iter().find(|form| form.name.parts.len() > 1)
    }

    /// Whether titles or full names tell two apart: a Miss and a Mrs., or James Benwick and James Stevenson.
    fn differs(&self, other: &Self) -> bool {
        let clashes = |own: &Self, other: &Self| other.usual().any(|form| form.clashes(&own.forms[0]));
        let are_two = |(own, other): (&Form, &Form)| !own.fits(other);
        clashes(self, other) || clashes(other, self) || self.full_name().zip(other.full_name()).is_some_and(are_two)
    }

    /// The chance that this one's names mean another, with the pair of names that tells most.
    fn kinship<'a>(&'a self, other: &'a Self) -> Option<(f32, &'a Form, &'a Form)> {
        let uses = self.forms[0].heads.len() as f32;
        let pairs = self.usual().flat_map(|own| other.forms.iter().take(2 * FORMS).map(move |theirs| (own, theirs)));
        let weighed = pairs.map(|(own, it)| (kinship(own, it) * (own.heads.len() as f32 / uses).powf(0.25), own, it));
        weighed.filter(|it| it.0 > 0.0 && !self.differs(other)).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn merges(document: &Document, people: &[Person]) -> Vec<CastDoubt> {
    let (entities, meetings) = (&document.entities, meetings(document));
    let size = |person: &Person| entities[person.entity].mentions.len() as f32;
    let sex = |person: &Person| person.forms[0].gender().or(entities[person.entity].gender);
    let mut doubts = Vec::new();
    for (at, small) in people.iter().enumerate() {
        let mut fitting = Vec::new();
        for large in people[..at].iter().filter(|large| sex(small).zip(sex(large)).is_none_or(|(a, b)| a == b)) {
            if let Some((chance, own, theirs)) = small.kinship(large) {
                let pair = [small.entity.min(large.entity), small.entity.max(large.entity)];
                let met = meetings.get(&pair).copied().unwrap_or(0) as f32;
                fitting.push((large, [theirs, own], chance / (1.0 + 10.0 * met / size(small))));
            }
        }
        // A name that fits several is at most one of theirs.
        let sum: f32 = fitting.iter().map(|&(large, _, chance)| chance * size(large).sqrt()).sum();
        for (large, [theirs, own], chance) in fitting {
            let chance = chance * chance * size(large).sqrt() / sum;
            let reason = match theirs.text == own.text {
                true => format!("Both are called {}", own.text),
                false => format!("{} and {} may be forms of one name", theirs.text, own.text),
            };
            let (sides, weight) = (|| [large, small].map(|it| whole(document, it.entity)), chance * size(small).sqrt());
            doubts.extend((chance >= 0.1).then(|| CastDoubt { sides: sides(), reason, weight }));
        }
    }
    doubts
}

/// Someone whom others call by name, and of whom the story never tells, may be its teller.
fn narrators(document: &Document, people: &[Person]) -> Vec<CastDoubt> {
    let is_quoted = |head: usize| {
        let start = document.words[head].start;
        let before = &document.quotes[..document.quotes.partition_point(|it| it.start <= start)];
        before.iter().rev().take(FORMS).any(|quote| start < quote.end)
    };
    let told = |entity: usize| {
        let mentions = document.entities[entity].mentions.iter();
        mentions.filter(|it| document.form(it.head) == "I" && !is_quoted(it.head)).count()
    };
    let tellers = (0..document.entities.len()).map(|entity| (told(entity), entity));
    let is_nameless = |it: &(usize, usize)| it.0 >= NARRATOR && !document.has_proper_name(&document.entities[it.1]);
    let Some((_, narrator)) = tellers.max().filter(is_nameless) else { return Vec::new() };
    let doubt = |person: &Person| {
        let heads: Vec<usize> = person.forms.iter().flat_map(|form| form.heads.iter().copied()).collect();
        let count = |is_so: &dyn Fn(usize) -> bool| heads.iter().filter(|&&head| is_so(head)).count();
        let called = count(&|head| document.words[head].relation == "vocative");
        let is_unseen = 10 * count(&is_quoted) >= 9 * heads.len();
        (called >= 3 && 4 * called >= heads.len() && is_unseen).then(|| {
            let sides = [whole(document, person.entity), whole(document, narrator)];
            let reason = format!("{} is spoken to, and hardly ever told of, like the narrator", sides[0].name);
            CastDoubt { weight: 0.7 * (sides[0].heads.len() as f32).sqrt(), sides, reason }
        })
    };
    people.iter().filter_map(doubt).collect()
}

fn splits(document: &Document, person: &Person) -> Vec<CastDoubt> {
    let entity = &document.entities[person.entity];
    let main = person.forms.iter().find(|form| form.text == entity.name).unwrap_or(&person.forms[0]);
    let mut names: Vec<usize> = person.forms.iter().flat_map(|form| form.heads.iter().copied()).collect();
    names.sort_unstable();
    let mut doubts = Vec::new();
    for form in person.forms.iter().take(4 * FORMS).filter(|form| form.text != main.text) {
        let commoner = || person.forms.iter().filter(|it| it.heads.len() > form.heads.len()).chain([main]);
        let (chance, reason) = match commoner().find(|other| other.clashes(form)) {
            Some(other) => (0.7, format!("{} and {} are seldom one person", other.text, form.text)),
            None if form.gender().zip(entity.gender).is_some_and(|(a, b)| a != b) => {
                (0.7, format!("{} has another gender than the pronouns", form.text))
            }
            None if commoner().any(|other| other.fits(form)) => continue,
            // "Elizabeth Elliot" ties "Miss Elliot" to "Elizabeth".
            None if person.forms.iter().take(4 * FORMS).any(|tie| tie.fits(form) && tie.fits(main)) => continue,
            None => (0.4, format!("{} is no form of {}", form.text, main.text)),
        };
        let follows = |head: usize| {
            let name = names[..names.partition_point(|&name| name <= head)].last();
            let is_third = || matches!(pronoun(&plain(document.form(head))), Some((Kind::HeOrShe, _)));
            name.is_some_and(|name| form.heads.binary_search(name).is_ok() && head - name <= FOLLOWING)
                && (name == Some(&head) || document.words[head].upos == Upos::Pron && is_third())
        };
        let (leaving, staying): (Vec<usize>, Vec<usize>) =
            entity.mentions.iter().map(|it| it.head).partition(|&head| follows(head));
        let side = |name: &str, heads| CastSide { entity: person.entity, name: name.into(), heads };
        let weight = chance * (leaving.len() as f32).sqrt();
        doubts.push(CastDoubt { sides: [side(&entity.name, staying), side(&form.text, leaving)], reason, weight });
    }
    doubts
}
