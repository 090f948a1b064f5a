-- The `retire` command first collects the chosen bots and entries in temporary tables. The later
-- statements read those tables.

-- name: make_chosen_bots
CREATE TEMP TABLE chosen_bots (id TEXT PRIMARY KEY);

-- name: make_chosen_entries
CREATE TEMP TABLE chosen_entries (event INTEGER, number INTEGER, PRIMARY KEY (event, number));

-- name: make_public_code
CREATE TEMP TABLE public_code (hash TEXT, name TEXT);

-- name: add_public_code
INSERT INTO public_code VALUES (:hash, :name);

-- name: choose_bot
INSERT OR IGNORE INTO chosen_bots VALUES (:id);

-- name: choose_bots_of_owner
INSERT OR IGNORE INTO chosen_bots SELECT id FROM bots WHERE owner = lower(:owner) AND owner != '';

-- name: choose_entry
-- Also chooses the same entrant's entries in other events. An equal name is not enough, because two
-- entrants may share a name.
INSERT OR IGNORE INTO chosen_entries
SELECT other.event, other.number FROM event_entries AS own
JOIN events AS own_event ON own_event.id = own.event
JOIN event_entries AS other ON other.name = own.name
JOIN events AS other_event ON other_event.id = other.event
WHERE own.event = :event AND own.number = :number AND other.bot IS NULL AND (
    other.url = own.url OR other.source_hash = own.source_hash
    OR (other.label = own.label AND other_event.name = own_event.name)
);

-- name: list_entries_of_event
-- Lists the entries of every event with the same name as :event, since `retire` hides all of those
-- events.
SELECT event, number, event_entries.name AS label, events.name AS event_name
FROM events JOIN event_entries ON event = id
WHERE events.name = (SELECT name FROM events WHERE id = :event) AND NOT erased
    AND NOT EXISTS (SELECT 1 FROM public_code WHERE hash = source_hash AND name = event_entries.name);

-- name: choose_entries_of_bots
INSERT OR IGNORE INTO chosen_entries
SELECT event, number FROM event_entries AS entry
WHERE bot IN chosen_bots OR (bot IS NULL AND (
    instr(lower(url), '/' || lower(:owner) || '/') = 8 + instr(substr(url, 9), '/') AND url LIKE 'https://%'
    OR EXISTS (
        SELECT 1 FROM chosen_bots JOIN bots USING (id) JOIN versions ON versions.bot = bots.id
        JOIN sources ON sources.id = versions.source
        WHERE bots.url = entry.url COLLATE NOCASE
            -- Name and code are not compared when a bot's author asked for the erasure, because
            -- anyone can paste someone else's name and code and then ask for that.
            OR (hash = entry.source_hash AND bots.name IN (entry.name, entry.bot_name) AND NOT to_erase)
    )
));

-- name: retire_chosen_bots
UPDATE bots SET retired = 1 WHERE id IN chosen_bots;

-- name: retire_chosen_entries
UPDATE event_entries SET retired = :retired WHERE (event, number) IN chosen_entries AND NOT erased;

-- name: list_chosen_bots
SELECT id FROM chosen_bots;

-- name: list_chosen_entries
SELECT event, number, label, events.name AS event_name
FROM chosen_entries JOIN event_entries USING (event, number) JOIN events ON id = event
ORDER BY event, number;

-- name: make_chosen_sources
-- is_own marks the code that will be erased. Code is kept if somebody else has it too, or if it is
-- built in. When an author and not the operator asked for the erasure, code is also kept if it has
-- played a match without a bot id.
CREATE TEMP TABLE chosen_sources AS
SELECT id, hash, hash NOT IN (SELECT hash FROM public_code)
    AND NOT EXISTS (
        SELECT 1 FROM versions JOIN bots ON bots.id = bot
        WHERE versions.source = sources.id AND NOT erased AND bot NOT IN chosen_bots
    )
    AND hash NOT IN (
        SELECT source_hash FROM event_entries
        WHERE source_hash NOT NULL AND NOT erased AND (event, number) NOT IN chosen_entries
    )
    AND NOT (
        EXISTS (SELECT 1 FROM bots WHERE id IN chosen_bots AND to_erase) AND (
            EXISTS (SELECT 1 FROM matches WHERE a_source = sources.id AND a_bot IS NULL)
            OR EXISTS (SELECT 1 FROM matches WHERE b_source = sources.id AND b_bot IS NULL)
        )
    ) AS is_own
FROM sources
WHERE id IN (SELECT source FROM versions WHERE bot IN chosen_bots)
    OR hash IN (SELECT source_hash FROM event_entries WHERE (event, number) IN chosen_entries);

-- name: list_own_sources
SELECT hash FROM chosen_sources WHERE is_own;

-- name: count_shared_sources
SELECT count(*) FROM chosen_sources WHERE NOT is_own;

-- name: make_chosen_matches
-- This is a view, since a server may record a few more matches before they are erased.
CREATE TEMP VIEW chosen_matches AS
WITH names AS (
    SELECT name FROM bots WHERE id IN chosen_bots AND NOT to_erase
    UNION SELECT name FROM event_entries WHERE (event, number) IN chosen_entries
    UNION SELECT ifnull(bot_name, name) FROM event_entries WHERE (event, number) IN chosen_entries
    UNION SELECT label FROM event_entries WHERE (event, number) IN chosen_entries
), sides AS (
    SELECT number, 0 AS side, a_bot AS bot, a_name AS name, is_own
    FROM chosen_sources CROSS JOIN matches ON a_source = chosen_sources.id
    UNION ALL
    SELECT number, 1, b_bot, b_name, is_own
    FROM chosen_sources CROSS JOIN matches ON b_source = chosen_sources.id
)
SELECT number, max(side = 0) AS has_a, max(side = 1) AS has_b FROM sides
WHERE bot IN chosen_bots OR (bot IS NULL AND (is_own OR name IN names))
GROUP BY number;

-- name: is_chosen_side
-- Tests a side of a replay that has no row. If others have the same code, the side is recognised by
-- the name that it played under.
SELECT EXISTS (
    SELECT 1 FROM chosen_sources WHERE hash = :hash AND (
        is_own
        OR EXISTS (SELECT 1 FROM bots WHERE id IN chosen_bots AND name = :name)
        OR EXISTS (SELECT 1 FROM event_entries WHERE (event, number) IN chosen_entries AND name = :name)
        OR EXISTS (SELECT 1 FROM matches WHERE a_source = chosen_sources.id AND a_bot IN chosen_bots AND a_name = :name)
        OR EXISTS (SELECT 1 FROM matches WHERE b_source = chosen_sources.id AND b_bot IN chosen_bots AND b_name = :name)
    )
);

-- name: count_chosen_matches
SELECT count(*) FROM chosen_matches;

-- name: list_chosen_matches
SELECT number, has_a, has_b, replay FROM chosen_matches JOIN matches USING (number);

-- name: erase_match
UPDATE matches SET replay = :replay, replay_bytes = iif(:replay IS NULL, replay_bytes, :replay_bytes),
    a_name = iif(:has_a, :name, a_name), a_llm = iif(:has_a, '', a_llm),
    b_name = iif(:has_b, :name, b_name), b_llm = iif(:has_b, '', b_llm)
WHERE number = :number;

-- name: erase_reported_standing
UPDATE events SET report = ifnull((
    SELECT json_replace(report, fullkey || '.name', :name, fullkey || '.label', :name, fullkey || '.llm', '')
    FROM json_each(report, '$.standings') WHERE value ->> 'label' = :label
), report) WHERE id = :event;

-- name: erase_reported_entry
WITH entry AS (SELECT printf('$.entrants[%d].', :number - 1) AS at)
UPDATE events SET report = (
    SELECT json_replace(report, at || 'name', :name, at || 'label', :name, at || 'llm', '',
        at || 'bot', NULL, at || 'url', NULL, at || 'commit', NULL, at || 'problem', NULL)
    FROM entry
) WHERE id = :event;

-- name: erase_entries
UPDATE event_entries SET name = :name, label = :name, url = NULL, bot_name = NULL, retired = 1, erased = 1
WHERE (event, number) IN chosen_entries;

-- name: erase_jobs
DELETE FROM jobs WHERE number IN (
    SELECT number FROM job_rows
    WHERE bot IN chosen_bots OR a IN chosen_bots OR b IN chosen_bots OR owner = lower(:owner)
        OR repository IN (SELECT repository FROM bots WHERE id IN chosen_bots)
);

-- name: erase_source_files
DELETE FROM source_files WHERE source IN (SELECT id FROM chosen_sources WHERE is_own);

-- name: erase_versions
UPDATE versions SET commit_id = '' WHERE bot IN chosen_bots;

-- name: erase_places
DELETE FROM places WHERE bot IN chosen_bots;

-- name: erase_passes
DELETE FROM passes WHERE bot IN chosen_bots OR passer IN chosen_bots;

-- name: erase_moves
DELETE FROM moves WHERE bot IN chosen_bots;

-- name: erase_season_players
UPDATE season_players SET name = :name, llm = '' WHERE bot IN chosen_bots;

-- name: erase_bots
UPDATE bots SET repository = sealed(repository), branch = sealed(branch), url = '', owner = '',
    name = :name, llm = '', prompt = NULL, commit_id = '', ca_file = NULL, refresh_problem = NULL,
    refresh_failing_since = NULL, broken_commit = NULL, listed = 0, retired = 1, erased = 1,
    key_hash = NULL, sender = NULL, to_erase = 0
WHERE id IN chosen_bots AND NOT erased;

-- name: erase_barred_owner
UPDATE OR REPLACE retired_owners SET owner = sealed(owner) WHERE owner = lower(:owner);

-- name: holds_erased
SELECT holds_erased FROM arena;

-- name: set_holds_erased
UPDATE arena SET holds_erased = :holds;

-- name: empty_wal
-- Returns 1 if a reader kept the checkpoint from finishing.
PRAGMA wal_checkpoint(TRUNCATE);
