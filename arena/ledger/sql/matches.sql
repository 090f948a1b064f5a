-- name: add_match
INSERT INTO matches (
    id, played_at, kind, engine_revision, rule_set, seed, sandbox, winner, reason, ticks,
    replay, replay_bytes, python,
    a_source, a_bot, a_name, a_llm, a_hp, a_faults, a_cpu_us, a_slowest_call_us, a_peak_memory_kib,
    b_source, b_bot, b_name, b_llm, b_hp, b_faults, b_cpu_us, b_slowest_call_us, b_peak_memory_kib
) VALUES (
    :id, unixepoch(), :kind, :revision, :rule_set, :seed, :sandbox, :winner, :reason, :ticks,
    :replay, :replay_bytes, :python,
    :a_source, :a_bot, :a_name, :a_llm, :a_hp, :a_faults, :a_cpu_us, :a_slowest_call_us, :a_peak_memory_kib,
    :b_source, :b_bot, :b_name, :b_llm, :b_hp, :b_faults, :b_cpu_us, :b_slowest_call_us, :b_peak_memory_kib
);

-- name: find_match
-- Ids are hexadecimal, so every id with this prefix sorts before the prefix and a 'g'.
SELECT * FROM match_rows WHERE id >= :id AND id < :id || 'g' LIMIT 2;

-- name: count_matches
SELECT ifnull(max(number), 0) FROM matches;

-- name: newest_matches
SELECT * FROM match_rows WHERE number < :before ORDER BY number DESC LIMIT :limit;

-- name: count_matches_of_sources
WITH wanted AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(:hashes)))
SELECT count(*) FROM matches WHERE a_source IN wanted OR b_source IN wanted;

-- name: newest_matches_of_sources
WITH wanted AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(:hashes)))
SELECT * FROM match_rows WHERE number IN (
    SELECT number FROM matches WHERE a_source IN wanted AND number < :before
    UNION SELECT number FROM matches WHERE b_source IN wanted AND number < :before
    ORDER BY number DESC LIMIT :limit
) ORDER BY number DESC;

-- name: sources_named
SELECT DISTINCT iif(a_name = :name, a_hash, b_hash) AS hash FROM match_rows WHERE a_name = :name OR b_name = :name;

-- name: newest_faulty_match
SELECT * FROM match_rows WHERE number = (
    SELECT max(number) FROM (
        SELECT number FROM matches WHERE a_source = :source AND a_faults > 0 AND replay IS NOT NULL
        UNION ALL SELECT number FROM matches WHERE b_source = :source AND b_faults > 0 AND replay IS NOT NULL
    )
);

-- name: best_matches
-- One for each opponent: wins before draws before losses, and then by HP. None that it forfeited.
WITH own AS (
    SELECT number, b_source AS opponent, (winner = 'a') - (winner = 'b') AS score, a_hp - b_hp AS margin
    FROM matches WHERE a_source = :source AND rule_set = :rule_set AND replay IS NOT NULL
        AND (reason != 'forfeit' OR winner = 'a')
    UNION ALL
    SELECT number, a_source, (winner = 'b') - (winner = 'a'), b_hp - a_hp
    FROM matches WHERE b_source = :source AND rule_set = :rule_set AND replay IS NOT NULL
        AND (reason != 'forfeit' OR winner = 'b')
), best AS (
    SELECT number, max(score * 1e10 + margin) AS merit FROM own WHERE opponent != :source
    GROUP BY opponent ORDER BY merit DESC LIMIT :limit
)
SELECT match_rows.* FROM best JOIN match_rows USING (number) ORDER BY merit DESC;
