//! The arguments of a focused crawl.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use taleweft::{Inputs, Pipeline};

use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "Crawling")]
pub struct CrawlArguments {
    /// From the URLs, follow the links most relevant to this topic
    #[arg(long, value_name = "TOPIC")]
    crawl: Option<String>,

    /// Ask for at most N pages [default: 30]
    #[arg(long, value_name = "N", requires = "crawl")]
    pages: Option<NonZeroUsize>,

    /// Keep to the URLs' own hosts
    #[arg(long, requires = "crawl")]
    same_site: bool,

    /// Leave out pages whose relevance, from 0 to 1, is under this [default: 0.3]
    #[arg(long, value_name = "SCORE", requires = "crawl")]
    least_score: Option<f32>,

    /// Wait this long between requests to a host [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "crawl", value_parser = seconds)]
    pause: Option<Duration>,

    /// End the crawl after this long [default: 1800]
    #[arg(long, value_name = "SECONDS", requires = "crawl", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl CrawlArguments {
    /// The inputs, with their URLs as seeds if a crawl is asked for.
    pub fn apply(&self, inputs: Inputs, pipeline: &Pipeline) -> Result<Inputs, Failure> {
        let Some(topic) = &self.crawl else { return Ok(inputs) };
        if !inputs.has_urls() || topic.trim().is_empty() {
            return Err(Failure::WrongCall("--crawl needs a topic, and an http or https URL to start from".into()));
        }
        let mut crawl = pipeline.crawl(topic);
        crawl.pages = self.pages.map_or(crawl.pages, NonZeroUsize::get);
        crawl.same_site = self.same_site;
        crawl.least_score = self.least_score.unwrap_or(crawl.least_score);
        crawl.pause = self.pause.unwrap_or(crawl.pause);
        crawl.time = self.time_limit.unwrap_or(crawl.time);
        Ok(inputs.crawling(crawl))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("give a number of seconds")
}
