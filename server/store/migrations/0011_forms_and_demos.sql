-- Names the one sending of an admin's form that an entry came from, so that none is carried out twice.
ALTER TABLE admin_log ADD COLUMN form_id TEXT;

CREATE UNIQUE INDEX admin_log_by_form ON admin_log (form_id);

-- 1 for an account that `herumon demo` made. It is kept apart from real players.
ALTER TABLE accounts ADD COLUMN is_demo INTEGER NOT NULL DEFAULT 0;

UPDATE accounts SET is_demo = 1
WHERE EXISTS (SELECT 1 FROM ledger WHERE account_id = accounts.id AND revision = 1 AND reason = 'demo');
