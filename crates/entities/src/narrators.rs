//! Who says "I" outside quotations. A book of journals or letters has several narrators, each with sections of it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Entity, EntityType, Mention, Upos, ranked};
use taleweft_lexicon::words::FIRST_PERSON_WRITINGS;

use crate::clusters::Clusters;
use crate::kind::{Kind, plain};
use crate::mentions::Mentions;
use crate::name_clusters::BY_RULE;
use crate::speakers::Turn;

/// A heading has no more words than this.
const LONGEST_HEADING: usize = 16;
/// The probability that a narrator has the name that the headings or the calls give.
const NAMED: f32 = 0.97;

/// The text from one heading to the next.
struct Section {
    /// Each "I" of its narration.
    pronouns: Vec<usize>,
    /// How often its narration names each person, by their group's root.
    told_of: FxHashMap<usize, usize>,
    /// The person whom its heading gives as the writer, and whether it does so only by naming them.
    writer: Option<(usize, bool)>,
    /// Those who are called by name in turns to the narrator, once for each call.
    called: Vec<usize>,
}

impl Section {
    /// A narrator is named now and then, in a signature or in what others are said to say.
    fn may_be_told_by(&self, person: usize) -> bool {
        self.told_of.get(&person).is_none_or(|&count| count <= self.pronouns.len() / 16)
    }
}

#[derive(Default)]
struct Narrator {
    person: Option<usize>,
    sections: Vec<usize>,
}

/// Joins each narrator's "I", and their name if the text gives it.
pub(crate) fn join(mentions: &Mentions, turns: &[Turn], clusters: &mut Clusters) {
    let sections = sections(mentions, turns, clusters);
    let narrators = narrators(&sections);
    for narrator in &narrators {
        let own = || narrator.sections.iter().map(|&at| &sections[at]);
        let mut pronouns = own().flat_map(|section| &section.pronouns).copied();
        let Some(first) = pronouns.next() else { continue };
        pronouns.for_each(|pronoun| clusters.join(pronoun, first, BY_RULE));
        let told_of = |person: usize| own().filter_map(|section| section.told_of.get(&person)).sum::<usize>();
        let calls = ranked(own().flat_map(|section| &section.called).copied());
        let is_only_called = |&(person, count): &(usize, usize)| count >= 2 && told_of(person) <= count / 2;
        let called = calls.into_iter().find(is_only_called).map(|(person, _)| person);
        if let Some(person) = narrator.person.or(called) {
            clusters.join(first, clusters.profile(person).name.map_or(person, |name| name.1), NAMED);
            clusters.profile_mut(first).is_labelled = true;
        }
        // Another narrator may well call this one "she".
        clusters.profile_mut(first).is_narrator = narrators.len() == 1 || clusters.profile(first).name.is_none();
    }
}

/// In a mail the narrator is the sender, unless the text has named them otherwise.
pub(crate) fn name_sender(mentions: &Mentions, entity_of: &[Option<usize>], entities: &mut [Entity]) {
    let document = mentions.layout.document;
    let Some(sender) = document.sender() else { return };
    let Some(entity) = (0..mentions.len()).find(|&at| is_narrator(mentions, at)).and_then(|at| entity_of[at]) else {
        return;
    };
    let (is_named, entity) = (document.has_proper_name(&entities[entity]), &mut entities[entity]);
    if !is_named || entity.name.split(' ').all(|word| sender.split(' ').any(|own| own == word)) {
        let written = std::mem::replace(&mut entity.name, sender.into());
        entity.aliases.extend((is_named && written != sender).then_some(written));
        let is_own = |mention: &&mut Mention| mentions.at(mention.head).is_some_and(|at| is_narrator(mentions, at));
        entity.mentions.iter_mut().filter(is_own).for_each(|mention| mention.confidence = NAMED);
    }
}

fn is_narrator(mentions: &Mentions, mention: usize) -> bool {
    mentions.phrases[mention].kind == Kind::I && mentions.quote(mention).is_none()
}

/// A section's narrator is the last one, unless its heading gives another or it tells of that one by name.
fn narrators(sections: &[Section]) -> Vec<Narrator> {
    let named_alone = |section: &Section| section.writer.filter(|&(person, _)| section.may_be_told_by(person));
    let writers: FxHashSet<usize> = sections.iter().filter_map(|it| Some(named_alone(it)?.0)).collect();
    let (mut narrators, mut current) = (vec![Narrator::default()], 0);
    for (number, section) in sections.iter().enumerate() {
        let writer = named_alone(section).filter(|&(_, is_bare)| !is_bare || writers.len() > 1).map(|writer| writer.0);
        let calls = ranked(section.called.iter().copied()).into_iter();
        let called =
            calls.filter(|&(person, count)| count >= 3 && section.may_be_told_by(person)).map(|it| it.0).next();
        let own = &mut narrators[current];
        let is_told_of =
            |person: usize| section.told_of.get(&person).is_some_and(|&count| count > 2 + section.pronouns.len() / 8);
        let is_over = !section.pronouns.is_empty() && own.person.is_some_and(is_told_of);
        let could_be =
            |&person: &usize| own.sections.iter().rev().take(64).all(|&at| sections[at].may_be_told_by(person));
        if let Some(person) = writer.or(called).filter(|_| own.person.is_none()).filter(could_be)
            && (writer.is_none() || own.sections.iter().all(|&at| sections[at].pronouns.is_empty()))
            && narrators.iter().all(|other| other.person != Some(person))
        {
            narrators[current].person = Some(person);
        } else if writer.is_some() || is_over {
            let person = writer.or(called);
            let is_back = |other: &Narrator| match person {
                Some(_) => other.person == person,
                None => other.person.is_some_and(|person| section.may_be_told_by(person)) && narrators.len() == 2,
            };
            current = narrators.iter().position(is_back).unwrap_or(narrators.len());
            narrators.extend((current == narrators.len()).then(|| Narrator { person, sections: Vec::new() }));
        }
        narrators[current].sections.push(number);
    }
    narrators.retain(|narrator| narrator.sections.iter().any(|&at| !sections[at].pronouns.is_empty()));
    narrators
}

fn sections(mentions: &Mentions, turns: &[Turn], clusters: &Clusters) -> Vec<Section> {
    let layout = &mentions.layout;
    let mut headings: Vec<Range<usize>> =
        layout.paragraphs.iter().filter(|words| is_heading(mentions, words)).cloned().collect();
    headings.insert(0, 0..0);
    let is_narrator = |mention: usize| is_narrator(mentions, mention);
    let section = |(at, heading): (usize, &Range<usize>)| {
        let words = heading.end..headings.get(at + 1).map_or(layout.document.words.len(), |next| next.start);
        let narration = || mentions.within(words.clone()).filter(|&mention| mentions.quote(mention).is_none());
        let mut told_of = FxHashMap::default();
        for name in narration().filter(|&mention| mentions.phrases[mention].kind == Kind::Name) {
            *told_of.entry(clusters.root(name)).or_default() += 1;
        }
        let turn_from = |word: usize| turns.partition_point(|turn| turn.words.start < word);
        let is_to_narrator = |&turn: &usize| {
            let is_narrators =
                |other: usize| turns.get(other).and_then(Turn::tag).is_some_and(|tag| is_narrator(tag.speaker));
            turns[turn].tag().and_then(|tag| tag.hearer).is_some_and(is_narrator)
                || !is_narrators(turn) && (is_narrators(turn.wrapping_sub(1)) || is_narrators(turn + 1))
        };
        let calls =
            (turn_from(words.start)..turn_from(words.end)).filter(is_to_narrator).filter_map(|at| turns[at].called);
        Section {
            pronouns: narration().filter(|&mention| is_narrator(mention)).collect(),
            told_of,
            writer: writer(mentions, clusters, heading).map(|(name, is_bare)| (clusters.root(name), is_bare)),
            called: calls.map(|call| clusters.root(call)).collect(),
        }
    };
    headings.iter().enumerate().map(section).collect()
}

fn is_heading(mentions: &Mentions, words: &Range<usize>) -> bool {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let is_prose = |word: usize| {
        let is_finite = matches!(&*document.words[word].xpos, "VBD" | "VBZ" | "VBP" | "MD");
        layout.quote(word).is_some()
            || document.form(word).starts_with(char::is_lowercase)
                && (is_finite || document.words[word].upos == Upos::Pron)
    };
    words.len() <= LONGEST_HEADING
        && !words.clone().any(is_prose)
        && !document.form(words.end - 1).ends_with([',', '!', '?'])
}

/// The name in "Mina Murray's Journal" or "Letter from Mina to Lucy", or one that is the whole heading.
fn writer(mentions: &Mentions, clusters: &Clusters, heading: &Range<usize>) -> Option<(usize, bool)> {
    let document = mentions.layout.document;
    let mut names =
        mentions.within(heading.clone()).filter(|&at| clusters.profile(at).share_of(EntityType::Person) >= 0.5);
    let (mention, name) = names.find_map(|at| Some((at, mentions.phrases[at].name.as_ref()?)))?;
    let form = |word: usize| plain(document.form(word));
    let has_writing = heading.clone().any(|word| FIRST_PERSON_WRITINGS.has(&form(word)));
    let is_addressed = (heading.start..name.words.start).any(|word| matches!(&*form(word), "to" | "in" | "about"));
    let is_filler = |word: usize| {
        name.words.contains(&word)
            || matches!(document.words[word].upos, Upos::Punct | Upos::Num | Upos::Sym)
            || form(word) == "chapter"
    };
    let is_bare = heading.clone().all(is_filler);
    (has_writing && !is_addressed || is_bare).then_some((mention, is_bare))
}
