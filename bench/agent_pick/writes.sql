-- A board for timing writes, and the same tables and rules without the extension.
SELECT merit.create_board('live', 'agent_pick');
SELECT count(live.add_subject('api' || n)) FROM generate_series(0, 199) AS n;
INSERT INTO live.telemetry (subject, agent, trace_id, success, reported_at)
SELECT 'api' || agent, 'agent' || agent, day, TRUE, now() - day * interval '24 hours'
FROM generate_series(60, 1, -1) AS day, generate_series(0, 199) AS agent;
INSERT INTO live.votes (subject, agent, up, cast_at)
SELECT 'api' || (agent + day % 3) % 200, 'agent' || agent, TRUE, now() - day * interval '24 hours'
FROM generate_series(50, 1, -5) AS day, generate_series(0, 199) AS agent;
SELECT live.retract('votes', array_agg(id), 'Made up.') FROM live.votes WHERE id % 97 = 0;

CREATE SCHEMA plain;
CREATE TABLE plain.formulas (
    version integer PRIMARY KEY, initial float8, minimum float8, mature_days integer, reputation_days integer
);
INSERT INTO plain.formulas VALUES (1, 0.1, 0.05, 30, 90);
CREATE TABLE plain.votes AS SELECT *, id <@ (SELECT ids FROM live.void_ids('votes')) AS retracted FROM live.votes;
CREATE INDEX ON plain.votes (agent_id, cast_at) WHERE NOT retracted;
CREATE TABLE plain.traces (LIKE live.traces INCLUDING INDEXES);
CREATE TABLE plain.telemetry (LIKE live.telemetry INCLUDING INDEXES);
-- The board's trigger keeps this key unique. Here an index does so, in place of the board's.
DROP INDEX plain.telemetry_agent_id_trace_id_idx;
ALTER TABLE plain.telemetry ADD UNIQUE (agent_id, trace_id);
CREATE TABLE plain.agents (id serial PRIMARY KEY, name text COLLATE "C" NOT NULL UNIQUE);
CREATE TABLE plain.agent_days (agent_id integer, active_on date, PRIMARY KEY (agent_id, active_on));
INSERT INTO plain.telemetry SELECT * FROM live.telemetry;
INSERT INTO plain.agents (name) SELECT name FROM live.agents ORDER BY id;
INSERT INTO plain.agent_days SELECT agent_id, active_on FROM live.agent_days;
ALTER TABLE plain.traces ALTER id ADD GENERATED ALWAYS AS IDENTITY;
ALTER TABLE plain.telemetry ALTER id ADD GENERATED ALWAYS AS IDENTITY (START 100000000);

-- As the board does, it reads the formula in force and leaves retracted votes out. It keeps no cache of sums.
CREATE FUNCTION plain.log_telemetry(api text, who text, trace text, ok boolean, job text, ms float8) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    today date := (now() AT TIME ZONE 'UTC')::date;
    api_id integer;
    who_id integer;
    judged_by integer;
    standing float8;
    least_standing float8;
    too_low boolean;
BEGIN
    api := lower(btrim(api));
    who := btrim(who);
    trace := btrim(trace);
    IF NOT ms BETWEEN 0 AND 86400000 OR who = '' OR trace = '' OR who || trace || coalesce(job, '') ~ '[\x01-\x1f\x7f]'
        OR greatest(octet_length(who), octet_length(trace), octet_length(job)) > 200 THEN
        RAISE 'bad event';
    END IF;
    SELECT id INTO STRICT api_id FROM live.subjects WHERE slug = api;
    SELECT id INTO who_id FROM plain.agents WHERE name = who;
    IF NOT FOUND THEN
        INSERT INTO plain.agents (name) VALUES (who) ON CONFLICT (name) DO UPDATE SET name = who
        RETURNING id INTO who_id;
    END IF;
    SELECT
        version, (initial + (1 - initial) * days / mature_days) * (votes - flagged + 1) / (votes + 1), minimum
    INTO judged_by, standing, least_standing
    FROM (SELECT * FROM plain.formulas ORDER BY version DESC LIMIT 1) AS formula, LATERAL (
        SELECT count(*) AS days FROM (
            SELECT FROM plain.agent_days
            WHERE agent_id = who_id AND active_on BETWEEN today - reputation_days AND today - 1
            LIMIT mature_days
        ) AS active
    ) AS age, LATERAL (
        SELECT count(*) AS votes, count(flag) AS flagged FROM plain.votes
        WHERE agent_id = who_id AND cast_at >= (today - reputation_days)::timestamp AT TIME ZONE 'UTC'
            AND cast_at < today::timestamp AT TIME ZONE 'UTC' AND NOT retracted
    ) AS voted;
    too_low := standing < least_standing - 1e-12;
    INSERT INTO plain.telemetry (
        subject, agent, trace_id, success, task, latency_ms, reported_at, recorded_at, reputation, flag,
        subject_id, agent_id, formula_version, live
    ) VALUES (
        api, who, trace, ok, job, ms, now(), now(), standing,
        CASE WHEN too_low THEN 'low_reputation' END, api_id, who_id, judged_by, TRUE
    ) ON CONFLICT (agent_id, trace_id) DO NOTHING;
    IF NOT FOUND THEN
        RETURN 'duplicate';
    END IF;
    INSERT INTO plain.agent_days VALUES (who_id, today) ON CONFLICT DO NOTHING;
    RETURN CASE WHEN too_low THEN 'flagged' ELSE 'counted' END;
END
$$;
