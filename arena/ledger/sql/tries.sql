-- These statements run on the tries' ledger.

-- name: sync_rarely
PRAGMA synchronous = NORMAL;

-- name: add_try_match
-- The extra 4 KiB covers the row and the unused end of the replay's last disk block.
INSERT INTO try_matches SELECT id, :job, :side, replay_bytes + 4096 FROM matches WHERE id = :match;

-- name: try_matches
SELECT match_rows.* FROM try_matches JOIN match_rows ON id = match WHERE job = :job ORDER BY number;

-- name: tried_side
SELECT side FROM try_matches WHERE match = :id;

-- name: remove_try_match
DELETE FROM matches WHERE id = :id RETURNING replay;

-- name: remove_try_matches
DELETE FROM matches WHERE id IN (SELECT match FROM try_matches WHERE job = :job) RETURNING replay;

-- name: remove_job
DELETE FROM jobs WHERE id = :id;

-- name: remove_unplayed_sources
DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM matches WHERE a_source = sources.id)
    AND NOT EXISTS (SELECT 1 FROM matches WHERE b_source = sources.id);

-- name: old_tries
SELECT id FROM jobs WHERE created_at < unixepoch() - :seconds AND NOT open;

-- name: bytes_of_tries
-- A try's own row, with its report, is counted as 8 KiB.
SELECT (SELECT ifnull(sum(bytes), 0) FROM try_matches) + 8192 * count(*) FROM jobs;

-- name: oldest_try_of_largest_sender
WITH sized AS (
    SELECT id, number, open, sum(8192 + (SELECT total(bytes) FROM try_matches WHERE job = id))
        OVER (PARTITION BY sender ORDER BY number DESC) AS with_newer
    FROM jobs
)
SELECT id FROM sized WHERE NOT open AND number < (SELECT max(number) FROM jobs)
ORDER BY with_newer DESC, number LIMIT 1;

-- name: tries_involving
SELECT id FROM job_rows WHERE instr(against, :word)
UNION SELECT job FROM try_matches JOIN matches ON matches.id = match
WHERE (SELECT id FROM sources WHERE hash = :word) IN (a_source, b_source);
