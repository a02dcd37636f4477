//! The files, folders, URLs and standard input that a user names, or the bytes that one uploads.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use walkdir::{DirEntry, WalkDir};

use super::file::{InputFile, Origin, is_stdin, is_url, place_of};
use crate::compression::Compression;
use crate::error::{Cause, InputError};
use crate::options::{InputOptions, Memory};
use crate::record::{Records, only};
use crate::sniffing;
#[cfg(feature = "web")]
use crate::web::{crawl::Crawl, fetch::Fetcher};

/// The files of some inputs, listed but not yet opened.
pub struct Inputs {
    pub(super) files: Vec<Result<InputFile, InputError>>,
    pub(super) options: Arc<InputOptions>,
    #[cfg(feature = "web")]
    crawl: Option<Crawl>,
}

impl Inputs {
    /// Lists the files of each path: a file, a folder, an http or https URL, or `-` for standard input.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: InputOptions) -> Self {
        let mut inputs = Self::of(Vec::new(), options);
        for path in paths {
            let path = path.as_ref();
            let metadata = fs::metadata(path).ok().filter(|_| !is_stdin(path));
            if is_url(path) {
                inputs.files.push(Ok(InputFile { path: path.into(), size: None, origin: Origin::Web }));
            } else if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
                inputs.add_folder(path);
            } else {
                let size = metadata.filter(fs::Metadata::is_file).map(|metadata| metadata.len());
                inputs.files.push(Ok(InputFile { path: path.into(), size, origin: Origin::Named }));
            }
        }
        inputs
    }

    /// An uploaded file. Its name gives its format and its documents' ids, and is never opened.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>, options: InputOptions) -> Self {
        let bytes = bytes.into();
        let file = InputFile { path: name.into(), size: Some(bytes.len() as u64), origin: Origin::Memory(bytes) };
        Self::of(vec![Ok(file)], options)
    }

    /// Web pages. Unlike [`Inputs::new`], this takes nothing for the name of a file.
    pub fn from_urls(urls: impl IntoIterator<Item = impl AsRef<str>>, options: InputOptions) -> Self {
        let file = |url: &str| Ok(InputFile { path: url.into(), size: None, origin: Origin::Web });
        Self::of(urls.into_iter().map(|url| file(url.as_ref())).collect(), options)
    }

    fn of(files: Vec<Result<InputFile, InputError>>, options: InputOptions) -> Self {
        Self {
            files,
            options: Arc::new(options),
            #[cfg(feature = "web")]
            crawl: None,
        }
    }

    /// Takes from `memory` what was recognised or converted before.
    pub fn recall_from(&mut self, memory: Arc<dyn Memory>) {
        Arc::make_mut(&mut self.options).memory = Some(memory);
    }

    /// Whether any of the inputs is a URL.
    pub fn has_urls(&self) -> bool {
        self.files.iter().flatten().any(|file| matches!(file.origin, Origin::Web))
    }

    /// Makes the URLs the seeds of a crawl, whose pages come after all files.
    #[cfg(feature = "web")]
    pub fn crawling(self, crawl: Crawl) -> Self {
        Self { crawl: Some(crawl), ..self }
    }

    fn add_folder(&mut self, folder: &Path) {
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let (name, before, mut skipped) = (place_of(folder).file, self.files.len(), Vec::new());
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((metadata, _)) if !metadata.is_file() => {}
                Ok((_, path)) if path.extension().is_some_and(|it| it.as_encoded_bytes().starts_with(b"taleweft")) => {}
                Ok((_, path)) if !sniffing::is_taken(&path, &self.options, || head_of(&path)) => skipped.push(path),
                Ok((metadata, path)) => {
                    let origin = Origin::Folder(name.clone());
                    self.files.push(Ok(InputFile { path, size: Some(metadata.len()), origin }));
                }
                Err(error) => {
                    let place = place_of(error.path().unwrap_or(folder));
                    // A link back up leads only to files that are listed already.
                    self.files.extend(error.into_io_error().map(|error| Err(place.error(error))));
                }
            }
        }
        if self.files.len() == before {
            self.files.push(Err(place_of(folder).error(Cause::EmptyFolder)));
        }
        if let Some(example) = skipped.first() {
            let cause = Cause::Skipped { count: skipped.len(), example: place_of(example).to_string() };
            self.files.push(Err(place_of(folder).error(cause)));
        }
    }

    /// Whether the user has named each file, and all have one extension. An option can then be meant for no others.
    fn are_one_kind(&self) -> bool {
        let files = || self.files.iter().flatten();
        let extension = |file: &InputFile| Compression::split_extension(&file.path).0;
        let first = files().next().and_then(extension);
        files().all(|file| !matches!(file.origin, Origin::Folder(_)) && extension(file) == first)
    }

    /// The records of each file in turn.
    pub fn records(self) -> Records {
        #[cfg(feature = "web")]
        if let Some(crawl) = self.crawl {
            let mut files = self.files;
            let urls = files.extract_if(.., |file| matches!(file, Ok(InputFile { origin: Origin::Web, .. })));
            let seeds = urls.flatten().map(|url| url.path.to_string_lossy().into()).collect();
            let pages = crawl.records(seeds, Fetcher::default(), self.options.clone());
            return Box::new(Self { files, options: self.options, crawl: None }.records().chain(pages));
        }
        let total: Option<u64> = self.files.iter().flatten().map(|file| file.size).sum();
        let taken = Arc::new(AtomicU64::new(0));
        let is_only_kind = self.are_one_kind();
        let (counter, options) = (taken.clone(), self.options);
        #[cfg(feature = "web")]
        let mut fetcher = Fetcher::default();
        let records = self.files.into_iter().flat_map(move |file| match file {
            #[cfg(feature = "web")]
            Ok(InputFile { path, origin: Origin::Web, .. }) => {
                fetcher.records(&path.to_string_lossy(), &options, is_only_kind)
            }
            Ok(file) => file.records(&options, is_only_kind, counter.clone()),
            Err(error) => only(Err(error)),
        });
        Box::new(records.map(move |record| {
            let mut record = record?;
            record.share = total.map(|total| (taken.load(Ordering::Relaxed) as f64 / total.max(1) as f64).min(1.0));
            Ok(record)
        }))
    }
}

fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(sniffing::HEAD_BYTES as u64).read_to_end(&mut head));
    head
}
