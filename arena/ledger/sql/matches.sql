-- name: add_match
INSERT INTO matches (
    id, played_at, kind, engine_revision, rule_set, seed, sandbox, winner, reason, ticks,
    replay, replay_bytes, python, seeded_by,
    a_source, a_bot, a_name, a_llm, a_hp, a_faults, a_cpu_us, a_slowest_call_us, a_peak_memory_kib,
    b_source, b_bot, b_name, b_llm, b_hp, b_faults, b_cpu_us, b_slowest_call_us, b_peak_memory_kib
) VALUES (
    :id, :played_at, :kind, :engine_revision, :rule_set, :seed, :sandbox, :winner, :reason, :ticks,
    :replay, :replay_bytes, :python, :seeded_by,
    :a_source, :a_bot, :a_name, :a_llm, :a_hp, :a_faults, :a_cpu_us, :a_slowest_call_us, :a_peak_memory_kib,
    :b_source, :b_bot, :b_name, :b_llm, :b_hp, :b_faults, :b_cpu_us, :b_slowest_call_us, :b_peak_memory_kib
);

-- name: find_match
-- Ids are hexadecimal, so every id with this prefix sorts before the prefix and a 'g'.
SELECT * FROM match_rows WHERE id >= :id AND id < :id || 'g' LIMIT 2;

-- name: count_matches
SELECT ifnull(max(number), 0) FROM matches;

-- name: match_numbered
SELECT * FROM match_rows WHERE number = :number;

-- name: filter_matches
-- This statement and the next have no LIMIT, because the caller reads only the rows that it needs.
SELECT number FROM matches
WHERE number < :before AND ifnull(kind = :kind, 1) AND ifnull((winner = 'draw') = (:outcome = 'draw'), 1)
    AND (NOT :season OR rule_set = (SELECT rule_set FROM seasons WHERE id = :season))
    AND (NOT :season OR EXISTS (SELECT 1 FROM ranked_matches WHERE match = number AND season = :season))
    AND (NOT :event OR EXISTS (SELECT 1 FROM event_matches WHERE match = number AND event = :event))
ORDER BY number DESC;

-- name: filter_matches_of_sources
WITH own AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(:hashes))),
rivals AS (SELECT id FROM sources WHERE hash IN (SELECT value FROM json_each(:rival_hashes))),
    -- given_up says when the bot stopped using each source. Matches that another bot, such as a
    -- fork, played with that source afterwards do not belong to this bot.
    given_up AS MATERIALIZED (
        SELECT this.source, ifnull((
            SELECT min(added_at) FROM versions WHERE bot = :bot AND number > this.number
        ), added_at) AS given_up_at
        FROM versions AS this JOIN bots ON bots.id = bot
        WHERE bot = :bot AND (withdrawn OR this.source != bots.source)
    )
SELECT number FROM matches
WHERE number IN (
        SELECT number FROM matches WHERE a_source IN own AND number < :before
        UNION ALL SELECT number FROM matches WHERE b_source IN own AND number < :before
    )
    AND ifnull(kind = :kind, 1)
    AND (
        +a_source IN own AND (a_bot IS :bot OR NOT EXISTS (SELECT 1 FROM given_up WHERE source = a_source AND played_at >= given_up_at))
            AND (:rival_hashes IS NULL OR +b_source IN rivals)
            AND ifnull(winner = CASE :outcome WHEN 'win' THEN 'a' WHEN 'loss' THEN 'b' ELSE :outcome END, 1)
        OR +b_source IN own AND (b_bot IS :bot OR NOT EXISTS (SELECT 1 FROM given_up WHERE source = b_source AND played_at >= given_up_at))
            AND (:rival_hashes IS NULL OR +a_source IN rivals)
            AND ifnull(winner = CASE :outcome WHEN 'win' THEN 'b' WHEN 'loss' THEN 'a' ELSE :outcome END, 1)
    )
    AND (NOT :season OR EXISTS (SELECT 1 FROM ranked_matches WHERE match = number AND season = :season))
    AND (NOT :event OR EXISTS (SELECT 1 FROM event_matches WHERE match = number AND event = :event))
ORDER BY number DESC;

-- name: newest_ladder_matches
SELECT number FROM matches
WHERE number > (SELECT max(number) FROM matches) - :recent
    AND (kind != 'event' OR EXISTS (SELECT 1 FROM season_matches WHERE match = number))
ORDER BY number DESC;

-- name: recent_wins
-- Selects each pairing's closest and widest wins, among the newest matches between submitted bots.
WITH recent AS MATERIALIZED (
    SELECT number, min(a_source, b_source) AS low, max(a_source, b_source) AS high, winner,
        a_source < b_source AS low_is_a, abs(margin) AS margin
    FROM matches
    WHERE number > (SELECT max(number) FROM matches) - 2000 AND replay IS NOT NULL AND winner != 'draw'
        AND reason != 'forfeit' AND a_source != b_source AND a_bot NOT NULL AND b_bot NOT NULL AND kind != 'event'
), closest AS (
    SELECT number, min(margin) FROM recent GROUP BY low, high, low_is_a = (winner = 'a')
), widest AS (
    SELECT number, max(margin) FROM recent GROUP BY low, high
)
SELECT number FROM closest UNION SELECT number FROM widest ORDER BY number DESC LIMIT :limit;

-- name: sources_named
SELECT DISTINCT iif(a_name = :name, a_hash, b_hash) AS hash FROM match_rows WHERE a_name = :name OR b_name = :name;

-- name: newest_faulty_match
SELECT * FROM match_rows WHERE number = (
    SELECT max(number) FROM (
        SELECT number FROM matches WHERE a_source = :source AND a_faults > 0
        UNION ALL SELECT number FROM matches WHERE b_source = :source AND b_faults > 0
    )
);

-- name: best_matches
-- Selects the source's best match against each opponent: wins before draws before losses, and then
-- by HP margin. Leaves out matches that the source forfeited, and matches that only an event
-- counts.
WITH own AS (
    SELECT number, b_source AS opponent, (winner = 'a') - (winner = 'b') AS score, margin
    FROM matches WHERE a_source = :source AND rule_set = :rule_set AND replay IS NOT NULL
        AND (kind != 'event' OR EXISTS (SELECT 1 FROM season_matches WHERE match = number))
        AND (reason != 'forfeit' OR winner = 'a')
    UNION ALL
    SELECT number, a_source, (winner = 'b') - (winner = 'a'), -margin
    FROM matches WHERE b_source = :source AND rule_set = :rule_set AND replay IS NOT NULL
        AND (kind != 'event' OR EXISTS (SELECT 1 FROM season_matches WHERE match = number))
        AND (reason != 'forfeit' OR winner = 'b')
), best AS (
    SELECT number, max(score * 1e10 + margin) AS merit FROM own WHERE opponent != :source
    GROUP BY opponent ORDER BY merit DESC LIMIT :limit
)
SELECT match_rows.* FROM best JOIN match_rows USING (number) ORDER BY merit DESC;
