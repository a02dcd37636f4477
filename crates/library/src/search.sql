-- What version 2 added for search. `main` becomes `temp` for a file of version 1 that may not be written.

-- The words as forms.rs folds them, under the rowids of sentence_words, and the list of those words.
CREATE VIRTUAL TABLE main.sentence_forms USING fts5 (forms, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE main.form_instances USING fts5vocab (sentence_forms, instance);

-- See sentence_dates.rs.
CREATE TABLE main.sentence_dates (document INTEGER PRIMARY KEY, days BLOB NOT NULL);

CREATE TABLE main.genres (document INTEGER PRIMARY KEY, genre TEXT NOT NULL);

-- See citations.rs.
CREATE TABLE main.citations (document INTEGER PRIMARY KEY, starts BLOB NOT NULL);
