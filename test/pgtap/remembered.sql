-- A connection remembers subjects, agents, active days and the visitor key. None may outlive its row.
SET client_min_messages = warning;
SELECT no_plan();
DO $$BEGIN PERFORM merit.create_board('kept', 'agent_pick'); PERFORM kept.add_subject('s'); END$$;

CREATE PROCEDURE pg_temp.undone(statement text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE statement;
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN;
END
$$;

CALL pg_temp.undone($$SELECT kept.add_subject('gone'), kept.log_trace('gone', 1, 200)$$);
SELECT refuses($$SELECT kept.log_trace('gone', 1, 200)$$, '23503', 'gone', 'a subject goes with its savepoint');

DO $$BEGIN PERFORM kept.add_subject('gone'), kept.log_trace('gone', 1, 200); ROLLBACK; END$$;
SELECT refuses($$SELECT kept.log_trace('gone', 1, 200)$$, '23503', 'gone', 'and with its transaction');

BEGIN;
DO $$BEGIN PERFORM kept.add_subject('gone'), kept.log_trace('gone', 1, 200); END$$;
PREPARE TRANSACTION 'remembered'; -- noqa: PRS
ROLLBACK PREPARED 'remembered'; -- noqa: PRS
SELECT refuses($$SELECT kept.log_trace('gone', 1, 200)$$, '23503', 'gone', 'and with its prepared transaction');

CALL pg_temp.undone($$SELECT kept.log_telemetry('s', 'agent', n::text, TRUE) FROM generate_series(1, 2) AS n$$);
SELECT is(kept.log_telemetry('s', 'agent', '1', TRUE), 'counted', 'an agent that was rolled back reports again');
SELECT is(
    (SELECT array_agg(agents.name) FROM kept.telemetry INNER JOIN kept.agents ON agents.id = agent_id), '{agent}',
    'under a number that it really has'
);

-- Forty days make an agent mature, and its count of days is then remembered.
INSERT INTO kept.telemetry (subject, agent, trace_id, success, reported_at)
SELECT 's', 'old', n, TRUE, timestamptz '2026-01-01 UTC' + n * interval '24 hours' FROM generate_series(1, 40) AS n;
CALL pg_temp.undone($$SELECT kept.log_telemetry('s', 'old', 'x', TRUE, NULL, NULL, '2026-03-01 UTC')$$);
SELECT is(kept.log_telemetry('s', 'old', 'x', TRUE, NULL, NULL, '2026-03-01 UTC'), 'counted', 'a day is undone');
SELECT is((SELECT count(*) FROM kept.agent_days WHERE active_on = '2026-03-01'), 1::bigint, 'and is noted again');

-- A count that is not yet full can grow, when earlier days arrive late.
DO $$BEGIN
    PERFORM kept.log_telemetry('s', 'late', 'first', TRUE, NULL, NULL, '2026-03-01 UTC');
    PERFORM kept.log_telemetry('s', 'late', 'earlier', TRUE, NULL, NULL, '2026-02-01 UTC');
    PERFORM kept.log_telemetry('s', 'late', 'second', TRUE, NULL, NULL, '2026-03-01 UTC');
END$$;
SELECT near(reputation, 0.1 + 0.9 / 30, 'a late day counts at once') FROM kept.telemetry WHERE trace_id = 'second';

DO $$BEGIN PERFORM merit.create_board('keyed', 'agent_index'); PERFORM keyed.visitor_hash('a'); END$$;
CREATE TEMP TABLE before AS SELECT keyed.visitor_hash('a') AS hash;
ALTER TABLE keyed.secret DISABLE TRIGGER USER;
UPDATE keyed.secret SET visitor_key = sha256('another key');
ALTER TABLE keyed.secret ENABLE TRIGGER USER;
SELECT isnt(keyed.visitor_hash('a'), hash, 'a key that is put back by hand is used at once') FROM before;

DROP SCHEMA kept CASCADE;
DROP SCHEMA keyed CASCADE;
SELECT finish();
