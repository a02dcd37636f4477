//! Documents through all cores, in the inputs' order and in bounded memory.
//!
//! One thread cuts the inputs into records. The caller's thread hands each to the pool and takes the results in order.
//! The pool's tasks never wait for one another, so the reader can split a long document over the same pool.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use taleweft_document::{Document, counted};
use taleweft_sources::{InputError, Record, Records, Tracker};

use crate::batch::{self, Begun, Outcome};
use crate::{Error, OutputError, Pipeline};

/// The records in flight for each thread, and their weight. Both leave room to work on past a slow document.
const RECORDS_PER_THREAD: usize = 128;
const WEIGHT_PER_THREAD: usize = 32 << 20;

/// The longest time between two calls of [`Watcher::progress`].
pub(crate) const TICK: Duration = Duration::from_millis(100);

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The documents that are done.
    pub documents: usize,
    /// Their words.
    pub words: usize,
    /// The inputs and documents that could not be read.
    pub failures: usize,
    /// The files, sheets and rows that were passed over with a note.
    pub skipped: usize,
    /// The pages that were left out.
    pub unread_pages: usize,
    /// The share of the inputs that is done, from 0 to 1, where their size is known.
    pub share: Option<f64>,
}

impl Progress {
    pub(crate) fn count(&mut self, problem: &InputError) {
        self.failures += usize::from(problem.is_failure());
        self.skipped += problem.skipped();
        self.unread_pages += problem.unread_pages();
    }

    /// What a summary says of all that was left out, a clause each.
    pub fn gaps(&self) -> Vec<String> {
        let gaps = [
            (self.skipped, format!("skipped {}", self.skipped)),
            (self.unread_pages, format!("left {} unread", counted(self.unread_pages, "page"))),
            (self.failures, format!("{} could not be read", self.failures)),
        ];
        gaps.into_iter().filter(|(count, _)| *count > 0).map(|(_, clause)| clause).collect()
    }

    /// Writes a run's results unless all its inputs failed, so that a mistyped name does not replace yesterday's
    /// results with an empty file.
    pub fn unless_all_failed(self, finish: impl FnOnce() -> Result<(), OutputError>) -> Result<Self, Error> {
        if self.documents > 0 || self.failures == 0 {
            finish()?;
        }
        Ok(self)
    }
}

/// Follows a run, on the thread that started it.
pub trait Watcher {
    /// Takes each input or document that was not read, and each note, in its place in the order. The run goes on.
    fn problem(&mut self, error: InputError);

    /// Is called after each document, and ten times a second in between. `Break` cancels the run.
    fn progress(&mut self, _progress: &Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Takes the place of `progress` once all is read and a model is being trained or tested, with the share of that.
    fn training(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.progress(progress)
    }
}

/// Collects the problems.
impl Watcher for Vec<InputError> {
    fn problem(&mut self, error: InputError) {
        self.push(error);
    }
}

enum Message<T> {
    Cut(Result<Record, InputError>),
    End(thread::Result<()>),
    Done(usize, Outcome<T>, Option<InputError>),
}

struct Pending<T> {
    weight: usize,
    share: Option<f64>,
    outcome: Option<Outcome<T>>,
    note: Option<InputError>,
    /// Follows a scan's pages, and stops them when the run ends early.
    tracker: Option<Tracker>,
}

/// The records in flight, in the inputs' order.
struct Queue<T> {
    pending: VecDeque<Pending<T>>,
    /// The number of the first of them.
    first: usize,
    progress: Progress,
    /// Tells the thread that cuts the weight of each record that has left.
    release: Sender<usize>,
}

impl<T> Queue<T> {
    /// Gives the record's number.
    fn push(&mut self, record: Option<&Record>, outcome: Option<Outcome<T>>) -> usize {
        let (weight, share) = record.map_or((0, None), |record| (record.weight, record.share));
        self.pending.push_back(Pending { weight, share, outcome, note: None, tracker: record.and_then(Record::track) });
        self.first + self.pending.len() - 1
    }

    /// The progress with the pages of a scan that is being recognised.
    fn progress(&self) -> Progress {
        let Some(Pending { share: Some(end), tracker: Some(tracker), .. }) = self.pending.front() else {
            return self.progress;
        };
        let start = self.progress.share.unwrap_or_default();
        Progress { share: Some(start + (end - start) * tracker.share()), ..self.progress }
    }

    /// Hands on the outcomes that no earlier record holds back.
    fn drain(&mut self, watcher: &mut dyn Watcher, mut take: impl FnMut(T) -> Result<(), Error>) -> Result<(), Error> {
        while let Some(Pending { weight, share, outcome: Some(outcome), note, .. }) =
            self.pending.pop_front_if(|next| next.outcome.is_some())
        {
            note.iter().for_each(|note| self.progress.count(note));
            note.into_iter().for_each(|note| watcher.problem(note));
            match outcome {
                Ok((words, result)) => {
                    take(result)?;
                    self.progress.documents += 1;
                    self.progress.words += words;
                }
                Err(error) => {
                    self.progress.count(&error);
                    watcher.problem(error);
                }
            }
            (self.first, self.progress.share) = (self.first + 1, share.or(self.progress.share));
            _ = self.release.send(weight);
        }
        Ok(())
    }
}

impl Pipeline {
    /// Reads each record and does `work` on it, in parallel. `take` gets the results in order, on the caller's thread.
    ///
    /// ```
    /// use taleweft::{Document, Pipeline, Record};
    ///
    /// let texts = ["Ada made tea.", "Bo came and drank it."];
    /// let records = texts.into_iter().map(|text| Ok(Record::from(Document::new(text, text))));
    /// let (mut counts, mut problems) = (Vec::new(), Vec::new());
    /// let count = |document: Document| document.events.len();
    /// Pipeline::new()?.stream(Box::new(records), &mut problems, count, |count| Ok(counts.push(count)))?;
    /// assert_eq!(counts, [1, 2]);
    /// # Ok::<(), taleweft::Error>(())
    /// ```
    pub fn stream<T: Send + 'static>(
        &self,
        records: Records,
        watcher: &mut dyn Watcher,
        work: impl Fn(Document) -> T + Sync,
        take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<Progress, Error> {
        self.stream_records(records, watcher, |record| Ok(Begun::to_read(record.load()?, &work)), take)
    }

    /// Like [`Pipeline::stream`], where `begin` loads each record and decides whether to read it.
    pub(crate) fn stream_records<'a, T: Send + 'static>(
        &self,
        records: Records,
        watcher: &mut dyn Watcher,
        begin: impl Fn(Record) -> Result<Begun<'a, T>, InputError> + Sync,
        mut take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<Progress, Error> {
        let (sender, messages) = mpsc::channel();
        let (release, released) = mpsc::channel();
        let (cutter, threads) = (sender.clone(), self.pool.current_num_threads());
        // It is never joined, since it may be waiting on a pipe when the run is cancelled.
        let cutting = thread::Builder::new().spawn(move || {
            let end = catch_unwind(AssertUnwindSafe(|| cut(records, threads, &cutter, &released)));
            _ = cutter.send(Message::End(end));
        });
        cutting.map_err(|error| Error::Threads(error.to_string()))?;

        // Each record starts a task, which finds nothing left to do if an earlier one took the record into its batch.
        let waiting = Mutex::new(VecDeque::new());
        let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let run = || {
            let (numbers, records) = batch::take(&mut waiting(), threads);
            for (number, (outcome, note)) in numbers.into_iter().zip(self.process(records, &begin)) {
                _ = sender.send(Message::Done(number, outcome, note));
            }
        };
        self.pool.in_place_scope_fifo(|scope| {
            let mut queue = Queue { pending: VecDeque::new(), first: 0, progress: Progress::default(), release };
            let mut is_cut = false;
            let mut follow = || {
                while !(is_cut && queue.pending.is_empty()) {
                    match messages.recv_timeout(TICK) {
                        Ok(Message::Cut(Ok(record))) => {
                            waiting().push_back((queue.push(Some(&record), None), record));
                            scope.spawn_fifo(|_| run());
                        }
                        Ok(Message::Cut(Err(error))) => _ = queue.push(None, Some(Err(error))),
                        Ok(Message::Done(number, outcome, note)) => {
                            let done = &mut queue.pending[number - queue.first];
                            (done.outcome, done.note) = (Some(outcome), note);
                        }
                        Ok(Message::End(end)) => is_cut = end.map_or_else(|panic| resume_unwind(panic), |()| true),
                        Err(_) => {}
                    }
                    queue.drain(watcher, &mut take)?;
                    if watcher.progress(&queue.progress()).is_break() {
                        return Err(Error::Cancelled);
                    }
                }
                Ok(queue.progress)
            };
            follow().inspect_err(|_| waiting().clear())
        })
    }
}

/// Sends records while there is room for them. `released` has the weight of each that has left.
fn cut<T>(records: Records, threads: usize, sender: &Sender<Message<T>>, released: &Receiver<usize>) {
    // One thread means one core, so then cutting and working take turns. With more, the parts of a long document that
    // take one thread always have another document beside them.
    let is_full = |count: usize, weight: usize| match threads {
        1 => count >= batch::RECORDS || weight >= batch::WEIGHT,
        _ => count >= RECORDS_PER_THREAD * threads || (count > 1 && weight >= WEIGHT_PER_THREAD * threads),
    };
    let (mut count, mut weight) = (0, 0);
    for record in records {
        (count, weight) = (count + 1, weight + record.as_ref().map_or(0, |record| record.weight));
        if sender.send(Message::Cut(record)).is_err() {
            return;
        }
        let empties = threads == 1 && is_full(count, weight);
        while is_full(count, weight) || (empties && count > 0) {
            let Ok(left) = released.recv() else { return };
            (count, weight) = (count - 1, weight - left);
        }
    }
}
