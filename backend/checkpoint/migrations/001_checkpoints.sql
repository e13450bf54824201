-- +goose Up

-- File contents and folder listings, cut into pieces and named by their SHA-256.
CREATE TABLE chunks (
    id   INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    data BLOB NOT NULL
) STRICT;

-- Ids are never reused, so "everything since this id" keeps its meaning.
CREATE TABLE checkpoints (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    chat   TEXT NOT NULL,
    turn   TEXT NOT NULL,
    folder TEXT NOT NULL,
    tree   BLOB NOT NULL,
    at_ns  INTEGER NOT NULL,
    -- Who may have changed the folder between this checkpoint and the chat's next.
    actor  TEXT NOT NULL,
    -- It came through a repair and may lack chunks, so no capture builds on it.
    salvaged INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX checkpoints_by_chat ON checkpoints (chat, folder);
CREATE INDEX checkpoints_by_folder ON checkpoints (folder);
CREATE INDEX checkpoints_by_turn ON checkpoints (turn);

-- A turn outlives its checkpoints, so that a message can say they are gone.
CREATE TABLE turns (
    id      TEXT PRIMARY KEY,
    chat    TEXT NOT NULL,
    first   INTEGER NOT NULL,
    summary BLOB
) STRICT;
CREATE INDEX turns_by_chat ON turns (chat);

CREATE TABLE restores (
    seq     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    chat    TEXT NOT NULL,
    note    BLOB,
    done    INTEGER NOT NULL DEFAULT 0,
    -- Present until the restore's working folders have been cleared away.
    journal BLOB
) STRICT;
CREATE INDEX restores_by_chat ON restores (chat);
