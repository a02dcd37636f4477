//! A reader's files: the encoder, and every model that was fitted to it.

use serde::Deserialize;
use taleweft_neural::{FormatError, ModelFile, Seal};

const SEAL: Seal = Seal { kind: "bundle", version: 1 };

macro_rules! embedded {
    ($name:literal) => {{
        static BYTES: &[u8] = include_bytes!(concat!("../../../models/", $name, ".model"));
        ModelFile::embedded(BYTES)
    }};
}

#[derive(Deserialize)]
struct Manifest {
    name: String,
    vector_space: String,
}

/// A reader's files. Only a bare encoder's lack any, and the crates that run the later models load those.
pub struct Bundle {
    pub(crate) name: String,
    pub(crate) vector_space: String,
    pub(crate) is_embedded: bool,
    pub(crate) encoder: ModelFile,
    pub(crate) entities: ModelFile,
    pub(crate) order: Option<ModelFile>,
    /// The relation model, which shares the encoder's table of pieces.
    pub relations: Option<ModelFile>,
    /// The head for tone, on sentence vectors.
    pub tone: ModelFile,
    /// The head for nuclearity, on sentence vectors and cues.
    pub nuclearity: ModelFile,
    /// Whether a bare encoder's vectors are in another space than the built-in heads', to which they would be noise.
    pub has_foreign_vectors: bool,
}

impl Bundle {
    pub(crate) fn quick() -> Self {
        Self {
            name: "quick".into(),
            vector_space: "all-MiniLM-L6-v2".into(),
            is_embedded: true,
            encoder: embedded!("reader"),
            entities: embedded!("entities"),
            order: Some(embedded!("order")),
            relations: Some(embedded!("relations")),
            tone: embedded!("tone"),
            nuclearity: embedded!("nuclearity"),
            has_foreign_vectors: false,
        }
    }

    /// Nothing if the file is of another kind.
    pub(crate) fn unpack(file: &ModelFile) -> Result<Option<Self>, FormatError> {
        let weights = match file.weights(SEAL) {
            Err(FormatError::Kind(_)) => return Ok(None),
            weights => weights?,
        };
        let Manifest { name, vector_space } =
            serde_json::from_str(weights.note(SEAL.kind)?).map_err(|error| FormatError::Content(error.to_string()))?;
        Ok(Some(Self {
            name,
            vector_space,
            is_embedded: false,
            encoder: weights.file("reader")?,
            entities: weights.file("entities")?,
            order: Some(weights.file("order")?),
            relations: Some(weights.file("relations")?),
            tone: weights.file("tone")?,
            nuclearity: weights.file("nuclearity")?,
            has_foreign_vectors: false,
        }))
    }

    /// An encoder that came without heads. It borrows those that see no states of it.
    pub(crate) fn around(encoder: ModelFile) -> Self {
        Self { name: "unnamed".into(), is_embedded: false, encoder, order: None, relations: None, ..Self::quick() }
    }

    /// The name, and a fingerprint of the files that decide what is read in a document.
    pub(crate) fn id(&self) -> String {
        let files = [Some(&self.encoder), Some(&self.entities), self.order.as_ref()];
        let fingerprint = files.iter().fold(0u32, |mixed, file| mixed.rotate_left(11) ^ file.map_or(0, checksum));
        format!("{}+{fingerprint:08x}", self.name)
    }
}

pub(crate) fn checksum(file: &ModelFile) -> u32 {
    Seal::checksum_in(file.bytes()).unwrap_or_default()
}
