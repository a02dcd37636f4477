//! A script model of any kind: how it is learned, saved and merged.

use std::sync::Arc;

use crate::corpus::Corpus;
use crate::counts::{Counts, Scorer};
use crate::file::{Reader, Writer, misfit};
use crate::monitor::Part;
use crate::network::Network;
use crate::word2vec::Word2vec;
use crate::{Chain, Gap, ModelKind, Monitor, ScriptError, Settings, Tally, WordVectors, slot_of};

/// Takes documents one by one, and makes a model that does not depend on their order or on the number of threads.
pub struct Learner {
    tally: Tally,
    /// Empty for a count model, whose memory follows its counts alone.
    corpus: Corpus,
    base: Option<Arc<Network>>,
}

impl Learner {
    /// A learner that has seen nothing.
    pub fn new(settings: Settings) -> Result<Self, ScriptError> {
        Ok(Self { tally: Tally::new(settings)?, corpus: Corpus::default(), base: None })
    }

    /// Lets a network start from another model's weights, if one is given. Its answers are still its own slots.
    pub fn starting_from(self, base: Option<&Model>) -> Result<Self, ScriptError> {
        match base.map(|base| &base.trained) {
            None => Ok(self),
            Some(Trained::Network(network)) if self.tally.settings.model == ModelKind::Network => {
                Ok(Self { base: Some(network.clone()), ..self })
            }
            Some(_) => Err(ScriptError::Settings("only a network can start from another, and only from one".into())),
        }
    }

    /// Takes one document's chains.
    pub fn add(&mut self, chains: &[Chain]) {
        self.tally.add(chains);
        if !self.tally.settings.model.is_counted() {
            self.corpus.add(chains);
        }
    }

    /// Makes the model, on the threads of the current rayon pool.
    pub fn finish(self, vectors: WordVectors, monitor: &Monitor) -> Result<Model, ScriptError> {
        self.train(vectors, monitor.whole())
    }

    pub(crate) fn train(self, vectors: WordVectors, part: Part) -> Result<Model, ScriptError> {
        let ((settings, mut counts), corpus) = (self.tally.finish(), self.corpus.sorted());
        let whole = settings.compact.then(|| {
            let common = counts.without_rare(settings.threshold(counts.documents));
            std::mem::replace(&mut counts, common)
        });
        if !(0..counts.slots.len()).any(|slot| counts.is_answer(slot)) {
            return Err(ScriptError::Empty);
        }
        let scorer = Scorer::new(&settings, &counts, vectors)?;
        let trained = match settings.model {
            ModelKind::Network => {
                let (base, whole) = (self.base.as_deref(), whole.as_ref().unwrap_or(&counts));
                let network = Network::train(&settings, whole, &corpus, base, vectors, part)?;
                Trained::Network(network.answering(&counts).into())
            }
            ModelKind::Word2vec => Trained::Word2vec(Word2vec::train(&settings, &counts, &corpus, part)?),
            _ => part.finish().map(|()| Trained::Nothing)?,
        };
        Ok(Model { settings: Arc::new(settings), counts, scorer, trained })
    }
}

/// Ranks the slots that could fill a gap in a chain. Any number of threads may ask it at once.
pub struct Model {
    settings: Arc<Settings>,
    /// Every kind has counts, which give its answers their evidence.
    pub(crate) counts: Counts,
    pub(crate) scorer: Scorer,
    trained: Trained,
}

enum Trained {
    Nothing,
    Network(Arc<Network>),
    Word2vec(Word2vec),
}

impl Model {
    /// The count model of some sums. It is the very one that a [`Learner`] makes of the same documents.
    pub fn from_tally(tally: Tally, vectors: WordVectors) -> Result<Self, ScriptError> {
        if !tally.settings.model.is_counted() {
            return Err(ScriptError::NotCounted(tally.settings.model.as_str()));
        }
        Learner { tally, corpus: Corpus::default(), base: None }.finish(vectors, &Monitor::default())
    }

    /// The count model of all the documents that some models were learned from.
    pub fn merge(models: &[Self], vectors: WordVectors) -> Result<Self, ScriptError> {
        let mut tally = Tally::new(models.first().ok_or(ScriptError::Empty)?.settings().clone())?;
        for model in models {
            let [ours, theirs] = [&tally.settings, model.settings()].map(|settings| serde_json::json!(settings));
            if let Some((name, _)) = ours.as_object().into_iter().flatten().find(|(name, it)| theirs[name] != **it) {
                return Err(ScriptError::Unlike(name.clone()));
            }
            tally.add_counts(&model.counts);
        }
        Self::from_tally(tally, vectors)
    }

    /// This count model, had it never seen a part of its documents.
    pub(crate) fn without(&self, part: &Tally) -> Result<Self, ScriptError> {
        let counts = self.counts.without(part);
        let scorer = self.scorer.with_counts(&self.settings, &counts)?;
        Ok(Self { settings: self.settings.clone(), counts, scorer, trained: Trained::Nothing })
    }

    /// The model as a file, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Writer::default();
        file.text(&serde_json::json!(*self.settings).to_string());
        self.counts.write(&mut file);
        match &self.trained {
            Trained::Nothing => {}
            Trained::Network(network) => network.write(&mut file, self.settings.compact),
            Trained::Word2vec(word2vec) => word2vec.write(&mut file),
        }
        file.finish()
    }

    /// Opens what [`Model::to_bytes`] gave. Only the widened model asks for `vectors`.
    pub fn from_bytes(bytes: &[u8], vectors: WordVectors) -> Result<Self, ScriptError> {
        let mut file = Reader::open(bytes)?;
        let settings: Settings = serde_json::from_str(file.text()?).map_err(misfit)?;
        settings.check().map_err(misfit)?;
        let counts = Counts::read(&mut file, settings.counted_notations())?;
        let trained = match settings.model {
            ModelKind::Network => Trained::Network(Network::read(&mut file, &counts, settings.compact)?.into()),
            ModelKind::Word2vec => Trained::Word2vec(Word2vec::read(&mut file, &settings, &counts)?),
            _ => Trained::Nothing,
        };
        Ok(Self { scorer: Scorer::new(&settings, &counts, vectors)?, settings: Arc::new(settings), counts, trained })
    }

    /// What it was learned with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many documents with chains it was learned from.
    pub fn documents(&self) -> usize {
        self.counts.documents as usize
    }

    /// Each slot that it can answer with, and how often that was seen.
    pub fn slots(&self) -> impl Iterator<Item = (&str, u32)> {
        let answers = (0..self.counts.slots.len()).filter(|&slot| self.counts.is_answer(slot));
        answers.map(|slot| (self.counts.names.list[slot].as_str(), self.counts.slots[slot].steps))
    }

    /// Whether a step's slot is one of its answers.
    pub fn knows(&self, step: &str) -> bool {
        self.number(step).is_some()
    }

    pub(crate) fn number(&self, step: &str) -> Option<usize> {
        let slot = self.counts.names.get(slot_of(step))? as usize;
        (slot < self.counts.slots.len() && self.counts.is_answer(slot)).then_some(slot)
    }

    /// Slots from fewer documents rank after all others.
    pub(crate) fn threshold(&self) -> u32 {
        self.settings.threshold(self.counts.documents)
    }

    /// A score for each slot, which is minus infinity for what is no answer.
    pub(crate) fn scores(&self, gap: &Gap) -> Vec<f32> {
        let counted = || self.scorer.scores(&self.settings, &self.counts, gap);
        let mut scores = match &self.trained {
            Trained::Nothing => counted().0,
            Trained::Network(network) => network.scores(&self.counts, gap, counted()),
            Trained::Word2vec(word2vec) => word2vec.scores(&self.settings, gap),
        };
        for (slot, score) in scores.iter_mut().enumerate() {
            *score = if self.counts.is_answer(slot) { *score } else { f32::NEG_INFINITY };
        }
        scores
    }
}
