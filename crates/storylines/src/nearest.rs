//! What the library has instead, for a topic that gives no story. Each is the end of an error's message.

use taleweft_library::Filter;
use taleweft_search::{Scope, Topic};

use crate::Teller;
use crate::error::Result;

/// How many are named, and the most letters of each.
const NAMED: usize = 3;
const LONGEST: usize = 80;

impl Teller<'_> {
    /// Another spelling of a topic, and the documents that come nearest to it.
    pub(crate) fn nearest(&self, name: &str, topic: &Topic, scope: &Scope) -> Result<String> {
        let (engine, mut titles) = (self.engine, Vec::new());
        for (card, _) in self.judged(topic, &engine.matches(topic, &scope.allowed)?, scope)?.0.into_iter().take(NAMED) {
            let summary = engine.library.summary(engine.catalog.cards[card].key)?;
            titles.push(summary.title.filter(|title| !title.trim().is_empty()).unwrap_or(summary.id));
        }
        let spelling = engine.respelt(name)?.map(|other| format!(". It has the spelling {other:?}"));
        Ok(spelling.unwrap_or_default() + &listed(". The nearest documents are", titles))
    }

    /// The names that most documents mention.
    pub(crate) fn best_known(&self, collection: Option<&str>) -> Result<String> {
        let filter = Filter { collections: collection.into_iter().map(String::from).collect(), ..Filter::default() };
        let entities = self.engine.library.entities(&filter, "", None, NAMED)?;
        Ok(listed(". The library has most on", entities.into_iter().map(|entity| entity.name).collect()))
    }
}

fn listed(opening: &str, names: Vec<String>) -> String {
    let quoted = |name: &String| match name.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}", format!("{}…", &name[..end])),
        None => format!("{name:?}"),
    };
    if names.is_empty() {
        String::new()
    } else {
        format!("{opening} {}", Vec::from_iter(names.iter().map(quoted)).join(", "))
    }
}
