-- The tables that format version 2 added. Origins and versions outlive a new reading, and go only with `remove`.

-- Each place where a document was seen, with the hashes of the text and the fields that stood there last.
CREATE TABLE origins (
    number INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    source TEXT NOT NULL,
    slot TEXT NOT NULL,
    text_hash INTEGER NOT NULL,
    fields_hash INTEGER NOT NULL
);
CREATE INDEX origins_by_document ON origins (document);
CREATE INDEX origins_by_place ON origins (source, slot);
CREATE INDEX origins_by_text ON origins (text_hash, slot, fields_hash, document);

-- A document's other texts, numbered from 1 in the order of their coming. The current one has the number that is missing.
CREATE TABLE versions (
    document INTEGER NOT NULL,
    number INTEGER NOT NULL,
    text_hash INTEGER NOT NULL,
    -- When another took its place, in UTC.
    replaced TEXT NOT NULL,
    words INTEGER NOT NULL,
    reader TEXT NOT NULL,
    given TEXT NOT NULL,
    fields TEXT NOT NULL,
    text BLOB NOT NULL,
    spans BLOB NOT NULL,
    packed BLOB NOT NULL,
    UNIQUE (document, number)
);
CREATE INDEX versions_by_text ON versions (text_hash);

-- A user's values for a document's title, date, author and genre, and those that its input gave, as JSON.
CREATE TABLE details (document INTEGER PRIMARY KEY, corrected TEXT NOT NULL, given TEXT NOT NULL);

-- What another program has made of a file, by the hash of its bytes, and the hashes of the documents that hold it.
CREATE TABLE extracts (stamp INTEGER PRIMARY KEY, packed BLOB NOT NULL);
CREATE TABLE extracted (content INTEGER, stamp INTEGER, PRIMARY KEY (content, stamp)) WITHOUT ROWID;

-- The inputs that were left out when they were last added, with the collections that they were meant for.
CREATE TABLE omissions (
    source TEXT PRIMARY KEY, cause TEXT NOT NULL, problems INTEGER NOT NULL, collections TEXT NOT NULL
) WITHOUT ROWID;
