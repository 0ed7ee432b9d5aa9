# shellcheck shell=bash
# Sixteen clients fight over a few visitors and addresses, around midnight, beside readers and rebuilds.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

cat >"$WORK/vote.sql" <<'SQL'
\set subject random(1, 60)
\set visitor random(1, 30)
\set second random(-200, 200)
SELECT b.import_vote('s' || :subject, 1, 'v' || :visitor, date_trunc('day', now()) - interval '1 day' + :second * interval '1 s');
SELECT b.vote('s' || :subject, -1, '203.0.113.' || :visitor % 3, 'agent ' || :second);
BEGIN;
SELECT b.vote_as('s' || :subject, 1, gen_random_uuid()::text);
\if :second > 150
ROLLBACK;
\else
COMMIT;
\endif
SQL
cat >"$WORK/read.sql" <<'SQL'
SELECT merit.require(ARRAY(SELECT l FROM b.leaderboard AS l)::text = ARRAY(SELECT b.recompute())::text, 'drift', 0, '');
SQL
echo 'SELECT b.rebuild()' >"$WORK/rebuild.sql"

for level in 'read\ committed' 'repeatable\ read' serializable; do
  name=${level/\\/}
  sql -c "SELECT merit.create_board('b', 'agent_index')" \
    -c "INSERT INTO b.subjects (slug) SELECT 's' || n FROM generate_series(1, 60) AS n" >/dev/null
  PGOPTIONS="-c default_transaction_isolation=$level" pgbench --no-vacuum --client 16 --jobs 2 --transactions 300 \
    --random-seed 1 --max-tries 50 -f "$WORK/vote.sql@200" -f "$WORK/read.sql@6" -f "$WORK/rebuild.sql@1" \
    >"$WORK/report" 2>&1 && status=0 || status=$?
  is "$status$(grep -i error "$WORK/report")" 0 "$name: no client fails, and no reader sees the cache drift"
  is "$(sql -c 'SELECT string_agg(DISTINCT flag, $$ $$), count(*) FILTER (WHERE flag IS DISTINCT FROM expected_flag)
    FROM b.vote_audit' | sed 's/ daily_limit//')" 'address_limit burst|0' "$name: the rules fire, and every flag is right"
  is "$(sql -c 'SELECT max(n) FROM (SELECT count(*) AS n FROM b.votes GROUP BY visitor, cast_on) AS days')" 40 \
    "$name: the cap is reached and never passed"
  is "$(sql -c 'SELECT max(n) FROM (SELECT count(*) AS n FROM b.votes WHERE flag IS NULL AND address IS NOT NULL
    GROUP BY address) AS addresses')" 10 "$name: so is the address limit"
  is "$(sql -c 'SELECT sum(votes) FROM b.leaderboard')" "$(sql -c 'SELECT count(*) FROM b.votes WHERE flag IS NULL')" \
    "$name: no vote is lost"
  sql -c "SELECT merit.drop_board('b', 'b')" >/dev/null
done
done_testing
