//! What a story is made from, and the way from that to its steps.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use taleweft_document::DateRange;
use taleweft_library::{DocumentKey, EntityKey};
use taleweft_search::Source;

use crate::Teller;
use crate::account::{Account, Term};
use crate::article::Article;
use crate::biography::Person;
use crate::clarity::{Known, clarity};
use crate::developments::{Grouping, REPORT_SENTENCES};
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::generation::Brief;
use crate::report::Coverage;

/// The most sentences that are taken from the top of one article.
pub(crate) const ARTICLE_SENTENCES: usize = 1500;

/// What a source is to a story.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It tells the whole story, and mostly opens with a summary.
    Article,
    /// It tells one day's news of it, in its opening.
    Report,
    /// It is about something else, and mentions the topic.
    Aside,
}

/// The sentences that may become steps.
#[derive(Default)]
pub(crate) struct Material<'a> {
    /// Whose life it is.
    pub person: Option<&'a Person>,
    pub familiar: Vec<EntityKey>,
    /// The topic's own words.
    pub terms: Vec<Term>,
    article: Option<Arc<Source>>,
    /// Each source's role, and how far it is to be trusted as being on the topic.
    roles: FxHashMap<DocumentKey, (Role, f32)>,
    accounts: Vec<Account>,
}

/// One wording of a development, ready to be chosen.
pub(crate) struct Offer {
    /// Its account's number in the grouping.
    pub account: usize,
    /// The chance that it tells something key.
    pub chance: f32,
    /// Where it stands in the order of time. With none, it stands at the top.
    pub place: Option<DateRange>,
    /// The date to show.
    pub date: Option<DateRange>,
    pub title: String,
    /// It is the story's frame, such as a birth: one of each kind is told, however little else is.
    pub frame: Option<Frame>,
}

/// The steps that a story must have, in the order in which time is given to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    Opening,
    Birth,
    Death,
}

impl<'a> Material<'a> {
    pub fn new(person: Option<&'a Person>, familiar: Vec<EntityKey>, terms: Vec<Term>) -> Self {
        Self { person, familiar, terms, ..Self::default() }
    }

    /// Takes in some sentences of a source that it does not have yet. There is only one article.
    pub fn add(&mut self, source: &Arc<Source>, role: Role, trust: f32, is_wanted: impl Fn(usize) -> bool) {
        if self.roles.contains_key(&source.key) || source.is_empty() {
            return;
        }
        self.roles.insert(source.key, (role, trust));
        if role == Role::Article {
            self.article = Some(source.clone());
        }
        let most = if role == Role::Report { REPORT_SENTENCES } else { ARTICLE_SENTENCES };
        let wanted = (source.lead..source.len()).filter(|&sentence| is_wanted(sentence));
        self.accounts.extend(wanted.take(most).map(|sentence| Account::new(source, sentence)));
    }

    pub fn words(&self) -> usize {
        self.accounts.iter().map(|account| account.source.text(account.range()).split_whitespace().count()).sum()
    }

    /// The topic's own words, those of the article's opening, and those that several reports open with.
    fn known_terms(&self) -> Vec<Term> {
        let mut counts = FxHashMap::<Term, usize>::default();
        for account in self.accounts.iter().filter(|account| account.is_lead()) {
            let role = self.roles[&account.source.key].0;
            let weight = usize::from(role != Role::Aside) + usize::from(role == Role::Article || self.roles.len() == 1);
            account.terms.iter().for_each(|&term| *counts.entry(term).or_default() += weight);
        }
        let least = if self.article.is_some() { 2 } else { (self.roles.len() / 3).max(2) };
        let common = counts.into_iter().filter(|(_, count)| *count >= least).map(|(term, _)| term);
        let mut terms = Vec::from_iter(common.chain(self.terms.iter().copied()));
        terms.sort_unstable();
        terms
    }
}

impl Teller<'_> {
    /// Groups the sentences, weighs them, and chooses the steps.
    pub(crate) fn tell(&self, brief: &Brief, material: Material) -> Result<Vec<Excerpt>> {
        let terms = material.known_terms();
        let Material { person, familiar, article, roles, accounts, .. } = material;
        let (known, grouping) = (Known { entities: &familiar, terms: &terms }, Grouping::of(&self.scales, accounts));
        let role = |account: &Account| roles[&account.source.key].0;
        let article = Article::new(&grouping, article.as_deref(), person);
        let coverage = Coverage::new(&grouping, &material.terms, |account| role(account) == Role::Report);
        let mut offers = Vec::new();
        for (at, account) in grouping.accounts.iter().enumerate() {
            let (role, trust) = roles[&account.source.key];
            let offer = match role {
                Role::Report => coverage.offer(&self.scales, at),
                Role::Article | Role::Aside => article.offer(&self.scales, at),
            };
            // An opening was written to be read first.
            let is_opening = account.is_lead() && role != Role::Aside;
            let clarity = if is_opening { 1.0 } else { clarity(&self.scales, &account.source, account.range(), known) };
            let offer = offer.filter(|_| clarity >= self.scales.weights.cover.least_clarity && !account.is_fragment());
            offers.extend(offer.map(|offer| Offer { chance: offer.chance * trust * clarity, ..offer }));
        }
        self.choose(brief, &grouping, offers)
    }
}
