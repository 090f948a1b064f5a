-- Each statement in this folder is named by the comment above it.

-- name: read_version
PRAGMA user_version;

-- name: use_wal
-- With WAL, readers never wait. WAL does not work over NFS, so a home must be on a local disk.
PRAGMA journal_mode = WAL;

-- name: sync_fully
PRAGMA synchronous = FULL;

-- name: overwrite_deleted
PRAGMA secure_delete = ON;

-- name: bound_wal
-- A WAL that has grown past this many bytes shrinks when it is next reused.
PRAGMA journal_size_limit = 8388608;

-- name: page_size
PRAGMA page_size;

-- name: page_count
PRAGMA page_count;

-- name: check_references
PRAGMA foreign_keys = ON;

-- name: begin
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: data_version
PRAGMA data_version;

-- name: index_privately
PRAGMA locking_mode = EXCLUSIVE;

-- name: has_sources
SELECT EXISTS (SELECT 1 FROM sources);

-- name: arena_id
SELECT id FROM arena;

-- name: arena_sandbox
SELECT sandbox FROM arena;

-- name: set_arena_sandbox
UPDATE arena SET sandbox = :sandbox;

-- name: has_table
SELECT count(*) FROM sqlite_schema WHERE name = :name;

-- name: holds_anything
SELECT EXISTS (SELECT 1 FROM matches) OR EXISTS (SELECT 1 FROM bots) OR EXISTS (SELECT 1 FROM events)
    OR EXISTS (SELECT 1 FROM jobs) OR EXISTS (SELECT 1 FROM retired_owners);
