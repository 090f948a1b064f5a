-- The sandbox that the arena's server last used. Other commands use it unless they are given another.
ALTER TABLE arena ADD COLUMN sandbox TEXT;

-- A's HP less B's. A side that forfeited counts as 0 HP.
ALTER TABLE matches ADD COLUMN margin REAL GENERATED ALWAYS AS (
    iif(reason = 'forfeit', a_hp * (winner = 'a') - b_hp * (winner = 'b'), a_hp - b_hp)
);

-- The current season's margins are corrected to match. Ended seasons stay as they ended.
UPDATE pairings SET margin = margin + forfeits.correction
FROM (
    SELECT season, min(a_source, b_source) AS low, max(a_source, b_source) AS high,
        sum(iif(a_source < b_source, 1, -1)
            * CAST(round(1000 * margin) - round(1000 * (a_hp - b_hp)) AS INTEGER)) AS correction
    FROM matches CROSS JOIN season_matches ON match = matches.number
    WHERE reason = 'forfeit' AND season = (SELECT max(id) FROM seasons)
    GROUP BY 1, 2, 3
) AS forfeits
WHERE (pairings.season, pairings.low, pairings.high) = (forfeits.season, forfeits.low, forfeits.high);

-- Who may see the lines that this code's tracebacks quote: 0 for neither pages nor exports, 1 for
-- exports (it came from the operator's disk), and 2 for both (it is public).
ALTER TABLE sources ADD COLUMN visibility INTEGER NOT NULL DEFAULT 0;

-- The web form took only public repositories. A repository that the operator submitted may have needed
-- a token, so its code is private until it is fetched again.
UPDATE sources SET visibility = 1
WHERE id NOT IN (SELECT versions.source FROM versions JOIN bots ON bots.id = bot WHERE url NOT GLOB '/*')
    AND hash NOT IN (SELECT source_hash FROM event_entries WHERE url GLOB 'https://*' AND source_hash NOT NULL);
UPDATE sources SET visibility = 2 WHERE id IN (
    SELECT versions.source FROM versions JOIN bots ON bots.id = bot
    WHERE url GLOB 'example:*' OR (from_web AND url GLOB 'https://*')
);

PRAGMA user_version = 9;
