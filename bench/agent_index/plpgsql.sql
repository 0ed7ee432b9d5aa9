-- The five rules and the newcomer's mark in PL/pgSQL, on a copy of the votes with the same indexes.
-- It keeps the rollups.
SET search_path = big, public;
SET maintenance_work_mem = '1GB';
CREATE EXTENSION pgcrypto SCHEMA public;

CREATE TABLE hand_votes AS SELECT * FROM votes;
CREATE SEQUENCE hand_ids;
SELECT setval('hand_ids', max(id)) FROM votes;
ALTER TABLE hand_votes
    ADD PRIMARY KEY (id), ADD UNIQUE (visitor, cast_on, subject_id), ALTER COLUMN id SET DEFAULT nextval('hand_ids');
CREATE INDEX ON hand_votes (cast_at);
CREATE INDEX ON hand_votes (subject);
CREATE INDEX ON hand_votes (address) WHERE address IS NOT NULL;
VACUUM ANALYZE hand_votes;

CREATE FUNCTION hand_judge(who bytea, what integer, at timestamptz, place bytea) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    day date := at AT TIME ZONE 'UTC';
    repeated boolean;
    that_day integer;
    near timestamptz[];
BEGIN
    SELECT
        bool_or(cast_on = day AND subject_id = what), count(*) FILTER (WHERE cast_on = day),
        array_agg(cast_at) FILTER (WHERE cast_at > at - interval '60 s' AND cast_at < at + interval '60 s')
    INTO repeated, that_day, near
    FROM big.hand_votes WHERE visitor = who AND cast_on BETWEEN day - 1 AND day + 1;
    IF repeated THEN RETURN 'duplicate'; END IF;
    IF that_day >= 40 THEN RETURN 'rejected'; END IF;
    IF cardinality(near) >= 7 THEN
        PERFORM FROM (SELECT t - lag(t, 7) OVER (ORDER BY t) AS span FROM unnest(near || at) AS t) AS runs
        WHERE span < interval '60 s';
        IF FOUND THEN RETURN 'burst'; END IF;
    END IF;
    IF that_day >= 20 THEN RETURN 'daily_limit'; END IF;
    IF place IS NOT NULL THEN
        PERFORM FROM big.hand_votes WHERE address = place OFFSET 9 LIMIT 1;
        IF FOUND THEN RETURN 'address_limit'; END IF;
    END IF;
    RETURN NULL;
END
$$;

CREATE FUNCTION hand_is_new(who bytea, at timestamptz) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    week_before timestamptz := at - interval '168 hours';
    day date := week_before AT TIME ZONE 'UTC';
BEGIN
    PERFORM FROM big.hand_votes
    WHERE visitor = who AND cast_on <= day AND cast_at <= week_before AND flag IS NULL LIMIT 1;
    RETURN NOT FOUND;
END
$$;

CREATE FUNCTION hand_vote(agent text, verdict text, ip text, user_agent text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    key CONSTANT bytea := 'a made-up key for the benchmark';
    vote smallint := CASE lower(verdict) WHEN 'better' THEN 1 WHEN 'same' THEN 0 WHEN 'worse' THEN -1 END;
    day date := now() AT TIME ZONE 'UTC';
    network bytea := inet_send(ip::inet);
    who bytea := substr(public.hmac(network || user_agent::bytea, key, 'sha256'), 1, 16);
    what integer;
    place bytea;
    ruling text;
    locked text;
    is_new boolean;
BEGIN
    SELECT id INTO STRICT what FROM big.subjects WHERE slug = lower(btrim(agent));
    place := substr(public.hmac(network || int4send(what) || date_send(day), key, 'sha256'), 1, 16);
    locked := pg_advisory_xact_lock(1, hashtext(who::text))::text || pg_advisory_xact_lock(2, hashtext(place::text));
    ruling := big.hand_judge(who, what, now(), place);
    IF ruling IN ('duplicate', 'rejected') THEN RETURN ruling; END IF;
    is_new := big.hand_is_new(who, now());
    INSERT INTO big.hand_votes (
        subject, subject_id, visitor, value, cast_at, recorded_at, cast_on, flag, address, newcomer
    ) VALUES (agent, what, who, vote, now(), now(), day, ruling, place, is_new);
    IF ruling IS NOT NULL THEN RETURN 'flagged'; END IF;
    INSERT INTO big.rollups AS r VALUES
    (86400, date_bin('24 hours', now(), '2000-01-01 UTC'), what, 1, vote, is_new::integer, vote * is_new::integer),
    (3600, date_bin('1 hour', now(), '2000-01-01 UTC'), what, 1, vote, is_new::integer, vote * is_new::integer),
    (60, date_bin('1 minute', now(), '2000-01-01 UTC'), what, 1, vote, is_new::integer, vote * is_new::integer)
    ON CONFLICT (seconds, starts_at, subject_id) DO UPDATE
    SET votes = r.votes + 1, vote_sum = r.vote_sum + vote,
        new_votes = r.new_votes + excluded.new_votes, new_sum = r.new_sum + excluded.new_sum;
    RETURN 'counted';
END
$$;

-- For COPY. These take no locks, since a lock for each visitor would run out of room.
CREATE FUNCTION hand_judge_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    SELECT id INTO STRICT new.subject_id FROM big.subjects WHERE slug = lower(btrim(new.subject));
    new.flag := big.hand_judge(new.visitor, new.subject_id, new.cast_at, new.address);
    IF new.flag IN ('duplicate', 'rejected') OR abs(new.value) > 1 OR new.cast_at > now() + interval '5 min' THEN
        RAISE 'bad vote';
    END IF;
    new.cast_on := new.cast_at AT TIME ZONE 'UTC';
    new.recorded_at := now();
    new.newcomer := big.hand_is_new(new.visitor, new.cast_at);
    RETURN new;
END
$$;

CREATE FUNCTION hand_roll_up() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO big.rollups AS r
    SELECT
        seconds, date_bin(seconds * interval '1 s', cast_at, '2000-01-01 UTC'), subject_id, count(*), sum(value),
        sum(newcomer::integer), sum(value * newcomer::integer)
    FROM added, (VALUES (60), (3600), (86400)) AS widths (seconds)
    WHERE flag IS NULL AND (seconds = 86400 OR cast_on >= current_date - 30) GROUP BY 1, 2, 3
    ON CONFLICT (seconds, starts_at, subject_id) DO UPDATE
    SET votes = r.votes + excluded.votes, vote_sum = r.vote_sum + excluded.vote_sum,
        new_votes = r.new_votes + excluded.new_votes, new_sum = r.new_sum + excluded.new_sum;
    INSERT INTO big.board_days AS b
    SELECT cast_on, count(*), sum(newcomer::integer) FROM added WHERE flag IS NULL AND cast_on < current_date GROUP BY 1
    ON CONFLICT (day) DO UPDATE SET votes = b.votes + excluded.votes, new_votes = b.new_votes + excluded.new_votes;
    RETURN NULL;
END
$$;
