//! Saving prepared documents in short transactions, so that other writers get their turn and little is ever lost.

use std::cell::RefCell;
use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use taleweft_library::Library;
use taleweft_sources::{InputError, Record, Records};

use crate::batch::Begun;
use crate::{Error, Pipeline, Progress, Watcher};

/// A document waits this long to be saved, at first and at most. Each commit rewrites many pages of the indexes, so
/// a long run commits less often.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// The most bytes of documents that wait.
const WEIGHT: usize = 16 << 20;

type Save<'a, T> = dyn FnMut(&mut Library, Vec<T>) -> Result<(), Error> + 'a;

impl Pipeline {
    /// Does `work` on each record, which gives an item and about how many bytes it holds, and has `save` store those
    /// in order, a few seconds' worth at a time. What was done is saved and settled even if the run is cancelled.
    pub(super) fn write_all<'a, T: Send + 'static>(
        &'a self,
        library: &mut Library,
        records: Records,
        watcher: &mut dyn Watcher,
        work: impl Fn(Record) -> Result<Begun<'a, (T, usize)>, InputError> + Sync,
        save: &mut Save<'_, T>,
    ) -> Result<Progress, Error> {
        let (items, last_saved) = (Vec::new(), Instant::now());
        let writer =
            RefCell::new(Writer { library, save, items, weight: 0, last_saved, wait: FIRST_WAIT, failure: None });
        let take = |(item, weight): (T, usize)| {
            let mut writer = writer.borrow_mut();
            writer.items.push(item);
            writer.weight += weight;
            if writer.weight > WEIGHT { writer.save() } else { Ok(()) }
        };
        let result = self.stream_records(records, &mut Saving { writer: &writer, watcher }, work, take);
        let mut writer = writer.into_inner();
        if let Some(failure) = writer.failure.take() {
            return Err(failure);
        }
        if !matches!(result, Err(Error::Library(_))) {
            writer.save()?;
            writer.library.settle()?;
        }
        result
    }
}

struct Writer<'a, T> {
    library: &'a mut Library,
    save: &'a mut Save<'a, T>,
    items: Vec<T>,
    weight: usize,
    last_saved: Instant,
    wait: Duration,
    failure: Option<Error>,
}

impl<T> Writer<'_, T> {
    fn save(&mut self) -> Result<(), Error> {
        if !self.items.is_empty() {
            (self.save)(self.library, mem::take(&mut self.items))?;
        }
        (self.weight, self.last_saved, self.wait) = (0, Instant::now(), LONGEST_WAIT.min(self.wait * 2));
        Ok(())
    }
}

/// A watcher that also saves what has waited long enough, even while no document arrives.
struct Saving<'w, 'a, T> {
    writer: &'w RefCell<Writer<'a, T>>,
    watcher: &'w mut dyn Watcher,
}

impl<T> Watcher for Saving<'_, '_, T> {
    fn problem(&mut self, error: InputError) {
        self.watcher.problem(error);
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        let mut writer = self.writer.borrow_mut();
        if !writer.items.is_empty()
            && writer.last_saved.elapsed() > writer.wait
            && let Err(failure) = writer.save()
        {
            writer.failure = Some(failure);
            return ControlFlow::Break(());
        }
        self.watcher.progress(progress)
    }
}
