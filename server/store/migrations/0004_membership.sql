-- '13-17' or '18+'; null until the age question is answered.
ALTER TABLE accounts ADD COLUMN age_band TEXT;
ALTER TABLE accounts ADD COLUMN recovery_hash TEXT;
-- JSON: what the last reset left for the next character.
ALTER TABLE accounts ADD COLUMN legacy TEXT;
-- Set while a deletion waits.
ALTER TABLE accounts ADD COLUMN erase_at INTEGER;

CREATE UNIQUE INDEX accounts_by_recovery ON accounts (recovery_hash);
CREATE INDEX accounts_by_erasure ON accounts (erase_at);

-- Null for a guest's, which may be the only key to the account.
ALTER TABLE sessions ADD COLUMN expires_at INTEGER;

CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- JSON: in the row of a uid's birth, what was born.
ALTER TABLE ledger ADD COLUMN subject TEXT;

CREATE TABLE logins (
    provider TEXT NOT NULL,
    -- The provider's own id for the person.
    subject TEXT NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts,
    linked_at INTEGER NOT NULL,
    PRIMARY KEY (provider, subject)
) STRICT, WITHOUT ROWID;

CREATE INDEX logins_by_account ON logins (account_id);

-- A visit to a provider, which only the session that began it can end.
CREATE TABLE sign_in_attempts (
    session_hash TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    state_hash TEXT NOT NULL,
    provider TEXT NOT NULL,
    -- 'away': the PKCE verifier. 'choosing': the subject that the provider vouched for.
    stage TEXT NOT NULL,
    held TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The movements of paid Wraithgold in accounts that have been erased.
CREATE TABLE anonymous_receipts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    entered_at INTEGER NOT NULL
) STRICT;
