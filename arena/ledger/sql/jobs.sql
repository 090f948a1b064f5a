-- name: find_job
SELECT *, request ->> 'url' AS url, request ->> 'owner' AS owner, request ->> 'tail' AS tail,
    request ->> 'tail_names_file' AS tail_names_file, request ->> 'branch' AS branch,
    request ->> 'a' AS a, request ->> 'b' AS b, request ->> 'seed' AS seed,
    (
        SELECT count(*) FROM jobs AS other
        WHERE other.open AND other.kind = jobs.kind AND other.number < jobs.number
    ) AS ahead,
    0 AS cost_us
FROM jobs WHERE id = :id;

-- name: open_jobs
-- A submission has a cost once it has a bot.
SELECT *, request ->> 'url' AS url, request ->> 'owner' AS owner, request ->> 'tail' AS tail,
    request ->> 'tail_names_file' AS tail_names_file, request ->> 'branch' AS branch,
    request ->> 'a' AS a, request ->> 'b' AS b, request ->> 'seed' AS seed,
    0 AS ahead,
    (
        SELECT ifnull(max(cost_us), 0) FROM bots JOIN sources ON sources.id = source
        WHERE bots.id IN (jobs.bot, request ->> 'a', request ->> 'b')
    ) AS cost_us
FROM jobs INDEXED BY one_open_job_a_subject WHERE open ORDER BY number;

-- name: open_job_of
SELECT id FROM jobs WHERE subject = :subject AND open;

-- name: count_open_jobs
SELECT count(*) FROM jobs WHERE open;

-- name: add_submission
INSERT INTO jobs (id, kind, subject, created_at, request)
VALUES (:id, 'submit', :subject, unixepoch(), json_object(
    'url', :url, 'owner', :owner, 'tail', :tail,
    'tail_names_file', json(iif(:tail_names_file, 'true', 'false')), 'branch', :branch
));

-- name: add_challenge
INSERT INTO jobs (id, kind, subject, created_at, request)
VALUES (:id, 'challenge', :subject, unixepoch(), json_object('a', :a, 'b', :b, 'seed', :seed));

-- name: drop_old_jobs
DELETE FROM jobs WHERE created_at < unixepoch() - 30 * 86400 AND NOT open;

-- name: update_job
UPDATE jobs SET state = :state, attempts = attempts + :more_attempts, bot = ifnull(:bot, bot),
    match = :match, error = :error, warning = ifnull(:warning, warning), try_later = :try_later
WHERE id = :id AND open;
