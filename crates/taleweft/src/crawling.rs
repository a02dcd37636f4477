//! A focused crawl, with the model that scores its pages.

use rayon::prelude::*;
use taleweft_search::Focus;
use taleweft_sources::Crawl;

use crate::Pipeline;

impl Pipeline {
    /// A crawl that follows the links most relevant to a topic. Hand it to [`Inputs::crawling`](crate::Inputs::crawling).
    ///
    /// ```no_run
    /// use taleweft::{InputOptions, Inputs, Pipeline};
    ///
    /// let pipeline = Pipeline::new()?;
    /// let mut crawl = pipeline.crawl("the Berlin airlift");
    /// crawl.pages = 10;
    /// let records = Inputs::from_urls(["http://localhost:8000/"], InputOptions::default()).crawling(crawl).records();
    /// pipeline.stream(records, &mut Vec::new(), |document| document.id, |id| Ok(println!("{id}")))?;
    /// # Ok::<(), taleweft::Error>(())
    /// ```
    pub fn crawl(&self, topic: &str) -> Crawl {
        let (pipeline, focus) = (self.clone(), Focus::new(topic, self.vector(topic)));
        Crawl::new(move |texts| {
            pipeline
                .install(|| texts.par_iter().map(|text| focus.score(text, |piece| pipeline.vector(piece))).collect())
        })
    }
}
