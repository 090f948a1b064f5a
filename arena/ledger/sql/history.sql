-- name: latest_places
-- Returns the latest place, as of :run, of every bot that has had a place in this season. Run 0
-- means the latest run.
SELECT bots.id AS bot, rank, rating, version FROM bots
CROSS JOIN places ON places.bot = bots.id AND run = (
    SELECT max(run) FROM places WHERE bot = bots.id AND run <= ifnull(nullif(:run, 0), 1 << 62)
)
JOIN runs ON runs.id = run WHERE season = :season;

-- name: version_numbers
SELECT id AS bot, 0 AS rank, 0 AS rating, version FROM bot_rows WHERE NOT retired AND NOT withdrawn;

-- name: run_of_last_week
-- Returns the latest run that ended at least a week ago, or the season's first run if there is
-- none. The week may be an hour short, since nightly runs end at varying times.
SELECT ifnull(max(id) FILTER (WHERE ended_at <= unixepoch() - 7 * 86400 + 3600), min(id))
FROM runs WHERE season = :season;

-- name: add_run
INSERT INTO runs (season, ended_at) VALUES (:season, unixepoch()) RETURNING id;

-- name: add_place
INSERT INTO places VALUES (:bot, :run, :rank, :rating, :version);

-- name: add_pass
INSERT INTO passes VALUES (:bot, :run, :passer);

-- name: drop_old_passes
DELETE FROM passes
WHERE bot = :bot AND run < (SELECT run FROM passes WHERE bot = :bot ORDER BY run DESC LIMIT 1 OFFSET :kept);

-- name: drop_moves
DELETE FROM moves WHERE run = :run;

-- name: add_move
INSERT INTO moves VALUES (:run, :bot, :old_rank, :rank);

-- name: places_of_bot
SELECT * FROM (
    SELECT bot, run, rank, rating, version, season, ended_at FROM places JOIN runs ON runs.id = run
    WHERE bot = :bot ORDER BY run DESC LIMIT :most
) ORDER BY run;

-- name: passes_of_bot
SELECT passer AS bot, label, run, ended_at, 0 AS old_rank, 0 AS rank
FROM passes JOIN runs ON runs.id = run CROSS JOIN bot_rows ON bot_rows.id = passer
WHERE passes.bot = :bot AND NOT retired ORDER BY run DESC, label;

-- name: moves_of_runs
SELECT bot, label, run, ended_at, old_rank, rank
FROM (SELECT * FROM runs ORDER BY id DESC LIMIT :most) AS latest
CROSS JOIN moves ON run = latest.id CROSS JOIN bot_rows ON bot_rows.id = bot
WHERE NOT retired ORDER BY run DESC, rank, bot;

-- name: moves_of_week
SELECT bot, label, run, ended_at, old_rank, rank
FROM (SELECT * FROM runs ORDER BY id DESC LIMIT 1) AS latest
CROSS JOIN moves ON run = 0 CROSS JOIN bot_rows ON bot_rows.id = bot
WHERE NOT retired AND NOT withdrawn AND season = :season AND ended_at > unixepoch() - 7 * 86400
ORDER BY old_rank = 0, rank - old_rank, rank;
