-- What tells this arena's backups and sites from another's. It comes from the ledger's oldest row if
-- there is one, so that every earlier backup of one arena arrives at the same id.
CREATE TABLE arena (id TEXT NOT NULL);
INSERT INTO arena VALUES (coalesce(
    (SELECT id FROM matches ORDER BY number LIMIT 1),
    (SELECT id FROM bots ORDER BY submitted_at, id LIMIT 1),
    (SELECT printf('%x-%x-', played_at, length(report)) || substr(report ->> '$.entrants[0].source_hash', 1, 8)
        FROM events WHERE json_valid(report) ORDER BY id LIMIT 1),
    lower(hex(randomblob(8)))
));

-- The `--new-season` that began it has not come to its end.
ALTER TABLE seasons ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;

-- The commit that its last refresh could not use, and when that was tried.
ALTER TABLE bots ADD COLUMN broken_commit TEXT;
ALTER TABLE bots ADD COLUMN broken_at INTEGER;

-- The roster of `submit --from` has it; or had it, and its row was removed.
ALTER TABLE bots ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bots ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0;

-- Of an erased bot, the repository and branch are hashes, which keep it out of the web form.
ALTER TABLE bots ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
-- Erased rows may still be among the file's unused bytes.
ALTER TABLE arena ADD COLUMN holds_erased INTEGER NOT NULL DEFAULT 0;

-- A submission changed what bot.yaml says of its bot.
ALTER TABLE jobs ADD COLUMN manifest_changed INTEGER NOT NULL DEFAULT 0;

-- An index of the entrants in the events' reports, by which an entry finds its later events.
CREATE VIEW reported_entries AS
SELECT events.id AS event, key + 1 AS number, value ->> 'label' AS label, value ->> 'url' AS url,
    value ->> 'source_hash' AS source_hash, value ->> 'name' AS name, value ->> 'id' AS bot,
    value ->> 'bot' AS bot_name, 0 AS retired, 0 AS erased
FROM events, json_each(iif(json_valid(report),
    coalesce(report -> 'entrants', report -> 'standings', '[]'), '[]'));
CREATE TABLE event_entries AS SELECT * FROM reported_entries;
CREATE UNIQUE INDEX event_entries_by_number ON event_entries (event, number);
CREATE INDEX event_entries_by_name ON event_entries (name, source_hash);
CREATE INDEX event_entries_by_label ON event_entries (label, event);

PRAGMA user_version = 7;
