-- name: newest_season
SELECT seasons.id, engine_revision, rule_set, json AS rules
FROM seasons JOIN rule_sets ON rule_sets.id = rule_set ORDER BY seasons.id DESC LIMIT 1;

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

-- name: count_match
UPDATE pairings
SET outcomes = substr(outcomes, 1, :slot) || :letter || substr(outcomes, :slot + 2),
    margin = margin + :margin
WHERE season = :season AND low = :low AND high = :high AND substr(outcomes, :slot + 1, 1) = '.';

-- name: known_matches
SELECT seed, winner, a_hp - b_hp AS margin FROM countable_matches
WHERE a_source = :a AND b_source = :b AND seed BETWEEN :least_seed AND :most_seed
    AND rule_set = :rule_set AND engine_revision = :revision
ORDER BY seed, number;
