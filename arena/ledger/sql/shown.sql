-- name: shown_bot
SELECT id, name, label FROM bot_rows WHERE id = :id AND NOT retired;

-- name: shown_for_code
SELECT id, name, label, llm FROM bot_rows
WHERE source = (SELECT id FROM sources WHERE hash = :hash) AND competitor = id;

-- name: has_retired_name
-- Returns true if :name is a retired bot's name, or a name under which a retired bot played this
-- code. Returns false, however, if a bot that is not retired has this name and has had this code.
WITH had AS (
    SELECT bots.id, name, retired, versions.source FROM versions JOIN bots ON bots.id = bot
    WHERE versions.source = (SELECT id FROM sources WHERE hash = :hash) AND NOT left_freely
)
SELECT (
    EXISTS (SELECT 1 FROM bots WHERE name = :name COLLATE NOCASE AND retired AND NOT left_freely)
    OR EXISTS (
        SELECT 1 FROM had CROSS JOIN matches ON a_source = had.source
        WHERE retired AND a_bot = had.id AND a_name = :name
    )
    OR EXISTS (
        SELECT 1 FROM had CROSS JOIN matches ON b_source = had.source
        WHERE retired AND b_bot = had.id AND b_name = :name
    )
) AND NOT EXISTS (SELECT 1 FROM had WHERE name = :name COLLATE NOCASE AND NOT retired);

-- name: is_retired_entrant
SELECT EXISTS (SELECT 1 FROM event_entries WHERE name = :name AND source_hash IS :hash AND retired);

-- name: is_only_in_retired_events
SELECT ifnull(min(events.retired), 0) FROM event_entries JOIN events ON id = event
WHERE event_entries.name = :name AND source_hash IS :hash;

-- name: has_retired_code
SELECT ifnull(min(retired), 0) FROM versions JOIN bots ON bots.id = bot
WHERE versions.source = (SELECT id FROM sources WHERE hash = :hash) AND NOT left_freely;

-- name: season_has_ended
SELECT :season < max(id) FROM seasons;

-- name: bot_for_side
-- Chooses among the bots that have had this code. It prefers a requested bot (:first or :second),
-- then, for the current season, a bot that has the code now, and then the bot that played.
SELECT id, name, label, llm FROM bot_rows WHERE id = (
    SELECT bots.id FROM versions JOIN bots ON bots.id = bot WHERE versions.source = :source
    ORDER BY bots.id IS NOT :first, bots.id IS NOT :second,
        NOT (:season AND bots.source = :source AND NOT retired AND NOT withdrawn),
        retired, bots.id IS NOT :recorded, bots.source != :source, number
    LIMIT 1
);

-- name: player_for_side
SELECT bot AS id, own.name, own.llm,
    iif(instr(own.name, '#') OR EXISTS (
        SELECT 1 FROM season_players AS other
        WHERE other.season = :season AND other.name = own.name COLLATE NOCASE AND other.bot != own.bot
    ), own.name || ' #' || bot, own.name) AS label
FROM season_players AS own JOIN bots ON bots.id = bot WHERE season = :season AND own.source = :source
ORDER BY bot IS NOT :first, bot IS NOT :second, retired, bot IS NOT :recorded, number LIMIT 1;
