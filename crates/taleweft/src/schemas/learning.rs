//! From records to schemas. The inputs are read once; their outlines wait in a temporary file.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use rayon::prelude::*;
use taleweft_document::Document;
use taleweft_schemas::{
    ClozeScore, Counts, Drafts, Examples, Matcher, Method, Options, Originals, Outline, Schemas, Shortfall, Signature,
    cloze,
};
use taleweft_sources::Records;

use crate::{Error, OutputError, Pipeline, Progress, Watcher};

/// The bytes of outlines that are in memory at once.
const BATCH: usize = 1 << 20;
/// The cloze test holds out one document in so many, and no more than so many.
const HELD_OUT: (u64, usize) = (10, 5000);

/// How to learn schemas from a corpus.
#[derive(Clone, Debug, Default)]
pub struct Learning {
    /// The method, the seeds and the size.
    pub options: Options,
    /// Whether to count each copy of a text that is in the corpus more than once.
    pub keep_reprints: bool,
}

/// What a corpus gave.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The schemas, with their examples.
    pub schemas: Schemas,
    /// What it had too little for.
    pub shortfalls: Vec<Shortfall>,
    /// The documents that were left out as reprints.
    pub reprints: usize,
    /// What was read.
    pub progress: Progress,
}

impl Pipeline {
    /// Learns schemas. They are the same for any order of the records and any number of threads.
    pub fn learn_schemas(
        &self,
        records: Records,
        learning: &Learning,
        watcher: &mut dyn Watcher,
    ) -> Result<Learned, Error> {
        let mut corpus = Corpus::read(self, records, learning.keep_reprints, watcher)?;
        let bonds = corpus.count(watcher, |outline| Some(Counts::of_bonds(outline, learning.options.method)))?;
        let drafts = self.install(move || Drafts::new(&bonds, &learning.options));
        let details = corpus.count(watcher, |outline| Some(drafts.details(outline)))?;
        let (mut schemas, shortfalls) = self.install(move || drafts.finish(&details));

        let (matcher, mut examples) = (Matcher::new(&schemas), Examples::default());
        corpus.fold(
            watcher,
            |found, outline| Examples::add(found, &matcher, &outline),
            |found| examples.merge(found),
        )?;
        examples.attach(&mut schemas);
        let reprints = corpus.entries.iter().filter(|entry| !entry.is_kept).count();
        Ok(Learned { schemas, shortfalls, reprints, progress: corpus.progress })
    }

    /// The paper's cloze test of its four models, on a tenth of the documents, chosen by their hashes.
    pub fn test_schemas(
        &self,
        records: Records,
        watcher: &mut dyn Watcher,
    ) -> Result<(Vec<ClozeScore>, Progress), Error> {
        let mut corpus = Corpus::read(self, records, false, watcher)?;
        let every = HELD_OUT.0.max((corpus.entries.len() / HELD_OUT.1) as u64);
        let is_held_out = |outline: &Outline| outline.signature.rank.is_multiple_of(every);
        let counts = corpus.count(watcher, |it| (!is_held_out(it)).then(|| Counts::of_bonds(it, Method::Paper)))?;
        let mut held_out = Vec::new();
        let hold = |some: &mut Vec<Outline>, outline| some.extend(Some(outline).filter(is_held_out));
        corpus.fold(watcher, hold, |some| held_out.extend(some))?;
        Ok((self.install(|| cloze(&counts, &held_out)), corpus.progress))
    }
}

struct Corpus<'a> {
    pipeline: &'a Pipeline,
    file: File,
    entries: Vec<Entry>,
    progress: Progress,
}

struct Entry {
    signature: Signature,
    length: usize,
    is_kept: bool,
}

impl<'a> Corpus<'a> {
    fn read(
        pipeline: &'a Pipeline,
        records: Records,
        keep_all: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<Self, Error> {
        let (mut file, mut entries) =
            (BufWriter::new(tempfile::tempfile().map_err(OutputError::of_temporary_file)?), Vec::new());
        let pack = |document: Document| {
            let outline = Outline::of(&document);
            (outline.signature, outline.to_bytes())
        };
        let progress = pipeline.stream(records, watcher, pack, |(signature, bytes)| {
            entries.push(Entry { signature, length: bytes.len(), is_kept: true });
            Ok(file.write_all(&bytes).map_err(OutputError::of_temporary_file)?)
        })?;
        if !keep_all {
            let originals: Originals = entries.iter().map(|entry| entry.signature).collect();
            let mut is_original = originals.sieve();
            entries.iter_mut().for_each(|entry| entry.is_kept = is_original(&entry.signature));
        }
        let file = file.into_inner().map_err(|error| OutputError::of_temporary_file(error.into_error()))?;
        Ok(Self { pipeline, file, entries, progress })
    }

    fn count(
        &mut self,
        watcher: &mut dyn Watcher,
        count: impl Fn(&Outline) -> Option<Counts> + Sync,
    ) -> Result<Counts, Error> {
        let mut counts = Counts::default();
        let count = |some: &mut Vec<Counts>, outline: Outline| some.extend(count(&outline));
        self.fold(watcher, count, |some| some.iter().for_each(|one| counts.merge(one)))?;
        Ok(counts)
    }

    /// Lets the threads `add` the kept outlines to parts, each of which `take` then gets.
    fn fold<T: Default + Send>(
        &mut self,
        watcher: &mut dyn Watcher,
        add: impl Fn(&mut T, Outline) + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> Result<(), Error> {
        self.file.rewind().map_err(OutputError::of_temporary_file)?;
        let (mut file, mut entries) = (BufReader::new(&self.file), self.entries.iter().peekable());
        let mut waiting = Vec::new();
        while entries.peek().is_some() {
            let (mut batch, mut size) = (Vec::new(), 0);
            while let Some(entry) = entries.next_if(|_| size < BATCH) {
                let mut bytes = vec![0; entry.length];
                file.read_exact(&mut bytes).map_err(OutputError::of_temporary_file)?;
                size += entry.length;
                batch.extend(entry.is_kept.then_some(bytes));
            }
            let parts = batch.par_iter().try_fold(T::default, |mut part, bytes| {
                add(&mut part, Outline::from_bytes(bytes)?);
                Some(part)
            });
            // One thread takes the last batch's parts while the others make this one's.
            let take_waiting = || waiting.drain(..).for_each(&mut take);
            let ((), parts) = self.pipeline.pool.join(take_waiting, || parts.collect::<Option<Vec<T>>>());
            waiting = parts.ok_or_else(|| OutputError::of_temporary_file(io::ErrorKind::InvalidData.into()))?;
            if watcher.progress(&self.progress).is_break() {
                return Err(Error::Cancelled);
            }
        }
        waiting.into_iter().for_each(take);
        Ok(())
    }
}
