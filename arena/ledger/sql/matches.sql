-- name: add_match
INSERT INTO matches (
    id, played_at, kind, engine_revision, rule_set, seed, sandbox, winner, reason, ticks,
    replay, replay_bytes, python,
    a_source, a_bot, a_name, a_llm, a_hp, a_faults, a_cpu_us, a_slowest_call_us, a_peak_memory_kib,
    b_source, b_bot, b_name, b_llm, b_hp, b_faults, b_cpu_us, b_slowest_call_us, b_peak_memory_kib
) VALUES (
    ?, unixepoch(), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
    ?, ?, ?, ?, ?, ?, ?, ?, ?,
    ?, ?, ?, ?, ?, ?, ?, ?, ?
);

-- name: find_match
-- Ids are hexadecimal, so every id with this prefix sorts before the prefix and a 'g'.
SELECT * FROM match_rows WHERE id >= ?1 AND id < ?1 || 'g' LIMIT 2;

-- name: count_matches
SELECT ifnull(max(number), 0) FROM matches;

-- name: newest_matches
SELECT * FROM match_rows WHERE number < ? ORDER BY number DESC LIMIT ?;

-- name: count_matches_of_sources
WITH wanted AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(?)))
SELECT count(*) FROM matches WHERE a_source IN wanted OR b_source IN wanted;

-- name: newest_matches_of_sources
WITH wanted AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(?1)))
SELECT * FROM match_rows WHERE number IN (
    SELECT number FROM matches WHERE a_source IN wanted AND number < ?2
    UNION SELECT number FROM matches WHERE b_source IN wanted AND number < ?2
    ORDER BY number DESC LIMIT ?3
) ORDER BY number DESC;

-- name: sources_named
SELECT DISTINCT iif(a_name = ?1, a_hash, b_hash) AS hash FROM match_rows WHERE a_name = ?1 OR b_name = ?1;

-- name: newest_faulty_match
SELECT * FROM match_rows WHERE number = (
    SELECT max(number) FROM (
        SELECT number FROM matches WHERE a_source = ?1 AND a_faults > 0 AND replay IS NOT NULL
        UNION ALL SELECT number FROM matches WHERE b_source = ?1 AND b_faults > 0 AND replay IS NOT NULL
    )
);
