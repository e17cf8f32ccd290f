-- Stored for other programs. Our own queries make temporary copies, which nobody can have edited.
CREATE OR REPLACE VIEW heads AS
SELECT * FROM catalogue
SEMI JOIN (SELECT max(stamp) AS stamp FROM catalogue GROUP BY game_number) USING (stamp);

CREATE OR REPLACE VIEW games AS
SELECT * EXCLUDE (game_number, referee),
    game_id IN (SELECT game_id FROM derived.folds WHERE void) AS void
FROM derived.games;
CREATE OR REPLACE VIEW results AS SELECT * EXCLUDE (player_key) FROM derived.results;
CREATE OR REPLACE VIEW turns AS SELECT * FROM derived.turns;
CREATE OR REPLACE VIEW placements AS SELECT * FROM derived.placements;
CREATE OR REPLACE VIEW findings AS SELECT * FROM derived.findings;
CREATE OR REPLACE VIEW disputes AS SELECT * FROM derived.disputes;
CREATE OR REPLACE VIEW reviews AS
SELECT game_id, turn, player, grade, cause, loss, effort, seed
FROM derived.grades JOIN (
    SELECT game_id, receipt FROM derived.folds SEMI JOIN derived.reviews USING (receipt)
    WHERE problem IS NULL AND NOT void
) USING (receipt);
