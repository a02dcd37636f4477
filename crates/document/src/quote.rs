//! Words that someone in a text says or writes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Document, Span};

/// A quotation with any marks that it has. It may run over several paragraphs, and may lie inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Quote {
    /// Where its first word starts.
    pub start: usize,
    /// Where its last word ends.
    pub end: usize,
    /// The entity that speaks, if that is known.
    pub speaker: Option<usize>,
    /// The entity that is spoken to, if that is known.
    #[serde(default)]
    pub addressee: Option<usize>,
}

impl Quote {
    /// Gives its speaker and its addressee their places in a changed list of entities.
    pub fn renumber(&mut self, moved: impl Fn(usize) -> Option<usize>) {
        self.speaker = self.speaker.and_then(&moved);
        self.addressee = self.addressee.and_then(&moved).filter(|&addressee| Some(addressee) != self.speaker);
    }

    /// Where the quotation stands in the text.
    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end }
    }
}

impl Document {
    /// Its quotes and its reported speech in the order of their starts, each with whether it is a quote.
    /// Reported speech that is hardly more than a quote is left out.
    pub fn speech(&self) -> Vec<(&Quote, bool)> {
        let adds_words = |reported: &&Quote| {
            let later = &self.quotes[self.quotes.partition_point(|quote| quote.start < reported.start)..];
            let inside = later.iter().take_while(|quote| quote.start < reported.end);
            let quoted: usize = inside.map(|quote| quote.end.min(reported.end) - quote.start).sum();
            4 * quoted < 3 * (reported.end - reported.start)
        };
        let direct = self.quotes.iter().map(|quote| (quote, true));
        let mut all: Vec<_> =
            direct.chain(self.reported_speech.iter().filter(adds_words).map(|quote| (quote, false))).collect();
        all.sort_by_key(|(quote, _)| quote.start);
        all
    }
}
