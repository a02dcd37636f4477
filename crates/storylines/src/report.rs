//! What a sentence of a report is worth to a running story, and where it stands in it.

use taleweft_document::{Date, DateRange, Upos, Vector};

use crate::account::{Account, Term, shared};
use crate::developments::Grouping;
use crate::material::Offer;
use crate::scales::{Scales, Scorer, damped};

/// The most days between a report and an event that is its news, and not its background.
const FRESH: i64 = 10;

/// The reports on a topic.
pub(crate) struct Coverage<'a> {
    grouping: &'a Grouping,
    /// The topic's own words.
    terms: &'a [Term],
    /// The earliest first.
    leads: Vec<&'a Account>,
    centre: Vector,
}

impl<'a> Coverage<'a> {
    pub fn new(grouping: &'a Grouping, terms: &'a [Term], is_report: impl Fn(&Account) -> bool) -> Self {
        let leads = Vec::from_iter(grouping.accounts.iter().filter(|account| account.is_lead() && is_report(account)));
        let centre = Vector::mean(leads.iter().map(|lead| lead.source.vector(lead.sentence)));
        Self { grouping, terms, leads, centre }
    }

    pub fn offer(&self, scales: &Scales, at: usize) -> Option<Offer> {
        let account = &self.grouping.accounts[at];
        let chance = self.chance(scales, at);
        let reported = account.reported().map(DateRange::from);
        let offer = Offer { account: at, chance, place: None, date: account.date, title: String::new(), frame: None };
        if account.is_lead() {
            let is_news =
                |date: &DateRange| account.reported().is_none_or(|day| date.end().last_day().days_until(day) <= FRESH);
            // "This year" says less than the report's date does.
            let stated = account.date.filter(|date| reported.is_none_or(|day| !date.overlaps(day)));
            let (date, title) = (stated.or(reported), account.source.title().unwrap_or_default().into());
            // A lead that looks far back still has today's headline.
            let date = date.filter(is_news);
            return Some(Offer { place: date.or(reported), date, title, ..offer });
        }
        if chance < scales.weights.cover.least_detail {
            return None;
        }
        let first = self.grouping.fellows(at).find_map(Account::reported).map(DateRange::from);
        let is_before = |date: &DateRange| reported.is_none_or(|day| date.precedes(day));
        // A step that is moved away from its report must show why, so only its own date moves it.
        let place = account.date.filter(is_before);
        // A time that holds the report's own day says nothing of the order.
        let date = account.date.filter(|date| is_before(date) || Some(*date) == reported);
        let is_first = self.leads.first().is_none_or(|lead| lead.reported().map(DateRange::from) == first);
        // What had happened at some unknown time cannot be put among the other steps.
        (place.is_some() || date.is_some() || is_first || !account.looks_back()).then(|| Offer {
            place: place.or(date).or(first),
            date,
            ..offer
        })
    }

    pub fn chance(&self, scales: &Scales, at: usize) -> f32 {
        let (grouping, account) = (self.grouping, &self.grouping.accounts[at]);
        let (source, day) = (&account.source, account.reported());
        let is_other = |other: &Account| other.source.key != source.key;
        let is_later = |other: &Account| other.reported() > day;
        let later = self.leads.iter().filter(|lead| is_later(lead)).count();
        let earlier = self.leads.iter().filter(|lead| lead.reported() < day).count();
        let days = |other: Option<Date>| day.zip(other).map(|(own, theirs)| own.days_until(theirs));
        let gaps = self.leads.iter().filter(|lead| is_other(lead)).filter_map(|lead| days(lead.reported()));
        let looking_back = grouping.repeats(at, is_later);
        let background = account.date.zip(self.leads.first().and_then(|lead| lead.reported()));
        let topical = |terms: &[Term]| shared(self.terms, terms).count() as f32 / self.terms.len().max(1) as f32;
        let common = [
            ("reports that repeat it", grouping.repeats(at, is_other).ln_1p()),
            ("reports that look back at it", looking_back.ln_1p()),
            ("share that look back at it", looking_back / (later + 1) as f32),
            ("reported before", grouping.best_link(at, |other| other.reported() < day)),
            ("in another lead", grouping.best_link(at, Account::is_lead)),
            ("centrality", self.centre.cosine(&source.vector(account.sentence).0)),
            ("topic", topical(&account.terms)),
            ("happened", f32::from(account.happened())),
            ("statement", f32::from(account.is_statement())),
            ("reports", damped(self.leads.len())),
            ("first report", f32::from(earlier == 0)),
            ("last report", f32::from(later == 0)),
        ];
        let own: &[(&str, f32)] = match account.is_lead() {
            true => &[
                ("lead", 1.0),
                ("lead, reports", damped(self.leads.len())),
                ("lead, topic in the headline", topical(&account.headline)),
                ("lead, headline recalled", self.recall(account)),
                ("lead, days alone", gaps.clone().map(i64::abs).min().map_or(0.0, |it| damped(it as usize))),
                ("lead, reports of the day", damped(gaps.clone().filter(|days| *days == 0).count())),
                ("lead, reports that follow", damped(gaps.filter(|days| (1..=FRESH).contains(days)).count())),
                ("lead, first or last", f32::from(earlier == 0 || later == 0)),
            ],
            false => &[
                ("position", damped(account.sentence - source.lead)),
                ("nuclearity", source.nuclearity[account.sentence]),
                ("length", damped(account.words().len())),
                ("stated date", f32::from(account.date.is_some())),
                ("before the first report", f32::from(background.is_some_and(|(it, day)| it.precedes(day.into())))),
                ("quoted", account.quoted_share()),
                ("timeless", f32::from(account.is_timeless())),
                ("numbers", f32::from(account.words().iter().any(|word| word.upos == Upos::Num))),
            ],
        };
        scales.chance(Scorer::Report, &[account.key()], &[&common, own].concat())
    }

    /// How much of a lead's headline later reports have in one sentence, beyond what earlier ones have.
    fn recall(&self, lead: &Account) -> f32 {
        let Grouping { accounts, rarity, .. } = self.grouping;
        let share = |other: &Account| rarity.share(&lead.headline, |term| other.terms.binary_search(term).is_ok());
        let mean = |order: std::cmp::Ordering| {
            let reports = accounts.chunk_by(|a, b| a.source.key == b.source.key);
            let reports = reports.filter(|report| report[0].reported().cmp(&lead.reported()) == order);
            let best = Vec::from_iter(reports.map(|report| report.iter().map(share).fold(0.0, f32::max)));
            best.iter().sum::<f32>() / (best.len() + 1) as f32
        };
        mean(std::cmp::Ordering::Greater) - mean(std::cmp::Ordering::Less)
    }
}
