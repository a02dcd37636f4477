//! A word with its labels, in the terms of Universal Dependencies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::Span;

named! {
    /// A universal part of speech.
    #[derive(Default)]
    Upos, "part of speech" {
        Adj = "ADJ", Adp = "ADP", Adv = "ADV", Aux = "AUX", Cconj = "CCONJ", Det = "DET", Intj = "INTJ",
        Noun = "NOUN", Num = "NUM", Part = "PART", Pron = "PRON", Propn = "PROPN", Punct = "PUNCT",
        Sconj = "SCONJ", Sym = "SYM", Verb = "VERB", #[default] X = "X",
    }
}

impl Upos {
    /// Whether it is that of a noun, a name, a verb or an adjective: the words that say what a text is about.
    pub fn is_content(self) -> bool {
        matches!(self, Self::Noun | Self::Propn | Self::Verb | Self::Adj)
    }
}

/// A word of a document. Its form is the text of its span.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Word {
    /// Where the word starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its dictionary form.
    pub lemma: SmolStr,
    /// Its universal part of speech.
    pub upos: Upos,
    /// Its Penn Treebank tag, or nothing.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub xpos: SmolStr,
    /// Its features as CoNLL-U writes them (`Number=Sing|Person=3`), or nothing.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub features: SmolStr,
    /// The word that it depends on. A sentence's root has none.
    pub head: Option<usize>,
    /// Its relation to its head, with any subtype (`nsubj:pass`).
    pub relation: SmolStr,
    /// WordNet's broad class for a noun or verb (`noun.person`).
    #[serde(default)]
    pub supersense: Option<SmolStr>,
    /// Whether the model takes the word for an event that really happened.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub realis: bool,
}

impl Word {
    /// Where the word stands in the text.
    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end }
    }

    /// The relation without its subtype: `nsubj` for `nsubj:pass`.
    pub fn base_relation(&self) -> &str {
        self.relation.bytes().position(|byte| byte == b':').map_or(&self.relation, |colon| &self.relation[..colon])
    }

    /// The value of one feature: `Sing` for `Number`.
    pub fn feature(&self, name: &str) -> Option<&str> {
        self.features.split('|').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}
