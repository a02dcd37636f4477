//! Each entity's chain as a partial order, which leaves open what the text does.

use std::cmp::Reverse;

use serde::Serialize;
use taleweft_document::Document;
use taleweft_events::{KnownOrder, Order};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::chains::{show_name, show_step};
use crate::{ChainRow, Chains, Report, date_label};

/// Chains in the order of time, with the pairs of steps whose order is known.
pub struct PartialChains(Chains);

impl From<Chains> for PartialChains {
    fn from(mut chains: Chains) -> Self {
        chains.options.order = Order::Time;
        Self(chains)
    }
}

/// One entity's chain. A step comes before another only if a path of pairs leads there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PartialChainRow {
    /// The steps.
    #[serde(flatten)]
    pub chain: ChainRow,
    /// The first of each pair, as an index in the steps.
    pub earlier: Vec<usize>,
    /// The second of each pair.
    pub later: Vec<usize>,
}

impl Row for PartialChainRow {
    const COLUMNS: &[(&str, Kind)] = &{
        let mut columns = [("earlier", Kind::Integers); ChainRow::COLUMNS.len() + 2];
        columns.split_at_mut(ChainRow::COLUMNS.len()).0.copy_from_slice(ChainRow::COLUMNS);
        columns[ChainRow::COLUMNS.len() + 1].0 = "later";
        columns
    };
}

impl Report for PartialChains {
    type Row = PartialChainRow;

    fn rows(&self, document: &Document) -> Vec<PartialChainRow> {
        let order = KnownOrder::of(document);
        let row = |chain: ChainRow| {
            let (earlier, later) = order.among(&chain.events).into_iter().unzip();
            PartialChainRow { chain, earlier, later }
        };
        self.0.rows(document).into_iter().map(row).collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let mut rows = self.rows(document);
        rows.sort_by_key(|row| Reverse(row.chain.length));
        page.heading(document);
        if rows.is_empty() {
            page.line(2, 2).words(Ink::Faint, "no chains");
        }
        for PartialChainRow { chain, earlier, later } in rows {
            show_name(&chain, page);
            let mut firsts = vec![Vec::new(); chain.length];
            earlier.into_iter().zip(later).for_each(|(first, second)| firsts[second].push(first.to_string()));
            for (at, (step, &event)) in chain.steps.iter().zip(&chain.events).enumerate() {
                let event = &document.events[event];
                page.line(4, 8).put(&[(Ink::Faint, &at.to_string())]);
                show_step(step, event, "", page);
                page.words(Ink::Faint, &date_label(event));
                if !firsts[at].is_empty() {
                    page.words(Ink::Plain, &format!("after {}", firsts[at].join(", ")));
                }
            }
        }
    }
}
