-- name: find_job
SELECT *, (
    SELECT count(*) FROM jobs AS other WHERE other.open AND other.kind = jobs.kind AND other.number < jobs.number
) AS ahead
FROM jobs WHERE id = ?;

-- name: open_job_of
SELECT * FROM jobs WHERE subject = ? AND open;

-- name: count_open_jobs
SELECT count(*) FROM jobs WHERE open;

-- name: add_job
INSERT INTO jobs (id, kind, subject, request, created_at) VALUES (?, ?, ?, ?, unixepoch());

-- name: drop_old_jobs
DELETE FROM jobs WHERE created_at < unixepoch() - 30 * 86400 AND NOT open;

-- name: open_jobs
-- A submission has a cost once it has a bot.
SELECT *, (
    SELECT ifnull(max(cost_us), 0) FROM bots JOIN sources ON sources.id = source
    WHERE bots.id IN (jobs.bot, request ->> 'a', request ->> 'b')
) AS cost_us
FROM jobs INDEXED BY one_open_job_a_subject WHERE open ORDER BY number;

-- name: update_job
UPDATE jobs SET state = ?2, attempts = attempts + ?3, bot = ifnull(?4, bot), match = ?5, error = ?6,
    warning = ifnull(?7, warning), try_later = ?8
WHERE id = ?1 AND open;
