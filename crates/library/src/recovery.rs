//! Leaving the file whole by itself: with its entities settled, its free space wiped and its log folded in.

use std::time::Duration;

use crate::file::PATIENCE;
use crate::sql::Statements;
use crate::{Library, Result};

/// How long folding the log in waits for those who read.
const READERS_PATIENCE: Duration = Duration::from_secs(3);

impl Library {
    /// Finishes what a run that was cut short has left undone, and makes the file whole without its log.
    pub fn recover(&mut self) -> Result<()> {
        self.settle()?;
        if self.is_unwiped()? { self.wipe() } else { self.fold_log() }.map(drop)
    }

    pub(crate) fn is_unfinished(&self) -> Result<bool> {
        Ok(self.is_unwiped()? || self.connection.first("SELECT 1 FROM unsettled", [], |_| Ok(()))?.is_some())
    }

    fn is_unwiped(&self) -> Result<bool> {
        let query = "SELECT 1 FROM counters WHERE name = 'unwiped' AND value";
        Ok(self.connection.first(query, [], |_| Ok(()))?.is_some())
    }

    /// Writes the indexes and then the whole file anew, and tells whether the old pages are gone from the disk.
    ///
    /// Nothing less will do: the indexes only mark what is deleted, and SQLite leaves copies of rows behind when it
    /// moves them between pages, even with `secure_delete`.
    pub(crate) fn wipe(&mut self) -> Result<bool> {
        let revision = self.write(|connection| {
            let query = "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5 (%'";
            for index in connection.all(query, [], |row| row.get::<_, String>(0))? {
                connection.execute_batch(&format!("INSERT INTO {index:?} ({index:?}) VALUES ('optimize')"))?;
            }
            crate::file::next_revision(connection)
        })?;
        self.connection.execute_batch("VACUUM")?;
        // Another program may have removed more meanwhile, and then has its own wiping to finish.
        let update = "UPDATE counters SET value = 0 WHERE name = 'unwiped'
                      AND (SELECT value FROM counters WHERE name = 'revision') < ?1";
        self.write(|connection| connection.run(update, [revision]))?;
        self.fold_log()
    }

    /// Moves the log into the file and empties it, unless someone still reads an earlier state. Tells whether it did.
    pub(crate) fn fold_log(&self) -> Result<bool> {
        self.connection.busy_timeout(READERS_PATIENCE)?;
        let is_blocked = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
        self.connection.busy_timeout(PATIENCE)?;
        Ok(!is_blocked?)
    }
}
