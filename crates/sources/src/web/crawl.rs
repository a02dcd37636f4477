//! The focused crawl: from seed pages, always the most promising link next.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use url::Url;

use super::error::WebError;
use super::fetch::{Fetcher, PAUSE, Target, place_of};
use super::links::{self, Link};
use crate::error::{Cause, InputError, Place, catching};
use crate::options::InputOptions;
use crate::record::{Record, Records};

/// The most links that wait. The least promising ones make room.
const WAITING: usize = 20_000;

/// The share of a link's promise that comes from the page that it stands on, and not from its own words.
const INHERITED: f32 = 0.3;

/// How relevant each of some texts is, from 0 to 1.
type Score = dyn FnMut(&[&str]) -> Vec<f32> + Send;

/// What a crawl looks for, and how far it goes.
pub struct Crawl {
    /// The most pages to ask for, seeds included.
    pub pages: usize,
    /// The longest that the whole crawl takes.
    pub time: Duration,
    /// The least time between two requests to a host.
    pub pause: Duration,
    /// Whether to keep to the seeds' hosts.
    pub same_site: bool,
    /// The score under which a page is left out, unless it is a seed. Its links still count.
    pub least_score: f32,
    score: Box<Score>,
}

impl Crawl {
    /// A crawl of 30 pages. `score` rates the words of links, and pages' texts, from 0 to 1.
    pub fn new(score: impl FnMut(&[&str]) -> Vec<f32> + Send + 'static) -> Self {
        let time = Duration::from_secs(30 * 60);
        Self { pages: 30, time, pause: PAUSE, same_site: false, least_score: 0.3, score: Box::new(score) }
    }

    /// The relevant pages, and a note for each of the others. Each is fetched when it is asked for.
    pub(crate) fn records(self, seeds: Vec<String>, mut fetcher: Fetcher, options: Arc<InputOptions>) -> Records {
        fetcher.pause = self.pause;
        fetcher.deadline = Instant::now().checked_add(self.time);
        let sites = seeds.iter().filter_map(|seed| Some(site(&Url::parse(seed).ok()?).to_owned())).collect();
        let (waiting, seen, asked) = (Waiting::default(), HashSet::new(), 0);
        let mut crawler = Crawler { crawl: self, seeds: seeds.into(), fetcher, options, sites, waiting, seen, asked };
        Box::new(std::iter::from_fn(move || crawler.step()).flatten())
    }
}

fn site(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_start_matches("www.")
}

/// Links by their promise. Of equals, the first that was found comes first.
#[derive(Default)]
struct Waiting {
    by_promise: BTreeMap<(u32, usize), Target>,
    keys: HashMap<Url, (u32, usize)>,
    count: usize,
}

impl Waiting {
    fn add(&mut self, target: Target, promise: f32) {
        self.count += 1;
        let key = ((promise * 1e6) as u32, usize::MAX - self.count);
        let known = self.keys.entry(target.url.clone()).or_insert(key);
        if key >= *known {
            self.by_promise.remove(&std::mem::replace(known, key));
            self.by_promise.insert(key, target);
        }
        if self.by_promise.len() > WAITING {
            self.by_promise.pop_first().map(|(_, worst)| self.keys.remove(&worst.url));
        }
    }

    fn best(&mut self) -> Option<Target> {
        self.by_promise.pop_last().map(|(_, best)| best).inspect(|best| _ = self.keys.remove(&best.url))
    }
}

struct Crawler {
    crawl: Crawl,
    seeds: VecDeque<String>,
    fetcher: Fetcher,
    options: Arc<InputOptions>,
    sites: HashSet<String>,
    waiting: Waiting,
    seen: HashSet<Url>,
    asked: usize,
}

type Outcomes = Vec<Result<Record, InputError>>;

impl Crawler {
    fn step(&mut self) -> Option<Outcomes> {
        let is_late = self.fetcher.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let is_spent = self.asked >= self.crawl.pages;
        let stopped = Cause::Stopped { limit: if is_spent { "pages" } else { "time" } };
        if let Some(seed) = self.seeds.pop_front() {
            return Some(match Target::named(&seed) {
                _ if is_late || is_spent => vec![Err(place_of(&seed).error(stopped))],
                Ok(target) => self.visit(target, true),
                Err(error) => vec![Err(place_of(&seed).error(error))],
            });
        }
        let target = self.waiting.best().filter(|_| !is_spent)?;
        if is_late {
            self.waiting = Waiting::default();
            return Some(vec![Err(passed_over(Place::new(target.url.as_str()).error(stopped)))]);
        }
        // The user did not ask for this very page, so its faults fail nothing.
        Some(self.visit(target, false).into_iter().map(|outcome| outcome.map_err(passed_over)).collect())
    }

    fn visit(&mut self, target: Target, is_seed: bool) -> Outcomes {
        if !self.seen.insert(target.url.clone()) {
            return Vec::new();
        }
        let (place, mut chain) = (Place::new(target.url.as_str()), vec![target.url.clone()]);
        let is_free = is_seed || !self.crawl.same_site;
        let fetched = self.fetcher.page(target, |url| {
            let may_follow =
                (is_free || self.sites.contains(site(url))) && (chain.contains(url) || self.seen.insert(url.clone()));
            chain.push(url.clone());
            may_follow
        });
        let is_unasked = matches!(
            &fetched,
            Err(Cause::Web(WebError::Disallowed(_) | WebError::Private(_) | WebError::Delay(_) | WebError::Overloaded))
        );
        self.asked += usize::from(!is_unasked || chain.len() > 1);
        let page = match fetched {
            Ok(page) => page,
            Err(Cause::Web(WebError::LeftOut(_))) if is_seed => return Vec::new(),
            Err(cause) => return vec![Err(place.error(cause))],
        };
        if is_seed {
            self.sites.insert(site(&page.target.url).into());
        }

        let (source, mut links) = (page.target.clone(), links::of_page(&page));
        let (mut outcomes, mut page_score) = (Outcomes::new(), 0.0_f32);
        for record in page.records(&self.options, is_seed, false) {
            outcomes.push(record.and_then(|record| {
                let (place, weight) = (record.place.clone(), record.weight);
                let loaded = catching(|| Ok(record.load())).map_err(|cause| place.error(cause))??;
                let field =
                    |name| loaded.document.fields.get(name).and_then(|value| value.as_str()).unwrap_or_default();
                let score = self.score(&[&format!("{}\n\n{}", field("title"), loaded.document.text.as_str())])[0];
                page_score = page_score.max(score);
                if loaded.document.id != source.url.as_str() {
                    // A feed's entry leads to its page.
                    links.extend(Link::new(&source, Url::parse(field("source")), field("title")));
                }
                if score < self.crawl.least_score && !is_seed {
                    return Err(place.error(Cause::OffTopic { score }));
                }
                let mut record = Record::new(place, weight, |_| Ok(loaded));
                record.share = Some(self.asked as f64 / self.crawl.pages as f64);
                Ok(record)
            }));
        }
        if !links.is_empty() {
            // A seed that only lists links has done its job.
            let is_list = |error: &InputError| is_seed && matches!(error.cause, Cause::NoArticle);
            outcomes.retain(|outcome| !outcome.as_ref().is_err_and(is_list));
        }
        self.queue(links, page_score);
        outcomes
    }

    fn queue(&mut self, mut links: Vec<Link>, page_score: f32) {
        let is_in_reach = |url: &Url| !self.crawl.same_site || self.sites.contains(site(url));
        links.retain(|link| {
            self.asked < self.crawl.pages && !self.seen.contains(&link.target.url) && is_in_reach(&link.target.url)
        });
        let scores = self.score(&links.iter().map(|link| link.words.as_str()).collect::<Vec<_>>());
        for (link, score) in links.into_iter().zip(scores) {
            self.waiting.add(link.target, INHERITED * page_score + (1.0 - INHERITED) * score);
        }
    }

    fn score(&mut self, texts: &[&str]) -> Vec<f32> {
        let mut scores = (self.crawl.score)(texts);
        scores.resize(texts.len(), 0.0);
        scores
    }
}

/// A server that refuses has cut the crawl short, which is still a failure.
fn passed_over(error: InputError) -> InputError {
    if matches!(error.cause, Cause::Web(WebError::Overloaded)) {
        error
    } else {
        error.place.error(error.cause.passed_over())
    }
}
