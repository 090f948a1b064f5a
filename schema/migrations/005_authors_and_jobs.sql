-- Its author has taken it off the ladder, with `withdrawn: true`.
ALTER TABLE bots ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- As of its last fetch. For the bots that are here already this is a guess, until their next one.
ALTER TABLE bots ADD COLUMN on_default_branch INTEGER NOT NULL DEFAULT 0;
UPDATE bots SET on_default_branch = id = (
    SELECT id FROM bots AS other WHERE other.repository = bots.repository
    ORDER BY other.branch NOT IN ('main', 'master'), other.submitted_at, other.rowid LIMIT 1
);

-- As before, but a withdrawn bot stands for no code.
DROP VIEW bot_rows;
CREATE VIEW bot_rows AS
SELECT bots.*, hash AS source_hash, cost_us,
    iif(instr(name, '#') OR EXISTS (
        SELECT 1 FROM bots AS other WHERE other.name = bots.name COLLATE NOCASE AND other.id != bots.id
    ), name || ' #' || bots.id, name) AS label,
    (
        SELECT twin.id FROM bots AS twin
        JOIN versions ON versions.bot = twin.id AND versions.source = twin.source
        WHERE twin.source = bots.source AND NOT twin.retired AND NOT twin.withdrawn
        ORDER BY versions.number LIMIT 1
    ) AS competitor,
    (SELECT count(*) FROM versions WHERE bot = bots.id) AS versions
FROM bots JOIN sources ON sources.id = bots.source;

-- `botarena match` gives a late bot no second try, so no contest takes such a result from it.
CREATE VIEW countable_matches AS
SELECT * FROM matches
WHERE NOT (kind = 'match' AND a_faults + b_faults > 0 AND max(a_slowest_call_us, b_slowest_call_us) >=
    1000 * (SELECT json ->> 'tick_ms' FROM rule_sets WHERE id = rule_set));

-- Of those with the same sides, seed and rules, a contest counts the oldest.
CREATE VIEW first_matches AS
SELECT * FROM countable_matches AS this WHERE NOT EXISTS (
    SELECT 1 FROM countable_matches AS older
    WHERE (older.a_source, older.b_source, older.seed, older.rule_set, older.engine_revision)
        = (this.a_source, this.b_source, this.seed, this.rule_set, this.engine_revision)
        AND older.number < this.number
);

-- The seasons' seeds again, where an index can find them.
CREATE TABLE season_seeds (
    seed INTEGER NOT NULL,
    season INTEGER NOT NULL REFERENCES seasons,
    place INTEGER NOT NULL,
    PRIMARY KEY (seed, season, place)
) WITHOUT ROWID;
INSERT INTO season_seeds SELECT value, seasons.id, key FROM seasons, json_each(seeds);

-- The match behind each letter of `pairings`.
CREATE VIEW season_matches AS
SELECT seasons.id AS season, number AS match
FROM first_matches AS this
CROSS JOIN season_seeds ON season_seeds.seed = this.seed
CROSS JOIN seasons ON seasons.id = season_seeds.season
    AND seasons.rule_set = this.rule_set AND seasons.engine_revision = this.engine_revision
CROSS JOIN pairings ON pairings.season = seasons.id
    AND low = min(a_source, b_source) AND high = max(a_source, b_source)
WHERE substr(outcomes, 2 * place + (a_source > b_source) + 1, 1) != '.';

-- Those that the standings count: an old version's matches are not among them.
CREATE VIEW ranked_matches AS
SELECT season, match FROM season_matches JOIN matches ON number = match
WHERE EXISTS (SELECT 1 FROM bots WHERE source = a_source AND NOT retired AND NOT withdrawn)
    AND EXISTS (SELECT 1 FROM bots WHERE source = b_source AND NOT retired AND NOT withdrawn);

CREATE TABLE event_matches (
    event INTEGER NOT NULL REFERENCES events,
    match INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (event, match)
) WITHOUT ROWID;
CREATE INDEX event_matches_by_match ON event_matches (match);

-- For the events that are here already: the matches between their entrants, on their seeds and
-- rules, from before they were saved, unless the cross table says that the two never met.
WITH entrants AS MATERIALIZED (
    SELECT events.id AS event, sources.id AS source, standing.key AS place
    FROM events, json_each(report, '$.standings') AS standing
    JOIN sources ON hash = standing.value ->> 'source_hash'
), unmet AS MATERIALIZED (
    SELECT events.id AS event, cells.key AS one, cell.key AS other
    FROM events, json_each(report, '$.cross_table') AS cells, json_each(cells.value) AS cell
    WHERE cell.type = 'null'
), terms AS MATERIALIZED (
    SELECT events.id AS event, rule_sets.id AS rule_set, played_at AS saved_at,
        report ->> 'first_seed' AS first_seed, report ->> 'seeds' AS seeds
    FROM events, rule_sets WHERE NOT EXISTS (
        SELECT 1 FROM json_each(report, '$.rules') WHERE value IS NOT rule_sets.json ->> key
    )
)
INSERT OR IGNORE INTO event_matches
SELECT terms.event, number
FROM terms
CROSS JOIN entrants AS a ON a.event = terms.event
CROSS JOIN first_matches AS this ON a_source = a.source AND this.rule_set = terms.rule_set
    AND seed BETWEEN first_seed AND first_seed + seeds - 1 AND played_at <= saved_at
CROSS JOIN entrants AS b ON b.event = terms.event AND b.source = b_source
WHERE a_source != b_source AND NOT EXISTS (
    SELECT 1 FROM unmet WHERE (unmet.event, one, other) = (terms.event, a.place, b.place)
);

-- As before, without `hidden`: who the public sees in a match is worked out as it is read.
DROP VIEW match_rows;
CREATE VIEW match_rows AS
SELECT matches.*, a.hash AS a_hash, b.hash AS b_hash,
    iif(instr(a_name, '#') AND a_bot NOT NULL
        OR EXISTS (SELECT 1 FROM bots WHERE name = a_name COLLATE NOCASE AND id != a_bot),
        a_name || ' #' || a_bot, a_name) AS a_label,
    iif(instr(b_name, '#') AND b_bot NOT NULL
        OR EXISTS (SELECT 1 FROM bots WHERE name = b_name COLLATE NOCASE AND id != b_bot),
        b_name || ' #' || b_bot, b_name) AS b_label,
    (SELECT group_concat(season) FROM season_matches WHERE match = matches.number) AS seasons
FROM matches
JOIN sources AS a ON a.id = a_source
JOIN sources AS b ON b.id = b_source;

-- What a submission fetched, and how it ended.
ALTER TABLE jobs ADD COLUMN fetched_branch TEXT;
ALTER TABLE jobs ADD COLUMN commit_id TEXT;
ALTER TABLE jobs ADD COLUMN change TEXT; -- new, updated, unchanged or withdrawn
ALTER TABLE jobs ADD COLUMN source INTEGER REFERENCES sources;
ALTER TABLE jobs ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN planned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN rank INTEGER;
ALTER TABLE jobs ADD COLUMN competitors INTEGER;

-- It was asked for again while it was fetching, perhaps after a push; and how often it has heeded that.
ALTER TABLE jobs ADD COLUMN asked_again INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN refetches INTEGER NOT NULL DEFAULT 0;

-- A submission's subject now ends with a space and the branch, if it names one. Once it has its bot,
-- it no longer stands for a later request.
DROP INDEX one_open_job_a_subject;
CREATE UNIQUE INDEX one_unfetched_job_a_subject ON jobs (subject) WHERE open AND bot IS NULL;
CREATE INDEX open_jobs ON jobs (number) WHERE open;
UPDATE jobs SET subject = subject || ' ' || ifnull(request ->> 'branch', request ->> 'tail')
WHERE kind = 'submit' AND ifnull(request ->> 'branch', request ->> 'tail') NOT NULL;

CREATE VIEW job_rows AS
SELECT *, request ->> 'url' AS url, request ->> 'owner' AS owner, request ->> 'tail' AS tail,
    request ->> 'tail_names_file' AS tail_names_file, request ->> 'branch' AS branch,
    iif(kind = 'submit', substr(subject, 1, instr(subject || ' ', ' ') - 1), NULL) AS repository,
    request ->> 'a' AS a, request ->> 'b' AS b, request ->> 'seed' AS seed
FROM jobs;

PRAGMA user_version = 5;
