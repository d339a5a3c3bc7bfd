-- A player's ranked Daily Trial, as of its latest fight. `hp_left` is in millionths.
CREATE TABLE trial_results (
    day INTEGER NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts,
    wins INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    hp_left INTEGER NOT NULL,
    since INTEGER NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (account_id, day)
) STRICT;

CREATE INDEX trial_results_by_rank ON trial_results (day, wins DESC, rounds, hp_left DESC, since, account_id);

-- The recording of each of its fights.
CREATE TABLE trial_fights (
    day INTEGER NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts,
    fight INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account_id, day, fight)
) STRICT;

CREATE INDEX trial_fights_by_day ON trial_fights (day);

-- 1 for a code that leads to a draft duel.
ALTER TABLE challenge_codes ADD COLUMN is_for_a_draft INTEGER NOT NULL DEFAULT 0;
