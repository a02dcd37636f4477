//! Why an input, or one document in it, was not read.

use std::fmt;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use taleweft_document::{DateError, InvalidDocument, Remediable, Remedy, counted};

use crate::limits;

/// Why a page that was searched for text is left out. Nothing is missing then.
pub(crate) const ONLY_PICTURES: &str = "only pictures without text were found there";

/// Where in the inputs something stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file as the user named it, or `stdin`.
    pub file: Arc<str>,
    /// The line, counted from 1, unless the whole file is meant.
    pub line: Option<usize>,
}

impl Place {
    /// A whole file.
    pub fn new(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: None }
    }

    /// A line of the same file.
    pub fn at(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }

    /// The place that is `lines` further down.
    pub(crate) fn below(&self, lines: usize) -> Self {
        self.at(self.line.unwrap_or(1) + lines)
    }

    /// An error at this place.
    pub fn error(&self, cause: impl Into<Cause>) -> InputError {
        InputError { place: self.clone(), cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(formatter, ", line {line}"))
    }
}

/// An input, or one document in it, that was not read.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct InputError {
    /// Where it is.
    pub place: Place,
    /// What is wrong. It may have a [`Remedy`].
    pub cause: Cause,
}

impl InputError {
    /// Whether something that the user asked for is missing from the results. Otherwise this is only a note.
    pub fn is_failure(&self) -> bool {
        match &self.cause {
            Cause::Skipped { .. } | Cause::Undated(_) | Cause::PassedOver(_) | Cause::NoColumn(_) => false,
            Cause::Unrecognised(_) | Cause::LostCharacters(_) => false,
            Cause::UnreadPages { cause, .. } => cause != ONLY_PICTURES,
            _ => true,
        }
    }

    /// How many files, sheets or rows this note says were passed over.
    pub fn skipped(&self) -> usize {
        match &self.cause {
            Cause::Skipped { count, .. } => *count,
            // An attached archive's files are counted by the next note.
            Cause::PassedOver(cause) => usize::from(!matches!(**cause, Cause::EmptyFolder)),
            _ => 0,
        }
    }

    /// How many pages it says were not read.
    pub fn unread_pages(&self) -> usize {
        let length = |range: &str| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            Some(last.parse::<usize>().ok()?.checked_sub(first.parse().ok()?)?.min(u32::MAX as usize) + 1)
        };
        match &self.cause {
            Cause::UnreadPages { pages, .. } => pages.split(", ").filter_map(length).sum(),
            Cause::Unrecognised(_) => 1,
            _ => 0,
        }
    }
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error("no such file or folder")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("the packed data is cut short or damaged ({0}); fetch or pack the file again")]
    Damaged(io::Error),
    #[error("this is binary data, not text")]
    Binary,
    #[error("the text is in {language}, and only English can be read")]
    NotEnglish { language: &'static str },
    #[error("this {what} is over the limit of {} MiB; split it into smaller documents", limit >> 20)]
    TooLarge { what: &'static str, limit: usize },
    #[error("no {what} is named {wanted:?}; found {found:?}")]
    NoField { what: &'static str, wanted: String, found: Vec<String>, option: &'static str },
    #[error("not valid {format}: {fault}")]
    Malformed { format: &'static str, fault: String },
    #[error("this document was read before but does not hold together: {0}; read its text again")]
    Invalid(#[from] InvalidDocument),
    #[error("this is also where the output goes, so it is not read")]
    IsOutput,
    #[error("it holds no file to read")]
    EmptyFolder,
    #[error("skipped {count} of its files for an unknown extension, such as {example}")]
    Skipped { count: usize, example: String },
    #[error("{0}")]
    Library(String),
    #[error(
        "it unpacks to over {ratio} times its size, which no real text does; if you trust it, unpack it first",
        ratio = limits::UNPACKING_RATIO
    )]
    Swollen,
    #[error("it has over {limit} {what}; save it as text, or in smaller parts")]
    TooMany { what: &'static str, limit: usize },
    #[error("it is built too intricately to be read in good time; save it as text, or in smaller parts")]
    TooIntricate,
    #[error("this is {what}, which cannot be read; {advice}")]
    Unsupported { what: &'static str, advice: &'static str },
    #[error("it is encrypted; save a copy without a password or copy protection")]
    Encrypted,
    #[error("{program} is needed to read it; install that ({command}), and try again")]
    NeedsProgram { program: &'static str, command: &'static str },
    #[error("{program} failed on it: {fault}")]
    ProgramFailed { program: &'static str, fault: String },
    #[error("left out {} {pages}: {cause}", if pages.contains([',', '-']) { "pages" } else { "page" })]
    UnreadPages { pages: String, cause: String },
    #[error("any words that stand in this photo were left out: {0}")]
    Unrecognised(String),
    #[error(transparent)]
    Picture(#[from] taleweft_pictures::PictureError),
    #[error("no column is named {0:?}, so it is read without that")]
    NoColumn(String),
    #[error("it holds no text")]
    NoText,
    #[error("no article was found in this page; if a script draws it, save it from a browser")]
    NoArticle,
    #[error("{0}; the document is read without a date")]
    Undated(DateError),
    #[error("\u{fffd} stands for {} that could not be decoded, here or before it was saved", counted(*.0, "character"))]
    LostCharacters(usize),
    #[cfg(feature = "web")]
    #[error(transparent)]
    Web(#[from] crate::web::error::WebError),
    #[error("it is not about the topic (score {score:.2})")]
    OffTopic { score: f32 },
    #[error("the crawl has reached its limit of {limit}")]
    Stopped { limit: &'static str },
    #[error("left out: {0}")]
    PassedOver(Box<Cause>),
    #[error("{0}")]
    WithRemedy(Box<Cause>, Remedy),
    #[error("Taleweft itself failed on this document ({0}); please report that")]
    Internal(String),
}

impl Remediable for InputError {
    fn remedy(&self) -> Option<Remedy> {
        self.cause.remedy()
    }
}

impl Remediable for Cause {
    fn remedy(&self) -> Option<Remedy> {
        Some(match self {
            Self::Binary => Remedy::set("if it is UTF-16 without a byte order mark", "encoding", &["utf-16le"]),
            Self::NotEnglish { .. } => Remedy::switch("to read it all the same", "any_language"),
            Self::NoField { option, .. } => Remedy::set("to name the right one", option, &[]),
            Self::EmptyFolder => Remedy::set("to read files with other extensions", "format", &[]),
            Self::Skipped { .. } => Remedy::set("to read them all", "format", &[]),
            Self::Undated(DateError::DayOrMonth(_)) => {
                Remedy::set("to give it one", "date_order", &["day-first", "month-first"])
            }
            Self::PassedOver(cause) => return cause.remedy(),
            Self::WithRemedy(_, remedy) => *remedy,
            _ => return None,
        })
    }
}

/// Runs work that parses a user's bytes with a library that may panic on them.
pub fn catching<T>(work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Cause::of_panic(&*panic)))
}

impl Cause {
    pub(crate) const TOO_DEEP: Self = Self::TooMany { what: "elements inside one another", limit: limits::NESTING };

    /// The same as a note, which fails nothing.
    pub(crate) fn passed_over(self) -> Self {
        Self::PassedOver(self.into())
    }

    /// The same, with a remedy that only this place knows.
    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self::WithRemedy(self.into(), remedy)
    }

    /// The cause that stands for a caught panic.
    pub fn of_panic(panic: &(dyn std::any::Any + Send)) -> Self {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Self::Internal(text.unwrap_or("no message").to_owned())
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        let error = match error.downcast::<Cause>() {
            Ok(cause) => return cause,
            Err(error) => error,
        };
        match error.kind() {
            io::ErrorKind::NotFound => Cause::Missing,
            // Only the decompressors make errors that are not the system's.
            _ if error.raw_os_error().is_none() => Cause::Damaged(error),
            _ => Cause::Unreadable(error),
        }
    }
}
