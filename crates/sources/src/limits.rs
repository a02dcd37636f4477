//! The largest inputs that are read, in bytes after unpacking.

use std::time::Duration;

/// A document's text: about 1.8 million words. Reading takes about 1 KiB a word, and two large documents may be read
/// at a time, which a computer with 8 GB must survive.
pub const TEXT: usize = 10 << 20;

/// A raw JSON object or a table's row. It holds the longest text, even with six bytes of escape for each of its own.
pub const RECORD: usize = 64 << 20;

/// A document that has its words already, in JSON or CoNLL-U: the longest text takes about half of it.
pub const PARSED: usize = 1 << 30;

/// A web page or a Markdown file, and the drawing of one page of a PDF.
pub const PAGE: usize = 32 << 20;

/// A PDF, a picture, a mail, the text parts of an office file or EPUB together, and a zip file that cannot be read in
/// place.
pub const BINARY: usize = 256 << 20;

/// A file that is no document: a story with its pictures, schemas, GeoJSON, or a list of roles or aliases.
pub const OTHER_FILE: usize = 256 << 20;

/// A feed, and a response from the web or in a WARC file.
pub const DOWNLOAD: usize = 64 << 20;

/// How many times its size an input may unpack to, beyond [`UNPACKED_FREELY`]. Text packs to a third or a tenth.
pub const UNPACKING_RATIO: u64 = 200;

/// What an input of any size may unpack to.
pub const UNPACKED_FREELY: u64 = 8 << 20;

/// Archives and mails inside one another.
pub const ARCHIVE_DEPTH: usize = 5;

/// The parts of a mail.
pub const MAIL_PARTS: usize = 2_000;

/// The pages of a TIFF file.
pub const FRAMES: usize = 10_000;

/// Elements inside one another, in HTML and XML.
pub const NESTING: usize = 400;

/// A page's elements and runs of text.
pub const NODES: usize = 500_000;

/// A feed's entries.
pub const ENTRIES: usize = 200_000;

/// The time for parsing one page or PDF.
pub const PARSING_TIME: Duration = Duration::from_secs(60);

/// The time for another program to recognise one page, or to convert one file.
pub const PROGRAM_TIME: Duration = Duration::from_secs(120);
