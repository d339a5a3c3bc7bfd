-- Why a ticket's last ready check led to no match. One that is 'missed' is out of the queue.
ALTER TABLE tickets ADD COLUMN setback TEXT;

-- Whom the replay of a match names. It outlives the match, and an erasure must still find it.
CREATE TABLE replay_players (
    replay_id TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    side TEXT NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (replay_id, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX replay_players_by_account ON replay_players (account_id);

-- Those shared so far begin {"recording":{"title":"HOME against AWAY","ending", and a name has 3 to
-- 16 letters. The two databases share no function that searches text, so each length is tried.
INSERT INTO replay_players (replay_id, side, account_id)
WITH RECURSIVE lengths (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM lengths WHERE n < 16),
titles (id, title) AS (SELECT id, LOWER(SUBSTR(body, 24, 64)) FROM replays),
pairs (id, home_name, away_name) AS (
    SELECT id, SUBSTR(title, 1, home.n), SUBSTR(title, home.n + 10, away.n) FROM titles
    JOIN lengths home ON SUBSTR(title, home.n + 1, 9) = ' against '
    JOIN lengths away ON SUBSTR(title, home.n + 10 + away.n, 10) = '","ending"'
)
SELECT pairs.id, 'home', MIN(accounts.id) FROM pairs JOIN accounts ON folded_name = home_name GROUP BY pairs.id
UNION ALL
SELECT pairs.id, 'away', MIN(accounts.id) FROM pairs JOIN accounts ON folded_name = away_name GROUP BY pairs.id;
