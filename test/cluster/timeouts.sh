#!/usr/bin/env bash
# Long calls stop soon after statement_timeout. A timeout is reported in the end even by a call that ignores it, so what
# counts is the processor time. Each call here would take over a second if it ran on.
# shellcheck source=test/support/capped.sh
source test/support/capped.sh

sql >/dev/null <<'SQL'
SELECT merit.create_board(name, method)
FROM (VALUES ('i', 'agent_index'), ('k', 'agent_pick'), ('p', 'agent_pulse')) AS boards (name, method);
SELECT i.add_subject('a'), k.add_subject('a');
INSERT INTO k.traces (subject, latency_ms, status, called_at)
SELECT 'a', 1, 200, now() - n * interval '1 minute' FROM generate_series(30000, 1, -1) AS n;
CREATE TABLE big AS SELECT
    (SELECT jsonb_agg(jsonb_build_object('path', n || repeat('/a', 2000), 'size', 1))
        FROM generate_series(1, 5000) AS n) AS listing,
    (SELECT jsonb_agg(jsonb_build_object('source', 'github', 'id', n, 'author', 'a', 'posted_at', now(),
        'text', repeat(U&'\FDFA', 300000))) FROM generate_series(1, 30) AS n) AS reports,
    (SELECT jsonb_agg(jsonb_build_object('tag_name', n::text, 'published_at', '2026-01-01'))
        FROM generate_series(1, 100000) AS n) AS releases;
SQL

stops() { is "$(capped 512 600 "$2" 'statement_timeout = 100')" 57014 "$1"; }

stops 'an aggregate' 'SELECT merit.summarize(a * b) FROM generate_series(1, 1e4) AS a, generate_series(1, 1e5) AS b'
stops 'a listing' 'SELECT merit.detect_signals(listing) FROM big'
stops 'a batch of reports' 'SELECT p.ingest(reports) FROM big'
stops 'an import of releases' "SELECT i.import_releases('a', releases) FROM big"
stops 'a bulk load' "INSERT INTO i.votes (subject, visitor, value)
  SELECT 'a', i.visitor_hash(generate_series(1, 10000000)::text), 1"
stops 'a history' "SELECT k.history('a', now() - interval '9999 minutes', now(), '1 minute')"
stops 'the hash of a log' "SELECT merit.digest_rows('SELECT * FROM k.traces, k.traces AS other')"
stops 'rebuild' 'SELECT k.rebuild() FROM generate_series(1, 1000)'
# verify turns errors into findings, and must not do so with this one.
stops 'verify' 'SELECT (SELECT count(*) FROM k.verify(n::text)) FROM generate_series(1, 1000) AS n'

# Waits for a writer who does not finish.
sql -c BEGIN -c "SELECT i.vote_as('a', 1, 'x'), k.log_trace('a', 1, 200, trace_id => 'x'), p.ingest('[]')" \
  -c "PREPARE TRANSACTION 'unfinished'" >/dev/null
stops 'a vote that waits' "SELECT i.vote_as('a', 1, 'x')"
stops 'a trace that waits' "SELECT k.log_trace('a', 1, 200, trace_id => 'x')"
stops 'a batch that waits' "SELECT p.ingest('[]')"
stops 'a publication that waits' 'SELECT i.publish()'
sql -c "ROLLBACK PREPARED 'unfinished'"

done_testing
