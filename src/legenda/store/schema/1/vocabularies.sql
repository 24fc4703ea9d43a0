-- An id is never used twice, so the list of ids tells whether the graph has changed.
CREATE TABLE vocabularies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    base TEXT NOT NULL,
    concepts INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    links INTEGER NOT NULL,
    -- What its files give the graph, as compressed JSON, so that opening a library parses no RDF.
    contribution BLOB NOT NULL
) STRICT;

CREATE TABLE vocabulary_files (
    id INTEGER PRIMARY KEY,
    vocabulary INTEGER NOT NULL REFERENCES vocabularies ON DELETE CASCADE,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- Its columns and its rows or statements, as compressed JSON.
    content BLOB NOT NULL
) STRICT;
