//! The files in a zip or tar archive, read as a folder's are. Nothing is written to disk.
//!
//! A member borrows its archive, and records must own what they read. So a thread walks the archive and hands over
//! each member's bytes as they are asked for.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use crate::content::{Content, Context, Member, Members};
use crate::error::{Cause, InputError, Place, catching};
use crate::format::InputFormat;
use crate::formats::package::Zip;
use crate::sniffing;

const CHUNK: u64 = 64 << 10;

pub(crate) fn zip(place: Place, mut zip: Zip, context: Context) -> Result<Members, Cause> {
    walk(place, context, move |walker| {
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let (name, is_file) = (entry.name()?.into_owned(), entry.is_file());
            drop(entry);
            let meter = walker.context.meter.clone();
            if meter.is_exceeded() {
                return Err(Cause::Swollen);
            }
            if is_file && !walker.offer(&name, zip.by_index(index).map(|bytes| meter.unpacked(bytes))) {
                break;
            }
        }
        Ok(())
    })
}

pub(crate) fn tar(place: Place, bytes: Box<dyn Read + Send>, context: Context) -> Result<Members, Cause> {
    walk(place, context, move |walker| {
        let mut archive = tar::Archive::new(bytes);
        for entry in archive.entries()? {
            let entry = entry?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let left = entry.size();
            if entry.header().entry_type().is_file() && !walker.offer(&name, Ok::<_, Cause>(Whole { entry, left })) {
                return Ok(());
            }
        }
        // Two empty blocks end an archive, and the parser has taken one. Packing has its checksum after those.
        let rest = io::copy(&mut archive.into_inner(), &mut io::sink())?;
        if rest == 0 { Err(InputFormat::Tar.cut_short()) } else { Ok(()) }
    })
}

/// A tar member that fails where the archive is cut short, and does not just end.
struct Whole<R> {
    entry: R,
    left: u64,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.entry.read(buffer)? {
            0 if self.left > 0 && !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => {
                self.left -= count as u64;
                Ok(count)
            }
        }
    }
}

struct Walker {
    place: Place,
    context: Context,
    sender: SyncSender<Result<Content, InputError>>,
    offered: usize,
    skipped: usize,
    first_skipped: Option<String>,
}

fn walk(
    place: Place,
    context: Context,
    visit: impl FnOnce(&mut Walker) -> Result<(), Cause> + Send + 'static,
) -> Result<Members, Cause> {
    let (sender, contents) = mpsc::sync_channel(0);
    let mut walker = Walker { place, context, sender, offered: 0, skipped: 0, first_skipped: None };
    thread::Builder::new().spawn(move || {
        let fault = catching(|| visit(&mut walker)).err().or((walker.offered == 0).then_some(Cause::EmptyFolder));
        let skipped = walker.first_skipped.map(|example| Cause::Skipped { count: walker.skipped, example });
        fault.into_iter().chain(skipped).for_each(|cause| _ = walker.sender.send(Err(walker.place.error(cause))));
    })?;
    Ok(Box::new(contents.into_iter().map(|content| content.map(Member::File))))
}

impl Walker {
    /// Hands a member over for as long as it is read, and tells whether to go on.
    fn offer(&mut self, name: &str, mut bytes: Result<impl Read, impl Into<Cause>>) -> bool {
        let name = name.trim_start_matches("./");
        if name.split('/').any(|step| (step.starts_with('.') && step != "..") || step == "__MACOSX") {
            return true;
        }
        let mut chunk = Vec::new();
        let head = || {
            // A fault comes again with the next bytes.
            _ = bytes.as_mut().map(|bytes| bytes.take(sniffing::HEAD_BYTES as u64).read_to_end(&mut chunk));
            chunk.clone()
        };
        if !sniffing::is_taken(Path::new(name), &self.context.options, head) {
            self.skipped += 1;
            self.first_skipped.get_or_insert_with(|| name.into());
            return true;
        }
        self.offered += 1;
        let place = Place::new(format!("{}/{name}", self.place.file));
        let mut bytes = match bytes {
            Ok(bytes) => bytes,
            Err(cause) => return self.sender.send(Err(place.error(cause))).is_ok(),
        };
        let (sender, chunks) = mpsc::sync_channel(1);
        let member = Chunks { chunks, chunk: Cursor::default() };
        if self.sender.send(Ok(Content::named(place, member, self.context.clone()))).is_err() {
            return false;
        }
        loop {
            let read = (&mut bytes).take(CHUNK).read_to_end(&mut chunk);
            let is_last = !matches!(read, Ok(length) if length as u64 == CHUNK);
            if sender.send(read.map(|_| std::mem::take(&mut chunk))).is_err() || is_last {
                return true;
            }
        }
    }
}

/// A member's bytes on the reading side.
struct Chunks {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.chunks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.chunk.read(buffer)
    }
}
