#!/usr/bin/env bash
# What an upgrade must keep or put right on boards that 0.1.0 made.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh
source test/support/format_1.sh

restore_format_1 test/format_1/boards.sql.gz
sql -c 'SET client_min_messages = warning' -c 'DROP SCHEMA mine CASCADE' -f test/support/every_read.sql

# Besides a plain name, those that the boards' code gives to arguments and results.
sql -U keeper <<'SQL'
SELECT format('ALTER TABLE %s ADD %I text DEFAULT %L', pg_class.oid::regclass, added,
    CASE WHEN relname <> 'scans' THEN 'the owner''s own' END) -- 0.1.0's code refuses a default there.
FROM pg_class INNER JOIN fixtures ON relnamespace = board::regnamespace,
    unnest('{logo_url, as_of, cut, params, since, until, status, score, weight, place, subject}'::text[]) AS added
WHERE relkind = 'r' AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = pg_class.oid AND attname = added)
    AND (added <> 'subject' OR relname IN ('subjects', 'formulas', 'retractions', 'verifications')) \gexec
SQL

# As 0.1.0 left a measurement at the first timestamp: its bucket of 16 days starts 9 days before any that can be printed.
sql <<'SQL'
SET session_replication_role = replica;
INSERT INTO of_custom.measurements (id, value, measured_at, recorded_at, series, subject_id, component, subject)
SELECT nextval('of_custom.measurements_id_seq'), 3, at, now(), merit.series_key(component, 8), 8, component, 's8'
FROM (SELECT min(component) AS component FROM of_custom.measurements) AS one,
    unnest('{4714-11-24 00:00+00 BC, 4714-11-28 00:00+00 BC, 4714-12-05 00:00+00 BC}'::timestamptz[]) AS at \g /dev/null
CREATE CAST (bigint AS timestamptz) WITHOUT FUNCTION;
INSERT INTO of_custom.cache_buckets (cache, seconds, starts_at, part, first_at, last_at, cells)
SELECT cache, seconds, (-2451552 * 86400000000)::timestamptz, 0, '4714-11-24 00:00+00 BC', '4714-11-28 00:00+00 BC', cells
FROM of_custom.cache_buckets WHERE seconds = 16 * 86400 LIMIT 1;
DROP CAST (bigint AS timestamptz);
SQL
is "$(pg_dump 2>&1 >/dev/null | grep -c 'timestamp out of range')" 1 'a bucket before the first timestamp stops a dump'

sql -U keeper -c 'SELECT count(*) FROM merit.boards, merit.upgrade_board(name)' >/dev/null
is "$(status pg_dump)" 0 'but not after the upgrade'
each_board 'SELECT @.rebuild()::text' >/dev/null
is "$(status pg_dump)" 0 'nor once those rows are folded again'
is "$(sql -c "SELECT sum(samples) FROM unnest('{4714-11-25 BC, 4714-12-01 BC, 4714-12-06 BC}'::timestamptz[]) AS until,
  merit.cached_sums('of_custom.measurement_facts', '-infinity', until)
    AS sums (key bigint, samples float8, a float8, b float8, c float8) GROUP BY until ORDER BY until" | xargs)" '1 2 3' \
  'and each counts once'

silent 'scores are as they were, beside added columns' \
  sql -c "SELECT query FROM as_before WHERE query ~ '\(' AND query !~ 'of_custom' AND digest <> digest_of(query)"
is "$(sql -c "SELECT count(*) > 50, count(*) FILTER (
    WHERE under('{}', format('SELECT array_agg(r) FROM %s AS r', source)) ~ 'owner''s own')
  FROM reads(now()) WHERE name !~ 'formula_at'")" 't|0' 'no view or function shows those columns'
is "$(sql -c "SELECT has_column_privilege('may_read', 'of_agent_index.votes', 'logo_url', 'SELECT')")" f \
  'one beside private columns stays private'
sql -U keeper -c 'SELECT feed_all(30)' -c "UPDATE of_custom.subjects SET logo_url = 'x'" >/dev/null
each_board 'SELECT @.publish()' >/dev/null
is "$(verified -U may_read)" ok 'boards take evidence and edits of those columns, and verify'
merit export -U may_read of_agent_index "$WORK/export" >/dev/null
is "$(grep -rl "owner's own" "$WORK/export" | wc -l)" 0 'no export holds them'
silent 'no code rests on them, so they can be dropped' sql -U keeper <<'SQL'
SELECT format('ALTER TABLE %s DROP logo_url', attrelid::regclass)
FROM pg_attribute WHERE attname = 'logo_url' \gexec
SQL

is "$(PGOPTIONS='-c enable_seqscan=off -c enable_bitmapscan=off' sql -U may_read \
  -c 'EXPLAIN SELECT id, cast_on, subject_id FROM of_agent_index.votes WHERE subject_id > 0' | grep -c once_a_day)" 0 \
  'a reader cannot scan old votes by voter'

restore_format_1 test/format_1/boards.sql.gz
sql <<'SQL'
INSERT INTO of_custom.formulas (version, params, note, effective_at)
SELECT version + 1, jsonb_set(params, '{components, stars, half_life}', '"30 days"'), 'Made up.', now()
FROM of_custom.formula;
SQL
sql -U keeper -c "SELECT merit.upgrade_board('of_custom')" >/dev/null
faults='SELECT count(*) FILTER (WHERE NOT ok) FROM of_custom.verify()'
is "$(sql -c "$faults")" 0 'a board with a half-life verifies at once'
is "$(sql -c 'SELECT of_custom.rebuild()' -c 'SELECT min(seconds) FROM of_custom.cache_buckets' -c "$faults" | xargs)" \
  '-1382400 0' 'and again when its cache has buckets for decay'

done_testing
