BEGIN;
SELECT no_plan();

SELECT merit.create_board('b', 'agent_pick');
SELECT sha256(convert_to(b.add_key('scout', daily_quota => 2), 'UTF8')) AS hash \gset
SELECT format($$SELECT b.use_key(%L, 'report')$$, :'hash') AS report \gset

SELECT is(b.use_key(:'hash', 'report'), 'scout', 'a key names its agent');
SELECT throws_ok(format($$SELECT b.use_key(%L, 'benchmark')$$, :'hash'), '42501', NULL, 'and has only the scope report');
SELECT throws_ok(format('SELECT b.use_key(%L, NULL)', :'hash'), '42501');
SELECT throws_ok($$SELECT b.use_key(NULL, 'report')$$, '28000');
SELECT lives_ok(:'report', 'a refusal uses none of its quota');
SELECT throws_ok(:'report', '53400', NULL, 'the third request of two is refused');
UPDATE b.keys SET used_on = used_on - 1;
SELECT lives_ok(:'report', 'until the next day');
SELECT is(uses, 1, 'when the count starts again') FROM b.keys;

SELECT refuses($$SELECT b.add_key('scout')$$, '23505', 'scout');
SELECT refuses($$SELECT b.add_key('other', '{report, all}')$$, '22023', 'all');
SELECT refuses($$SELECT b.add_key('other', daily_quota => 0)$$, '22023', 'quota');
SELECT refuses($$SELECT b.add_key(' scout')$$, '22023', 'not a name');

SELECT b.revoke_key('scout');
SELECT throws_ok(:'report', '28000', NULL, 'a revoked key is no key');
SELECT lives_ok($$SELECT b.add_key('scout')$$, 'and its agent can have another');
SELECT is_empty($$SELECT name FROM b.logs WHERE name = 'keys'$$, 'keys are not sealed');

-- Batches. Only the keys "three" and "nine" have the scope, and 3 and 9 are their quotas.
CREATE TABLE hashes AS
SELECT agent, sha256(convert_to(b.add_key(agent, ARRAY[scope], quota), 'UTF8')) AS hash
FROM (
    VALUES ('three', 'route', 3), ('nine', 'route', 9), ('reporter', 'report', 9), ('gone', 'route', 9)
) AS given (agent, scope, quota);
SELECT b.revoke_key('gone');
CREATE FUNCTION batch(agents text[]) RETURNS text LANGUAGE sql AS $$
SELECT string_agg(agent || ' ' || remaining, ', ' ORDER BY agent)
FROM b.use_keys(ARRAY(SELECT hash FROM unnest(agents) AS asked (agent) LEFT JOIN hashes USING (agent)), 'route')
$$;
SELECT is(batch('{three, nine, three, reporter, gone, unknown}'), 'nine 8, three 1', 'a batch counts each request');
SELECT is(batch('{three, nine, three}'), 'nine 7', 'a key that cannot pay for all of its requests pays for none');
SELECT is(batch('{three}'), 'three 0', 'and so has one left');
UPDATE b.keys SET used_on = used_on - 1;
SELECT is(batch('{three, three, three}'), 'three 0', 'the next day it has three');

SELECT b.add_subject('findly');
CREATE ROLE keys_router;
SELECT merit.grant_access('b', 'route', 'keys_router');
SET ROLE keys_router;
SELECT b.log_live_trace('findly', 250, 200, 0, 0.01);
RESET ROLE;
SELECT results_eq(
    'SELECT latency_ms, quality, cost_usd, live, called_at = recorded_at FROM b.traces',
    'VALUES (250::float8, 0::float8, 0.01::float8, TRUE, TRUE)', 'the level route logs a live trace, at server time'
);

SELECT finish();
ROLLBACK;
