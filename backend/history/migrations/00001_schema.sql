-- +goose Up

-- What the user and the app know. A rebuild leaves these tables alone.

CREATE TABLE chats (
    id            TEXT PRIMARY KEY,
    folder        TEXT NOT NULL,
    session       TEXT NOT NULL,               -- the current one
    title         TEXT NOT NULL DEFAULT '',
    title_rank    INTEGER NOT NULL DEFAULT 0,  -- timeline.TitleRank
    title_words   TEXT NOT NULL DEFAULT '',    -- the title, folded for search
    updated_at_ms INTEGER NOT NULL,
    practice      INTEGER NOT NULL DEFAULT 0,
    imported      INTEGER NOT NULL DEFAULT 0,
    pinned        INTEGER NOT NULL DEFAULT 0,
    archived      INTEGER NOT NULL DEFAULT 0,
    unread        INTEGER NOT NULL DEFAULT 0,
    forked_from   TEXT NOT NULL DEFAULT '',
    deleted       INTEGER NOT NULL DEFAULT 0   -- can still be undone
) STRICT;
CREATE INDEX chats_in_order ON chats (pinned, updated_at_ms);
CREATE INDEX chats_by_origin ON chats (forked_from);

CREATE TABLE sessions (
    id       TEXT PRIMARY KEY,
    chat     TEXT NOT NULL,
    previous TEXT NOT NULL DEFAULT '', -- the session that /clear ended
    depth    INTEGER,                  -- 0 for the current one, 1 for its previous; NULL once rewound away
    ours     INTEGER NOT NULL          -- Deskhand started it, so Delete removes its files
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_chat ON sessions (chat);

-- Deleted sessions, which the importer must not bring back.
CREATE TABLE tombstones (session TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE kept (
    chat  TEXT NOT NULL,
    key   TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON
    PRIMARY KEY (chat, key)
) STRICT;

CREATE TABLE notes (
    chat   TEXT NOT NULL,
    id     TEXT NOT NULL,
    anchor TEXT NOT NULL,
    kind   TEXT NOT NULL,
    at_ms  INTEGER NOT NULL,
    body   TEXT NOT NULL, -- timeline.Note
    PRIMARY KEY (chat, id)
) STRICT;
CREATE INDEX notes_by_anchor ON notes (chat, anchor);

-- Outlives its chat: the money was spent.
CREATE TABLE usage (
    turn_id            TEXT NOT NULL,
    model              TEXT NOT NULL,
    chat               TEXT NOT NULL,
    folder             TEXT NOT NULL,
    at_ms              INTEGER NOT NULL,
    input_tokens       INTEGER NOT NULL,
    output_tokens      INTEGER NOT NULL,
    cache_read_tokens  INTEGER NOT NULL,
    cache_write_tokens INTEGER NOT NULL,
    web_searches       INTEGER NOT NULL,
    cost_usd           REAL NOT NULL,
    cost_unknown       INTEGER NOT NULL,
    PRIMARY KEY (turn_id, model)
) STRICT;
CREATE INDEX usage_by_time ON usage (at_ms);

-- The archive: every line that a transcript ever held, in order. It only grows.

CREATE TABLE transcripts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  TEXT NOT NULL,               -- has no row in sessions until there is something to show
    agent    TEXT NOT NULL,               -- '' for the main transcript
    parent   TEXT NOT NULL DEFAULT '',    -- the tool call that ran the agent
    meta     TEXT NOT NULL DEFAULT '',    -- the agent's .meta.json
    size     INTEGER NOT NULL DEFAULT 0,  -- bytes archived
    length   INTEGER NOT NULL DEFAULT 0,  -- rows in places
    reader   TEXT NOT NULL DEFAULT '{}',  -- where translation stands
    path     TEXT NOT NULL DEFAULT '',
    consumed INTEGER NOT NULL DEFAULT 0,  -- bytes read from the file at path
    seam     BLOB NOT NULL DEFAULT x'',   -- the last of those bytes, to notice a rewritten file
    stamp    TEXT NOT NULL DEFAULT '',    -- the file's size and time when it was read to its end
    UNIQUE (session, agent)
) STRICT;

CREATE TABLE chunks (
    transcript INTEGER NOT NULL,
    start      INTEGER NOT NULL,
    writer     TEXT NOT NULL, -- the session that its lines name; a fork's copies name the original
    data       BLOB NOT NULL, -- whole lines, zstd
    PRIMARY KEY (transcript, start)
) STRICT;

-- Files that a transcript points to: very long outputs, and sounds.
CREATE TABLE sidecars (
    transcript INTEGER NOT NULL,
    path       TEXT NOT NULL,
    data       BLOB NOT NULL, -- zstd
    PRIMARY KEY (transcript, path)
) STRICT;

-- What derives from the archive.

-- An item is stored and indexed once, however many forks show it.
CREATE TABLE items (
    id      INTEGER PRIMARY KEY,  -- see itemKey
    origin  TEXT NOT NULL UNIQUE, -- its line's uuid, and its place in that line
    pending INTEGER NOT NULL,     -- a tool call with no result
    body    BLOB NOT NULL,        -- timeline.Item, clipped if whole is set
    whole   BLOB
) STRICT;

CREATE TABLE places (
    transcript INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    item       INTEGER NOT NULL,
    name       TEXT NOT NULL,    -- timeline.ItemID
    kind       TEXT NOT NULL,
    at_ms      INTEGER NOT NULL,
    line       INTEGER NOT NULL, -- where the last line that added to it starts, for its media
    cut        INTEGER NOT NULL, -- where the conversation before it ends, for a fork
    follows    TEXT NOT NULL,    -- for a prompt, the uuid that it continues
    PRIMARY KEY (transcript, seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_name ON places (transcript, name);
CREATE UNIQUE INDEX places_by_item ON places (item, transcript);

-- Text arrives folded and split (see words.go), so the plainest tokenizer will do.
CREATE VIRTUAL TABLE search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO search (search, rank) VALUES ('automerge', 8);

-- Engines before 2.1 wrote a chat's title into a later transcript.
CREATE TABLE summaries (leaf TEXT PRIMARY KEY, title TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The transcripts that each chat shows.
CREATE VIEW shown AS
SELECT s.chat, s.depth, t.id, t.session, t.agent, t.parent, t.length, t.path
FROM sessions s JOIN transcripts t ON t.session = s.id
WHERE s.depth IS NOT NULL AND (t.agent = '' OR t.parent != '');
