-- Who was on the ladder when a season ended. The newest season has no rows: `bots` says.
CREATE TABLE season_players (
    number INTEGER PRIMARY KEY, -- of those with one source, the lowest stands for it
    season INTEGER NOT NULL REFERENCES seasons,
    bot TEXT NOT NULL REFERENCES bots,
    source INTEGER NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    llm TEXT NOT NULL,
    UNIQUE (season, source, bot)
);
CREATE INDEX season_players_by_name ON season_players (season, name COLLATE NOCASE);

-- Its players were worked out afterwards, as below, and were not recorded as it ended.
ALTER TABLE seasons ADD COLUMN rebuilt INTEGER NOT NULL DEFAULT 0;
UPDATE seasons SET rebuilt = id < (SELECT max(id) FROM seasons);

-- Each bot gets the newest of its versions that had come by the season's end and has a pairing in it,
-- under the name and model of that version's last match by then. Nothing tells when a bot was
-- retired, or went back to an older version.
WITH ended AS MATERIALIZED (
    SELECT id AS season, (SELECT min(started_at) FROM seasons AS later WHERE later.id > seasons.id) AS ended_at
    FROM seasons WHERE rebuilt
), newest AS MATERIALIZED (
    SELECT season, ended_at, bot, source, max(number) AS version
    FROM ended JOIN versions ON added_at <= ended_at
    WHERE EXISTS (SELECT 1 FROM pairings WHERE pairings.season = ended.season AND low = source)
        OR EXISTS (SELECT 1 FROM pairings WHERE pairings.season = ended.season AND high = source)
    GROUP BY season, bot
), named AS MATERIALIZED (
    SELECT *, (
        SELECT max(number) FROM matches WHERE a_source = source AND a_bot = bot AND played_at <= ended_at
    ) AS last_match FROM newest
)
INSERT INTO season_players (season, bot, source, name, llm)
SELECT season, bot, named.source, ifnull(a_name, name), ifnull(a_llm, llm)
FROM named JOIN bots ON bots.id = bot LEFT JOIN matches ON matches.number = last_match
ORDER BY season, version;

-- As before, but a past season counts the versions that it ended with.
DROP VIEW ranked_matches;
CREATE VIEW ranked_matches AS
SELECT season, match FROM season_matches AS counted JOIN matches ON number = match
WHERE CASE WHEN season = (SELECT max(id) FROM seasons)
    THEN EXISTS (SELECT 1 FROM bots WHERE source = a_source AND NOT retired AND NOT withdrawn)
        AND EXISTS (SELECT 1 FROM bots WHERE source = b_source AND NOT retired AND NOT withdrawn)
    ELSE EXISTS (SELECT 1 FROM season_players WHERE season = counted.season AND source = a_source)
        AND EXISTS (SELECT 1 FROM season_players WHERE season = counted.season AND source = b_source)
    END;

-- When a tournament of the ladder last ran to its end, or to its --max-time.
ALTER TABLE seasons ADD COLUMN last_tournament_at INTEGER;

-- Why its refresh fails, in words for the public, and since when. NULL while it works.
ALTER TABLE bots ADD COLUMN refresh_problem TEXT;
ALTER TABLE bots ADD COLUMN refresh_failing_since INTEGER;
CREATE INDEX failing_refreshes ON bots (retired, withdrawn) WHERE refresh_problem NOT NULL;

-- A report now also has the event's `format`, its `entrants` and a knockout's `ties`.
CREATE VIEW event_rows AS
SELECT id, name, played_at, ifnull(report ->> 'format', 'league') AS format,
    ifnull(json_array_length(report, '$.entrants'), json_array_length(report, '$.standings')) AS entrants
FROM events;

PRAGMA user_version = 6;
