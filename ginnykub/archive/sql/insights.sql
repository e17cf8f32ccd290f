-- One row for each player of each game in `entries`, oldest first, with the sums that insights
-- need. `is_recent` marks each player's last $1 games, or all of them if that is null.
CREATE TEMP TABLE player_games AS
WITH facts AS (
    SELECT game_id, player AS spelt, kind, score, tiles, jokers, bonus,
        lead(score) OVER (PARTITION BY game_id ORDER BY turn) AS reply,
        -- A sheet of scores may open with a swap, but it does not show which later turns were.
        tiles IS NOT NULL AND max(tiles) OVER (PARTITION BY game_id) > 0 AS is_seen
    FROM derived.turns SEMI JOIN picked USING (game_id)
    JOIN derived.turn_details USING (game_id, turn)
),
scoring AS (
    SELECT game_id, spelt, count(*) AS turns, sum(score) AS points,
        count(*) FILTER (is_seen) AS seen_turns, sum(tiles) AS tiles,
        count(*) FILTER (is_seen AND kind = 'swap') AS swaps,
        sum(score) FILTER (is_seen) AS seen_points, sum(bonus) AS bonus,
        count(*) FILTER (jokers > 0) AS joker_plays, sum(score) FILTER (jokers > 0) AS joker_points,
        count(*) FILTER (tiles > 0 AND jokers = 0) AS plain_plays,
        sum(score) FILTER (jokers = 0) AS plain_points,
        count(reply) AS replies, sum(reply) AS reply_points
    FROM facts GROUP BY ALL
),
reviewed AS (
    SELECT game_id, spelt, with_racks, count(*) FILTER (counts) AS decisions,
        count(*) FILTER (NOT counts) AS not_counted, sum(loss) FILTER (counts) AS loss, {losses}
    FROM decisions JOIN (SELECT game_id, turns FROM derived.games) USING (game_id) GROUP BY ALL
),
latest AS (
    SELECT *, $1::INT IS NULL OR $1 >= row_number() OVER (
        PARTITION BY key ORDER BY date DESC NULLS LAST, game_number DESC
    ) AS is_recent
    FROM entries
)
SELECT key, game_id, spelt, date::VARCHAR AS date, is_recent, engine, effort, variant,
    seen_turns >= 0.5 * turns AND engine IS NULL AS lacks_review,
    scoring.* EXCLUDE (game_id, spelt), reviewed.* EXCLUDE (game_id, spelt),
    (l.points IS NOT NULL)::INT AS last_racks, l.points AS last_rack_points,
    p.luck IS NOT NULL AS is_split, skill, luck
FROM latest LEFT JOIN scoring USING (game_id, spelt) LEFT JOIN reviewed USING (game_id, spelt)
LEFT JOIN derived.graded_games USING (game_id)
JOIN (  -- games have the same `variant` if their board, house rules and number of players agree
    SELECT game_id, hash(layout, rules, count(*)) AS variant
    FROM derived.games JOIN entries USING (game_id) GROUP BY game_id, layout, rules
) USING (game_id)
LEFT JOIN (SELECT game_id, player AS spelt, points FROM derived.last_racks) AS l
    USING (game_id, spelt)
LEFT JOIN (SELECT game_id, player AS spelt, skill, luck FROM derived.graded_players) AS p
    USING (game_id, spelt)
ORDER BY latest.date NULLS FIRST, game_number, key;
