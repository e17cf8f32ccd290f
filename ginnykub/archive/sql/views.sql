-- These views are stored in the file for other programs to use. Our own queries define temporary
-- copies of them, which nobody can have edited.
CREATE OR REPLACE VIEW heads AS
SELECT * FROM catalogue
SEMI JOIN (SELECT max(stamp) AS stamp FROM catalogue GROUP BY game_number) USING (stamp);

-- Keys that an earlier release stored may still have typographic punctuation: see `name_key`.
CREATE OR REPLACE VIEW alias_keys AS
SELECT DISTINCT ON (1) translate(alias_key, '‘’ʼ′`“”‐–—', '''''''''''""---') AS alias_key,
    translate(player_key, '‘’ʼ′`“”‐–—', '''''''''''""---') AS player_key, player
FROM aliases ORDER BY 1, alias;

CREATE OR REPLACE VIEW games AS
SELECT * EXCLUDE (game_number, referee),
    game_id IN (SELECT game_id FROM derived.folds WHERE void) AS void
FROM derived.games;
CREATE OR REPLACE VIEW results AS
WITH keyed AS (
    SELECT r.*, coalesce(a.player_key, r.player_key) AS key, coalesce(a.player, r.player) AS shown
    FROM derived.results AS r LEFT JOIN alias_keys AS a ON a.alias_key = r.player_key
),
names AS (
    SELECT key, arg_min(shown, (NOT counted, game_number, seat)) AS known_as
    FROM keyed JOIN derived.games USING (game_id) GROUP BY key
)
SELECT game_id, seat, player, total, written, decided, win, table_total, table_win, bot, known_as
FROM keyed LEFT JOIN derived.seats USING (game_id, seat) LEFT JOIN names USING (key);
CREATE OR REPLACE VIEW turns AS
SELECT * EXCLUDE (tiles, jokers, bonus) FROM derived.turns
LEFT JOIN derived.marks USING (game_id, turn) LEFT JOIN derived.turn_details USING (game_id, turn);
CREATE OR REPLACE VIEW placements AS
SELECT * REPLACE (coalesce(colour, 'plain') AS colour)
FROM derived.placements LEFT JOIN derived.colours USING (game_id, square);
CREATE OR REPLACE VIEW findings AS SELECT * FROM derived.findings;
CREATE OR REPLACE VIEW disputes AS SELECT * FROM derived.disputes;
CREATE OR REPLACE VIEW headers AS SELECT game_id, header, value FROM derived.headers;
CREATE OR REPLACE VIEW adjustments AS SELECT * FROM derived.adjustments;
CREATE OR REPLACE VIEW reviews AS
SELECT game_id, turn, player, grade, cause, loss, effort, seed, rack_known, at_least,
    rack_deduced, placement, best, win_chance, luck
FROM derived.graded_turns JOIN derived.graded_games USING (game_id)
SEMI JOIN (FROM derived.folds WHERE problem IS NULL AND NOT void) USING (game_id, receipt);
