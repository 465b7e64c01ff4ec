-- Why:
-- Undo:

-- A statement that waits for a lock holds up every query behind it, so give up early.
SET lock_timeout = '3s';
