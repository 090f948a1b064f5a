-- The version of Python that ran the bots, such as 3.11.2. NULL in a match from before it was kept.
ALTER TABLE matches ADD COLUMN python TEXT;

-- A bot that turns slow is known as that from its first slow match, whatever its mean.
ALTER TABLE sources ADD COLUMN latest_us INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN cost_us INTEGER
    GENERATED ALWAYS AS (max(latest_us, timed_us / max(timed_matches, 1)));

-- As before, with that cost.
DROP VIEW bot_rows;
CREATE VIEW bot_rows AS
SELECT bots.*, hash AS source_hash, cost_us,
    iif(instr(name, '#') OR EXISTS (
        SELECT 1 FROM bots AS other WHERE other.name = bots.name COLLATE NOCASE AND other.id != bots.id
    ), name || ' #' || bots.id, name) AS label,
    (
        SELECT twin.id FROM bots AS twin
        JOIN versions ON versions.bot = twin.id AND versions.source = twin.source
        WHERE twin.source = bots.source AND NOT twin.retired ORDER BY versions.number LIMIT 1
    ) AS competitor,
    (SELECT count(*) FROM versions WHERE bot = bots.id) AS versions
FROM bots JOIN sources ON sources.id = bots.source;

ALTER TABLE jobs ADD COLUMN warning TEXT;
-- It failed through no fault of the bot's or the request's.
ALTER TABLE jobs ADD COLUMN try_later INTEGER NOT NULL DEFAULT 0;

PRAGMA user_version = 4;
