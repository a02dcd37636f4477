//! Work on a thread that never touches Python.
//!
//! Python's own thread waits for a job's messages without the GIL, a moment at a time, so Ctrl-C is seen at once. It
//! also feeds the job, since many iterators (a database's cursor) work only on the thread that made them.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use std::{iter, thread};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use taleweft::library::Needs;
use taleweft::sources::Cause;
use taleweft::{Document, Error, InputError, Progress, Records, Report, Watcher};

use crate::crossing::table;
use crate::failure::{Result, explained, internal};

/// The results that may wait for Python. Beyond them the job waits too.
const WAITING: usize = 16;

/// The model and the threads that jobs share.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Pipeline(pub taleweft::Pipeline);

#[pymethods]
impl Pipeline {
    #[new]
    fn new(py: Python, threads: Option<NonZeroUsize>, reader: Option<PathBuf>) -> PyResult<Self> {
        let pipeline = py.detach(|| -> Result<_> {
            let pipeline = threads.map_or_else(taleweft::Pipeline::new, taleweft::Pipeline::with_threads)?;
            Ok(reader.iter().try_fold(pipeline, |pipeline, reader| pipeline.with_reader(reader))?)
        })?;
        if let Some(warning) = pipeline.reader_warning() {
            py.import("taleweft._errors")?.call_method1("warn", (warning,))?;
        }
        Ok(Self(pipeline))
    }

    /// The same, with every document corrected by a list of aliases.
    fn with_aliases(&self, list: PathBuf) -> Result<Self> {
        Ok(Self(self.0.clone().with_aliases(&list)?))
    }
}

/// A value that becomes a Python object once it has reached Python's thread.
pub trait Outcome: for<'py> IntoPyObject<'py> + Send + 'static {}
impl<T: for<'py> IntoPyObject<'py> + Send + 'static> Outcome for T {}

/// What happened, as a word that `_jobs.py` knows, and what goes with it.
pub struct Message(pub &'static str, pub Convert);

type Convert = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

impl Message {
    fn new(kind: &'static str, value: Result<impl Outcome>) -> Self {
        Self(kind, Box::new(|py| value?.into_py_any(py)))
    }
}

/// Inputs that hold nothing of Python's, and are opened only when their turn comes.
pub type Batch = Vec<Box<dyn FnOnce() -> Records + Send>>;

/// Python's ends of a job's channels. Without them the job stops.
pub struct Ends {
    pub messages: Receiver<Message>,
    pub batches: Sender<Batch>,
    _wanted: Arc<()>,
}

/// Work that has been started.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Job {
    ends: Mutex<Option<Ends>>,
    /// What a library should hand over.
    pub needs: Needs,
}

impl Job {
    /// Starts work on the records that Python will feed it.
    pub fn start<T: Outcome>(
        pipeline: &Pipeline,
        work: impl FnOnce(&taleweft::Pipeline, Records, &mut Caller) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let ((sender, messages), (batches, fed)) = (mpsc::sync_channel(WAITING), mpsc::channel());
        let (pipeline, wanted) = (pipeline.0.clone(), Arc::new(()));
        let mut caller = Caller { messages: sender.clone(), wanted: Arc::downgrade(&wanted) };
        let ask = move || sender.send(Message::new("hungry", Ok(()))).ok().and_then(|()| fed.recv().ok());
        let records =
            iter::from_fn(ask).take_while(|batch: &Batch| !batch.is_empty()).flatten().flat_map(|open| open());
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&pipeline, Box::new(records), &mut caller)));
            let outcome = outcome.unwrap_or_else(|panic| Err(internal(Cause::of_panic(&*panic))));
            _ = caller.messages.send(Message::new("end", outcome));
        };
        thread::Builder::new().spawn(run).map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self { ends: Mutex::new(Some(Ends { messages, batches, _wanted: wanted })), needs: Needs::default() })
    }

    pub fn needing(mut self, needs: Needs) -> Self {
        self.needs = needs;
        self
    }

    /// Starts to read records, and hands Python what `work` makes of each document.
    pub fn stream<T: Outcome>(
        pipeline: &Pipeline,
        work: impl Fn(Document) -> T + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::start(pipeline, move |pipeline, records, caller| {
            let messages = caller.messages.clone();
            let take = |item| messages.send(Message::new("item", Ok(item))).map_err(|_| Error::Cancelled);
            Ok(pipeline.stream(records, caller, work, take)?.documents)
        })
    }

    /// Starts to read records, and ends with the table of the report that `make` gives.
    pub fn report<R: Report>(pipeline: &Pipeline, make: impl FnOnce() -> Result<R> + Send + 'static) -> Result<Self> {
        Self::start(pipeline, |pipeline, records, caller| {
            let report = make()?;
            table(|to| pipeline.report(records, &report, to, caller))
        })
    }

    /// Starts work that needs no records, on the pipeline's threads.
    pub fn compute<T: Outcome>(
        pipeline: &Pipeline,
        work: impl FnOnce(&taleweft::Pipeline) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        Self::start(pipeline, |pipeline, _, _| pipeline.install(|| work(pipeline)))
    }

    pub fn ends(&self) -> MutexGuard<'_, Option<Ends>> {
        self.ends.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Python, as a job sees it.
pub struct Caller {
    messages: SyncSender<Message>,
    wanted: Weak<()>,
}

impl Watcher for Caller {
    fn problem(&mut self, error: InputError) {
        let problem = (error.place.to_string(), explained(&error.cause), error.is_failure());
        _ = self.messages.send(Message::new("problem", Ok(problem)));
    }

    fn progress(&mut self, _progress: &Progress) -> ControlFlow<()> {
        if self.wanted.strong_count() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
