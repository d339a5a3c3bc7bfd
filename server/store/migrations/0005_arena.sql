-- What the latest cut saw of an account: the team that defends it, and its hidden rating.
CREATE TABLE standings (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    defends INTEGER NOT NULL,
    power INTEGER NOT NULL,
    team TEXT NOT NULL,
    defence_rating REAL NOT NULL,
    defence_skill TEXT NOT NULL
) STRICT;
CREATE INDEX standings_by_power ON standings (defends, power);

CREATE TABLE board_rows (
    account_id INTEGER NOT NULL REFERENCES accounts,
    board TEXT NOT NULL,
    score INTEGER NOT NULL,
    since INTEGER NOT NULL,
    team TEXT NOT NULL,
    PRIMARY KEY (account_id, board)
) STRICT;
CREATE INDEX board_rows_by_rank ON board_rows (board, score DESC, since, account_id);

CREATE TABLE badges (
    account_id INTEGER NOT NULL REFERENCES accounts,
    badge TEXT NOT NULL,
    PRIMARY KEY (account_id, badge)
) STRICT, WITHOUT ROWID;
CREATE INDEX badges_by_kind ON badges (badge);

-- One row. A cut walks the accounts by id, and `reached` is null once it has seen them all.
CREATE TABLE cut (
    cut_at INTEGER NOT NULL,
    reached INTEGER
) STRICT;
INSERT INTO cut (cut_at, reached) VALUES (0, NULL);

-- A match holds unresolved orders and belongs to neither player. Every write raises its version.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    -- When somebody runs out of time; null once it is settled.
    due_at INTEGER,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX matches_by_deadline ON matches (due_at);

CREATE TABLE match_players (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts,
    part TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    -- Null until the match is settled.
    summary TEXT,
    PRIMARY KEY (match_id, account_id)
) STRICT;
CREATE INDEX match_players_by_account ON match_players (account_id, seen, started_at);

-- The Competitive queue. A ticket with a partner is in a ready check until `expires_at`.
CREATE TABLE tickets (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    rating INTEGER NOT NULL,
    since INTEGER NOT NULL,
    partner INTEGER,
    expires_at INTEGER,
    joined INTEGER NOT NULL
) STRICT;

CREATE TABLE challenge_codes (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    code TEXT NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    waiting_until INTEGER NOT NULL
) STRICT;

-- Who attacked in a week that has not been paid in full. `rating` is null for TOWER ECHO alone.
CREATE TABLE attack_weeks (
    week INTEGER NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts,
    attacks INTEGER NOT NULL,
    rating INTEGER,
    rated_at INTEGER,
    paid INTEGER NOT NULL,
    PRIMARY KEY (week, account_id)
) STRICT, WITHOUT ROWID;

-- An account's latest battles in the tower, which take turns in a few slots.
CREATE TABLE battles (
    account_id INTEGER NOT NULL REFERENCES accounts,
    slot INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account_id, slot)
) STRICT;

CREATE TABLE replays (
    id TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    shared_at INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX replays_by_account ON replays (account_id);
