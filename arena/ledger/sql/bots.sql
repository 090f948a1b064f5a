-- name: find_bot
SELECT * FROM bot_rows WHERE id = ?;

-- name: find_bot_at
SELECT * FROM bot_rows WHERE repository = ? AND branch = ?;

-- name: bots_of_repository
SELECT * FROM bot_rows WHERE repository = ? ORDER BY retired, branch;

-- name: bots_named
SELECT * FROM bot_rows WHERE name = ?1 COLLATE NOCASE ORDER BY retired, name != ?1, id;

-- name: list_bots
SELECT * FROM bot_rows ORDER BY retired, name COLLATE NOCASE, id;

-- name: list_entrants
SELECT id, name, label, llm, source, source_hash, cost_us FROM bot_rows
WHERE competitor = id ORDER BY source;

-- name: put_bot
INSERT INTO bots (
    id, repository, branch, url, owner, name, llm, prompt, source, commit_id, ca_file, from_web,
    submitted_at
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, unixepoch())
ON CONFLICT (repository, branch) DO UPDATE SET
    url = excluded.url, name = excluded.name, llm = excluded.llm, prompt = excluded.prompt,
    source = excluded.source, commit_id = excluded.commit_id, ca_file = excluded.ca_file;

-- name: add_version
INSERT OR IGNORE INTO versions (bot, source, commit_id, added_at) VALUES (?, ?, ?, unixepoch());

-- name: list_versions
SELECT hash AS source_hash, substr(hash, 1, 12) AS short_hash, substr(commit_id, 1, 10) AS short_commit,
    date(added_at, 'unixepoch') AS day
FROM versions JOIN sources ON sources.id = source
WHERE bot = ? ORDER BY number DESC;

-- name: retire_bot
UPDATE bots SET retired = ?2 WHERE id = ?1;

-- name: adopt_bot
UPDATE bots SET from_web = 0 WHERE id = ?;

-- name: retire_bots_of_owner
UPDATE bots SET retired = ?2 WHERE owner = lower(?1) RETURNING id, name;

-- name: bar_owner
INSERT OR IGNORE INTO retired_owners VALUES (lower(?));

-- name: admit_owner
DELETE FROM retired_owners WHERE owner = lower(?);

-- name: is_barred
SELECT EXISTS (SELECT 1 FROM retired_owners WHERE owner = ?1)
    OR EXISTS (SELECT 1 FROM bots WHERE repository = ?2 AND retired);

-- name: count_web_bots
SELECT count(*) FROM bots WHERE owner = ? AND from_web AND NOT retired;

-- name: retired_keys
SELECT id FROM bots WHERE retired
UNION ALL
SELECT name FROM bots WHERE retired
UNION ALL
SELECT hash FROM versions JOIN bots ON bots.id = bot JOIN sources ON sources.id = versions.source WHERE retired;
