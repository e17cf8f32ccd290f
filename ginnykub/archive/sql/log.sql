-- Format 1. There are no indexes: a game's rows are found by `game_number`, which rises as games
-- are added, so that DuckDB can skip every block of rows that does not hold it.
CREATE TABLE ginnykub (format INTEGER);
INSERT INTO ginnykub VALUES (1);

CREATE TABLE events (
    game_id VARCHAR, seq INTEGER, type VARCHAR, version INTEGER, payload JSON, hash VARCHAR,
    game_number INTEGER
);

CREATE TABLE aliases (alias_key VARCHAR, alias VARCHAR, player_key VARCHAR, player VARCHAR);

CREATE SCHEMA private;
CREATE TABLE private.seeds (game_id VARCHAR, seed VARCHAR);
