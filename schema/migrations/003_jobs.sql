-- The web's queue. Finished jobs are dropped after 30 days.
CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL CHECK (kind IN ('submit', 'challenge')),
    subject TEXT NOT NULL, -- the repository; or the two bots and the seed
    request TEXT NOT NULL, -- JSON
    state TEXT NOT NULL DEFAULT 'queued', -- then fetching, checking, fighting; then done or failed
    open INTEGER NOT NULL GENERATED ALWAYS AS (state NOT IN ('done', 'failed')),
    attempts INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    bot TEXT REFERENCES bots,
    match TEXT,
    error TEXT
);
CREATE UNIQUE INDEX one_open_job_a_subject ON jobs (subject) WHERE open;
CREATE INDEX jobs_by_age ON jobs (created_at);

PRAGMA user_version = 3;
