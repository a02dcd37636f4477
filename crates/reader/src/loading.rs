//! Finds a reader by its name or its file, and tells it from others.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use taleweft_neural::{FormatError, ModelFile};

use crate::Reader;
use crate::bundle::{Bundle, checksum};
use crate::model::Model;

/// A bare encoder does not name its vectors' space, so its vectors of these are compared with the built-in reader's.
const PROBES: [&str; 3] =
    ["The court fined the company.", "A storm sank the fishing boat.", "She played the piano at her wedding."];
/// The mean cosine within one space is far above this, and between two far below.
const SAME_SPACE: f32 = 0.75;

/// Why a reader could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The file could not be read.
    #[error("cannot open the reader {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is no whole model of a known version.
    #[error("cannot use the reader {}: {cause}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FormatError,
    },
    /// The name is kept for a reader that is not in the binary.
    #[error("this build has no careful reader; choose the reader \"quick\", which is built in, or a reader's file")]
    NotBuiltIn,
}

impl Reader {
    /// The reader inside the binary, which is named `quick`. It is loaded when it first reads.
    pub fn embedded() -> Self {
        Self::new(Bundle::quick(), OnceLock::new())
    }

    /// A built-in reader by its name, or else a file: a bundle, or a bare encoder that has a [`Reader::warning`].
    pub fn open(reader: &Path) -> Result<Self, ModelError> {
        match reader.to_str() {
            Some("quick") => Ok(Self::embedded()),
            Some("careful") => Err(ModelError::NotBuiltIn),
            _ => {
                let file =
                    std::fs::read(reader).map_err(|cause| ModelError::Unreadable { path: reader.into(), cause })?;
                Self::of_file(Cow::from(file).into())
                    .map_err(|cause| ModelError::Refused { path: reader.into(), cause })
            }
        }
    }

    fn of_file(file: ModelFile) -> Result<Self, FormatError> {
        let quick = Self::embedded();
        let load = |bundle: Bundle| Model::load(&bundle).map(|model| Self::new(bundle, model.into()));
        if let Some(bundle) = Bundle::unpack(&file)? {
            return load(bundle);
        }
        if file.bytes() == quick.bundle.encoder.bytes() {
            return Ok(quick);
        }
        let mut bare = load(Bundle::around(file))?;
        if !bare.shares_space_with(&quick) {
            bare.bundle.vector_space = format!("unknown+{:08x}", checksum(&bare.bundle.encoder));
            bare.bundle.has_foreign_vectors = true;
        }
        Ok(bare)
    }

    fn new(bundle: Bundle, model: OnceLock<Model>) -> Self {
        Self { id: bundle.id(), bundle, model }
    }

    fn shares_space_with(&self, other: &Self) -> bool {
        let cosines = PROBES.map(|text| match (self.vector(text), other.vector(text)) {
            (own, theirs) if own.0.len() == theirs.0.len() => own.cosine(&theirs.0),
            _ => 0.0,
        });
        cosines.iter().sum::<f32>() >= SAME_SPACE * cosines.len() as f32
    }

    pub(crate) fn model(&self) -> &Model {
        // Loading must start no parallel work: a pool's thread that waits takes up other work, which would wait here.
        self.model.get_or_init(|| Model::load(&self.bundle).expect("the embedded models are whole, and fit each other"))
    }

    /// Whether it lies in the binary, so that its models are known to load.
    pub fn is_embedded(&self) -> bool {
        self.bundle.is_embedded
    }

    /// Its name and a fingerprint of its weights and heads, such as `quick+1a2b3c4d`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of its sentence vectors' space. Vectors of two spaces cannot be compared.
    pub fn vector_space(&self) -> &str {
        &self.bundle.vector_space
    }

    /// Its files, for the models that run after it.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// What a user must be told of a bare encoder, which came without the models that are fitted to it.
    pub fn warning(&self) -> Option<String> {
        let vectors = match self.bundle.has_foreign_vectors {
            true => {
                " Its sentence vectors are in an unknown space, so every tone is neutral and nuclearity ignores them."
            }
            false => "",
        };
        self.bundle.order.is_none().then(|| {
            format!(
                "this reader's file has an encoder but no heads. Entities, speakers and relations come from the built-in \
                 reader's models, and events are ordered without a model.{vectors} `taleweft-train bundle refit` makes \
                 a whole reader of it"
            )
        })
    }
}
