-- Times are Unix seconds. JSON columns hold the serde form of the Rust type named beside them.

CREATE TABLE workspace (
    id                BLOB    NOT NULL,
    name              TEXT    NOT NULL,
    title             TEXT    NOT NULL DEFAULT '',
    instructions      TEXT    NOT NULL DEFAULT '',
    -- Each rises exactly when that list, as clients get it, changes.
    prompts_version   INTEGER NOT NULL DEFAULT 0,
    resources_version INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE items (
    key        INTEGER PRIMARY KEY,           -- the rowid in draft_search
    id         BLOB    NOT NULL UNIQUE,
    kind       TEXT    NOT NULL,
    name       TEXT    NOT NULL DEFAULT '',   -- name, title and shape are the draft's
    title      TEXT    NOT NULL DEFAULT '',
    shape      TEXT    NOT NULL DEFAULT '',
    folder     TEXT    NOT NULL,
    tags       TEXT    NOT NULL,              -- Vec<String>
    mode       TEXT    NOT NULL DEFAULT 'live',
    draft      INTEGER,                       -- the latest revision
    served     INTEGER,                       -- the last good revision, or the held one
    refusal    TEXT,                          -- Finding: why the draft cannot be served
    blocked_by BLOB,                          -- the item that has the name or address it wants
    trashed_at INTEGER
) STRICT;
CREATE INDEX items_by_name ON items (kind, name);
CREATE INDEX items_by_draft ON items (draft);
CREATE INDEX items_by_blocker ON items (blocked_by) WHERE blocked_by IS NOT NULL;

CREATE TABLE revisions (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    item        BLOB    NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    base        INTEGER,                      -- the revision that its writer started from
    clash       INTEGER,                      -- one that another writer saved since the base
    author      TEXT    NOT NULL,
    writer      BLOB    NOT NULL,             -- one open handle on this file
    run         INTEGER NOT NULL,             -- the first revision of its run of typing
    run_started INTEGER NOT NULL,
    saved_at    INTEGER NOT NULL,
    kept        INTEGER NOT NULL DEFAULT 0,   -- never folded into a later revision of its run
    label       TEXT    NOT NULL DEFAULT '',
    body        TEXT    NOT NULL              -- Item
) STRICT;
CREATE INDEX revisions_by_item ON revisions (item, run);

-- What a revision takes from elsewhere: a snippet by name, a resource by address, a file by hash.
CREATE TABLE dependencies (
    revision INTEGER NOT NULL REFERENCES revisions (id) ON DELETE CASCADE,
    kind     TEXT    NOT NULL,
    target   TEXT    NOT NULL,
    PRIMARY KEY (revision, kind, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX dependencies_by_target ON dependencies (kind, target);

-- The revisions of other items that a held item is served with.
CREATE TABLE pins (
    holder   BLOB    NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL REFERENCES revisions (id) ON DELETE CASCADE,
    PRIMARY KEY (holder, revision)
) STRICT, WITHOUT ROWID;
CREATE INDEX pins_by_revision ON pins (revision);

-- Outside the revisions, so that changing them changes nothing that is served or held.
CREATE TABLE checks (
    item BLOB NOT NULL PRIMARY KEY REFERENCES items (id) ON DELETE CASCADE,
    body TEXT NOT NULL -- Checks
) STRICT;

CREATE TABLE blobs (
    hash  TEXT NOT NULL PRIMARY KEY,          -- SHA-256, in hex
    bytes BLOB NOT NULL
) STRICT;

-- The state of an item when it was last imported from, or exported to, a source.
CREATE TABLE origins (
    item        BLOB NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    source      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (item, source)
) STRICT, WITHOUT ROWID;

-- What an item and its file last agreed on, for each tie to a folder. It is here so that it commits
-- with the edit, and it outlives an item that is deleted for good, whose file has yet to go.
CREATE TABLE agreements (
    tie  BLOB NOT NULL,
    item BLOB NOT NULL,
    path TEXT NOT NULL,
    body TEXT NOT NULL,                       -- folder sync's Agreement
    PRIMARY KEY (tie, item)
) STRICT;
CREATE INDEX agreements_by_path ON agreements (tie, path);

-- What agents get now. A server lists and routes from here without reading any revision.
CREATE TABLE catalog (
    kind     TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    item     BLOB    NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    address  TEXT,                            -- as written
    uri      TEXT,                            -- canonical, if the address is a fixed URI
    prefix   TEXT,                            -- canonical, if the address is a template
    linked   INTEGER NOT NULL,
    listing  TEXT,                            -- ListedPrompt or ListedResource
    rows     TEXT,                            -- Vec<ListedResource>
    skill    TEXT,                            -- ListedSkill
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX catalog_by_uri ON catalog (uri) WHERE uri IS NOT NULL;
CREATE INDEX catalog_by_prefix ON catalog (prefix) WHERE prefix IS NOT NULL;
CREATE INDEX catalog_links ON catalog (item) WHERE linked;

-- The change feed. An item has one row, its latest, so the table needs no pruning.
CREATE TABLE changes (
    seq  INTEGER PRIMARY KEY AUTOINCREMENT,
    item BLOB NOT NULL UNIQUE
) STRICT;

-- The latest commits, by which a reader knows that this is still the file it was following.
CREATE TABLE commits (
    seq INTEGER PRIMARY KEY,
    id  INTEGER NOT NULL UNIQUE
) STRICT;
-- So that the first revision too is numbered from its commit.
INSERT INTO sqlite_sequence VALUES ('revisions', 0);

CREATE VIRTUAL TABLE draft_search USING fts5 (
    names, description, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61'
);
