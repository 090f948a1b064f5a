-- The version of Python that ran the bots, such as 3.11.2. NULL in a match from before it was kept.
ALTER TABLE matches ADD COLUMN python TEXT;

PRAGMA user_version = 4;
