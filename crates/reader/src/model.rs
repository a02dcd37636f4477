//! Loads the encoder and its heads from one file.

use std::borrow::Cow;

use serde::Deserialize;
use smol_str::SmolStr;
use taleweft_neural::{Encoder, FormatError, Linear, Seal, Weights};

use crate::linker::Linker;
use crate::parser::Parser;
use crate::tagger::{Labels, Tagger};
use crate::temporal_order::OrderHead;
use crate::windows::FRAME;
use crate::word_pieces::{PIECES_PER_ATOM, SURFACES, Vocabulary};

const SEAL: Seal = Seal { kind: "reader", version: 1 };

#[derive(Deserialize)]
struct Description {
    labels: Labels,
    pieces: Vec<SmolStr>,
    epsilon: f32,
    heads: usize,
}

pub(crate) struct Model {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) encoder: Encoder,
    pub(crate) tagger: Tagger,
    pub(crate) parser: Parser,
    pub(crate) linker: Linker,
    pub(crate) projection: Linear,
    pub(crate) order: Option<OrderHead>,
}

impl Model {
    pub(crate) fn load(file: Cow<'static, [u8]>) -> Result<Self, FormatError> {
        let weights = Weights::open(file, SEAL)?;
        let Description { labels, pieces, epsilon, heads } =
            serde_json::from_str(weights.note("reader")?).map_err(|error| FormatError::Content(error.to_string()))?;
        let encoder = Encoder::load(&weights, pieces.len(), SURFACES, heads, epsilon)?;
        if encoder.window() < PIECES_PER_ATOM + FRAME {
            return Err(FormatError::Content(format!(
                "a window of {} pieces is too short for a word",
                encoder.window()
            )));
        }
        Ok(Self {
            vocabulary: Vocabulary::new(pieces)?,
            tagger: Tagger::load(&weights, encoder.width(), &labels)?,
            parser: Parser::load(&weights, encoder.width(), labels.relation)?,
            linker: Linker::load(&weights, encoder.width())?,
            projection: Linear::load(&weights, "gist", weights.shape::<1>("gist.bias")?[0], encoder.width())?,
            order: OrderHead::for_reader(&weights, encoder.width())?,
            encoder,
        })
    }
}
