-- The browser window that plays the account; null until one has claimed it.
ALTER TABLE accounts ADD COLUMN window_id TEXT;
