//! Loads the encoder and its heads from a bundle's files.

use serde::Deserialize;
use smol_str::SmolStr;
use taleweft_entities::Scorers;
use taleweft_neural::{Encoder, FormatError, Linear, Seal};

use crate::bundle::Bundle;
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
    /// From the mean of a sentence's states to its vector.
    pub(crate) projection: Linear,
    pub(crate) order: Option<OrderHead>,
    pub(crate) scorers: Scorers,
}

impl Model {
    pub(crate) fn load(bundle: &Bundle) -> Result<Self, FormatError> {
        let weights = bundle.encoder.weights(SEAL)?;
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
            order: bundle.order.as_ref().map(|file| OrderHead::load(file, &weights, encoder.width())).transpose()?,
            scorers: Scorers::load(bundle.entities.bytes().to_vec().into())?,
            encoder,
        })
    }
}
