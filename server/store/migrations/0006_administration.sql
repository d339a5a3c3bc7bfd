-- A link is spent on a session. Only the hashes of both are kept.
CREATE TABLE admin_keys (
    token_hash TEXT PRIMARY KEY,
    -- 'link' or 'session'.
    kind TEXT NOT NULL,
    admin_name TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Rows are only ever added, and outlive the account that they speak of.
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    done_at INTEGER NOT NULL,
    admin_name TEXT NOT NULL,
    deed TEXT NOT NULL,
    subject INTEGER,
    detail TEXT NOT NULL
) STRICT;

CREATE INDEX admin_log_by_subject ON admin_log (subject);

-- The highest number is live.
CREATE TABLE codex_editions (
    number INTEGER PRIMARY KEY,
    published_at INTEGER NOT NULL,
    admin_name TEXT NOT NULL,
    note TEXT NOT NULL,
    -- JSON: by file name, the text of each table that replaces the server's own.
    overrides TEXT NOT NULL,
    -- JSON: each cell that differs from the edition before.
    levers TEXT NOT NULL
) STRICT;

-- An upload that awaits its publishing.
CREATE TABLE codex_drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    based_on INTEGER NOT NULL,
    overrides TEXT NOT NULL,
    made_at INTEGER NOT NULL
) STRICT;

CREATE TABLE reviews (
    subject TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    -- A hash of the art, text and figures that were judged.
    fingerprint TEXT NOT NULL
) STRICT;

CREATE TABLE sanctions (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    sanction TEXT NOT NULL,
    reason TEXT NOT NULL
) STRICT;

-- An edit adds a version, and takes `latest` from the one before.
CREATE TABLE creature_ratings (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    form TEXT NOT NULL,
    version INTEGER NOT NULL,
    latest INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    -- A bit for each tag.
    tags INTEGER NOT NULL,
    remark TEXT NOT NULL,
    rated_at INTEGER NOT NULL,
    PRIMARY KEY (account_id, form, version)
) STRICT;

CREATE INDEX creature_ratings_by_form ON creature_ratings (form, latest);

-- A report outlives its account, without it.
CREATE TABLE bug_reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER REFERENCES accounts ON DELETE SET NULL,
    request_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    -- JSON: the game's state, recent notices, caught errors and the build.
    attached TEXT NOT NULL,
    status TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    UNIQUE (account_id, request_id)
) STRICT;
