-- A library gets these tables with its first correction.

-- What each correction changed, so that it can be undone. `question` is the review's, if the answer changed nothing.
CREATE TABLE IF NOT EXISTS journal (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    made TEXT NOT NULL,
    description TEXT NOT NULL,
    document INTEGER,
    question TEXT,
    change TEXT NOT NULL
);

-- A document's reading before its first edit. It holds only for the text and the reader that it names.
CREATE TABLE IF NOT EXISTS unedited (
    document INTEGER PRIMARY KEY,
    text_hash INTEGER NOT NULL,
    reader TEXT NOT NULL,
    spans BLOB NOT NULL,
    packed BLOB NOT NULL
);
