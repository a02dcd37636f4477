//! Every development of a topic, or of two people together, with all its sources.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Date, DateRange};
use taleweft_library::{DocumentKey, EntityKey, Heading, LibraryEntity, LibraryError, SentenceKey};
use taleweft_search::{Query, Scope, Source, content_words, keep_best, rounded};

use crate::Teller;
use crate::account::{Account, terms_of};
use crate::article::Article;
use crate::clarity::{Known, clarity};
use crate::developments::{Grouping, agreed_date};
use crate::disagreements::{Conflict, DisagreementKind, conflicts};
use crate::error::{Result, StoryError};
use crate::gathering::{DOUBTFUL, Gathered, Reach};
use crate::material::ARTICLE_SENTENCES;
use crate::report::Coverage;

/// How far a chronology goes. Grouping takes time with the square of the sentences.
const REACH: Reach = Reach { documents: 200, words: 200_000, has_reprints: true };
/// For a name only the sentences that mention it are grouped, so more can be looked through.
const WORDS_ON_A_NAME: usize = 1_000_000;
const MOST_SENTENCES: usize = 10_000;

/// What happened, in the order of time.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Chronology {
    /// The weightiest developments. Those with no date come last.
    pub items: Vec<Development>,
    /// The number of all developments.
    pub total: usize,
    /// Says if the library has too much on it, or may have nothing on this very topic.
    pub notice: Option<String>,
}

/// One thing that happened, however many documents tell it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Development {
    /// When it took place, if a source says, or else when it was first reported.
    pub date: Option<DateRange>,
    /// Whether no source dates it, so that it stands at its first report's date.
    pub dated_by_report: bool,
    /// The clearest of its sources' sentences.
    pub text: String,
    /// The same with names in brackets, if it needs any.
    pub clarified: Option<String>,
    /// How likely it is to be a key development, from 0 to 1.
    pub weight: f64,
    /// A sentence from each document that tells it. The first was reported first, and undated documents come last.
    pub sources: Vec<Citation>,
    /// What its sources disagree on.
    pub disagreements: Vec<Disagreement>,
}

/// A sentence, with its document.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Citation {
    /// Its document's key, title and date.
    #[serde(flatten)]
    pub heading: Heading,
    /// Its document's id.
    pub document: String,
    /// Who published that.
    pub outlet: Option<String>,
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its words.
    pub text: String,
    /// The page that it starts on, if its document has pages.
    pub page: Option<usize>,
    /// Its time in a recording.
    pub timecode: Option<String>,
}

/// Two reports that differ.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Disagreement {
    /// On what.
    pub kind: DisagreementKind,
    /// The earlier report's first.
    pub versions: [Testimony; 2],
}

/// One side of a disagreement.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Testimony {
    /// A figure as it is written, a date, or a verb with or without "not".
    pub value: String,
    /// Who says so.
    pub source: Citation,
}

/// The sentences of a chronology.
#[derive(Default)]
struct Record {
    accounts: Vec<Account>,
    /// The chance that each document is on the topic. For a name it is empty: each sentence counts by itself.
    trust: FxHashMap<DocumentKey, f32>,
    familiar: Vec<EntityKey>,
    is_cut: bool,
    is_doubtful: bool,
}

/// The entities that some words name, the likeliest first, or none if they are a topic such as "Gaza war".
pub fn named_by(library: &taleweft_library::Library, words: &str) -> Result<Vec<LibraryEntity>, LibraryError> {
    let entities = match library.entities_meant(words) {
        Err(LibraryError::Unknown { .. }) if !words.starts_with('#') => return Ok(Vec::new()),
        entities => entities?,
    };
    let is_plain = |word: &str| word.starts_with(char::is_lowercase);
    let is_phrase = words.contains(char::is_uppercase) && words.split_whitespace().next_back().is_some_and(is_plain);
    Ok(if is_phrase && entities[0].name != words { Vec::new() } else { entities })
}

impl Teller<'_> {
    /// The developments of a query's topic, which may be a name, and of those only the ones that someone is part of.
    ///
    /// The query's dates apply to the developments, and its `top` keeps the weightiest.
    pub fn chronology(&self, query: &Query, with: Option<EntityKey>) -> Result<Chronology> {
        let name = query.topic.trim();
        if name.is_empty() {
            let known = self.best_known(query.collections.first().map(String::as_str))?;
            return Err(StoryError::Request(format!("the topic is empty; give a name or a few words{known}")));
        }
        let scope = self.engine.scope(&Query { since: None, until: None, documents: true, ..query.clone() })?;
        let record = match named_by(self.engine.library, name)?.first() {
            Some(entity) => self.record_of(&Vec::from_iter([entity.key].into_iter().chain(with)), &scope)?,
            None => self.record_on(name, with, &scope)?,
        };
        let (terms, grouping) = (terms_of(content_words(name)), Grouping::of(&self.scales, record.accounts));
        let chronicler = Chronicler {
            teller: self,
            known: Known { entities: &record.familiar, terms: &terms },
            trust: &record.trust,
            coverage: Coverage::new(&grouping, &terms, |account| account.reported().is_some()),
            article: Article::new(&grouping, None, None),
            grouping: &grouping,
        };
        let mut items = chronicler.developments()?;
        items.retain(|(_, it)| match it.date {
            Some(date) => query.includes(date),
            None => query.since.is_none() && query.until.is_none(),
        });
        let total = items.len();
        keep_best(&mut items, query.top, |(_, it)| it.weight as f32);
        items.sort_by_key(|(first, it)| (it.date.is_none(), it.date.map(DateRange::start), *first));
        let notice = "The library has more on this than one chronology takes, so only the documents with most on it \
            were used. Choose a collection or a field to see the others.";
        let items = items.into_iter().map(|(_, development)| development).collect();
        let notice = record.is_doubtful.then_some(DOUBTFUL).or(record.is_cut.then_some(notice));
        Ok(Chronology { items, total, notice: notice.map(String::from) })
    }

    /// The sentences that mention all of some entities.
    fn record_of(&self, entities: &[EntityKey], scope: &Scope) -> Result<Record> {
        let (engine, mut counts) = (self.engine, FxHashMap::<SentenceKey, usize>::default());
        for &entity in entities {
            let mut appearances = engine.library.appearances_of(entity)?;
            appearances.retain(|it| engine.catalog.position_among(it.document, &scope.allowed).is_some());
            let own = appearances.iter().flat_map(|it| it.sentences.iter().map(|&at| SentenceKey(it.document, at)));
            FxHashSet::from_iter(own).into_iter().for_each(|sentence| *counts.entry(sentence).or_default() += 1);
        }
        let mut sentences = Vec::from_iter(counts.into_iter().filter(|it| it.1 == entities.len()).map(|it| it.0));
        sentences.sort_unstable();
        let mut documents = Vec::from_iter(sentences.chunk_by(|a, b| a.0 == b.0));
        documents.sort_by_key(|own| Reverse(own.len()));
        let sources = engine.sources(&engine.within_words(documents.iter().map(|own| own[0].0), WORDS_ON_A_NAME))?;
        let all = sources.iter().zip(&documents).flat_map(|(source, own)| own.iter().map(move |it| (source, it.1)));
        let mut sure = all.filter(|(source, at)| entities.iter().all(|&entity| is_in(source, *at, entity)));
        let accounts = sure.by_ref().take(MOST_SENTENCES).map(|(source, at)| Account::new(source, at)).collect();
        let is_cut = sources.len() < documents.len() || sure.next().is_some();
        Ok(Record { accounts, familiar: entities.into(), is_cut, ..Record::default() })
    }

    /// The sentences of the documents on a topic.
    fn record_on(&self, name: &str, with: Option<EntityKey>, scope: &Scope) -> Result<Record> {
        let topic = self.engine.topic_of(name)?;
        let Gathered { sources, is_cut, is_doubtful } =
            self.sources_on(&topic, &self.engine.matches(&topic, &scope.allowed)?, scope, REACH)?;
        if sources.is_empty() {
            if name.split_whitespace().all(|word| word.starts_with(char::is_uppercase)) {
                // The names that come nearest help most with what looks like one.
                self.engine.library.entities_meant(name)?;
            }
            let nearest = self.nearest(name, &topic, scope)?;
            let lack = format!("the library has no entity {name:?}, and no document about it; try other words");
            return Err(StoryError::TooLittle(lack + &nearest));
        }
        let mut record = Record { familiar: topic.named(), is_cut, is_doubtful, ..Record::default() };
        record.familiar.extend(with);
        for (source, chance) in &sources {
            let sentences = (source.lead..source.len()).filter(|&at| with.is_none_or(|it| is_in(source, at, it)));
            record.accounts.extend(sentences.take(ARTICLE_SENTENCES).map(|at| Account::new(source, at)));
            record.trust.extend(with.is_none().then_some((source.key, *chance)));
        }
        Ok(record)
    }
}

/// Whether a sentence surely mentions an entity.
fn is_in(source: &Source, sentence: usize, entity: EntityKey) -> bool {
    let mut mentions = source.mentions_in(sentence..sentence + 1).iter();
    mentions.any(|(it, own)| source.library_entity(*own) == Some(entity) && source.document.is_evident(it))
}

/// Makes a row of each group.
struct Chronicler<'a> {
    teller: &'a Teller<'a>,
    grouping: &'a Grouping,
    known: Known<'a>,
    trust: &'a FxHashMap<DocumentKey, f32>,
    coverage: Coverage<'a>,
    article: Article<'a>,
}

impl Chronicler<'_> {
    /// Each with the number of its first account.
    fn developments(&self) -> Result<Vec<(usize, Development)>> {
        let mut conflicts = conflicts(self.grouping);
        keep_best(&mut conflicts, usize::MAX, |conflict| conflict.chance);
        // Two days or two tolls for one event keep its accounts apart, until they are seen to be just that.
        let (mut groups, mut group_of) = (self.grouping.groups.clone(), self.grouping.group_of.clone());
        for conflict in conflicts.iter().filter(|conflict| conflict.kind == DisagreementKind::Date) {
            let [kept, moved] = conflict.accounts.map(|at| group_of[at]);
            let moved = std::mem::take(&mut groups[moved]);
            moved.iter().for_each(|&at| group_of[at] = kept);
            groups[kept].extend(moved);
            groups[kept].sort_unstable();
        }
        let mut developments = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            let own = Vec::from_iter(conflicts.iter().filter(|conflict| group_of[conflict.accounts[0]] == number));
            developments.extend(self.development(group, &own)?.map(|development| (group[0], development)));
        }
        Ok(developments)
    }

    fn development(&self, group: &[usize], conflicts: &[&Conflict]) -> Result<Option<Development>> {
        let (scales, all) = (&self.teller.scales, &self.grouping.accounts);
        let accounts = group.iter().map(|&at| &all[at]);
        let reported = accounts.clone().find_map(Account::reported);
        let date = agreed_date(accounts.clone()).filter(|&date| says_more(date, reported));
        let clarity = |account: &Account| match account.is_lead() {
            true => 1.0,
            false => clarity(scales, &account.source, account.range(), self.known),
        };
        let rank = |account: &Account| {
            let is_first = account.reported() == reported;
            clarity(account) + f32::from(if date.is_some() { account.date == date } else { is_first }) / 2.0
        };
        let Some(best) = accounts.clone().rev().max_by(|a, b| rank(a).total_cmp(&rank(b))) else { return Ok(None) };
        let mut met = FxHashSet::from_iter([best.source.key]);
        let cited = Vec::from_iter(accounts.filter(|it| it.key() == best.key() || met.insert(it.source.key)));
        let is_clear = clarity(best) >= scales.weights.cover.least_clarity;
        let is_event =
            best.happened() && !best.is_timeless() && (reported.is_some() || date.is_some() || cited.len() > 1);
        let is_wanted = match self.trust.is_empty() {
            true => best.is_lead() || best.source.is_whole(best.sentence),
            false => {
                best.is_lead() || is_clear && is_event && (date.is_some() || cited.len() > 1 || !best.is_statement())
            }
        };
        if !is_wanted && conflicts.is_empty() {
            return Ok(None);
        }

        let weigh = |&at: &usize| {
            let trust = self.trust.get(&all[at].source.key).unwrap_or(&1.0);
            trust
                * if all[at].reported().is_some() {
                    self.coverage.chance(scales, at)
                } else {
                    self.article.weight(scales, at)
                }
        };
        let mut disagreements = Vec::<Disagreement>::new();
        for Conflict { kind, accounts, values, .. } in conflicts {
            let is_shown =
                |value: &String| disagreements.iter().flat_map(|it| &it.versions).any(|it| it.value == *value);
            if !values.iter().all(is_shown) {
                let claim = |side: usize| {
                    self.citation(&all[accounts[side]]).map(|source| Testimony { value: values[side].clone(), source })
                };
                disagreements.push(Disagreement { kind: *kind, versions: [claim(0)?, claim(1)?] });
            }
        }
        let passage = best.source.passage(best.range(), self.known.entities);
        Ok(Some(Development {
            date: date.or(reported.map(Into::into)),
            dated_by_report: date.is_none() && reported.is_some(),
            text: passage.text,
            clarified: passage.clarified,
            weight: rounded(group.iter().map(weigh).fold(0.0, f32::max)),
            sources: cited.into_iter().map(|account| self.citation(account)).collect::<Result<_>>()?,
            disagreements,
        }))
    }

    fn citation(&self, account: &Account) -> Result<Citation> {
        let (source, span) = (&account.source, account.source.span(account.range()));
        Ok(Citation {
            heading: Heading::from(&self.teller.engine.library.summary(source.key)?),
            document: source.document.id.clone(),
            outlet: source.document.field("outlet").map(String::from),
            start: span.start,
            end: span.end,
            page: source.document.page_at(span.start),
            timecode: source.document.timecode_at(span.start).map(String::from),
            text: source.text(account.range()).into(),
        })
    }
}

/// Whether a stated date says more than the report's does. "This year" does not.
fn says_more(date: DateRange, reported: Option<Date>) -> bool {
    reported.is_none_or(|day| date == day.into() || !date.overlaps(day.into()))
}
