-- The sandbox that the arena's server last used. Other commands use it unless they are given another.
ALTER TABLE arena ADD COLUMN sandbox TEXT;

-- A's HP less B's. A side that forfeited counts as 0 HP.
ALTER TABLE matches ADD COLUMN margin REAL GENERATED ALWAYS AS (
    iif(reason = 'forfeit', a_hp * (winner = 'a') - b_hp * (winner = 'b'), a_hp - b_hp)
);

-- The current season's margins are corrected to match. Ended seasons stay as they ended.
UPDATE pairings SET margin = margin + forfeits.correction
FROM (
    SELECT season, min(a_source, b_source) AS low, max(a_source, b_source) AS high,
        sum(iif(a_source < b_source, 1, -1)
            * CAST(round(1000 * margin) - round(1000 * (a_hp - b_hp)) AS INTEGER)) AS correction
    FROM matches CROSS JOIN season_matches ON match = matches.number
    WHERE reason = 'forfeit' AND season = (SELECT max(id) FROM seasons)
    GROUP BY 1, 2, 3
) AS forfeits
WHERE (pairings.season, pairings.low, pairings.high) = (forfeits.season, forfeits.low, forfeits.high);

-- Who may see the lines that this code's tracebacks quote: 0 for neither pages nor exports, 1 for
-- exports (it came from the operator's disk), and 2 for both (it is public).
ALTER TABLE sources ADD COLUMN visibility INTEGER NOT NULL DEFAULT 0;

-- The web form took only public repositories. A repository that the operator submitted may have needed
-- a token, so its code is private until it is fetched again.
UPDATE sources SET visibility = 1
WHERE id NOT IN (SELECT versions.source FROM versions JOIN bots ON bots.id = bot WHERE url NOT GLOB '/*')
    AND hash NOT IN (SELECT source_hash FROM event_entries WHERE url GLOB 'https://*' AND source_hash NOT NULL);
UPDATE sources SET visibility = 2 WHERE id IN (
    SELECT versions.source FROM versions JOIN bots ON bots.id = bot
    WHERE url GLOB 'example:*' OR (from_web AND url GLOB 'https://*')
);

-- What seeded the bots' `random`: the arena's 'secret', as the ladder needs, or the match's 'seed', as
-- an event needs. Both count a match with NULL: it is an older one, or neither bot uses `random`.
ALTER TABLE matches ADD COLUMN seeded_by TEXT;

-- As before, but matches that were seeded in different ways are not the same match.
DROP VIEW first_matches;
CREATE VIEW first_matches AS
SELECT * FROM countable_matches AS this WHERE NOT EXISTS (
    SELECT 1 FROM countable_matches AS older
    WHERE (older.a_source, older.b_source, older.seed, older.rule_set, older.engine_revision)
        = (this.a_source, this.b_source, this.seed, this.rule_set, this.engine_revision)
        AND older.number < this.number AND ifnull(older.seeded_by = this.seeded_by, 1)
);

DROP VIEW season_matches;
CREATE VIEW season_matches AS
SELECT seasons.id AS season, number AS match
FROM first_matches AS this
CROSS JOIN season_seeds ON season_seeds.seed = this.seed
CROSS JOIN seasons ON seasons.id = season_seeds.season
    AND seasons.rule_set = this.rule_set AND seasons.engine_revision = this.engine_revision
CROSS JOIN pairings ON pairings.season = seasons.id
    AND low = min(a_source, b_source) AND high = max(a_source, b_source)
WHERE substr(outcomes, 2 * place + (a_source > b_source) + 1, 1) != '.' AND seeded_by IS NOT 'seed';

-- A keyed hash of the network address from which the web took a bot. NULL if it came with an entry code.
ALTER TABLE bots ADD COLUMN sender TEXT;
-- The same, for a submission that has yet to register its bot.
ALTER TABLE jobs ADD COLUMN sender TEXT;

-- Pairs of sources that the ladder does not pair, because the web took both from one owner or from one
-- address. A source counts as its first submitter's, so copying a rival's code does not avoid that rival.
-- A source that would be left with no opponent keeps all of its pairings.
CREATE VIEW related_sources AS
WITH entered AS MATERIALIZED (
    SELECT source, nullif(owner, '') AS owner, sender FROM bot_rows WHERE from_web AND competitor = id
), related AS MATERIALIZED (
    SELECT one.source AS one, other.source AS other FROM entered AS one JOIN entered AS other USING (owner)
    UNION SELECT one.source, other.source FROM entered AS one JOIN entered AS other USING (sender)
), alone AS MATERIALIZED (
    SELECT one FROM related GROUP BY one
    HAVING count(*) = (SELECT count(DISTINCT source) FROM bots WHERE NOT retired AND NOT withdrawn)
)
SELECT one AS low, other AS high FROM related WHERE one < other AND one NOT IN alone AND other NOT IN alone;

-- A try is now a kind of job. Tries are kept in tries/ledger.db, which has this same schema.
DROP VIEW job_rows;
ALTER TABLE jobs RENAME COLUMN kind TO old_kind;
ALTER TABLE jobs ADD COLUMN kind TEXT NOT NULL DEFAULT 'submit';
UPDATE jobs SET kind = old_kind;
ALTER TABLE jobs DROP COLUMN old_kind;

-- What a try found. `findings` and `rating` are JSON, as the API gives them.
ALTER TABLE jobs ADD COLUMN has_code INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN findings TEXT;
ALTER TABLE jobs ADD COLUMN rating TEXT;
ALTER TABLE jobs ADD COLUMN report TEXT;
ALTER TABLE jobs ADD COLUMN notice TEXT;

CREATE TABLE try_matches (
    match TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    job TEXT NOT NULL REFERENCES jobs (id),
    side INTEGER NOT NULL, -- the pasted bot's: 0 for A
    bytes INTEGER NOT NULL -- that the match takes on the disk
);
CREATE INDEX try_matches_by_job ON try_matches (job, bytes);

CREATE VIEW job_rows AS
SELECT *, request ->> 'url' AS url, request ->> 'owner' AS owner, request ->> 'tail' AS tail,
    request ->> 'tail_names_file' AS tail_names_file, request ->> 'branch' AS branch,
    iif(kind = 'submit', substr(subject, 1, instr(subject || ' ', ' ') - 1), NULL) AS repository,
    request ->> 'a' AS a, request ->> 'b' AS b, request ->> 'seed' AS seed,
    request ->> 'against' AS against, request ->> 'verbatim' AS verbatim
FROM jobs;

-- As before, with the number of the bot's current version.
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
    (SELECT count(*) FROM versions WHERE bot = bots.id) AS versions,
    (
        SELECT count(*) FROM versions WHERE bot = bots.id
            AND number <= (SELECT number FROM versions WHERE bot = bots.id AND source = bots.source)
    ) AS version
FROM bots JOIN sources ON sources.id = bots.source;

PRAGMA user_version = 9;
