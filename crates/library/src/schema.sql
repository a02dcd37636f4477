-- Format version 2. `history.sql` has the rest.

-- `revision` counts the changes to documents and entities, and `assets` those to stories, models and pictures.
-- `unwiped` is 1 while free space may hold what was removed.
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO counters VALUES ('revision', 0), ('assets', 0), ('unwiped', 0);

-- What `list` shows. The bulky parts have tables of their own, so that this one is quick to scan.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    -- It never changes, so stories and corrections name a document by it.
    id TEXT NOT NULL UNIQUE,
    title TEXT,
    date TEXT,
    first_day INTEGER,
    last_day INTEGER,
    words INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    -- Each name between line feeds.
    collections TEXT NOT NULL,
    -- The document that this one is a reprint of.
    original INTEGER,
    revision INTEGER NOT NULL,
    text_hash INTEGER NOT NULL,
    reader TEXT NOT NULL,
    fields TEXT NOT NULL,
    -- The space of its vectors, and how much of its reading came with the input.
    space TEXT NOT NULL,
    given TEXT NOT NULL
);
CREATE INDEX documents_by_text ON documents (text_hash);
CREATE INDEX documents_by_space ON documents (space);
CREATE INDEX documents_by_original ON documents (original) WHERE original IS NOT NULL;

-- A long text is plain UTF-8, so that one sentence can be fetched without the rest.
CREATE TABLE texts (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, text BLOB NOT NULL);
CREATE TABLE sentences (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, spans BLOB NOT NULL);
CREATE TABLE analyses (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, packed BLOB NOT NULL);
CREATE TABLE sentence_vectors (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, bytes BLOB NOT NULL);
CREATE TABLE document_vectors (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, bytes BLOB NOT NULL);

CREATE TABLE sketches (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, bytes BLOB NOT NULL);
CREATE TABLE bands (band INTEGER, document INTEGER, PRIMARY KEY (band, document)) WITHOUT ROWID;

-- A sentence's rowid is its document's key, shifted left by 25 bits, plus its number.
CREATE VIRTUAL TABLE sentence_words USING fts5 (
    words, names, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE document_words USING fts5 (
    words, title, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE entities (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    handle TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    documents INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    latitude REAL,
    longitude REAL,
    kind TEXT,
    country TEXT
);
CREATE INDEX entities_by_latitude ON entities (latitude) WHERE latitude IS NOT NULL;
-- The last words of names whose entities must be joined again.
CREATE TABLE unsettled (block TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE aliases (
    alias TEXT, entity INTEGER, PRIMARY KEY (alias, entity)
) WITHOUT ROWID;
CREATE INDEX aliases_by_entity ON aliases (entity);

-- A named entity of one document. `handle` is what its name alone says, and `entity` what the library makes of it.
CREATE TABLE appearances (
    document INTEGER REFERENCES documents ON DELETE CASCADE,
    number INTEGER,
    entity INTEGER NOT NULL,
    handle TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    mentions INTEGER NOT NULL,
    clues BLOB NOT NULL,
    trace BLOB NOT NULL,
    PRIMARY KEY (document, number)
) WITHOUT ROWID;
CREATE INDEX appearances_by_entity ON appearances (entity);

-- A user's word that a handle, in one document or ('') in all, is the entity `target`.
CREATE TABLE corrections (
    handle TEXT, document TEXT, target TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (handle, document)
) WITHOUT ROWID;
CREATE INDEX corrections_by_target ON corrections (target);

-- A user's changes to the entities inside one document, as JSON.
CREATE TABLE edits (document TEXT PRIMARY KEY, edits TEXT NOT NULL);

-- The key is the folded name.
CREATE TABLE points (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    latitude REAL NOT NULL,
    longitude REAL NOT NULL,
    aliases TEXT NOT NULL,
    description TEXT NOT NULL
);
CREATE TABLE point_names (folded TEXT PRIMARY KEY, point TEXT NOT NULL REFERENCES points ON DELETE CASCADE) WITHOUT ROWID;
CREATE INDEX point_names_by_point ON point_names (point);

CREATE TABLE assets (
    key INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    details TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (kind, name)
);
CREATE VIRTUAL TABLE asset_words USING fts5 (
    words, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);
