-- The tables that can be made again from the log. Earlier releases may open the same file, so the
-- tables that they fill must keep their columns.

-- One row for each append. A game's row with the highest `stamp` is its head.
CREATE TABLE IF NOT EXISTS main.catalogue (
    stamp BIGINT, game_number INTEGER, game_id VARCHAR, seq INTEGER, receipt VARCHAR,
    name VARCHAR, name_key VARCHAR, players JSON, date VARCHAR, kind VARCHAR, secret BOOLEAN,
    fingerprint VARCHAR
);

CREATE SCHEMA IF NOT EXISTS derived;

-- One row for each game: the last receipt that was folded, and the checksum of the game's stored
-- rows when it was last checked. A game with a `problem` is in no view.
CREATE TABLE IF NOT EXISTS derived.folds (
    game_id VARCHAR, receipt VARCHAR, checksum VARCHAR, void BOOLEAN, problem VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.games (
    game_id VARCHAR, name VARCHAR, date DATE, kind VARCHAR, players VARCHAR, board VARCHAR,
    layout VARCHAR, rules VARCHAR, turns INTEGER, finished BOOLEAN, provisional BOOLEAN,
    findings INTEGER, counted BOOLEAN, receipt VARCHAR, game_number INTEGER, referee INTEGER
);
CREATE TABLE IF NOT EXISTS derived.results (
    game_id VARCHAR, seat INTEGER, player VARCHAR, total BIGINT, written BIGINT, decided BIGINT,
    win DOUBLE, player_key VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.turns (
    game_id VARCHAR, turn INTEGER, player VARCHAR, kind VARCHAR, play VARCHAR, rack VARCHAR,
    score BIGINT, claimed BIGINT, awarded BIGINT, total BIGINT
);
CREATE TABLE IF NOT EXISTS derived.placements (
    game_id VARCHAR, turn INTEGER, player VARCHAR, square VARCHAR, tile VARCHAR, points DOUBLE
);
CREATE TABLE IF NOT EXISTS derived.findings (
    game_id VARCHAR, turn INTEGER, player VARCHAR, code VARCHAR, basis VARCHAR, message VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.disputes (
    game_id VARCHAR, dispute INTEGER, turn INTEGER, open BOOLEAN, claim VARCHAR,
    opened_by VARCHAR, opened_at VARCHAR, decision VARCHAR, score BIGINT, decided_by VARCHAR,
    decided_at VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.headers (
    game_id VARCHAR, header VARCHAR, value VARCHAR, header_key VARCHAR, value_key VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.adjustments (
    game_id VARCHAR, player VARCHAR, points BIGINT, reason VARCHAR
);

-- More columns for `results`, whose own table must keep the shape that release 1.0.0 knows.
CREATE TABLE IF NOT EXISTS derived.seats (
    game_id VARCHAR, seat INTEGER, table_total BIGINT, table_win DOUBLE, bot VARCHAR
);

-- Another column for `turns`, apart for the same reason. Only a turn that has a mark has a row.
CREATE TABLE IF NOT EXISTS derived.marks (
    game_id VARCHAR, turn INTEGER, mark VARCHAR
);

-- More facts on each turn. The last three are null where the board is not known.
CREATE TABLE IF NOT EXISTS derived.turn_details (
    game_id VARCHAR, turn INTEGER, box INTEGER, tiles INTEGER, jokers INTEGER, bonus BIGINT
);

-- Another column for `placements`. Only a covered square that is not plain has a row.
CREATE TABLE IF NOT EXISTS derived.colours (game_id VARCHAR, square VARCHAR, colour VARCHAR);

-- The value of each last rack, where it is known.
CREATE TABLE IF NOT EXISTS derived.last_racks (game_id VARCHAR, player VARCHAR, points BIGINT);

-- The turns before which a hint was taken.
CREATE TABLE IF NOT EXISTS derived.hints (game_id VARCHAR, turn INTEGER);

-- Why a game is not counted in the league.
CREATE TABLE IF NOT EXISTS derived.left_out (game_id VARCHAR, reason VARCHAR);

-- The cache of reviews, which are made from what an onlooker can see. A review that has only some
-- of a game's turns goes in the second table, because earlier releases read the first one too.
CREATE TABLE IF NOT EXISTS derived.reviews (
    receipt VARCHAR, engine INTEGER, effort VARCHAR, seed VARCHAR, review JSON
);
CREATE TABLE IF NOT EXISTS derived.partial_reviews (
    receipt VARCHAR, engine INTEGER, effort VARCHAR, seed VARCHAR, review JSON
);

-- The `reviews` view. A reviewed game has one row in the first table, with the settings of the
-- review that counts, which are null if none does. That review's turns are in the second table.
-- The third has each player's final margin split into skill and luck, where that can be done.
CREATE TABLE IF NOT EXISTS derived.graded_games (
    game_id VARCHAR, receipt VARCHAR, checksum VARCHAR, has_broken BOOLEAN, engine INTEGER,
    effort VARCHAR, seed VARCHAR
);
CREATE TABLE IF NOT EXISTS derived.graded_turns (
    game_id VARCHAR, turn INTEGER, player VARCHAR, grade VARCHAR, cause VARCHAR, loss DOUBLE,
    rack_known BOOLEAN, at_least BOOLEAN, rack_deduced BOOLEAN, placement VARCHAR, best VARCHAR,
    win_chance DOUBLE, luck DOUBLE
);
CREATE TABLE IF NOT EXISTS derived.graded_players (
    game_id VARCHAR, player VARCHAR, skill DOUBLE, luck DOUBLE
);
