-- Temporary tables over the games that were `picked`, with each player under one key and name.
-- `points` and `win` use the written scores if `table_counts` is true, and otherwise the rules'.
CREATE TEMP TABLE entries AS
WITH keyed AS (
    SELECT game_id, game_number, date, r.player AS spelt, total,
        if(table_counts, table_total, decided) AS points, if(table_counts, table_win, r.win) AS win,
        r.win != table_win AS counts_differ,
        coalesce(a.player_key, r.player_key) AS key, coalesce(a.player, r.player) AS shown
    FROM picked JOIN derived.results AS r USING (game_id) JOIN derived.seats USING (game_id, seat)
    LEFT JOIN alias_keys AS a ON a.alias_key = r.player_key
),
names AS (SELECT key, arg_min(shown, game_number) AS player FROM keyed GROUP BY key)
SELECT * EXCLUDE (shown) FROM keyed JOIN names USING (key);

-- The reviewed turns in which the player had a choice and took no hint. A review finds far more
-- when it has the racks, so each player's game is of one of two sorts, which are never compared.
-- It is `with_racks` if at least half of their racks were recorded in full. Its turns of the other
-- sort do not count. Nor does a game whose board is unknown at most of the player's turns.
CREATE TEMP TABLE decisions AS
WITH own AS (
    SELECT game_id, player, turn, grade, cause, loss, rack_known,
        coalesce(placement IN ('best', 'good', 'fault'), false) AS is_placed,
        rack_known AND NOT rack_deduced AND bool_or(rack IS NOT NULL) OVER game AS is_recorded,
        avg((tiles IS NOT NULL)::INT) OVER game >= 0.5 AS has_board
    FROM reviews SEMI JOIN picked USING (game_id)
    JOIN derived.turns USING (game_id, turn, player) JOIN derived.turn_details USING (game_id, turn)
    WINDOW game AS (PARTITION BY game_id, player)
),
sorted AS (
    SELECT *, avg(is_recorded::INT) OVER (PARTITION BY game_id, player) >= 0.5 AS with_racks
    FROM own WHERE has_board
)
SELECT game_id, player AS spelt, turn, cause, loss, with_racks,
    if(
        with_racks,
        rack_known AND grade != 'unjudged',
        NOT is_recorded AND (is_placed OR grade != 'unjudged')
    ) AS counts
FROM sorted ANTI JOIN derived.hints USING (game_id, turn) WHERE grade != 'forced';
