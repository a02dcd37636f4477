//! Bringing a library of format version 1 up to date.

use rusqlite::{Connection, Transaction, TransactionBehavior, params};

use crate::file::{FORMAT_VERSION, marks};
use crate::{Given, Library, Result, packing};

/// Version 1 took all readers' vectors to lie in this space.
pub(crate) const SPACE: &str = "all-MiniLM-L6-v2";

/// Version 1 knew a row by its number, which is now only a `#`.
const SLOT: &str = "iif(slot GLOB '#[0-9]*' AND NOT slot GLOB '#*[^0-9]*', '#', slot)";

/// Version 1 did not note which trees were the user's own, but a file's name may tell.
const GIVEN: &str = "iif(origin LIKE '%.conllu%', 'entities', 'text')";

/// What a document from this source brought with it, as far as version 1 tells.
pub(crate) fn given_in(source: &str) -> Given {
    if source.to_lowercase().contains(".conllu") { Given::Entities } else { Given::Text }
}

/// Migrates in one transaction, so that a kill leaves either version whole.
pub(crate) fn migrate(library: &Library) -> Result<()> {
    let transaction = Transaction::new_unchecked(&library.connection, TransactionBehavior::Immediate)?;
    // Another process may have been first.
    if marks(&transaction)?.is_none_or(|(_, version)| version != 1) {
        return Ok(());
    }
    transaction.execute_batch(include_str!("history.sql"))?;
    copy_origins(&transaction)?;
    transaction.execute_batch(&format!(
        "ALTER TABLE documents ADD COLUMN space TEXT NOT NULL DEFAULT '';
         ALTER TABLE documents ADD COLUMN given TEXT NOT NULL DEFAULT '';
         UPDATE documents SET space = '{SPACE}', given = {GIVEN};
         DROP INDEX documents_by_origin;
         DROP INDEX documents_by_text;
         ALTER TABLE documents DROP COLUMN origin;
         ALTER TABLE documents DROP COLUMN slot;
         CREATE INDEX documents_by_text ON documents (text_hash);
         CREATE INDEX documents_by_space ON documents (space);

         -- Version 1 kept the corrections of removed documents, and their words in its free space.
         DELETE FROM edits WHERE document NOT IN (SELECT id FROM documents);
         DELETE FROM corrections WHERE document != '' AND document NOT IN (SELECT id FROM documents);
         INSERT INTO counters SELECT 'unwiped', count(*) < (
             SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'documents'
         ) FROM documents",
    ))?;
    library.add_search_tables("main")?;
    transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    Ok(transaction.commit()?)
}

fn copy_origins(connection: &Connection) -> rusqlite::Result<()> {
    let mut insert = connection.prepare("INSERT INTO origins VALUES (NULL, ?, ?, ?, ?, ?)")?;
    let query = format!("SELECT key, origin, {SLOT}, text_hash, fields FROM documents ORDER BY key");
    let mut documents = connection.prepare(&query)?;
    let mut rows = documents.query([])?;
    while let Some(row) = rows.next()? {
        let (key, source, slot, text_hash): (i64, String, String, i64) =
            (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
        insert.execute(params![key, source, slot, text_hash, packing::hash(row.get_ref(4)?.as_bytes()?)])?;
    }
    Ok(())
}

/// Lets this connection read a file that may not be written as if it had been migrated.
pub(crate) fn migrate_in_memory(connection: &Connection) -> rusqlite::Result<()> {
    let tables = include_str!("history.sql").replace("CREATE TABLE", "CREATE TEMP TABLE");
    connection.execute_batch(&format!(
        "PRAGMA temp_store = MEMORY; {tables}
         DROP TABLE temp.origins;
         CREATE TEMP VIEW origins AS SELECT
             key AS number, key AS document, origin AS source, {SLOT} AS slot, text_hash, NULL AS fields_hash
             FROM main.documents;
         CREATE TEMP VIEW documents AS SELECT *, '{SPACE}' AS space, {GIVEN} AS given FROM main.documents;
         CREATE TEMP VIEW edits AS SELECT * FROM main.edits WHERE document IN (SELECT id FROM main.documents);
         CREATE TEMP VIEW corrections AS SELECT * FROM main.corrections
             WHERE document = '' OR document IN (SELECT id FROM main.documents)",
    ))
}
