-- :try is the text of a try.json file. The first version of that format has an object for each side
-- of a match, under `bots`. The second version uses the ledger's column names.

-- name: is_unmigrated_try
SELECT iif(json_valid(:try), :try ->> 'id' NOT IN (SELECT id FROM jobs) AND :try ->> 'id' NOT NULL, 0);

-- name: migrate_try
INSERT INTO jobs (
    id, kind, subject, request, state, attempts, created_at, error, try_later, played, planned,
    has_code, report, notice, findings
) VALUES (
    :try ->> 'id', 'try', :try ->> 'id',
    json_object(
        'against', (SELECT ifnull(group_concat(value, ' '), '') FROM json_each(:try, '$.against')),
        'verbatim', :try ->> 'verbatim'
    ),
    :try ->> 'state', :try ->> 'attempts', :try ->> 'created_at', :try ->> 'error',
    :try ->> 'try_later', json_array_length(:try, '$.matches'), :try ->> 'planned',
    :try ->> 'candidate' >= 0, :try ->> 'report', :try ->> 'notice',
    (
        SELECT json_group_array(json_object(
            'level', iif(value ->> 'is_error', 'error', 'warning'), 'cause', value ->> 'cause',
            'where', value ->> 'where',
            'line', iif(value ->> 'where' GLOB 'bot.py:*', CAST(substr(value ->> 'where', 8) AS INTEGER), NULL),
            'message', value ->> 'message', 'count', value ->> 'count'
        )) FROM json_each(:try, '$.findings')
    )
);

-- name: migrate_try_answer
INSERT INTO pastes (job, code, name, llm)
SELECT id, :answer, :try ->> 'name', :try ->> 'llm' FROM jobs WHERE id = :try ->> 'id' AND open;

-- name: migrate_try_rules
-- Adds a placeholder rule set, since the rules of these matches are stored only in their replays.
INSERT OR IGNORE INTO rule_sets (id, json) VALUES (0, '{}');

-- name: migrate_try_sources
INSERT OR IGNORE INTO sources (hash)
SELECT value FROM json_tree(:try, '$.matches') WHERE key IN ('a_hash', 'b_hash', 'hash');

-- name: migrate_try_matches
WITH old AS (SELECT value AS m, value -> '$.bots[0]' AS a, value -> '$.bots[1]' AS b FROM json_each(:try, '$.matches'))
INSERT INTO matches (
    id, played_at, kind, engine_revision, rule_set, seed, sandbox, winner, reason, ticks,
    replay, replay_bytes, python,
    a_source, a_bot, a_name, a_llm, a_hp, a_faults, a_cpu_us, a_slowest_call_us, a_peak_memory_kib,
    b_source, b_bot, b_name, b_llm, b_hp, b_faults, b_cpu_us, b_slowest_call_us, b_peak_memory_kib
) SELECT
    m ->> 'id', m ->> 'played_at', 'try', ifnull(m ->> 'engine_revision', 0), 0, m ->> 'seed', m ->> 'sandbox',
    m ->> 'winner', m ->> 'reason', m ->> 'ticks',
    'tries/' || (m ->> 'id') || '.json.gz', ifnull(m ->> 'replay_bytes', 0), m ->> 'python',
    (SELECT id FROM sources WHERE hash = ifnull(m ->> 'a_hash', a ->> 'hash')),
    ifnull(m ->> 'a_bot', a ->> 'id'), ifnull(m ->> 'a_name', a ->> 'name'),
    ifnull(m ->> 'a_llm', a ->> 'llm'), ifnull(m ->> 'a_hp', a ->> 'hp'),
    ifnull(m ->> 'a_faults', a ->> 'faults'), ifnull(m ->> 'a_cpu_us', a ->> 'cpu_us'),
    ifnull(m ->> 'a_slowest_call_us', a ->> 'slowest_call_us'),
    ifnull(m ->> 'a_peak_memory_kib', a ->> 'peak_memory_kib'),
    (SELECT id FROM sources WHERE hash = ifnull(m ->> 'b_hash', b ->> 'hash')),
    ifnull(m ->> 'b_bot', b ->> 'id'), ifnull(m ->> 'b_name', b ->> 'name'),
    ifnull(m ->> 'b_llm', b ->> 'llm'), ifnull(m ->> 'b_hp', b ->> 'hp'),
    ifnull(m ->> 'b_faults', b ->> 'faults'), ifnull(m ->> 'b_cpu_us', b ->> 'cpu_us'),
    ifnull(m ->> 'b_slowest_call_us', b ->> 'slowest_call_us'),
    ifnull(m ->> 'b_peak_memory_kib', b ->> 'peak_memory_kib')
FROM old;

-- name: migrate_try_sides
INSERT INTO try_matches
SELECT value ->> 'id', :try ->> 'id', value ->> 'side', ifnull(value ->> 'replay_bytes', 0) + 4096
FROM json_each(:try, '$.matches');
