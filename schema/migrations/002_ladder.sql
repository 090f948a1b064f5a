-- A submitted bot is a branch of a repository.
CREATE TABLE bots (
    id TEXT PRIMARY KEY,
    repository TEXT NOT NULL, -- one spelling for all forms of its URL
    branch TEXT NOT NULL,
    url TEXT NOT NULL,
    owner TEXT NOT NULL, -- in lower case
    name TEXT NOT NULL,
    llm TEXT NOT NULL,
    prompt TEXT,
    source INTEGER NOT NULL REFERENCES sources, -- its current version
    commit_id TEXT NOT NULL,
    ca_file TEXT, -- the extra authority that it was fetched with, for refreshing it
    submitted_at INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,
    from_web INTEGER NOT NULL DEFAULT 0,
    UNIQUE (repository, branch)
);
CREATE INDEX bots_by_name ON bots (name COLLATE NOCASE);
CREATE INDEX bots_by_source ON bots (source);

CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    bot TEXT NOT NULL REFERENCES bots,
    source INTEGER NOT NULL REFERENCES sources,
    commit_id TEXT NOT NULL, -- the first that had this code
    added_at INTEGER NOT NULL,
    UNIQUE (bot, source)
);
CREATE INDEX versions_by_source ON versions (source);

CREATE TABLE retired_owners (owner TEXT PRIMARY KEY);

-- The bots' own time, so that the cheapest pairings can be played first.
ALTER TABLE sources ADD COLUMN timed_matches INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN timed_us INTEGER NOT NULL DEFAULT 0;

-- The newest season is the ladder's.
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    started_at INTEGER NOT NULL,
    engine_revision INTEGER NOT NULL,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    seeds TEXT NOT NULL -- a JSON array
);

-- What a season counts, and all that ratings are fitted from. Each game has its own letter, so none
-- can count twice: for each seed, first the game with `low` as side A, then the one with it as side B.
CREATE TABLE pairings (
    season INTEGER NOT NULL REFERENCES seasons,
    low INTEGER NOT NULL, -- the source with the lower id
    high INTEGER NOT NULL,
    outcomes TEXT NOT NULL, -- for low: w, d, l, or . if unplayed
    margin INTEGER NOT NULL, -- low's HP less high's, summed, in thousandths
    PRIMARY KEY (season, low, high)
) WITHOUT ROWID;
CREATE INDEX pairings_by_high ON pairings (season, high);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    report TEXT NOT NULL -- JSON: its rules, seeds, standings and pairings
);

-- Only a backup has rows here. They become files again when it is opened as a ledger.
CREATE TABLE packed_replays (path TEXT PRIMARY KEY, content BLOB NOT NULL);

CREATE INDEX matches_with_replay ON matches (number, played_at, replay_bytes) WHERE replay IS NOT NULL;

-- `label` tells apart bots of one name, and any whose name could pass for a label.
-- `competitor` is the bot that stands for this one's code on
-- the ladder: the first, of those not retired, to have submitted it.
CREATE VIEW bot_rows AS
SELECT bots.*, hash AS source_hash, timed_us / max(timed_matches, 1) AS cost_us,
    iif(instr(name, '#') OR EXISTS (
        SELECT 1 FROM bots AS other WHERE other.name = bots.name COLLATE NOCASE AND other.id != bots.id
    ), name || ' #' || bots.id, name) AS label,
    (
        SELECT twin.id FROM bots AS twin
        JOIN versions ON versions.bot = twin.id AND versions.source = twin.source
        WHERE twin.source = bots.source AND NOT twin.retired ORDER BY versions.number LIMIT 1
    ) AS competitor,
    (SELECT count(*) FROM versions WHERE bot = bots.id) AS versions
FROM bots JOIN sources ON sources.id = bots.source;

-- A side is `hidden` if it played as a retired bot, or as no bot but with the name or code of one.
DROP VIEW match_rows;
CREATE VIEW match_rows AS
SELECT matches.*, a.hash AS a_hash, b.hash AS b_hash,
    iif(instr(a_name, '#') AND a_bot NOT NULL
        OR EXISTS (SELECT 1 FROM bots WHERE name = a_name COLLATE NOCASE AND id != a_bot),
        a_name || ' #' || a_bot, a_name) AS a_label,
    iif(instr(b_name, '#') AND b_bot NOT NULL
        OR EXISTS (SELECT 1 FROM bots WHERE name = b_name COLLATE NOCASE AND id != b_bot),
        b_name || ' #' || b_bot, b_name) AS b_label,
    ifnull((SELECT retired FROM bots WHERE id = a_bot),
        EXISTS (SELECT 1 FROM bots WHERE name = a_name COLLATE NOCASE AND retired)
        OR EXISTS (SELECT 1 FROM versions JOIN bots ON id = bot WHERE versions.source = a_source AND retired)
    ) AS a_hidden,
    ifnull((SELECT retired FROM bots WHERE id = b_bot),
        EXISTS (SELECT 1 FROM bots WHERE name = b_name COLLATE NOCASE AND retired)
        OR EXISTS (SELECT 1 FROM versions JOIN bots ON id = bot WHERE versions.source = b_source AND retired)
    ) AS b_hidden
FROM matches
JOIN sources AS a ON a.id = a_source
JOIN sources AS b ON b.id = b_source;

PRAGMA user_version = 2;
