-- The C++ scan of classifications reads the rows that SQL reads, and no others.
BEGIN;
SELECT no_plan();
\i test/methods/agent_pulse/support.sql
SELECT pulse.add_subject('s' || n) FROM generate_series(1, 100) AS n;
-- A post an hour, in order of time but for every 300th, so that a window has several runs of pages.
SELECT pulse.ingest(jsonb_agg(report(
    'p' || n, says('s' || 1 + n % 3), aged(CASE WHEN n % 300 = 0 THEN 5 ELSE 1500 - n END * interval '1 hour')
)))
FROM generate_series(1, 1500) AS n;
-- So long that it is stored compressed.
SELECT pulse.ingest(report('long', jsonb_agg(
    says('s' || n, '{"code_quality": 1, "reliability": 1, "speed": 1, "value": 1, "usability": 1, "limits": 1}') -> 0
)))
FROM generate_series(1, 100) AS n;
SELECT pulse.retract('reports', '{1490, 1491}'::bigint[], 'Spam.');
SELECT pulse.retract('classifications', '{1495}'::bigint[], 'Misread.');

CREATE FUNCTION reads_window(period interval, age interval, note text) RETURNS text
LANGUAGE sql AS $$
SELECT bag_eq(
    format('SELECT classification_id, subject FROM pulse.evidence_for(%L, t0() - %L::interval)', period, age),
    format(
        'SELECT DISTINCT classification_id, subject
        FROM pulse.mentions INNER JOIN pulse.reports ON reports.id = report_id
        WHERE posted_at > t0() - %2$L::interval - %1$L::interval AND posted_at <= t0() - %2$L::interval',
        period, age
    ),
    format('%s, %s ago, %s', period, age, note)
)
$$;
CREATE VIEW windows AS
SELECT period, age
FROM unnest('{1 day, 30 days}'::interval[]) AS period, unnest('{0, 20 days, 62 days, 99 days}'::interval[]) AS age;

SELECT reads_window(period, age, 'by the index') FROM windows;
DROP INDEX pulse.classifications_by_time;
CREATE INDEX ON pulse.classifications (posted_at) WHERE id < 10;
SELECT reads_window(period, age, 'with only a partial index') FROM windows;

CREATE ROLE scan_reader;
SELECT merit.grant_access('pulse', 'read', 'scan_reader');
ALTER TABLE pulse.classifications ENABLE ROW LEVEL SECURITY;
CREATE POLICY latest ON pulse.classifications USING (id > 1496);
SET LOCAL ROLE scan_reader;
SELECT is(sum(sample_size), 4 + 100::numeric, 'row security holds') FROM pulse.leaderboard_at(t0());
RESET ROLE;
ALTER TABLE pulse.classifications DISABLE ROW LEVEL SECURITY;
REVOKE SELECT ON pulse.classifications FROM scan_reader;
SET LOCAL ROLE scan_reader;
SELECT throws_ok(
    $$SELECT merit.report_sums('pulse.classifications', t0(), '1 day', params, NULL) FROM pulse.formula$$,
    '42501', 'permission denied for table classifications', 'and so do privileges'
);
RESET ROLE;

SELECT * FROM finish();
ROLLBACK;
