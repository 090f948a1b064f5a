-- name: newest_season
SELECT seasons.id, started_at, engine_revision, rule_set, json AS rules, seeds
FROM seasons JOIN rule_sets ON rule_sets.id = rule_set ORDER BY seasons.id DESC LIMIT 1;

-- name: add_season
INSERT INTO seasons (started_at, engine_revision, rule_set, seeds) VALUES (unixepoch(), ?, ?, ?);

-- name: season_pairings
SELECT low, high, outcomes, margin FROM pairings WHERE season = ?;

-- name: pairings_of_source
SELECT low, high, outcomes, margin FROM pairings WHERE season = ?1 AND low = ?2
UNION ALL
SELECT low, high, outcomes, margin FROM pairings WHERE season = ?1 AND high = ?2;

-- name: add_pairing
INSERT OR IGNORE INTO pairings VALUES (?, ?, ?, printf('%.*c', ?, '.'), 0);

-- name: count_match
UPDATE pairings
SET outcomes = substr(outcomes, 1, ?4) || ?5 || substr(outcomes, ?4 + 2), margin = margin + ?6
WHERE season = ?1 AND low = ?2 AND high = ?3 AND substr(outcomes, ?4 + 1, 1) = '.';

-- name: known_matches
-- `botarena match` gives a late bot no second try, so no contest takes such a result from it.
SELECT seed, winner, a_hp, b_hp FROM matches
WHERE a_source = ? AND b_source = ? AND seed BETWEEN ? AND ? AND rule_set = ? AND engine_revision = ?
    AND NOT (kind = 'match' AND a_faults + b_faults > 0 AND max(a_slowest_call_us, b_slowest_call_us) >=
        1000 * (SELECT json ->> 'tick_ms' FROM rule_sets WHERE id = rule_set))
ORDER BY seed, number;

-- name: best_matches
-- One for each opponent: wins before draws before losses, and then by HP.
WITH own AS (
    SELECT number, b_source AS opponent, (winner = 'a') - (winner = 'b') AS score, a_hp - b_hp AS margin
    FROM matches WHERE a_source = ?1 AND rule_set = ?2 AND replay IS NOT NULL
    UNION ALL
    SELECT number, a_source, (winner = 'b') - (winner = 'a'), b_hp - a_hp
    FROM matches WHERE b_source = ?1 AND rule_set = ?2 AND replay IS NOT NULL
), best AS (
    SELECT number, max(score * 1e10 + margin) AS merit FROM own WHERE opponent != ?1
    GROUP BY opponent ORDER BY merit DESC LIMIT ?3
)
SELECT match_rows.* FROM best JOIN match_rows USING (number) ORDER BY merit DESC;

-- name: add_event
INSERT INTO events (name, played_at, report) SELECT ?1, unixepoch(), ?2
WHERE NOT EXISTS (SELECT 1 FROM events WHERE name = ?1 AND report = ?2);

-- name: list_events
SELECT id, name, date(played_at, 'unixepoch') AS day, json_array_length(report, '$.standings') AS entrants
FROM events ORDER BY id DESC;

-- name: find_event
SELECT * FROM events WHERE id = ? OR name = ? ORDER BY id DESC LIMIT 1;
