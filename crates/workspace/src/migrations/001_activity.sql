CREATE TABLE events (
    seq       INTEGER PRIMARY KEY,
    workspace TEXT    NOT NULL,               -- its path
    event     TEXT    NOT NULL                -- Event
) STRICT;

-- Outlives the events, so that an item's last fetch is known however busy other items are.
CREATE TABLE fetches (
    workspace TEXT NOT NULL,
    item      BLOB NOT NULL,
    event     TEXT NOT NULL,                  -- Event
    PRIMARY KEY (workspace, item)
) STRICT, WITHOUT ROWID;

-- A row counts only while its process holds the lock on `running/<process>`.
CREATE TABLE processes (
    process   TEXT NOT NULL PRIMARY KEY,
    workspace TEXT NOT NULL,
    clients   TEXT NOT NULL                   -- Vec<Client>
) STRICT;
