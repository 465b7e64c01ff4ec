CREATE TABLE settings (
    key   TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL                       -- JSON
) STRICT;

-- Paths that this user lets a workspace read.
CREATE TABLE approvals (
    workspace BLOB NOT NULL,
    path      TEXT NOT NULL,
    PRIMARY KEY (workspace, path)
) STRICT;
