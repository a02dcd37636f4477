//! An entity's profile as columns, and as lines for people.

use serde::Serialize;
use taleweft_document::{SmolStr, Trait, Traits};
use taleweft_tables::{Ink, Page};

/// A page shows so many words of each list.
const SHOWN: usize = 8;

/// The four lists of [`Traits`], each with a list of its words' counts beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the fields are those of `Traits`")]
pub struct TraitCells {
    pub does: Vec<SmolStr>,
    pub does_counts: Vec<usize>,
    pub undergoes: Vec<SmolStr>,
    pub undergoes_counts: Vec<usize>,
    pub has: Vec<SmolStr>,
    pub has_counts: Vec<usize>,
    pub called: Vec<SmolStr>,
    pub called_counts: Vec<usize>,
}

impl From<Traits> for TraitCells {
    fn from(Traits { does, undergoes, has, called }: Traits) -> Self {
        let [(does, does_counts), (undergoes, undergoes_counts), (has, has_counts), (called, called_counts)] =
            [does, undergoes, has, called]
                .map(|list| list.into_iter().map(|Trait { word, count }| (word, count)).unzip());
        Self { does, does_counts, undergoes, undergoes_counts, has, has_counts, called, called_counts }
    }
}

impl TraitCells {
    /// A line for each list that has words, with its label at `indent`.
    pub fn show(&self, page: &mut Page, indent: usize) {
        let lists = [
            ("called", Ink::Plain, &self.called, &self.called_counts),
            ("does", Ink::Verb, &self.does, &self.does_counts),
            ("undergoes", Ink::Verb, &self.undergoes, &self.undergoes_counts),
            ("has", Ink::Plain, &self.has, &self.has_counts),
        ];
        for (label, ink, words, counts) in lists.into_iter().filter(|list| !list.2.is_empty()) {
            let counted = |(word, &count): (&SmolStr, &usize)| match count {
                1 => word.to_string(),
                _ => format!("{word} ({count})"),
            };
            let shown: Vec<String> = words.iter().zip(counts).take(SHOWN).map(counted).collect();
            page.line(indent, indent + 10).words(Ink::Faint, label).tab(indent + 10).words(ink, &shown.join(", "));
        }
    }
}
