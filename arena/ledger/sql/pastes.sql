-- name: add_paste
INSERT INTO pastes VALUES (:job, :code, :name, :llm, :prompt, :key_hash);

-- name: find_paste
SELECT * FROM pastes WHERE job = :job;

-- name: job_of_key
SELECT job FROM pastes WHERE key_hash = :key_hash;

-- name: drop_spent_paste
DELETE FROM pastes WHERE job = (SELECT id FROM jobs WHERE id = :id AND (bot NOT NULL OR NOT open));

-- name: drop_pastes_of_bot
DELETE FROM pastes WHERE job IN (
    SELECT id FROM job_rows WHERE open AND repository = (SELECT repository FROM bots WHERE id = :id)
);

-- name: bot_of_key
SELECT id FROM bots WHERE key_hash = :key_hash;

-- name: set_key
UPDATE bots SET key_hash = :key_hash WHERE id = :id;

-- name: ask_to_erase
UPDATE bots SET to_erase = 1, left_freely = NOT retired, retired = 1, key_hash = NULL WHERE id = :id;

-- name: bots_to_erase
SELECT id FROM bots WHERE to_erase;

-- name: arena_secret
SELECT secret FROM arena;
