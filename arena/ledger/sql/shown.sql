-- name: shown_bot
SELECT id, name, label FROM bot_rows WHERE id = :id AND NOT retired;

-- name: shown_for_code
SELECT id, name, label, llm FROM bot_rows
WHERE source = (SELECT id FROM sources WHERE hash = :hash) AND competitor = id;

-- name: has_retired_name
-- It is a retired bot's name, or one that such a bot played this code under. A live bot that has
-- had both the name and the code vouches for it.
WITH had AS (
    SELECT bots.id, name, retired, versions.source FROM versions JOIN bots ON bots.id = bot
    WHERE versions.source = (SELECT id FROM sources WHERE hash = :hash)
)
SELECT (
    EXISTS (SELECT 1 FROM bots WHERE name = :name COLLATE NOCASE AND retired)
    OR EXISTS (
        SELECT 1 FROM had CROSS JOIN matches ON a_source = had.source
        WHERE retired AND a_bot = had.id AND a_name = :name
    )
) AND NOT EXISTS (SELECT 1 FROM had WHERE name = :name COLLATE NOCASE AND NOT retired);

-- name: has_retired_code
SELECT ifnull(min(retired), 0) FROM versions JOIN bots ON bots.id = bot
WHERE versions.source = (SELECT id FROM sources WHERE hash = :hash);
