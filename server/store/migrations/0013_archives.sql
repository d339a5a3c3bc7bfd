-- When the account's ledger and receipts were last archived, and its revision then.
ALTER TABLE accounts ADD COLUMN archived_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN archived_revision INTEGER NOT NULL DEFAULT 0;

CREATE INDEX accounts_by_archiving ON accounts (archived_at);

-- Each `block` below is JSON, compressed with bzip2.

-- The entries of consecutive doors, as rows of `ledger` without their account. Their sums stay in
-- `ledger`, at revision -1.
CREATE TABLE ledger_archive (
    account_id INTEGER NOT NULL REFERENCES accounts,
    first_revision INTEGER NOT NULL,
    last_revision INTEGER NOT NULL,
    last_line INTEGER NOT NULL,
    last_entered_at INTEGER NOT NULL,
    block BLOB NOT NULL,
    PRIMARY KEY (account_id, last_revision)
) STRICT;

-- By request id, the answers of the account's receipts whose `answer` is empty.
CREATE TABLE receipt_archive (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    block BLOB NOT NULL
) STRICT;

-- Rows of `telemetry` that one player wrote in one UTC day, each as its id, `written_at` and `events`.
CREATE TABLE telemetry_archive (
    player TEXT NOT NULL,
    last_id INTEGER NOT NULL,
    born_at INTEGER NOT NULL,
    -- That of its earliest row.
    written_at INTEGER NOT NULL,
    block BLOB NOT NULL,
    PRIMARY KEY (player, last_id)
) STRICT;

CREATE INDEX telemetry_archive_by_age ON telemetry_archive (written_at, player, born_at);
