-- name: newest_to_prune
-- Returns the number of the newest match whose replay is too old or does not fit. That replay and
-- all older replays are to be pruned.
SELECT max(number) FROM (
    SELECT number, played_at, sum(replay_bytes) OVER (ORDER BY number DESC) AS bytes_since
    FROM matches WHERE replay IS NOT NULL
) WHERE played_at <= :played_by OR bytes_since > :most_bytes;

-- name: replays_to_prune
SELECT number, id, replay, replay_bytes FROM matches WHERE replay IS NOT NULL AND number <= :newest
ORDER BY number LIMIT 2000;

-- name: mark_pruned
UPDATE matches SET replay = NULL WHERE number = :number;

-- name: has_replay
SELECT count(*) FROM matches WHERE id = :id AND replay IS NOT NULL;

-- name: newest_match_time
SELECT played_at FROM matches ORDER BY number DESC LIMIT 1;

-- name: replay_totals
SELECT count(*) AS kept, ifnull(sum(replay_bytes), 0) AS kept_bytes FROM matches WHERE replay IS NOT NULL;

-- name: copy_into
VACUUM INTO :path;

-- name: skip_journal
PRAGMA journal_mode = OFF;

-- name: replays_to_pack
SELECT number, id, replay, replay_bytes FROM matches WHERE replay IS NOT NULL AND number > :after
ORDER BY number LIMIT 2000;

-- name: match_ids
SELECT id FROM matches;

-- name: replay_ids
SELECT id FROM matches WHERE replay IS NOT NULL;

-- name: has_match
SELECT count(*) FROM matches WHERE id = :id;

-- name: bot_ids
SELECT id FROM bots;

-- name: has_bot
SELECT count(*) FROM bots WHERE id = :id;

-- name: event_ids
-- Identifies each event by its content, leaving out the entrants and standings, which erasing
-- changes.
SELECT id || ' ' || played_at || ' ' || name || ' ' || json_remove(report, '$.entrants', '$.standings') AS id
FROM events;

-- name: has_event
SELECT count(*) FROM events
WHERE id = CAST(:id AS INTEGER) 
    AND id || ' ' || played_at || ' ' || name || ' ' || json_remove(report, '$.entrants', '$.standings') = :id;

-- name: packed_replay
SELECT path, content FROM packed_replays WHERE path = :path;

-- name: pack_replay
INSERT INTO packed_replays VALUES (:path, :content);

-- name: has_packed_replays
SELECT EXISTS (SELECT 1 FROM packed_replays);

-- name: packed_replays
SELECT path, content FROM packed_replays;

-- name: drop_packed_replays
DELETE FROM packed_replays;

-- name: shrink
VACUUM;
