CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- An id is never used twice, because an account's rolls grow from it.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL,
    -- The character's name in lower case; null until there is a character.
    folded_name TEXT UNIQUE,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX sessions_by_account ON sessions (account_id);

-- One row for each part of an account: its hero, its wallet, a creature, a floor's pool.
CREATE TABLE records (
    account_id INTEGER NOT NULL REFERENCES accounts,
    record_key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account_id, record_key)
) STRICT;

-- Every movement of currency and XP, and each uid's birth and end. Rows are only ever added.
CREATE TABLE ledger (
    account_id INTEGER NOT NULL REFERENCES accounts,
    revision INTEGER NOT NULL,
    line INTEGER NOT NULL,
    book TEXT NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    entered_at INTEGER NOT NULL,
    PRIMARY KEY (account_id, revision, line)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    account_id INTEGER NOT NULL REFERENCES accounts,
    request_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (account_id, request_id)
) STRICT;

CREATE INDEX receipts_by_age ON receipts (account_id, revision);
