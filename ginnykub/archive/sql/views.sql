-- What the fold makes of the log. All of it can be dropped and made again.
CREATE OR REPLACE TABLE derived.games (
    game_id VARCHAR, name VARCHAR, date DATE, kind VARCHAR, players VARCHAR, board VARCHAR,
    layout VARCHAR, rules VARCHAR, turns INTEGER, finished BOOLEAN, provisional BOOLEAN,
    findings INTEGER, counted BOOLEAN, receipt VARCHAR, game_number INTEGER, referee INTEGER
);
CREATE OR REPLACE TABLE derived.results (
    game_id VARCHAR, seat INTEGER, player VARCHAR, total BIGINT, written BIGINT, decided BIGINT,
    win DOUBLE, player_key VARCHAR
);
CREATE OR REPLACE TABLE derived.turns (
    game_id VARCHAR, turn INTEGER, player VARCHAR, kind VARCHAR, play VARCHAR, rack VARCHAR,
    score BIGINT, claimed BIGINT, awarded BIGINT, total BIGINT
);
CREATE OR REPLACE TABLE derived.placements (
    game_id VARCHAR, turn INTEGER, player VARCHAR, square VARCHAR, tile VARCHAR, points DOUBLE
);
CREATE OR REPLACE TABLE derived.findings (
    game_id VARCHAR, turn INTEGER, player VARCHAR, code VARCHAR, basis VARCHAR, message VARCHAR
);
CREATE OR REPLACE TABLE derived.disputes (
    game_id VARCHAR, dispute INTEGER, turn INTEGER, open BOOLEAN, claim VARCHAR,
    opened_by VARCHAR, opened_at VARCHAR, decision VARCHAR, score BIGINT, decided_by VARCHAR,
    decided_at VARCHAR
);

CREATE OR REPLACE VIEW games AS SELECT * EXCLUDE (game_number, referee) FROM derived.games;
CREATE OR REPLACE VIEW results AS SELECT * EXCLUDE (player_key) FROM derived.results;
CREATE OR REPLACE VIEW turns AS SELECT * FROM derived.turns;
CREATE OR REPLACE VIEW placements AS SELECT * FROM derived.placements;
CREATE OR REPLACE VIEW findings AS SELECT * FROM derived.findings;
CREATE OR REPLACE VIEW disputes AS SELECT * FROM derived.disputes;
