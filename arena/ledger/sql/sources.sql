-- name: find_source
SELECT id FROM sources WHERE hash = :hash;

-- name: add_source
INSERT INTO sources (hash) VALUES (:hash) ON CONFLICT DO UPDATE SET hash = hash RETURNING id;

-- name: find_whole_source
-- An erased source has no files, so it is not found.
SELECT id FROM sources WHERE hash = :hash AND EXISTS (SELECT 1 FROM source_files WHERE source = id);

-- name: is_erased_side
SELECT EXISTS (SELECT 1 FROM bots WHERE id = :id AND (erased OR to_erase))
    OR EXISTS (SELECT 1 FROM event_entries WHERE name = :hidden AND source_hash = :hash AND erased)
        AND NOT EXISTS (SELECT 1 FROM source_files JOIN sources ON id = source WHERE hash = :hash);

-- name: source_visibility
SELECT visibility FROM sources WHERE hash = :hash;

-- name: reveal_source
UPDATE sources SET visibility = :visibility WHERE hash = :hash AND visibility < :visibility;

-- name: add_source_file
INSERT INTO source_files (source, name, content) VALUES (:source, :name, :content);

-- name: source_files
SELECT name, content FROM source_files JOIN sources ON sources.id = source WHERE hash = :hash;

-- name: time_source
UPDATE sources
SET timed_matches = timed_matches + 1, timed_us = timed_us + :own_us, latest_us = :own_us
WHERE id = :source;

-- name: expect_cost
UPDATE sources SET latest_us = :own_us WHERE hash = :hash;

-- name: source_cost
SELECT cost_us FROM sources WHERE id = :source;

-- name: find_rule_set
SELECT id FROM rule_sets WHERE json = :json;

-- name: add_rule_set
INSERT INTO rule_sets (json) VALUES (:json) RETURNING id;
