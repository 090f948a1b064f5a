-- name: find_bot
SELECT * FROM bot_rows WHERE id = :id;

-- name: find_bot_at
SELECT * FROM bot_rows WHERE repository = :repository AND branch = :branch;

-- name: bots_of_repository
SELECT * FROM bot_rows WHERE repository = :repository ORDER BY retired, branch;

-- name: bots_named
SELECT * FROM bot_rows WHERE name = :name COLLATE NOCASE AND NOT erased
ORDER BY retired, name != :name, id;

-- name: list_bots
SELECT * FROM bot_rows WHERE NOT erased ORDER BY retired, name COLLATE NOCASE, id;

-- name: list_entrants
SELECT id, name, label, llm, source, source_hash, cost_us FROM bot_rows
WHERE NOT retired AND NOT withdrawn ORDER BY source, competitor != id, submitted_at, id;

-- name: put_bot
INSERT INTO bots (
    id, repository, branch, url, owner, name, llm, prompt, source, commit_id, ca_file, from_web,
    sender, submitted_at
) VALUES (
    :id, :repository, :branch, :url, :owner, :name, :llm, :prompt, :source, :commit, :ca_file,
    :from_web, :sender, unixepoch()
)
ON CONFLICT (repository, branch) DO UPDATE SET
    url = excluded.url, name = excluded.name, llm = excluded.llm, prompt = excluded.prompt,
    source = excluded.source, commit_id = excluded.commit_id, ca_file = excluded.ca_file,
    -- Anybody can submit a known repository again, but only its author can change a pasted bot.
    sender = iif(url GLOB 'pasted:*', ifnull(sender, excluded.sender), sender),
    dropped = 0, withdrawn = 0, refresh_problem = NULL, refresh_failing_since = NULL, broken_commit = NULL;

-- name: note_refresh
UPDATE bots SET refresh_problem = :problem, broken_commit = :broken_commit, broken_at = unixepoch(),
    refresh_failing_since = iif(:problem IS NULL, NULL, ifnull(refresh_failing_since, unixepoch()))
WHERE id = :id;

-- name: withdraw_bot
UPDATE bots SET withdrawn = 1, commit_id = :commit WHERE id = :id;

-- name: mark_listed
UPDATE bots SET listed = 1, dropped = 0 WHERE id = :id;

-- name: listed_bots
SELECT * FROM bot_rows WHERE listed ORDER BY name COLLATE NOCASE, id;

-- name: drop_bot
UPDATE bots SET listed = 0, dropped = 1, withdrawn = 1 WHERE id = :id;

-- name: set_branch
UPDATE bots SET branch = :branch, on_default_branch = :is_default WHERE id = :id;

-- name: demote_other_branches
-- A retired bot keeps its default-branch flag, so that it continues to bar its repository.
UPDATE bots SET on_default_branch = 0
WHERE repository = (SELECT repository FROM bots WHERE id = :id) AND id != :id AND NOT retired;

-- name: add_version
INSERT OR IGNORE INTO versions (bot, source, commit_id, added_at)
VALUES (:bot, :source, :commit, unixepoch());

-- name: list_versions
SELECT hash AS source_hash, added_at, row_number() OVER (ORDER BY number) AS ordinal,
    iif(versions.source = bots.source, bots.commit_id, versions.commit_id) AS commit_id
FROM versions JOIN sources ON sources.id = versions.source JOIN bots ON bots.id = bot
WHERE bot = :bot ORDER BY versions.source != bots.source, number DESC;

-- name: retire_bot
UPDATE bots SET retired = :retired WHERE id = :id AND NOT erased AND NOT to_erase;

-- name: forget_erased_branch
UPDATE bots SET repository = id WHERE repository = sealed(:repository) AND branch = sealed(:branch);

-- name: adopt_bot
UPDATE bots SET from_web = 0, sender = NULL WHERE id = :id;

-- name: retire_bots_of_owner
UPDATE bots SET retired = :retired WHERE owner = lower(:owner) AND owner != '' RETURNING id;

-- name: bar_owner
INSERT OR IGNORE INTO retired_owners SELECT lower(:owner) WHERE :owner != '';

-- name: admit_owner
DELETE FROM retired_owners WHERE owner IN (lower(:owner), sealed(lower(:owner)));

-- name: is_barred
SELECT EXISTS (SELECT 1 FROM retired_owners WHERE owner IN (:owner, sealed(:owner)))
    OR EXISTS (
        SELECT 1 FROM bots
        WHERE repository IN (:repository, sealed(:repository)) AND retired
            AND (on_default_branch OR branch IN (:branch, sealed(:branch)))
    );

-- name: count_web_bots
SELECT count(*) FROM bots
WHERE owner = :owner AND from_web AND NOT retired AND NOT withdrawn
    AND (on_default_branch OR NOT :only_default);

-- name: came_before_code
SELECT (SELECT min(number) FROM versions WHERE bot = :id)
    < (SELECT min(number) FROM versions WHERE source = :source);

-- name: retired_holder
-- Retiring a copy of some code must not bar the code's author. The code is therefore allowed if the
-- entering bot, or any bot that is not retired, has had it as a version. It is also allowed if the
-- entering bot has another owner and was submitted before the retired bot.
SELECT * FROM bot_rows AS holder
WHERE source = (SELECT id FROM sources WHERE hash = :hash) AND retired AND NOT left_freely
    AND NOT EXISTS (
        SELECT 1 FROM versions JOIN bots ON bots.id = bot
        WHERE versions.source = holder.source AND (NOT retired OR bots.id = :entering)
    )
    AND NOT EXISTS (
        SELECT 1 FROM versions JOIN bots ON bots.id = bot
        WHERE bot = :entering AND owner != holder.owner
            AND number < (SELECT min(number) FROM versions WHERE bot = holder.id)
    );

-- name: retired_ids
SELECT id FROM bots WHERE retired;
