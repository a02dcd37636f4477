//! Long work, such as adding documents, with its progress. It goes on when the tab closes.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use schemars::JsonSchema;
use serde::Serialize;
use taleweft::{InputError, Progress, Watcher};

use crate::fault::{Fault, Result};
use crate::forms::{Field, explained};
use crate::locking::lock;

/// The most finished jobs, and the most problems of one, that are remembered.
const KEPT: usize = 200;

/// A piece of long work.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Job {
    id: usize,
    title: String,
    state: JobState,
    /// How many documents are done.
    documents: usize,
    /// The share that is done, from 0 to 1, if that is known.
    share: Option<f64>,
    /// The inputs that could not be read, each with its cause.
    problems: Vec<String>,
    /// What came of it, once it has ended.
    message: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum JobState {
    Waiting,
    Running,
    Cancelling,
    Cancelled,
    Done,
    Failed,
}

#[derive(Default)]
pub(crate) struct Jobs {
    all: Mutex<Vec<Arc<Mutex<Job>>>>,
    /// Held by the job that runs: each uses all the cores, and the library has one writer.
    turn: Arc<Mutex<()>>,
}

/// A running job's view of itself.
pub(crate) struct JobWatcher {
    job: Arc<Mutex<Job>>,
    form: &'static [Field],
}

impl Watcher for JobWatcher {
    fn problem(&mut self, error: InputError) {
        let problems = &mut lock(&self.job).problems;
        if problems.len() < KEPT {
            problems.push(explained(&error, self.form));
        }
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        let mut job = lock(&self.job);
        (job.documents, job.share) = (progress.documents, progress.share);
        if job.state == JobState::Cancelling { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Jobs {
    pub(crate) fn list(&self) -> Vec<Job> {
        lock(&self.all).iter().map(|job| lock(job).clone()).collect()
    }

    pub(crate) fn cancel(&self, id: usize) {
        for mut job in lock(&self.all).iter().map(|job| lock(job)).filter(|job| job.id == id) {
            match job.state {
                JobState::Waiting => job.state = JobState::Cancelled,
                JobState::Running => job.state = JobState::Cancelling,
                _ => {}
            }
        }
    }

    fn register(&self, title: String) -> Arc<Mutex<Job>> {
        let mut all = lock(&self.all);
        let id = all.last().map_or(1, |last| lock(last).id + 1);
        let job =
            Job { id, title, state: JobState::Waiting, documents: 0, share: None, problems: Vec::new(), message: None };
        all.retain(|old| {
            let old = lock(old);
            old.id + KEPT > id || matches!(old.state, JobState::Waiting | JobState::Running | JobState::Cancelling)
        });
        let job = Arc::new(Mutex::new(job));
        all.push(job.clone());
        job
    }

    /// Starts work on a thread of its own, after the jobs before it. The work gives a line on what came of it.
    ///
    /// `form` has the options that its sender could have set.
    pub(crate) fn start(
        &self,
        title: String,
        form: &'static [Field],
        work: impl FnOnce(&mut JobWatcher) -> Result<String> + Send + 'static,
    ) -> Job {
        let (turn, job) = (self.turn.clone(), self.register(title));
        let registered = lock(&job).clone();
        std::thread::spawn(move || {
            let _turn = lock(&turn);
            match &mut lock(&job).state {
                state @ JobState::Waiting => *state = JobState::Running,
                _ => return,
            }
            let result = catch_unwind(AssertUnwindSafe(|| work(&mut JobWatcher { job: job.clone(), form })));
            let mut job = lock(&job);
            (job.state, job.message) = match result.unwrap_or_else(|_| Err(Fault::internal())) {
                Ok(message) => (JobState::Done, Some(message)),
                _ if job.state == JobState::Cancelling => (JobState::Cancelled, None),
                Err(fault) => (JobState::Failed, Some(fault.message)),
            };
        });
        registered
    }
}
