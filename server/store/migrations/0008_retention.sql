-- When the account's old receipts and ledger entries were last cleared, and its revision then.
ALTER TABLE accounts ADD COLUMN tidied_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN tidied_revision INTEGER NOT NULL DEFAULT 0;

CREATE INDEX accounts_by_tidying ON accounts (tidied_at);
