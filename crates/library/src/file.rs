//! Opening the file, and its transactions.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};

use crate::sql::Statements;
use crate::{LibraryError, Result, migration, search};

/// The format that this release writes, and the newest that it reads.
pub(crate) const FORMAT_VERSION: u32 = 2;

/// `Tale`, where SQLite's header names the program that a file belongs to.
const APPLICATION: i32 = i32::from_be_bytes(*b"Tale");

/// How long one writer waits for another.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// A file up to these sizes is checked in full when it is opened, or before it is first written to. In a larger one
/// that would take longer than most commands, so damage shows when it is met.
const CHECKED_FOR_READING: u64 = 2 << 20;
const CHECKED_FOR_WRITING: u64 = 32 << 20;

/// One connection to a library's file.
pub struct Library {
    pub(crate) connection: Connection,
    path: PathBuf,
    is_checked: bool,
    /// When the file was last changed, if it is read without locks.
    unlocked: Option<SystemTime>,
}

impl Library {
    /// Opens a library that exists. A newer or foreign file is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        if !fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > 0) {
            return Err(LibraryError::Missing(path.into()));
        }
        Self::open_or_create(path)
    }

    /// Opens a library, and makes an empty one if there is no file. One of an earlier format is migrated, and what a
    /// killed run left undone is finished.
    pub fn open_or_create(path: &Path) -> Result<Self> {
        let library = Self::open_as_it_is(path)?;
        if library.unlocked.is_some() || !library.is_unfinished()? {
            return Ok(library);
        }
        // The last connection to close takes the log with it. If that stays, the run may still be at work.
        drop(library);
        let is_alone = !log_of(path).exists();
        let mut library = Self::open_as_it_is(path)?;
        match is_alone.then(|| library.recover()) {
            // It can still be read.
            None | Some(Ok(()) | Err(LibraryError::Full(_) | LibraryError::ReadOnly)) => Ok(library),
            Some(Err(error)) => Err(error),
        }
    }

    fn open_as_it_is(path: &Path) -> Result<Self> {
        // SQLite takes a file of one byte for an empty one.
        if fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() == 1) {
            return Err(LibraryError::Foreign(path.into()));
        }
        let mut library = Self::connect(path, None).or_else(|error| Self::connect_unlocked(path, error)).map_err(
            |error| match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => LibraryError::Foreign(path.into()),
                Some(ErrorCode::CannotOpen) => LibraryError::Unopenable(path.into()),
                _ => error.into(),
            },
        )??;
        library.check_up_to(CHECKED_FOR_READING)?;
        if marks(&library.connection)? != Some((APPLICATION, FORMAT_VERSION)) {
            library.migrate()?;
        }
        Ok(library)
    }

    fn migrate(&mut self) -> Result<()> {
        self.check_up_to(CHECKED_FOR_WRITING)?;
        match migration::migrate(self) {
            Err(LibraryError::ReadOnly) => Ok(migration::migrate_in_memory(&self.connection)?),
            result => result,
        }
    }

    /// SQLite keeps its locks in a file beside the library, which a read-only folder or disk has no place for.
    fn connect_unlocked(path: &Path, error: rusqlite::Error) -> rusqlite::Result<Result<Self>> {
        let is_denied = matches!(error.sqlite_error_code(), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen));
        match last_change(path) {
            Some(changed) if is_denied && !has_log(path) => Self::connect(path, Some(changed)),
            _ => Err(error),
        }
    }

    fn connect(path: &Path, unlocked: Option<SystemTime>) -> rusqlite::Result<Result<Self>> {
        // No absolute path has a special meaning to SQLite, as `:memory:` and `file:` do.
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let connection = if unlocked.is_some() {
            let escaped: String =
                absolute.as_os_str().as_encoded_bytes().iter().map(|it| format!("%{it:02X}")).collect();
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?
        } else {
            let flags =
                OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            Connection::open_with_flags(&absolute, flags)?
        };
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(96);
        if marks(&connection)?.is_none() {
            lay_out(&connection)?;
        }
        match marks(&connection)? {
            Some((APPLICATION, 1..=FORMAT_VERSION)) => {}
            Some((APPLICATION, found)) if found > FORMAT_VERSION => {
                return Ok(Err(LibraryError::Newer { path: path.into(), found, known: FORMAT_VERSION }));
            }
            _ => return Ok(Err(LibraryError::Foreign(path.into()))),
        }
        // SQLite fills a last page that is cut short with zeros. With a log, a writer may still be at work on it.
        let page: u64 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        if fs::metadata(path).is_ok_and(|file| !file.len().is_multiple_of(page)) && !has_log(path) {
            return Ok(Err(LibraryError::damaged("it is cut short")));
        }
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF;
             PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 16384; PRAGMA journal_size_limit = 67108864",
        )?;
        Ok(Ok(Self { connection, path: absolute, is_checked: false, unlocked }))
    }

    /// Another connection to the same file, for another thread.
    pub fn reopen(&self) -> Result<Self> {
        if !self.path.exists() {
            return Err(LibraryError::Missing(self.path.clone()));
        }
        Self::open_as_it_is(&self.path)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A number that grows whenever any process changes the documents or the entities. It takes microseconds.
    pub fn revision(&self) -> Result<i64> {
        self.check_unchanged()?;
        revision(&self.connection)
    }

    /// Does several reads that all see the library as it was at the first.
    pub fn snapshot<T, E: From<LibraryError>>(&self, read: impl FnOnce(&Self) -> Result<T, E>) -> Result<T, E> {
        let begin = || self.connection.unchecked_transaction().map_err(LibraryError::from);
        let _transaction = self.connection.is_autocommit().then(begin).transpose()?;
        let result = read(self);
        self.check_unchanged()?;
        result
    }

    fn check_unchanged(&self) -> Result<()> {
        if self.unlocked.is_some() && self.unlocked != last_change(&self.path) {
            return Err(LibraryError::Invalid("someone else changed the library meanwhile; open it again".into()));
        }
        Ok(())
    }

    /// From now on this connection sees the library as it is at its next read, and cannot write.
    pub fn freeze(self) -> Result<Self> {
        self.connection.execute_batch("BEGIN")?;
        Ok(self)
    }

    /// Reads the whole file, and fails if its structure is damaged.
    fn check(&self) -> Result<()> {
        match self.connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
            verdict if verdict == "ok" => Ok(()),
            verdict => Err(LibraryError::damaged(verdict.lines().last().unwrap_or_default())),
        }
    }

    fn check_up_to(&mut self, size: u64) -> Result<()> {
        if !self.is_checked && fs::metadata(&self.path).is_ok_and(|file| file.len() <= size) {
            self.check()?;
            self.is_checked = true;
        }
        Ok(())
    }

    /// Makes all of some changes or none.
    pub(crate) fn write<T>(&mut self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(|library| change(&library.connection))
    }

    fn transact<T>(&mut self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        if self.connection.is_readonly(rusqlite::MAIN_DB)? {
            return Err(LibraryError::ReadOnly);
        }
        self.check_up_to(CHECKED_FOR_WRITING)?;
        self.is_checked = true;
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let result = change(self)?;
        transaction.commit()?;
        Ok(result)
    }

    /// Like [`Library::write`], and raises the revision if anything changes. Rows take [`next_revision`].
    pub(crate) fn revise<T>(&mut self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.revise_library(|library| change(&library.connection))
    }

    /// Like [`Library::revise`], for a change that also reads documents.
    pub(crate) fn revise_library<T>(&mut self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.transact(|library| {
            let before = library.connection.total_changes();
            let result = change(library)?;
            if library.connection.total_changes() != before {
                library.connection.run("UPDATE counters SET value = value + 1 WHERE name = 'revision'", [])?;
            }
            Ok(result)
        })
    }
}

/// Whether a file is a library, by its first bytes.
///
/// Closing a file drops the process's locks on it, so ask only about one that is not meant to be an open library.
pub fn is_library(path: &Path) -> bool {
    let mut header = [0; 72];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.starts_with(b"SQLite format 3")
        && header.ends_with(&APPLICATION.to_be_bytes())
}

fn last_change(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// SQLite's log, which lies beside the file that any link leads to.
fn log_of(path: &Path) -> PathBuf {
    let mut log = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    log.push("-wal");
    log.into()
}

/// Whether a part of the library is still in the log.
fn has_log(path: &Path) -> bool {
    fs::metadata(log_of(path)).is_ok_and(|log| log.len() > 0)
}

fn revision(connection: &Connection) -> Result<i64> {
    let revision = connection.first("SELECT value FROM counters WHERE name = 'revision'", [], |row| row.get(0))?;
    revision.ok_or_else(|| LibraryError::damaged("it has no revision"))
}

pub(crate) fn next_revision(connection: &Connection) -> Result<i64> {
    Ok(revision(connection)? + 1)
}

/// The file's application and version, unless it is still blank.
pub(crate) fn marks(connection: &Connection) -> rusqlite::Result<Option<(i32, u32)>> {
    let query = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version
                 WHERE application_id != 0 OR EXISTS (SELECT 1 FROM sqlite_schema)";
    connection.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?))).optional()
}

fn lay_out(connection: &Connection) -> rusqlite::Result<()> {
    // Small pages waste less around the rows of short documents.
    // SQLite does not wait for others when it changes the journal's mode.
    let start = Instant::now();
    while let Err(error) =
        connection.execute_batch("PRAGMA page_size = 2048; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL")
    {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || start.elapsed() > PATIENCE {
            return Err(error);
        }
        thread::sleep(Duration::from_millis(10));
    }
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    if marks(&transaction)?.is_none() {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.execute_batch(include_str!("history.sql"))?;
        transaction.execute_batch(search::TABLES)?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
        transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    }
    transaction.commit()
}
