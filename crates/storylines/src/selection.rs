//! The developments that tell most in the reader's time, in the order of time.

use rustc_hash::FxHashSet;
use taleweft_document::DateRange;

use crate::Teller;
use crate::account::Term;
use crate::developments::Grouping;
use crate::error::Result;
use crate::excerpt::{Excerpt, liking};
use crate::generation::{Brief, FULL};
use crate::material::{Frame, Offer};

/// The words that a step's heading, or its names in brackets, may be expected to add.
const HEADING: usize = 2;
/// The distance in kilometres over which the reader's liking for what happened nearby fades.
const NEARBY: f64 = 50.0;

/// How far each sentence would still be news to the reader.
struct Freshness<'a> {
    grouping: &'a Grouping,
    /// For each account, the chance that no step so far tells the same.
    untold: Vec<f32>,
    terms: FxHashSet<Term>,
}

impl Freshness<'_> {
    fn tell(&mut self, at: usize) {
        let Grouping { accounts, links, groups, group_of, .. } = self.grouping;
        for &(other, chance) in &links[at] {
            let is_told = accounts[at].shares_day_and_verb(&accounts[other]);
            self.untold[other] *= if is_told { 0.0 } else { 1.0 - chance };
        }
        groups[group_of[at]].iter().for_each(|&other| self.untold[other] = 0.0);
        self.terms.extend(accounts[at].terms.iter().chain(&accounts[at].headline));
    }

    /// The shares of an account's words, and of its headline's, that no step has.
    fn new_shares(&self, at: usize) -> [f32; 2] {
        let account = &self.grouping.accounts[at];
        [&account.terms, &account.headline]
            .map(|terms| self.grouping.rarity.share(terms, |it| !self.terms.contains(it)))
    }
}

impl Teller<'_> {
    /// After the frame, takes the offer that gains most for its length, again and again until the time is filled.
    pub(crate) fn choose(&self, brief: &Brief, grouping: &Grouping, mut offers: Vec<Offer>) -> Result<Vec<Excerpt>> {
        let (request, cover, accounts) = (brief.request, self.scales.weights.cover, &grouping.accounts);
        let location = |offer: &Offer| {
            let account = &accounts[offer.account];
            account.source.location(self.engine.library, account.sentence)
        };
        offers.retain(|it| brief.since.is_none_or(|since| it.place.is_some_and(|own| own.start() >= since.start())));
        for offer in &mut offers {
            offer.chance *= liking(&accounts[offer.account].source, accounts[offer.account].sentence, request.tone);
            if let Some(near) = &request.near {
                offer.chance *=
                    1.0 + location(offer)?.map_or(0.0, |it| (-near.kilometres_to(&it) / NEARBY).exp() as f32);
            }
        }
        let mut fresh = Freshness { grouping, untold: vec![1.0; accounts.len()], terms: FxHashSet::default() };
        for (at, account) in accounts.iter().enumerate() {
            let mut told = brief.told.iter().filter(|told| told.source.key == account.source.key);
            if told.any(|told| told.sentences.contains(&account.sentence)) {
                fresh.tell(at);
                offers.retain(|offer| offer.account != at);
            }
        }

        let with_words = |offer: Offer| {
            let account = &accounts[offer.account];
            let words = [account.source.text(account.range()), &offer.title].map(|it| it.split_whitespace().count());
            (words[0] + words[1] + HEADING, offer)
        };
        let mut offers = Vec::from_iter(offers.into_iter().map(with_words));
        let (mut chosen, mut left) = (Vec::new(), brief.minutes);
        let mut frames = [Frame::Opening, Frame::Birth, Frame::Death].into_iter();
        while !offers.is_empty() {
            let frame = frames.next();
            let least = if left > (1.0 - FULL) * brief.minutes { 0.0 } else { cover.least_gain };
            let worth = |(words, offer): &(usize, Offer)| {
                // An opening gives the dates of a birth and a death, but does not tell them.
                let untold = if frame.is_some() { 1.0 } else { fresh.untold[offer.account] };
                // A lead may go over old ground, and still have news in its headline.
                let [new, headline] = fresh.new_shares(offer.account);
                let untold = untold.max(headline.powi(2));
                let gain = offer.chance * untold * new.max(headline).powf(cover.novelty);
                let fits = chosen.is_empty() || request.pace.minutes_to_read(*words) <= left;
                (fits && offer.frame == frame && untold > 0.5 && (frame.is_some() || gain > least))
                    .then(|| gain / (*words as f32).powf(cover.brevity))
            };
            let worths = offers.iter().enumerate().rev().filter_map(|(at, offer)| Some((at, worth(offer)?)));
            let Some((best, _)) = worths.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                if frame.is_some() { continue } else { break }
            };
            let (words, offer) = offers.remove(best);
            left -= request.pace.minutes_to_read(words);
            fresh.tell(offer.account);
            let account = &accounts[offer.account];
            chosen.push(Excerpt {
                place: location(&offer)?.filter(|_| offer.frame != Some(Frame::Opening)),
                title: offer.title,
                date: offer.date,
                after: offer.place,
                ..Excerpt::new(&account.source, account.range(), offer.chance)
            });
        }
        put_in_order(&mut chosen);
        Ok(chosen)
    }
}

/// By date, with the undated first. Where one source's dates do not tell, as with "1933" and "May 1933", its text does.
fn put_in_order(excerpts: &mut [Excerpt]) {
    excerpts.sort_by_cached_key(|it| {
        let day = it.source.document.date();
        (it.after.or(it.date).map(DateRange::start), day, it.source.document.id.clone(), it.sentences.start)
    });
    for at in 1..excerpts.len() {
        let belongs_before = |later: &Excerpt, earlier: &Excerpt| {
            later.source.key == earlier.source.key
                && later.sentences.start < earlier.sentences.start
                && later.date.zip(earlier.date).is_some_and(|(a, b)| a.overlaps(b) && b.single().is_some())
                && earlier.date.is_some_and(|date| {
                    later.date.is_some_and(|own| date.start().precision() < own.start().precision())
                })
        };
        let passed = excerpts[..at].iter().rev().take_while(|earlier| belongs_before(&excerpts[at], earlier)).count();
        excerpts[at - passed..=at].rotate_right(1);
    }
}
