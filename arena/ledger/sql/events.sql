-- name: same_newest_event
SELECT iif(report = :report, id, 0) FROM events WHERE name = :name ORDER BY id DESC LIMIT 1;

-- name: add_event
INSERT INTO events (name, played_at, report) VALUES (:name, unixepoch(), :report) RETURNING id;

-- name: index_entries
INSERT OR IGNORE INTO event_entries SELECT * FROM reported_entries WHERE event = :event;

-- name: later_entries
-- An equal label is not enough, because two entrants may share a name. Among events with the same
-- name, only the newest is listed.
SELECT max(later.event) AS event, events.name AS event_name, later.number
FROM event_entries AS own
JOIN event_entries AS later ON later.label = own.label AND later.event > own.event
    AND (later.url = own.url OR later.source_hash = own.source_hash)
JOIN events ON events.id = later.event
WHERE own.event = :event AND own.number = :number AND NOT events.retired
GROUP BY events.name ORDER BY 1;

-- name: add_event_matches
INSERT OR IGNORE INTO event_matches
SELECT :event, number FROM first_matches
WHERE a_source = :a AND b_source = :b AND seed BETWEEN :least_seed AND :most_seed
    AND rule_set = :rule_set AND engine_revision = :revision AND ifnull(seeded_by = :seeded_by, 1);

-- name: list_events
SELECT * FROM event_rows ORDER BY id DESC;

-- name: list_public_events
SELECT * FROM event_rows WHERE id NOT IN (SELECT id FROM events WHERE retired) ORDER BY id DESC;

-- name: list_events_of_models
SELECT * FROM event_rows WHERE format = 'league' AND id IN (
    SELECT newest.id FROM (SELECT id, report FROM events WHERE NOT retired ORDER BY id DESC LIMIT 30) AS newest,
        json_each(report, '$.entrants')
    WHERE value ->> 'llm' != '' GROUP BY newest.id
    HAVING count(DISTINCT value ->> 'llm') BETWEEN 2 AND count(*) - 1
) ORDER BY id DESC LIMIT 6;

-- name: event_is_retired
SELECT retired FROM events WHERE id = :id;

-- name: retire_events
UPDATE events SET retired = :retired WHERE name = (SELECT name FROM events WHERE id = :id);

-- name: find_event
SELECT * FROM event_rows WHERE id = (SELECT max(id) FROM events WHERE id = :id OR name = :name);

-- name: event_report
SELECT report FROM events WHERE id = :id;

-- name: event_matches
SELECT matches.* FROM event_matches JOIN matches ON number = match WHERE event = :event
ORDER BY seed, a_source > b_source;

-- name: event_matches_of_source
SELECT * FROM matches
WHERE (a_source = :source OR b_source = :source)
    AND EXISTS (SELECT 1 FROM event_matches WHERE event = :event AND match = number)
ORDER BY seed, a_source > b_source;

-- name: events_of_match
SELECT max(id) AS id, name FROM event_matches JOIN events ON id = event WHERE match = :number AND NOT retired
GROUP BY name ORDER BY 1;

-- name: event_has_match
SELECT count(*) FROM event_matches JOIN events ON id = event
WHERE event = :event AND match = :number AND NOT retired;
