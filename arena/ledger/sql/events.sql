-- name: add_event
INSERT INTO events (name, played_at, report) SELECT :name, unixepoch(), :report
WHERE NOT EXISTS (SELECT 1 FROM events WHERE name = :name AND report = :report)
RETURNING id;

-- name: add_event_matches
INSERT OR IGNORE INTO event_matches
SELECT :event, number FROM first_matches
WHERE a_source = :a AND b_source = :b AND seed BETWEEN :least_seed AND :most_seed
    AND rule_set = :rule_set AND engine_revision = :revision;

-- name: list_events
SELECT id, name, played_at, json_array_length(report, '$.standings') AS entrants
FROM events ORDER BY id DESC;

-- name: find_event
SELECT id, name, played_at, json_array_length(report, '$.standings') AS entrants
FROM events WHERE id = :id OR name = :name ORDER BY id DESC LIMIT 1;

-- name: event_report
SELECT report FROM events WHERE id = :id;
