-- Run before a user's query. Racks of games that are still being dealt stay face down.
CREATE TEMP VIEW events AS
SELECT * REPLACE (
    CASE
        WHEN type IN ({revealing})
            AND game_id IN (SELECT game_id FROM {archive}.main.heads WHERE secret)
        THEN json_object('seat', payload -> 'seat')
        ELSE payload
    END AS payload
)
FROM {archive}.main.events;
SET memory_limit = '4GB';
SET enable_external_access = false;
SET lock_configuration = true;
