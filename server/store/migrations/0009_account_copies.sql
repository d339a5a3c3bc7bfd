-- An account as it once was, for an admin to put back.
CREATE TABLE account_copies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER NOT NULL REFERENCES accounts,
    taken_at INTEGER NOT NULL,
    reason TEXT NOT NULL,
    -- JSON: a list of its records.
    records TEXT NOT NULL
) STRICT;

CREATE INDEX account_copies_by_account ON account_copies (account_id, id);
