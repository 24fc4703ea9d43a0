-- The library's own choices: its base IRI, its field and diagram models, and so on.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT;

-- One row, which counts changes to the published papers and figures, for those who cache them.
CREATE TABLE edition (number INTEGER NOT NULL) STRICT;
INSERT INTO edition VALUES (0);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE  -- An absolute path, or a remote id.
) STRICT;

-- One reading of a source. It is filled while 'staged', seen only while 'published', and
-- deleted a little at a time once 'retired'.
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES sources,
    state TEXT NOT NULL CHECK (state IN ('staged', 'published', 'retired')),
    reader TEXT NOT NULL,                -- The release that read it; empty if that stopped short.
    options TEXT NOT NULL,               -- JSON: the options that it was read with
    progress INTEGER NOT NULL DEFAULT 0  -- How many of the reader's items are stored.
) STRICT;
CREATE INDEX revisions_by_source ON revisions (source_id);
CREATE UNIQUE INDEX revisions_in_use ON revisions (source_id, state) WHERE state != 'retired';

-- The files that a revision was read from, the source's own included.
CREATE TABLE stamps (
    revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    path TEXT NOT NULL,
    stat TEXT NOT NULL,
    sha256 TEXT NOT NULL,  -- Empty for a file that could not be read.
    PRIMARY KEY (revision_id, path)
) STRICT;

CREATE TABLE problems (
    revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    place TEXT NOT NULL,
    cause TEXT NOT NULL,
    severity TEXT NOT NULL,
    PRIMARY KEY (revision_id, position)
) STRICT;

-- A paper as one source gives it.
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    own_id TEXT NOT NULL,
    place TEXT NOT NULL,
    kind TEXT NOT NULL,
    year INTEGER,
    licence TEXT,
    parameters INTEGER,
    text_hash TEXT NOT NULL,  -- Finds the vector of a text that was embedded before.
    method TEXT NOT NULL,
    warnings TEXT NOT NULL,   -- JSON
    details TEXT NOT NULL,    -- JSON: authors, DOI and the rest
    title TEXT NOT NULL,
    abstract TEXT NOT NULL,
    UNIQUE (revision_id, position)
) STRICT;
CREATE INDEX mentions_by_text ON mentions (text_hash);
CREATE INDEX mentions_by_own_id ON mentions (own_id);

CREATE TABLE mention_vectors (
    mention_id INTEGER PRIMARY KEY REFERENCES mentions ON DELETE CASCADE,
    model TEXT NOT NULL,
    vector BLOB NOT NULL  -- Little-endian float32, as all vectors here.
) STRICT;

CREATE TABLE tags (
    mention_id INTEGER NOT NULL REFERENCES mentions ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    field TEXT NOT NULL,
    score REAL NOT NULL,
    evidence TEXT NOT NULL,  -- JSON: [part, start, end] for each span
    PRIMARY KEY (mention_id, rank)
) STRICT, WITHOUT ROWID;

-- Mentions that share an identity, such as a DOI, are one paper.
CREATE TABLE identities (
    mention_id INTEGER NOT NULL REFERENCES mentions ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    identity TEXT NOT NULL,
    PRIMARY KEY (mention_id, rank)
) STRICT, WITHOUT ROWID;
CREATE INDEX identities_by_value ON identities (identity);

-- The key that each identity last had. It outlives its sources, as decisions do.
CREATE TABLE paper_keys (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL
) STRICT;

-- The published papers, each with its fullest mention, and all the mentions of each.
CREATE TABLE papers (
    key TEXT PRIMARY KEY,
    mention_id INTEGER NOT NULL UNIQUE REFERENCES mentions
) STRICT, WITHOUT ROWID;

CREATE TABLE paper_mentions (
    mention_id INTEGER PRIMARY KEY REFERENCES mentions,
    key TEXT NOT NULL REFERENCES papers ON DELETE CASCADE
) STRICT;
CREATE INDEX paper_mentions_by_key ON paper_mentions (key);

CREATE TABLE images (
    hash TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE figures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    key TEXT UNIQUE,  -- Set while the figure is published, and only then.
    image_hash TEXT NOT NULL REFERENCES images,
    own_id TEXT NOT NULL,
    place TEXT NOT NULL,
    page INTEGER,
    name TEXT NOT NULL,
    caption TEXT NOT NULL,
    heading TEXT NOT NULL,
    context TEXT NOT NULL,
    words TEXT NOT NULL,
    recogniser TEXT NOT NULL,   -- The version of the model that gave `recognition`.
    recognition TEXT NOT NULL,  -- JSON: kind, score, method, regions
    link TEXT NOT NULL,         -- JSON: concept, score, method, rule, what it adds
    vector_model TEXT NOT NULL,
    vector BLOB,
    UNIQUE (revision_id, position)
) STRICT;
CREATE INDEX figures_by_image ON figures (image_hash);
CREATE INDEX figures_by_own_id ON figures (own_id);

-- Where each figure's key was last seen, so that an edited or moved figure gets it back.
CREATE TABLE figure_keys (
    key TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    image_hash TEXT NOT NULL,
    name TEXT NOT NULL,
    caption TEXT NOT NULL
) STRICT;
CREATE INDEX figure_keys_by_source ON figure_keys (source);
CREATE INDEX figure_keys_by_image ON figure_keys (image_hash);

-- The review log. A statement's status is that of its last decision, else 'proposed'.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    made_on TEXT NOT NULL,  -- The item when it was decided; `item` follows papers that merge.
    item TEXT NOT NULL,
    aspect TEXT NOT NULL,
    value TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('accepted', 'rejected')),
    concept TEXT,  -- JSON
    edge TEXT,     -- JSON
    undone_at TEXT
) STRICT;
CREATE INDEX decisions_by_item ON decisions (item);
CREATE INDEX decisions_by_origin ON decisions (made_on);
CREATE INDEX decisions_by_step ON decisions (step);
CREATE INDEX decisions_undone ON decisions (undone_at) WHERE undone_at NOT NULL;
