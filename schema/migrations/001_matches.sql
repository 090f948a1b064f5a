-- Times are seconds since 1970. Rows are never deleted: the ledger is also the audit trail.

-- Every version of a bot's code that ran, once for each source hash.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE
);

CREATE TABLE source_files (
    source INTEGER NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (source, name)
);

CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    json TEXT NOT NULL UNIQUE
);

CREATE TABLE matches (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    played_at INTEGER NOT NULL,
    kind TEXT NOT NULL, -- what it was first played for: match, ladder, event or challenge
    engine_revision INTEGER NOT NULL,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    seed INTEGER NOT NULL,
    sandbox TEXT NOT NULL,
    winner TEXT NOT NULL CHECK (winner IN ('a', 'b', 'draw')),
    reason TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    replay TEXT, -- relative to the home folder; NULL once pruned
    replay_bytes INTEGER NOT NULL,

    a_source INTEGER NOT NULL REFERENCES sources,
    a_bot TEXT, -- the id of the submitted bot, if it played as one
    a_name TEXT NOT NULL,
    a_llm TEXT NOT NULL,
    a_hp REAL NOT NULL,
    a_faults INTEGER NOT NULL,
    a_cpu_us INTEGER NOT NULL,
    a_slowest_call_us INTEGER NOT NULL,
    a_peak_memory_kib INTEGER NOT NULL,

    b_source INTEGER NOT NULL REFERENCES sources,
    b_bot TEXT,
    b_name TEXT NOT NULL,
    b_llm TEXT NOT NULL,
    b_hp REAL NOT NULL,
    b_faults INTEGER NOT NULL,
    b_cpu_us INTEGER NOT NULL,
    b_slowest_call_us INTEGER NOT NULL,
    b_peak_memory_kib INTEGER NOT NULL
);

CREATE INDEX matches_by_fixture ON matches (a_source, b_source, seed);
CREATE INDEX matches_by_b ON matches (b_source);

CREATE VIEW match_rows AS
SELECT matches.*, a.hash AS a_hash, b.hash AS b_hash
FROM matches
JOIN sources AS a ON a.id = a_source
JOIN sources AS b ON b.id = b_source;

PRAGMA user_version = 1;
