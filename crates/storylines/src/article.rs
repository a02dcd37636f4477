//! What a sentence of an article is worth to a life or a history, and where it stands in it.

use rustc_hash::FxHashSet;
use taleweft_document::{DateRange, Precision, Upos, Vector};
use taleweft_lexicon::words::{LIFE_EVENT_VERBS, YOUTH_WORDS};
use taleweft_search::{Source, short_title};

use crate::account::{Account, Term, opening, term};
use crate::biography::{Part, Person};
use crate::dating::{has_year, rough_date};
use crate::developments::{Grouping, agreed_date};
use crate::material::{Frame, Offer};
use crate::outline::{SHORT_ARTICLE, end_of_summary, lifetime};
use crate::scales::{Scales, Scorer, damped};

/// An undated sentence of a long article keeps its place after a dated one at most so many sentences before it.
const REACH: usize = 2;
/// From this chance of telling the same, a dated sentence gives an undated one of the summary its place.
const ALIKE: f32 = 0.3;

/// A story's article, if it has one. Sentences of other documents are weighed as if they stood in its body.
pub(crate) struct Article<'a> {
    grouping: &'a Grouping,
    source: Option<&'a Source>,
    person: Option<&'a Person>,
    /// The first sentences of its second paragraph and of its body.
    second_paragraph: usize,
    body: usize,
    summary_terms: FxHashSet<Term>,
    centre: Vector,
    life: Option<(DateRange, bool)>,
}

impl<'a> Article<'a> {
    pub fn new(grouping: &'a Grouping, source: Option<&'a Source>, person: Option<&'a Person>) -> Self {
        let body = source.map_or(0, end_of_summary);
        let second = source.and_then(|source| (opening(source) + 1..source.len()).find(|&it| !source.continues(it)));
        let is_summary = |it: &&Account| source.is_some_and(|own| own.key == it.source.key) && it.sentence < body;
        let summary = grouping.accounts.iter().filter(is_summary);
        Self {
            grouping,
            source,
            person,
            second_paragraph: second.unwrap_or(body).min(body),
            body,
            summary_terms: summary.flat_map(|account| account.terms.iter().copied()).collect(),
            centre: Vector::mean(grouping.accounts.iter().map(|account| account.source.vector(account.sentence))),
            life: source.filter(|_| person.is_some()).and_then(lifetime),
        }
    }

    fn is_own(&self, account: &Account) -> bool {
        self.source.is_some_and(|own| own.key == account.source.key)
    }

    fn is_summary(&self, account: &Account) -> bool {
        self.is_own(account) && account.sentence < self.body
    }

    pub fn offer(&self, scales: &Scales, at: usize) -> Option<Offer> {
        let account = &self.grouping.accounts[at];
        let offer = Offer { account: at, chance: 1.0, place: None, date: None, title: String::new(), frame: None };
        if self.is_own(account) && account.is_lead() {
            let title = self.person.map(|person| &*person.name).or(account.source.title().map(short_title));
            return Some(Offer { title: title.unwrap_or_default().into(), frame: Some(Frame::Opening), ..offer });
        }
        let part = self.person.map(|person| person.part(&account.source, account.sentence));
        let in_summary = self.grouping.best_link(at, |other| self.is_summary(other));
        let chance = self.chance(scales, at, part, in_summary);
        if part == Some(Part::None) && !self.is_summary(account) && in_summary < 0.5 {
            return None;
        }
        let frame = self.person.and_then(|person| person.frame(&account.source, account.sentence));
        let end = self.life.zip(frame).and_then(|((life, has_died), frame)| match frame {
            Frame::Birth => Some(life.start()),
            _ => Some(life.end()).filter(|_| has_died),
        });
        let rough = account.date.or_else(|| rough_date(&account.source.document, account.sentence));
        // The opening may give a range of years for a birth, or a date in another calendar.
        let fits = match (end, rough) {
            (Some(end), Some(date)) => end.year().abs_diff(date.start().year()) <= 1,
            (None, _) if self.life.is_some() => false,
            _ => true,
        };
        let frame = frame.filter(|_| fits);
        let place = match frame.and(end) {
            Some(end) => Some(rough.unwrap_or(end.into())),
            None if frame == Some(Frame::Birth) => rough,
            None => self.place(at, rough)?,
        };
        let born = self.life.map(|(life, _)| DateRange::from(life.start().coarsened(Precision::Year)));
        let is_too_early =
            frame.is_none() && born.zip(place).is_some_and(|(born, place)| place.start() <= born.start());
        // What came after a death is mostly of other people.
        let is_posthumous = self.life.zip(place).is_some_and(|((life, _), place)| life.precedes(place));
        let is_too_late = is_posthumous && frame.is_none() && !self.is_summary(account) && in_summary < 0.5;
        (!is_too_early && !is_too_late).then_some(Offer { chance, place, date: account.date, frame, ..offer })
    }

    /// Where a sentence stands: at a date, or at the top, or nowhere that could be told.
    fn place(&self, at: usize, rough: Option<DateRange>) -> Option<Option<DateRange>> {
        let (grouping, account) = (self.grouping, &self.grouping.accounts[at]);
        let (source, sentence) = (&account.source, account.sentence);
        let is_short = self.is_own(account) && source.len() <= SHORT_ARTICLE;
        let sums_up = self.is_summary(account) || is_short && sentence == self.body;
        let is_near_top = sentence < self.second_paragraph || is_short;
        let is_general =
            account.tells_fame() && rough.is_none() || is_near_top && (account.is_timeless() || account.tells_fame());
        if sums_up && account.date.is_none() && is_general {
            return Some(None);
        }
        if rough.is_some() {
            return Some(rough);
        }
        let document = &source.document;
        let has_other_year = document.times_in(sentence).iter().any(|time| has_year(document, time));
        let before = grouping.accounts[..at].iter().rev().take_while(|other| {
            other.source.key == source.key
                && !other.is_lead()
                && (is_short || (other.sentence + 1..=sentence).all(|it| source.continues(it)))
        });
        let before = before.take(if is_short {
            SHORT_ARTICLE
        } else if sums_up {
            1
        } else {
            REACH
        });
        let follows = before
            .filter(|_| !has_other_year)
            .find_map(|other| other.date.or_else(|| rough_date(document, other.sentence)));
        if sums_up {
            let likely = grouping.links[at].iter().filter(|(_, chance)| *chance >= ALIKE);
            let dated = likely.filter_map(|&(other, chance)| {
                let other = &grouping.accounts[other];
                Some((other.date.or_else(|| rough_date(&other.source.document, other.sentence))?, chance))
            });
            let alike = dated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(date, _)| date);
            if sentence < self.second_paragraph {
                return Some(follows.filter(|_| self.person.is_some()));
            }
            // A later paragraph that has not yet come to any date tells of the early years.
            let mut earlier = (self.second_paragraph..sentence).filter_map(|it| rough_date(document, it));
            let born = self.life.map(|(life, _)| life.start().coarsened(Precision::Year));
            let youth = born.and_then(|born| born.shifted(1, Precision::Year)).map(DateRange::from);
            let is_youth = account.words().iter().any(|word| YOUTH_WORDS.has(&word.lemma)) && earlier.next().is_none();
            return alike.or(follows).or(youth.filter(|_| is_youth)).map(Some);
        }
        let has_dates = || grouping.accounts.iter().any(|other| other.date.is_some());
        match agreed_date(grouping.fellows(at)).or(follows.filter(|_| !account.is_timeless() || is_short)) {
            None if has_other_year || !is_short && has_dates() => None,
            place => Some(place),
        }
    }

    /// The chance that a sentence which is of no one's life tells something key.
    pub fn weight(&self, scales: &Scales, at: usize) -> f32 {
        self.chance(scales, at, None, 0.0)
    }

    fn chance(&self, scales: &Scales, at: usize, part: Option<Part>, in_summary: f32) -> f32 {
        let (grouping, account) = (self.grouping, &self.grouping.accounts[at]);
        let is_summary = self.is_summary(account);
        let features = [
            ("episode", self.episode(scales, at, part)),
            ("length", damped(account.words().len())),
            ("stated date", f32::from(account.date.is_some())),
            ("life event", f32::from(account.main_event().is_some_and(|event| LIFE_EVENT_VERBS.has(&event.verb)))),
            ("marriage", f32::from(account.verbs.contains(&term("marry")) && part == Some(Part::Subject))),
            ("subject", f32::from(part == Some(Part::Subject))),
            (
                "titles",
                damped(account.source.text(account.range()).matches(['"', '“']).count())
                    * (1.0 - account.quoted_share()),
            ),
            ("fame", f32::from(account.tells_fame())),
            ("rare names", self.recurrence(account)),
        ];
        let own: &[(&str, f32)] = match is_summary {
            true => &[
                ("summary", 1.0),
                ("summary, first paragraph", f32::from(account.sentence < self.second_paragraph)),
                ("summary, position", damped(account.sentence - account.source.lead)),
                ("summary, fame", f32::from(account.tells_fame())),
                ("summary, timeless", f32::from(account.is_timeless())),
                ("summary, told in the body", grouping.best_link(at, |other| !self.is_summary(other))),
            ],
            false => &[
                ("told in the summary", in_summary),
                ("words in the summary", grouping.rarity.share(&account.terms, |it| self.summary_terms.contains(it))),
                ("names in the summary", self.names_in_summary(account)),
            ],
        };
        scales.chance(Scorer::Article, &[account.key()], &[&features, own].concat())
    }

    /// The log odds that a summary would mention it. This sees no summary, so any article's can teach it.
    fn episode(&self, scales: &Scales, at: usize, part: Option<Part>) -> f32 {
        let (grouping, account) = (self.grouping, &self.grouping.accounts[at]);
        let (source, sentence, words) = (&account.source, account.sentence, account.words());
        let having =
            |test: &dyn Fn(&taleweft_document::Word) -> bool| damped(words.iter().filter(|it| test(it)).count());
        let in_body = grouping.links[at].iter().filter(|(other, _)| !self.is_summary(&grouping.accounts[*other]));
        let is_after = |(life, _): (DateRange, bool)| account.date.is_some_and(|date| life.precedes(date));
        let verbs = Vec::from_iter(source.document.main_events(sentence).map(|event| format!("verb {}", event.verb)));
        let mut features = vec![
            ("stated date", f32::from(account.date.is_some())),
            ("any date", f32::from(!source.document.times_in(sentence).is_empty())),
            ("after the end", f32::from(self.life.is_some_and(is_after))),
            ("subject", f32::from(part == Some(Part::Subject))),
            ("object", f32::from(part == Some(Part::Object))),
            ("absent", f32::from(part == Some(Part::None))),
            ("happened", f32::from(account.happened())),
            ("statement", f32::from(account.is_statement())),
            ("timeless", f32::from(account.is_timeless())),
            ("fame", f32::from(account.tells_fame())),
            ("quoted", account.quoted_share()),
            ("length", damped(words.len())),
            ("names", having(&|word| word.upos == Upos::Propn)),
            ("first or best", having(&|word| word.xpos == "JJS" || word.feature("NumType") == Some("Ord"))),
            ("opens a paragraph", f32::from(!source.continues(sentence))),
            ("nuclearity", source.nuclearity[sentence]),
            ("centrality", self.centre.cosine(&source.vector(sentence).0)),
            ("told again", in_body.map(|(_, chance)| chance).sum::<f32>().ln_1p()),
        ];
        features.extend(verbs.iter().map(|verb| (verb.as_str(), 1.0)));
        scales.odds(Scorer::Episode, &[account.key()], &features)
    }

    /// How rare the rarest of its names is that the article has elsewhere too.
    fn recurrence(&self, account: &Account) -> f32 {
        let rarities = account.names().map(|name| self.grouping.rarity.of(name));
        rarities.filter(|rarity| *rarity < 1.0).fold(0.0, f32::max)
    }

    fn names_in_summary(&self, account: &Account) -> f32 {
        self.grouping.rarity.total(account.names().filter(|name| self.summary_terms.contains(name))).ln_1p()
    }
}
