-- Run before a user's query. Racks of games that are still being dealt stay face down, and so do
-- their hashes, from which a draw could be found by trying each tile.
CREATE TEMP TABLE secret_games AS SELECT game_id FROM heads WHERE secret IS NOT false;
CREATE TEMP VIEW events AS
SELECT * REPLACE (
    CASE
        WHEN type IN ({revealing}) AND game_id IN (FROM secret_games)
        THEN json_object('seat', payload -> 'seat')
        ELSE payload
    END AS payload,
    CASE WHEN game_id IN (FROM secret_games) THEN NULL ELSE hash END AS hash
)
FROM archive.main.events;
CREATE TEMP VIEW catalogue AS
SELECT * REPLACE (CASE WHEN game_id IN (FROM secret_games) THEN NULL ELSE receipt END AS receipt)
FROM archive.main.catalogue;
SET memory_limit = '4GB';
SET enable_external_access = false;
SET lock_configuration = true;
