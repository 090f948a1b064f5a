-- The sandbox that the arena's server last used. Other commands use it unless they are given another.
ALTER TABLE arena ADD COLUMN sandbox TEXT;

PRAGMA user_version = 9;
