-- Temporary views over the games that were `picked`, with each player under one key and name.
CREATE TEMP TABLE entries AS
WITH keyed AS (
    SELECT game_id, game_number, date, r.player AS spelt, total, decided, win,
        coalesce(a.player_key, r.player_key) AS key, coalesce(a.player, r.player) AS shown
    FROM picked JOIN derived.results AS r USING (game_id)
    LEFT JOIN aliases AS a ON a.alias_key = r.player_key
),
names AS (SELECT key, arg_min(shown, game_number) AS player FROM keyed GROUP BY key)
SELECT * EXCLUDE (shown) FROM keyed JOIN names USING (key);

CREATE TEMP VIEW graded AS
WITH latest AS (
    SELECT receipt, max(rowid) AS place FROM derived.reviews SEMI JOIN picked USING (receipt)
    GROUP BY receipt
),
reviewed AS (
    SELECT receipt, unnest(from_json(
        review -> 'turns', '[{"player": "VARCHAR", "grade": "VARCHAR", "causes": ["VARCHAR"]}]'
    )) AS turn
    FROM derived.reviews WHERE rowid IN (SELECT place FROM latest)
)
SELECT e.game_id, e.game_number, e.date, e.key, e.player, turn.grade IN ('best', 'good') AS sound,
    turn.causes[1] AS cause
FROM reviewed JOIN picked USING (receipt)
JOIN entries AS e ON e.game_id = picked.game_id AND e.spelt = turn.player
WHERE turn.grade NOT IN ('forced', 'unjudged');
