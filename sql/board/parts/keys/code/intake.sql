SELECT merit.append_only('keys', editable => '{revoked_at, used_on, uses}');

CREATE FUNCTION add_key(agent text, scopes text[] DEFAULT '{report}', daily_quota integer DEFAULT 10000) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT
    merit.require(
        agent = btrim(agent) AND agent !~ '[\x01-\x1f\x7f]' AND octet_length(agent) BETWEEN 1 AND 200,
        'agent %s is not a name', agent, 'Give one line of up to 200 bytes, with no space at either end.'
    ),
    merit.require(
        cardinality(scopes) > 0 AND scopes <@ '{report, benchmark, route}', 'unknown scope in %s', scopes,
        'The scopes are report, benchmark and route.'
    ),
    merit.require(daily_quota > 0, 'daily quota %s is not above zero', daily_quota, 'Give a number of requests.'),
    merit.require(
        NOT EXISTS (SELECT 1 FROM keys WHERE keys.agent = add_key.agent AND revoked_at IS NULL),
        'agent %s has a key already', agent, 'Revoke that one first.', '23505'
    );

WITH drawn AS (
    SELECT 'merit_' || encode(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()), 'hex') AS secret
)

INSERT INTO keys (hash, agent, scopes, daily_quota)
SELECT sha256(convert_to(secret, 'UTF8')), agent, scopes, daily_quota FROM drawn
RETURNING (SELECT secret FROM drawn); -- noqa: PRS
END;
COMMENT ON FUNCTION add_key IS
'Gives an agent a key for "merit serve" or "merit route", and returns it. Only its hash is stored.';

CREATE FUNCTION revoke_key(agent text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT merit.require(
    EXISTS (SELECT 1 FROM keys WHERE keys.agent = revoke_key.agent AND revoked_at IS NULL),
    'agent %s has no key in force', agent, 'The table keys lists them.'
);

UPDATE keys SET revoked_at = statement_timestamp() WHERE keys.agent = revoke_key.agent AND revoked_at IS NULL;
END;
COMMENT ON FUNCTION revoke_key IS 'Ends an agent''s key. What the agent has reported stays.';

-- The update locks the key's row, so that servers which share a database share its quota too. A refusal undoes it.
CREATE FUNCTION use_key(hash bytea, scope text) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET timezone = 'UTC'
BEGIN ATOMIC
UPDATE keys
SET
    uses = CASE WHEN used_on >= statement_timestamp()::date THEN uses + 1 ELSE 1 END,
    used_on = greatest(used_on, statement_timestamp()::date)
WHERE keys.hash = use_key.hash;

SELECT merit.require_privately(
    EXISTS (SELECT 1 FROM keys WHERE keys.hash = use_key.hash AND revoked_at IS NULL),
    'there is no such key in force for the scope %s', scope, 'Ask the board''s keeper for a new key.', '28000'
);

SELECT
    merit.require_privately(
        scopes @> ARRAY[scope], 'this key lacks the scope %s', scope, 'Ask the board''s keeper for one that has it.',
        '42501'
    ),
    merit.require_privately(
        uses <= daily_quota, 'this key has used its quota of %s a day', daily_quota,
        'It starts again at midnight UTC.', '53400'
    )
FROM keys
WHERE keys.hash = use_key.hash;

SELECT agent FROM keys WHERE keys.hash = use_key.hash;
END;
COMMENT ON FUNCTION use_key IS
'Counts one request against the key with this SHA-256, and returns its agent. Raises if the key may not make it.';

-- Rows are locked in one order, so that two batches cannot wait for each other.
CREATE FUNCTION use_keys(hashes bytea[], scope text) RETURNS TABLE (hash bytea, agent text, remaining integer)
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET timezone = 'UTC'
BEGIN ATOMIC
UPDATE keys SET uses = asked.total, used_on = greatest(used_on, statement_timestamp()::date)
FROM (
    SELECT
        held.hash,
        cardinality(array_positions(hashes, held.hash))
        + CASE WHEN held.used_on >= statement_timestamp()::date THEN held.uses ELSE 0 END AS total
    FROM keys AS held
    WHERE held.hash = ANY (hashes) AND held.revoked_at IS NULL AND held.scopes @> ARRAY[scope]
    ORDER BY held.hash
    FOR UPDATE -- noqa: PRS
) AS asked
WHERE keys.hash = asked.hash AND asked.total <= daily_quota
RETURNING keys.hash, keys.agent, daily_quota - uses;
END;
COMMENT ON FUNCTION use_keys IS
'Counts a request for each hash, and returns those keys. One that may not make all of its requests is left out.';

INSERT INTO access (level, privilege, object, column_name)
SELECT CASE WHEN attname = 'hash' THEN 'owner' ELSE 'curate' END, 'SELECT', 'keys', attname
FROM unnest('{hash, agent, scopes, daily_quota, added_at, revoked_at, used_on, uses}'::text[]) AS attname
UNION ALL
SELECT 'submit', 'EXECUTE', unnest(ARRAY['use_key(bytea, text)', 'use_keys(bytea[], text)']), '';
