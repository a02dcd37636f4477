//! What Python's own thread does with a job: it waits for it, feeds it and stops it.

use std::time::Duration;

use pyo3::prelude::*;

use crate::failure::Result;
use crate::input::{Input, batch};
use crate::job::{Job, Message};

/// The longest that Python's thread waits before it looks for signals.
const MOMENT: Duration = Duration::from_millis(50);

#[pymethods]
impl Job {
    /// The next message, or none after a moment. It raises the error that ended the job.
    fn wait(&self, py: Python) -> PyResult<Option<(&'static str, Py<PyAny>)>> {
        let message = py.detach(|| self.ends().as_ref()?.messages.recv_timeout(MOMENT).ok());
        message.map(|Message(kind, value)| Ok((kind, value(py)?))).transpose()
    }

    /// Answers `hungry`. No inputs mean that there are no more.
    fn feed(&self, inputs: Vec<Input>, options: &str) -> Result<()> {
        let batch = batch(inputs, options, &self.needs)?;
        _ = self.ends().as_ref().map(|ends| ends.batches.send(batch));
        Ok(())
    }

    /// Lets the job end after the documents that it has begun.
    fn stop(&self, py: Python) {
        py.detach(|| drop(self.ends().take()));
    }
}
