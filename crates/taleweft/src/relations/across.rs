//! The related sentences of similar documents.

use rayon::prelude::*;
use taleweft_document::Document;
use taleweft_reports::relations::AcrossRow;
use taleweft_sources::Records;
use taleweft_tables::{Encoded, Sink};

use super::{Across, Collection, Part};
use crate::{Destination, Error, Pipeline, Progress, Watcher};

/// The pairs of documents that each thread takes between two writes.
const MATCHES_PER_THREAD: usize = 16;

impl Pipeline {
    /// Reads records, and writes the related sentences of those that are similar. It also gives how many were.
    pub fn relate_across(
        &self,
        records: Records,
        across: &Across,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<(usize, Progress), Error> {
        let (mut sink, mut parts) = (Sink::<AcrossRow>::new(destination)?, Vec::new());
        let (encoder, parts_of) = (sink.encoder, |document: Document| Part::all_of(&self.with_vectors(document)));
        let progress = self.stream(records, watcher, parts_of, |own| {
            parts.extend(own);
            Ok(())
        })?;
        let collection = self.install(|| Collection::new(parts, across.reach));
        let (matches, step) = (collection.matches(), MATCHES_PER_THREAD * self.pool.current_num_threads());
        for start in (0..matches).step_by(step) {
            let numbers = (start..matches.min(start + step)).into_par_iter();
            let encode = |number: usize| across.encode(self.relater(), collection.pairs(number), encoder);
            let encoded: Vec<Encoded> = self.install(|| numbers.map(encode).collect());
            encoded.into_iter().try_for_each(|encoded| sink.write(encoded))?;
            if watcher.progress(&Progress { share: Some(start as f64 / matches as f64), ..progress }).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok((matches, progress.unless_all_failed(|| sink.finish())?))
    }
}
