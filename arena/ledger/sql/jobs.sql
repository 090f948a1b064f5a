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

-- name: oldest_open_job
SELECT * FROM jobs WHERE number = (
    SELECT min(number) FROM jobs INDEXED BY one_open_job_a_subject WHERE open AND kind = ?
);

-- name: update_job
UPDATE jobs SET state = ?2, attempts = attempts + ?3, bot = ifnull(?4, bot), match = ?5, error = ?6
WHERE id = ?1;
