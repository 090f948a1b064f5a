-- name: find_job
-- `ahead` counts the earlier open jobs of the same kind. For a try, it counts at most :at_once
-- tries of each other sender, since no more of them are played at once.
SELECT *, 0 AS cost_us, (
    SELECT ifnull(sum(iif(job_rows.kind = 'try' AND sender IS NOT job_rows.sender, min(jobs, :at_once), jobs)), 0)
    FROM (
        SELECT sender, count(*) AS jobs FROM jobs AS other
        WHERE job_rows.open AND other.open AND other.kind = job_rows.kind AND other.number < job_rows.number GROUP BY sender
    )
) AS ahead
FROM job_rows WHERE id = :id;

-- name: open_jobs
-- A submission's cost is 0 until the submission has registered its bot.
SELECT *, 0 AS ahead, (
    SELECT ifnull(max(cost_us), 0) FROM bots JOIN sources ON sources.id = bots.source
    WHERE bots.id IN (job_rows.bot, a, b)
) AS cost_us
FROM job_rows WHERE open ORDER BY number;

-- name: open_job_of
SELECT id FROM jobs WHERE subject = :subject AND open AND bot IS NULL;

-- name: ask_again
UPDATE jobs SET asked_again = 1
WHERE id = :id AND state IN ('fetching', 'checking') AND refetches < 3;

-- name: count_open_jobs
SELECT count(*) FROM jobs WHERE open;

-- name: add_job
INSERT INTO jobs (id, kind, subject, sender, created_at, request)
VALUES (:id, :kind, ifnull(:subject, :id), :sender, unixepoch(), CASE :kind
    WHEN 'submit' THEN json_object(
        'url', :url, 'owner', :owner, 'tail', :tail,
        'tail_names_file', json(iif(:tail_names_file, 'true', 'false')), 'branch', :branch
    )
    WHEN 'challenge' THEN json_object('a', :a, 'b', :b, 'seed', :seed)
    ELSE json_object('against', :against, 'verbatim', :verbatim)
END);

-- name: drop_old_jobs
DELETE FROM jobs WHERE created_at < unixepoch() - 30 * 86400 AND NOT open AND kind != 'try';

-- name: update_job
UPDATE jobs SET state = :state, attempts = attempts + :more_attempts, bot = ifnull(:bot, bot),
    sender = iif(:state IN ('done', 'failed') AND kind != 'try', NULL, sender),
    has_code = has_code OR :has_code, findings = ifnull(:findings, findings),
    rating = :rating, report = :report, notice = :notice,
    match = :match, error = :error, warning = ifnull(:warning, warning), try_later = :try_later,
    fetched_branch = ifnull(:branch, fetched_branch), commit_id = ifnull(:commit, commit_id),
    change = iif(:change = 'unchanged', ifnull(change, :change), ifnull(:change, change)),
    manifest_changed = manifest_changed OR :manifest_changed,
    source = ifnull(nullif(:source, 0), source),
    played = iif(:planned, :played, played), planned = iif(:planned, :planned, planned),
    rank = nullif(:rank, 0), competitors = nullif(:competitors, 0)
WHERE id = :id AND open;

-- name: fetch_again
UPDATE jobs SET state = 'queued', bot = NULL, error = NULL, warning = NULL, try_later = 0,
    asked_again = 0, refetches = refetches + 1
WHERE id = :id AND asked_again AND state NOT IN ('fetching', 'checking');

-- name: count_jobs_under_way
SELECT count(*) FROM jobs WHERE open AND state != 'queued' AND created_at <= :before;
