-- Format 1. There are no indexes: a game's rows are found by `game_number`, which rises as games
-- are added, so that DuckDB can skip every block of rows that does not hold it.
CREATE TABLE ginnykub (format INTEGER);
INSERT INTO ginnykub VALUES (1);

CREATE TABLE events (
    game_id VARCHAR, seq INTEGER, type VARCHAR, version INTEGER, payload JSON, hash VARCHAR,
    game_number INTEGER
);

-- One row for each append. A game's row with the highest `stamp` is its head.
CREATE TABLE catalogue (
    stamp BIGINT, game_number INTEGER, game_id VARCHAR, seq INTEGER, receipt VARCHAR,
    name VARCHAR, name_key VARCHAR, players JSON, date VARCHAR, kind VARCHAR, secret BOOLEAN,
    fingerprint VARCHAR
);
CREATE VIEW heads AS
SELECT * FROM catalogue SEMI JOIN (SELECT max(stamp) AS stamp FROM catalogue GROUP BY game_number)
USING (stamp);

CREATE TABLE aliases (alias_key VARCHAR, alias VARCHAR, player_key VARCHAR, player VARCHAR);

CREATE SCHEMA private;
CREATE TABLE private.seeds (game_id VARCHAR, seed VARCHAR);

CREATE SCHEMA derived;
CREATE TABLE derived.reviews (
    receipt VARCHAR, engine INTEGER, effort VARCHAR, seed VARCHAR, review JSON
);
