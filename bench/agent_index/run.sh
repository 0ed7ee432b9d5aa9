#!/usr/bin/env bash
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=bench/agent_index/boards.sh
source bench/agent_index/boards.sh
here=bench/agent_index

# One statement has one "now", so that the two sides have the same window.
rounded() { echo "SELECT rank, subject, round(score::numeric, 9), votes, provisional, unverified FROM ($1) AS board"; }
same_board() { same_rows "$(rounded "TABLE $1.leaderboard")" "$(rounded "$2")"; }

# read_race WHAT PREPARED_TARGET UNPREPARED_TARGET QUERY BASELINE_QUERY
# shellcheck disable=SC2034 # race reads the two queries.
read_race() {
  local query=$4 baseline=$5
  race "$1, prepared" "$2" "latency \"\$query\" prepared" "latency \"\$baseline\" prepared"
  race "$1, unprepared" "$3" "latency \"\$query\"" "latency \"\$baseline\""
}

# vote_script FUNCTION SUBJECTS: each vote is from a new address.
vote_script() {
  cat >"$WORK/$1-$2.sql" <<SQL
\\set subject random(1, $2)
\\set high random(1, 65535)
\\set low random(0, 4294967295)
SELECT big.$1('agent-' || :subject, 'better', host('0.0.0.0'::inet + :low), 'Mozilla/5.0 ' || :high);
SQL
  echo "$WORK/$1-$2.sql"
}

# eight_clients SCRIPT SYNCHRONOUS_COMMIT
eight_clients() { PGOPTIONS="-c synchronous_commit=$2" per_call "$1" --protocol prepared --client 8 --jobs 2; }

# beside_votes FUNCTION QUERY
beside_votes() {
  PGOPTIONS='-c synchronous_commit=off' per_call "$(vote_script "$1" 100)" --protocol prepared --rate 2000 >/dev/null &
  PGOPTIONS='-c jit=off' latency "$2" prepared
  wait $!
}

by_hand() { sql -v board="$1" -f $here/by_hand.sql -f $here/rollups.sql; }

# Nothing is timed yet, so two connections share the loading.
(by_hand big && sql -f $here/plpgsql.sql >/dev/null) &
make_board small 100 $((votes / 10))
make_board wide 10000 $((votes / 10))
by_hand wide
wait $!
live='SELECT * FROM big.leaderboard'

sql -c 'CALL big.index_for_plain_query()'
plain=$(sql -c 'SELECT big.plain_query()')
same_board big "$plain"
PGOPTIONS='-c jit=off' read_race 'leaderboard / plain SQL' '>=300' '>=300' "$live" "$plain"
sql -c 'DROP INDEX big.covering'

# DuckDB times itself: the median of 21 runs of the vote sums alone, on its own storage.
duckdb_sums() {
  (echo .timer on && for _ in {1..21}; do echo "$sums;"; done) | duckdb -readonly "$WORK/votes.duckdb" |
    awk '/^Run Time/ { print 1000 * $5 }' | sort -n | sed -n 11p
}
if command -v duckdb >/dev/null; then
  sql -c 'COPY (SELECT subject_id, value, cast_at, flag FROM big.votes) TO STDOUT CSV HEADER' >"$WORK/votes.csv"
  duckdb "$WORK/votes.duckdb" "CREATE TABLE votes AS FROM read_csv('$WORK/votes.csv',
    types = ['INTEGER', 'TINYINT', 'TIMESTAMPTZ', 'VARCHAR']) ORDER BY cast_at"
  window=$(sql -c "SELECT format('cast_at > %L AND cast_at <= %L', now() - interval '720 hours', now())")
  sums="SELECT subject_id, count(*), sum(value) FROM votes WHERE flag IS NULL AND $window GROUP BY 1 ORDER BY 1"
  [[ $(duckdb -list -noheader "$WORK/votes.duckdb" "$sums") == "$(sql -c "${sums/votes/big.votes}")" ]]
  race 'leaderboard / the vote sums alone in DuckDB' '>=20' "latency \"\$live\" prepared" duckdb_sums
else
  echo '  (DuckDB is left out: there is no duckdb on PATH)'
fi

rollup=$(sql -c "SELECT big.rollup_query('hand_votes')")
same_board big "$rollup"
PGOPTIONS='-c jit=off' read_race 'leaderboard / rollup rows' '>=4' '>=3' "$live" "$rollup"
sql -c "CREATE TABLE stored AS $live"
read_race 'leaderboard / a stored copy' '<=4' '<=5' "$live" 'SELECT * FROM stored'
read_race 'leaderboard / itself at a tenth of the votes' '<=1.5' '<=1.5' "$live" 'SELECT * FROM small.leaderboard'

# under_surges BOARD JSON: the leaderboard's time once the formula has that for surges.
under_surges() {
  sql -c "SELECT $1.revise_formula('{\"surges\": $2}', 'For the benchmark.')" >/dev/null
  latency "SELECT * FROM $1.leaderboard" prepared
}
surges=$(sql -c "SELECT params -> 'surges' FROM big.formula")
race 'leaderboard / itself without damping' '<=1.3' "under_surges big '$surges'" 'under_surges big null'
race 'leaderboard of 10,000 subjects / itself without damping' '<=1.3' \
  "under_surges wide '$surges'" 'under_surges wide null'
under_surges big "$surges" >/dev/null
under_surges wide "$surges" >/dev/null

wide_rollup=$(sql -c "SELECT wide.rollup_query('votes')")
same_board wide "$wide_rollup"
PGOPTIONS='-c jit=off -c work_mem=64MB' race 'leaderboard of 10,000 subjects / rollup rows' '>=1' \
  "latency 'SELECT * FROM wide.leaderboard'" "latency \"\$wide_rollup\""
race 'leaderboard beside 2,000 votes a second / rollup rows' '>=2' "beside_votes vote \"\$live\"" "beside_votes hand_vote \"\$rollup\""

one_subject=$(vote_script vote 1)
all_subjects=$(vote_script vote 100)
after_votes() {
  for function in vote hand_vote; do
    PGOPTIONS='-c synchronous_commit=off' pgbench --no-vacuum --transactions "$(scaled 50000)" \
      --protocol prepared --file "$(vote_script $function 100)" >/dev/null
  done
  PGOPTIONS='-c jit=off' race 'leaderboard, 50,000 votes into an open transaction / rollup rows' '>=2' \
    "latency \"\$live\" prepared" "latency \"\$rollup\" prepared"
}
beside_open_transaction after_votes
race 'vote(), 8 clients, one subject, durable / PL/pgSQL' '>=3' \
  "eight_clients $one_subject on" "eight_clients $(vote_script hand_vote 1) on"
race 'vote(), 8 clients, all subjects, not durable / PL/pgSQL' '>=1.3' \
  "eight_clients $all_subjects off" "eight_clients $(vote_script hand_vote 100) off"

# Each round has 100,000 votes over 50 days. A visitor casts ten in a row, and every tenth visitor does so in a burst.
copy_round=0
write_votes() {
  sql -c "COPY (
    SELECT 'agent-' || 1 + n % 100, substr(sha256(int8send($1 * 1e7::bigint + n / 10)), 1, 16), n % 3 - 1,
      date_trunc('day', now()) - interval '55 days' + n / 10 * interval '430 s'
        + n % 10 * CASE WHEN n / 10 % 10 = 0 THEN interval '2 s' ELSE interval '20 s' END
    FROM generate_series(0, $(scaled 100000) - 1) AS n) TO STDOUT" >"$WORK/votes-$1.tsv"
}
copy_next() {
  copy_round=$(($(cat "$WORK/$1.round" 2>/dev/null || echo 0) + 1))
  echo "$copy_round" >"$WORK/$1.round"
  [[ -f $WORK/votes-$copy_round.tsv ]] || write_votes "$copy_round"
  elapsed sql -c "COPY big.$1 (subject, visitor, value, cast_at) FROM STDIN" <"$WORK/votes-$copy_round.tsv"
}
flags() { echo "SELECT visitor, subject, flag, newcomer FROM big.$1 WHERE id > $votes AND address IS NULL"; }
sql -c 'CREATE TRIGGER judge BEFORE INSERT ON big.hand_votes FOR EACH ROW EXECUTE FUNCTION big.hand_judge_row()' \
  -c 'CREATE TRIGGER roll_up AFTER INSERT ON big.hand_votes REFERENCING NEW TABLE AS added
      EXECUTE FUNCTION big.hand_roll_up()'
race 'COPY of 100,000 votes / PL/pgSQL' '>=2' 'copy_next votes' 'copy_next hand_votes'
same_rows "$(flags votes)" "$(flags hand_votes)"
sql -c 'DROP TRIGGER judge ON big.hand_votes' -c 'DROP TRIGGER roll_up ON big.hand_votes'

# The same keys and the same work on its arguments, with random bytes for hashes, and no rules.
for subjects in 1 100; do
  sed "/^SELECT/d" "$(vote_script vote $subjects)" >"$WORK/bare-$subjects.sql"
  cat >>"$WORK/bare-$subjects.sql" <<'SQL'
INSERT INTO big.hand_votes (subject, subject_id, visitor, value, cast_at, recorded_at, cast_on, address)
VALUES ('agent-' || :subject, :subject, int8send(hashint8extended(:low, :high)) || int8send(:low), 1, now(), now(),
  current_date, int8send(hashint8extended(:low, 0)) || inet_send(host('0.0.0.0'::inet + :low)::inet));
SQL
done
race 'vote(), 8 clients, one subject, durable / bare INSERT' '>=0.8' \
  "eight_clients $one_subject on" "eight_clients $WORK/bare-1.sql on"
race 'vote(), 8 clients, all subjects, not durable / bare INSERT' '>=0.8' \
  "eight_clients $all_subjects off" "eight_clients $WORK/bare-100.sql off"

same_board big 'SELECT * FROM big.recompute()'
all_work() {
  eight_clients "$all_subjects" off
  copy_next votes
  sql -c 'SELECT big.rebuild()' -c "$live" -c 'TABLE wide.leaderboard' -c 'SELECT * FROM big.recompute()'
}
memory 'backend memory in votes, COPY, rebuild and reads' all_work
