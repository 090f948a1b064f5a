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

PRAGMA user_version = 9;
