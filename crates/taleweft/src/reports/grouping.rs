//! Runs whose reports call actors by their groups.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Read, Seek, Write};
use std::ops::ControlFlow;

use rayon::prelude::*;
use taleweft_document::Document;
use taleweft_events::{Actors, Groups, clusters, common_name};
use taleweft_sources::{Cause, InputError, Loaded, Place, Record, Records};
use taleweft_tables::json_line;

use crate::{Error, OutputError, Pipeline, Progress, Watcher};

/// Only so many names are clustered, the commonest, since each is compared with each.
const MOST_NAMES: usize = 5000;

/// Follows a first run, and keeps its problems for the second to tell and count.
struct Postponing<'a>(&'a mut dyn Watcher, Vec<InputError>);

impl Watcher for Postponing<'_> {
    fn problem(&mut self, error: InputError) {
        self.1.push(error);
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.0.progress(progress)
    }
}

impl Pipeline {
    /// A pipeline whose reports, counts and networks have actors in groups, and the records to give it. For clusters
    /// they are read here, and wait in a temporary file.
    pub fn grouping(
        &self,
        actors: Option<Actors>,
        records: Records,
        watcher: &mut dyn Watcher,
    ) -> Result<(Self, Records), Error> {
        match actors {
            None => Ok((self.clone(), records)),
            Some(Actors::Groups(groups)) => Ok((self.clone().with_groups(groups), records)),
            Some(Actors::Clusters) => {
                let (counts, records) = self.count_names(records, watcher)?;
                let mut names: Vec<(String, usize)> = counts.into_iter().collect();
                names.sort_unstable_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
                names.truncate(MOST_NAMES);
                let with_vector = |(name, _): &(String, usize)| (name.clone(), self.reader().vector(name));
                let names: Vec<_> = self.install(|| names.par_iter().map(with_vector).collect());
                Ok((self.clone().without_aliases().with_groups(Groups::Clustered(clusters(&names))), records))
            }
        }
    }

    /// How often each common name is mentioned, and the records again, now read.
    fn count_names(
        &self,
        records: Records,
        watcher: &mut dyn Watcher,
    ) -> Result<(HashMap<String, usize>, Records), Error> {
        let mut file = tempfile::tempfile().map_err(OutputError::of_temporary_file)?;
        let (mut counts, mut waiting) = (HashMap::new(), Vec::new());
        let pack = |document: Document| {
            let named =
                document.entities.iter().filter_map(|it| Some((common_name(&document, it)?, it.mentions.len())));
            let line = json_line(&document);
            (named.collect::<Vec<_>>(), Place::new(document.id.as_str()), line.len(), zstd::bulk::compress(&line, 1))
        };
        let mut watcher = Postponing(watcher, Vec::new());
        self.stream(records, &mut watcher, pack, |(names, place, weight, packed)| {
            names.into_iter().for_each(|(name, mentions)| *counts.entry(name).or_default() += mentions);
            let size = packed.and_then(|packed| file.write_all(&packed).map(|()| packed.len()));
            waiting.push((place, weight, size.map_err(OutputError::of_temporary_file)?));
            Ok(())
        })?;
        file.rewind().map_err(OutputError::of_temporary_file)?;

        let count = waiting.len() as f64;
        let again = waiting.into_iter().enumerate().map(move |(at, (place, weight, size))| {
            let mut packed = vec![0; size];
            let read = file.read_exact(&mut packed);
            let unpack = move || -> io::Result<Document> {
                Ok(serde_json::from_slice(&read.and_then(|()| zstd::bulk::decompress(&packed, weight))?)?)
            };
            let mut record = Record::new(place, weight, move |place| {
                let document = unpack().map_err(|error| place.error(Cause::Unreadable(error)))?;
                Ok(Loaded { document, is_complete: true })
            });
            record.share = Some((at + 1) as f64 / count);
            Ok(record)
        });
        Ok((counts, Box::new(watcher.1.into_iter().map(Err).chain(again))))
    }
}
