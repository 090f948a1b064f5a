-- A pasted bot's repository is 'pasted:' and random digits. Whoever has its key may change it.
ALTER TABLE bots ADD COLUMN key_hash TEXT;
CREATE UNIQUE INDEX bots_by_key ON bots (key_hash) WHERE key_hash NOT NULL;

-- Its author has asked for it to be erased, and the server has yet to do that.
ALTER TABLE bots ADD COLUMN to_erase INTEGER NOT NULL DEFAULT 0;
CREATE INDEX bots_to_erase ON bots (id) WHERE to_erase;
-- That, and not the operator, is why it is retired, so its code may enter again.
ALTER TABLE bots ADD COLUMN left_freely INTEGER NOT NULL DEFAULT 0;

-- What a job is to enter, until it has. A NULL leaves that part of a known bot as it is.
CREATE TABLE pastes (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    code TEXT,
    name TEXT,
    llm TEXT,
    prompt TEXT,
    key_hash TEXT -- for a new bot
);

-- It signs the players' own addresses for /mcp.
ALTER TABLE arena ADD COLUMN secret TEXT;
UPDATE arena SET secret = lower(hex(randomblob(32)));

-- A run of the ladder that changed some bot's place.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons,
    ended_at INTEGER NOT NULL
);

-- A bot has a row only for the runs that changed its place. It has no rank while it is off the ladder.
CREATE TABLE places (
    bot TEXT NOT NULL,
    run INTEGER NOT NULL,
    rank INTEGER NOT NULL, -- or 0
    rating INTEGER NOT NULL,
    version INTEGER NOT NULL, -- from 1, in the order of `versions`
    PRIMARY KEY (bot, run)
) WITHOUT ROWID;

-- The latest few bots that overtook each one.
CREATE TABLE passes (
    bot TEXT NOT NULL,
    run INTEGER NOT NULL,
    passer TEXT NOT NULL,
    PRIMARY KEY (bot, run, passer)
) WITHOUT ROWID;

-- A run's leader and the bots that it moved most. Run 0 has those of the week before the latest run.
CREATE TABLE moves (
    run INTEGER NOT NULL,
    bot TEXT NOT NULL,
    old_rank INTEGER NOT NULL, -- 0 for a newcomer
    rank INTEGER NOT NULL,
    PRIMARY KEY (run, bot)
) WITHOUT ROWID;

PRAGMA user_version = 8;
