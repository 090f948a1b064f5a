-- name: find_season
SELECT seasons.id, engine_revision, rule_set, json AS rules, started_at, rebuilt, unfinished,
    (SELECT min(started_at) FROM seasons AS later WHERE later.id > seasons.id) AS ended_at
FROM seasons JOIN rule_sets ON rule_sets.id = rule_set
WHERE seasons.id = ifnull(nullif(:id, 0), (SELECT max(id) FROM seasons));

-- name: record_season_players
INSERT INTO season_players (season, bot, source, name, llm)
SELECT seasons.id, bot_rows.id, source, name, llm FROM seasons, bot_rows
WHERE seasons.id = (SELECT max(id) FROM seasons) AND NOT retired AND NOT withdrawn
ORDER BY source, competitor != bot_rows.id, submitted_at, bot_rows.id;

-- name: season_players
SELECT bot AS id, name, llm, source, hash AS source_hash, cost_us,
    iif(instr(name, '#') OR EXISTS (
        SELECT 1 FROM season_players AS other
        WHERE other.season = :season AND other.name = own.name COLLATE NOCASE AND other.bot != own.bot
    ), name || ' #' || bot, name) AS label
FROM season_players AS own JOIN sources ON sources.id = source
WHERE season = :season ORDER BY source, number;

-- name: season_hash_of
SELECT hash FROM season_players JOIN sources ON sources.id = source WHERE season = :season AND bot = :bot
UNION ALL
SELECT source_hash FROM bot_rows WHERE id = :bot AND :season = (SELECT max(id) FROM seasons);

-- name: note_tournament
UPDATE seasons SET last_tournament_at = unixepoch() WHERE id = :season;

-- name: mark_unfinished
UPDATE seasons SET unfinished = :unfinished WHERE id = (SELECT max(id) FROM seasons);

-- name: ladder_health
SELECT (SELECT max(last_tournament_at) FROM seasons) AS last_tournament_at, count(*) AS failing_refreshes
FROM bots WHERE refresh_problem NOT NULL AND NOT retired AND NOT withdrawn;

-- name: season_seeds
SELECT value AS seed FROM seasons, json_each(seeds) WHERE seasons.id = :season ORDER BY key;

-- name: add_season
INSERT INTO seasons (started_at, engine_revision, rule_set, seeds)
VALUES (unixepoch(), :revision, :rule_set, :seeds);

-- name: index_season_seeds
INSERT INTO season_seeds
SELECT value, seasons.id, key FROM seasons, json_each(seeds)
WHERE seasons.id = (SELECT max(id) FROM seasons);

-- name: season_pairings
SELECT low, high, outcomes, margin FROM pairings WHERE season = :season;

-- name: pairings_of_source
SELECT low, high, outcomes, margin FROM pairings WHERE season = :season AND low = :source
UNION ALL
SELECT low, high, outcomes, margin FROM pairings WHERE season = :season AND high = :source;

-- name: add_pairing
INSERT OR IGNORE INTO pairings VALUES (:season, :low, :high, printf('%.*c', :slots, '.'), 0);

-- name: related_sources
SELECT low, high FROM related_sources;

-- name: drop_related_pairings
DELETE FROM pairings
WHERE season = (SELECT max(id) FROM seasons) AND (low, high) IN (SELECT low, high FROM related_sources);

-- name: count_match
UPDATE pairings
SET outcomes = substr(outcomes, 1, :slot) || :letter || substr(outcomes, :slot + 2),
    margin = margin + :margin
WHERE season = :season AND low = :low AND high = :high AND substr(outcomes, :slot + 1, 1) = '.';

-- name: known_matches
SELECT seed, winner, margin FROM countable_matches
WHERE a_source = :a AND b_source = :b AND seed BETWEEN :least_seed AND :most_seed
    AND rule_set = :rule_set AND engine_revision = :revision AND ifnull(seeded_by = :seeded_by, 1)
ORDER BY seed, number;
