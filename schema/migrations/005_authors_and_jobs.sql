-- Its author has taken it off the ladder, with `withdrawn: true`.
ALTER TABLE bots ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- As of its last fetch. For the bots that are here already this is a guess, until their next one.
ALTER TABLE bots ADD COLUMN on_default_branch INTEGER NOT NULL DEFAULT 0;
UPDATE bots SET on_default_branch = id = (
    SELECT id FROM bots AS other WHERE other.repository = bots.repository
    ORDER BY other.branch NOT IN ('main', 'master'), other.submitted_at, other.rowid LIMIT 1
);

-- As before, but a withdrawn bot stands for no code.
DROP VIEW bot_rows;
CREATE VIEW bot_rows AS
SELECT bots.*, hash AS source_hash, cost_us,
    iif(instr(name, '#') OR EXISTS (
        SELECT 1 FROM bots AS other WHERE other.name = bots.name COLLATE NOCASE AND other.id != bots.id
    ), name || ' #' || bots.id, name) AS label,
    (
        SELECT twin.id FROM bots AS twin
        JOIN versions ON versions.bot = twin.id AND versions.source = twin.source
        WHERE twin.source = bots.source AND NOT twin.retired AND NOT twin.withdrawn
        ORDER BY versions.number LIMIT 1
    ) AS competitor,
    (SELECT count(*) FROM versions WHERE bot = bots.id) AS versions
FROM bots JOIN sources ON sources.id = bots.source;

PRAGMA user_version = 5;
