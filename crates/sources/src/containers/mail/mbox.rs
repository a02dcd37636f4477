//! A mailbox (RFC 4155), cut into its mails. The library's own reader would hold a mail of any size.

use std::io::{self, BufRead, BufReader, Read};

use super::{message, mime};
use crate::content::{Context, Members};
use crate::error::{Cause, Place, catching};
use crate::format::InputFormat::Mbox;
use crate::limits;

/// Whether a line stands between two mails. A sentence that starts with "From" has no clock's time.
fn is_separator(line: &[u8]) -> bool {
    let has_clock =
        || line.windows(5).any(|five| five[2] == b':' && [0, 1, 3, 4].iter().all(|&at| five[at].is_ascii_digit()));
    let has_year =
        || line.split(u8::is_ascii_whitespace).any(|word| word.len() == 4 && word.iter().all(u8::is_ascii_digit));
    line.starts_with(b"From ") && (line.trim_ascii() == b"From" || has_clock() && has_year())
}

/// Whether lines end in a carriage return alone, as on the classic Mac OS.
fn has_bare_returns(head: &[u8]) -> bool {
    !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r')
}

/// A stream with a line feed in the place of each carriage return.
struct WithLineFeeds(Box<dyn Read + Send>);

impl Read for WithLineFeeds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        buffer[..count].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(count)
    }
}

pub(crate) fn is_start(head: &[u8]) -> bool {
    let end = if has_bare_returns(head) { b'\r' } else { b'\n' };
    let mut lines = head.split(|&byte| byte == end);
    lines.next().is_some_and(is_separator) && lines.next().and_then(mime::header_name).is_some()
}

struct Mailbox {
    bytes: BufReader<Box<dyn Read + Send>>,
    /// The lines that have been read.
    lines: usize,
    is_over: bool,
}

impl Mailbox {
    /// The bytes up to the next separator, or none if there are too many.
    fn next(&mut self) -> Result<Option<Vec<u8>>, Cause> {
        let (mut mail, mut line) = (Some(Vec::new()), Vec::new());
        loop {
            line.clear();
            self.is_over = true;
            let length = (&mut self.bytes).take(limits::RECORD as u64).read_until(b'\n', &mut line)?;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            (self.lines, self.is_over) = (self.lines + 1, length == 0);
            if self.is_over || is_separator(line) {
                return Ok(mail);
            }
            let quotes = line.iter().take_while(|&&byte| byte == b'>').count();
            mail.take_if(|mail| mail.len() > limits::BINARY);
            if let Some(mail) = &mut mail {
                mail.extend_from_slice(&line[usize::from(quotes > 0 && line[quotes..].starts_with(b"From "))..]);
            }
        }
    }
}

pub(crate) fn members(place: Place, head: &[u8], mut bytes: Box<dyn Read + Send>, context: Context) -> Members {
    if has_bare_returns(head) {
        bytes = Box::new(WithLineFeeds(bytes));
    }
    let (mut mailbox, mut number) = (Mailbox { bytes: BufReader::new(bytes), lines: 0, is_over: false }, 0);
    let mails = std::iter::from_fn(move || -> Option<Members> {
        let start = Some(place.at(mailbox.lines.max(1))).filter(|_| !mailbox.is_over)?;
        let is_first = mailbox.lines == 0;
        let mail = match mailbox.next() {
            Ok(Some(bytes)) if bytes.trim_ascii().is_empty() && is_first => return Some(Box::new(std::iter::empty())),
            Ok(Some(bytes)) if bytes.trim_ascii().is_empty() => Err(Mbox.cut_short()),
            Ok(Some(bytes)) => catching(|| mime::parse(&bytes)),
            Ok(None) => Err(Cause::TooLarge { what: "mail", limit: limits::BINARY }),
            Err(cause) => Err(cause),
        };
        number += 1;
        let (id, folder) = (format!("{}#{number}", place.file), format!("{}/{number}", place.file));
        Some(match mail {
            Ok(mail) => message::members(mail, &start, &id, &folder, &context),
            Err(cause) => Box::new(std::iter::once(Err(start.error(cause)))),
        })
    });
    Box::new(mails.flatten())
}
