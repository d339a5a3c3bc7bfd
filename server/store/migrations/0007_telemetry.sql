-- What one player did in a few seconds. A player is a salted hash here, and never an account.
CREATE TABLE telemetry (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL,
    -- When the player's account was made.
    born_at INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    -- JSON: a list of events.
    events TEXT NOT NULL
) STRICT;

CREATE INDEX telemetry_by_player ON telemetry (player, id);
CREATE INDEX telemetry_by_age ON telemetry (written_at);
