-- The number of judged turns of each kind. A turn `counts` towards accuracy if its whole rack is
-- known but not deduced, and at least one of its player's racks was recorded in that game.
CREATE TEMP TABLE graded AS
WITH judged AS (
    SELECT game_id, player, grade IN ('best', 'good') AS is_accurate, cause,
        rack_known AND NOT rack_deduced AS rack_known, count(*) AS turns
    FROM reviews ANTI JOIN derived.hints USING (game_id, turn)
    WHERE grade NOT IN ('forced', 'unjudged') GROUP BY ALL
),
with_racks AS (
    SELECT DISTINCT game_id, player FROM derived.turns SEMI JOIN judged USING (game_id)
    WHERE rack IS NOT NULL
)
SELECT e.key, e.player, e.game_id, coalesce(strftime(e.date, '%Y-%m'), 'undated') AS month,
    is_accurate, cause,
    rack_known AND w.player IS NOT NULL AS counts, sum(turns)::BIGINT AS turns
FROM judged AS r JOIN entries AS e ON e.game_id = r.game_id AND e.spelt = r.player
LEFT JOIN with_racks AS w ON w.game_id = r.game_id AND w.player = r.player
GROUP BY ALL;
