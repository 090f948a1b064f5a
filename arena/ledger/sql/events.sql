-- name: add_event
INSERT INTO events (name, played_at, report) SELECT :name, unixepoch(), :report
WHERE NOT EXISTS (SELECT 1 FROM events WHERE name = :name AND report = :report);

-- name: list_events
SELECT id, name, played_at, json_array_length(report, '$.standings') AS entrants
FROM events ORDER BY id DESC;

-- name: find_event
SELECT id, name, played_at, json_array_length(report, '$.standings') AS entrants
FROM events WHERE id = :id OR name = :name ORDER BY id DESC LIMIT 1;

-- name: event_report
SELECT report FROM events WHERE id = :id;
