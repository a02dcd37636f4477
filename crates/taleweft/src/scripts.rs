//! Script models: learn what usually happens next, ask about it, and measure the answers.
//!
//! ```
//! use taleweft::scripts::{ModelKind, Settings, read_gap};
//! use taleweft::{Document, Pipeline, Record};
//!
//! let (pipeline, story) = (Pipeline::new()?, Document::new("tea", "Ada made tea. She drank it."));
//! let records = Box::new([Ok(Record::from(story))].into_iter());
//! let (model, _) = pipeline.learn(records, Settings::new(ModelKind::WeightedBigram), &mut Vec::new())?;
//! let question = read_gap(&pipeline, &model, "Bo made coffee.", None)?;
//! assert_eq!(model.predict(&question.gap, 1)[0].slot, "drink:subj");
//! # Ok::<(), taleweft::Error>(())
//! ```

use std::path::Path;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};

use taleweft_prediction::ThesisTest;
pub use taleweft_prediction::{
    Cloze, ClozeRow, Question, StepWriter, THESIS_TABLES, ThesisRow, write_chain, write_cloze, write_predictions,
    write_thesis,
};
use taleweft_reader::Reader;
pub use taleweft_scripts::*;
use taleweft_sources::{Cause, Compression, Place, Records};

use crate::stream::TICK;
use crate::{Error, Output, Pipeline, Progress, Watcher};

/// The embedded reader's vector for a word. It is what [`WordVectors`] asks for.
pub fn word_vector(word: &str) -> Vec<f32> {
    static READER: LazyLock<Reader> = LazyLock::new(Reader::embedded);
    READER.word_vector(word)
}

/// The name of the built-in script model and of the built-in schemas. A file of that name is `./general`.
pub const GENERAL: &str = "general";

/// The built-in model, which was learned from news, lives, film plots and tales.
pub fn general() -> Model {
    static FILE: &[u8] = include_bytes!("../../../models/general.model");
    Model::from_bytes(FILE, word_vector).expect("the embedded models are whole")
}

/// Opens a model's file, or the built-in model by its name, [`GENERAL`].
pub fn open(path: &Path) -> Result<Model, Error> {
    if path.as_os_str() == GENERAL {
        return Ok(general());
    }
    let place = Place::new(path.display().to_string());
    let bytes = std::fs::read(path).map_err(|error| place.error(error))?;
    let refused = |fault: ScriptError| Cause::Malformed { format: "as a script model", fault: fault.to_string() };
    Ok(Model::from_bytes(&bytes, word_vector).map_err(|fault| place.error(refused(fault)))?)
}

/// The file for a model. Make it before the learning, so that a wrong name fails at once.
pub fn create(path: &Path) -> Result<Output<'static>, Error> {
    if Compression::split_extension(path).1.is_some() {
        return Err(Error::WrongCall("a model is not packed; end its name in .model".into()));
    }
    Ok(Output::create(path)?)
}

/// Writes a model so that this release and every later one can [`open`] it.
pub fn save(model: &Model, mut output: Output) -> Result<(), Error> {
    output.put_raw(&model.to_bytes())?;
    Ok(output.finish()?)
}

/// A question in slots or in sentences, as [`Question::parse`] takes it.
pub fn read_gap(pipeline: &Pipeline, model: &Model, text: &str, entity: Option<&str>) -> Result<Question, Error> {
    Question::parse(model, text, entity, |document| pipeline.read(document))
}

/// A story's start in slots or in sentences, as [`Question::of_steps`] takes it.
pub fn read_start(pipeline: &Pipeline, model: &Model, text: &str, entity: Option<&str>) -> Result<Question, Error> {
    Question::of_steps(model, text, entity, |document| pipeline.read(document))
}

/// The model that some settings start from.
fn base_of(settings: &Settings) -> Result<Option<Model>, Error> {
    settings.start_from.as_ref().map(|name| open(name.as_ref())).transpose()
}

impl Pipeline {
    /// Learns a script model. The watcher's share goes from 0 to 1 while it reads, and again while it trains.
    pub fn learn(
        &self,
        records: Records,
        settings: Settings,
        watcher: &mut dyn Watcher,
    ) -> Result<(Model, Progress), Error> {
        let (writer, base) = (StepWriter::new(&settings.writing)?, base_of(&settings)?);
        let mut learner = Learner::new(settings)?.starting_from(base.as_ref())?;
        let add = |chains: Vec<Chain>| {
            learner.add(&chains);
            Ok(())
        };
        let progress = self.stream(records, watcher, |mut document| writer.chains(&mut document), add)?;
        Ok((self.watch(progress, 1, watcher, |monitor| learner.finish(word_vector, monitor))?, progress))
    }

    /// Runs a cloze test. A model's last row has the mean of its scenarios, and the rows of `against` come first.
    pub fn cloze(
        &self,
        records: Records,
        test: &Cloze,
        watcher: &mut dyn Watcher,
    ) -> Result<(Vec<ClozeRow>, Progress), Error> {
        let (mut samples, base) = (vec![Vec::new(); test.models().len()], base_of(&test.settings)?);
        let progress = self.stream(records, watcher, test.sampler()?, |own| {
            samples.iter_mut().zip(own).for_each(|(samples, sample)| samples.push(sample));
            Ok(())
        })?;
        let run = |monitor: &Monitor| test.run(&samples, base.as_ref(), word_vector, monitor);
        Ok((self.watch(progress, samples.len(), watcher, run)?, progress))
    }

    /// Runs every setting of some of the [`THESIS_TABLES`] on InScript's stories.
    pub fn thesis_tables(
        &self,
        records: Records,
        tables: &[impl AsRef<str>],
        watcher: &mut dyn Watcher,
    ) -> Result<(Vec<ThesisRow>, Progress), Error> {
        let mut test = ThesisTest::new(tables);
        let progress = self.stream(records, watcher, std::convert::identity, |document| Ok(test.add(document)?))?;
        Ok((self.watch(progress, test.settings(), watcher, |monitor| test.run(word_vector, monitor))?, progress))
    }

    /// Runs work of so many jobs on the pool, while the caller's thread tells the watcher how far it is.
    fn watch<T: Send>(
        &self,
        progress: Progress,
        jobs: usize,
        watcher: &mut dyn Watcher,
        work: impl FnOnce(&Monitor) -> Result<T, ScriptError> + Send,
    ) -> Result<T, Error> {
        let (monitor, (sender, outcomes)) = (&Monitor::default(), mpsc::channel());
        let outcome = self.pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(work(monitor)));
            loop {
                let share = Some((monitor.share() / jobs as f64).min(1.0));
                if watcher.training(&Progress { share, ..progress }).is_break() {
                    monitor.cancel();
                    return None;
                }
                match outcomes.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => {}
                    outcome => return outcome.ok(),
                }
            }
        });
        Ok(outcome.ok_or(Error::Cancelled)??)
    }
}
